"""Cleaning in the open: each step can be switched, and counts what it did."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import polars as pl

from tdd_core.corpus import filters
from tdd_core.corpus.corpus import Corpus, Posts, Step, as_corpus
from tdd_core.corpus.preparation import Preparation
from tdd_core.corpus.spelling import is_among
from tdd_core.errors import InputError
from tdd_core.text import clean
from tdd_core.text.rewrite import has_keyword
from tdd_core.text.tokens import Ints

DUPLICATES = "Drop duplicates"


def prepare(posts: Posts, preparation: Preparation | None = None) -> Corpus:
    """Clean the posts. The result's `steps` say how many posts each step changed or dropped.

    >>> prepare(["RT @ann: hi @bob", "hi @cy https://example.org"]).texts
    ['hi @user']
    """
    return prepare_rows(as_corpus(posts), preparation or Preparation())[0]


def prepare_rows(corpus: Corpus, how: Preparation) -> tuple[Corpus, Ints]:
    """The prepared corpus, and the row of the given one that each post came from."""
    if not len(corpus):
        raise InputError("There are no posts to prepare. Add some.")
    texts = pl.Series(corpus.posts["text"], dtype=pl.String)
    draft = _Draft(texts, corpus.posts.drop(columns="text").reset_index(drop=True), [])
    _drop_by_origin(draft, how)
    for name, edit in how.edits().items():
        draft.edit(name, edit)
    draft.texts = clean.tidy_spaces(draft.texts)
    _drop_by_text(draft, how)
    _add_topics(draft, how)
    if how.balance_by or how.sample:
        everyone = pd.Series(0, draft.others.index)
        groups = filters.groups(draft.others, how.balance_by) if how.balance_by else everyone
        name = f"Balance by {how.balance_by}" if how.balance_by else "Take a random sample"
        draft.drop(name, ~filters.chosen_at_random(groups, how.sample, how.seed))
    posts = draft.others.reset_index(drop=True)
    posts.insert(0, "text", draft.texts.to_pandas().astype("str"))
    steps = (*corpus.steps, *draft.steps)
    prepared = replace(corpus, posts=posts, steps=steps, counting=how.counting)
    return prepared, draft.others.index.to_numpy(np.int64)


@dataclass
class _Draft:
    """The index of `others`, the columns beside the text, holds the rows that are left."""

    texts: pl.Series
    others: pd.DataFrame
    steps: list[Step]

    def edit(self, name: str, edit: clean.Edit) -> None:
        edited = edit(self.texts)
        changed = (edited != self.texts).arg_true()
        example = (self.texts[changed[0]], edited[changed[0]]) if len(changed) else ("", "")
        self.steps.append(Step(name, len(changed), 0, *example))
        self.texts = edited

    def drop(self, name: str, unwanted: pl.Series) -> None:
        dropped = self.texts.filter(unwanted)
        if len(dropped) == len(self.texts):
            raise InputError(f"No post is left after the step “{name}”. Change that step.")
        self.steps.append(Step(name, 0, len(dropped), dropped[0] if len(dropped) else ""))
        if len(dropped):
            self.texts, self.others = (
                self.texts.filter(~unwanted),
                self.others[~unwanted.to_numpy()],
            )


def _drop_by_origin(draft: _Draft, how: Preparation) -> None:
    """These come first: the edits remove what they look for."""
    if how.drop_with_links:
        draft.drop("Drop posts with links", draft.texts.str.contains(clean.URL))
    if how.drop_replies:
        draft.drop("Drop replies", filters.is_reply(draft.texts, draft.others))
    if how.drop_retweets:
        draft.drop("Drop retweets", filters.is_retweet(draft.texts, draft.others))
    if how.since or how.until:
        days = filters.column(draft.others, "time").dt.normalize()
        first, last = (pd.Timestamp(day) if day else days for day in (how.since, how.until))
        draft.drop("Keep the chosen dates", pl.Series(~days.between(first, last).to_numpy()))
    for name, values in how.values:
        wanted = is_among(filters.column(draft.others, name), values)
        draft.drop(f"Keep the chosen values of {name}", pl.Series(~wanted))


def _drop_by_text(draft: _Draft, how: Preparation) -> None:
    draft.drop("Drop posts left empty", draft.texts == "")
    if how.keywords:
        wanted = has_keyword(draft.texts, how.keywords)
        draft.drop("Keep posts with a keyword", ~wanted)
    if how.min_words:
        short = filters.word_counts(draft.texts) < how.min_words
        draft.drop(f"Drop posts under {how.min_words} words", short)
    if how.drop_duplicates:
        draft.drop(DUPLICATES, ~draft.texts.is_first_distinct())


def _add_topics(draft: _Draft, how: Preparation) -> None:
    if how.topics:
        topics, source = filters.topics_by_keywords(draft.texts, how.topics), "keywords"
    elif how.topic_column and how.topic_column != "topic":
        topics, source = (
            filters.column(draft.others, how.topic_column).astype("str"),
            how.topic_column,
        )
    else:
        return
    kept = (
        draft.others.rename(columns={"topic": "topic (original)"})
        if "topic (original)" not in draft.others
        else draft.others
    )
    draft.others = kept.assign(topic=topics.array)
    draft.steps.append(
        Step(
            f"Set topics by {source}",
            len(topics),
            0,
            draft.texts[0],
            f"{draft.texts[0]} → {topics.iloc[0]}",
        )
    )
