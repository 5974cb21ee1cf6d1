"""Tests that say which posts a preparation step drops, or which topic they belong to."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
import polars as pl

from tdd_core.corpus.spelling import respelled
from tdd_core.errors import InputError
from tdd_core.text.clean import MENTION, RETWEET
from tdd_core.text.rewrite import has_keyword

_NOTHING = ("", "na", "nan", "none", "null", "false", "no", "0", "0.0", "-1", "[]")


def is_reply(texts: pl.Series, posts: pd.DataFrame) -> pl.Series:
    return texts.str.contains(rf"^\s*{MENTION}") | _flagged(posts, "(in)?replyto|isreply")


def is_retweet(texts: pl.Series, posts: pd.DataFrame) -> pl.Series:
    return texts.str.contains(RETWEET) | _flagged(posts, "isretweet$")


def word_counts(texts: pl.Series) -> pl.Series:
    """Mentions and bare punctuation are no words."""
    return texts.str.replace_all(MENTION, "").str.count_matches(r"\S*[\w\p{So}]\S*")


def column(posts: pd.DataFrame, name: str) -> pd.Series:
    if name not in posts:
        raise InputError(f"These posts have no column {name!r}. Choose another, or drop that step.")
    return posts[name]


def groups(posts: pd.DataFrame, name: str) -> pd.Series:
    """A column in one spelling for each value. An empty cell is in no group."""
    names = respelled(column(posts, name))
    return names.mask(names == "")


def topics_by_keywords(texts: pl.Series, topics: Sequence[tuple[str, Sequence[str]]]) -> pd.Series:
    """A post with the keywords of two topics is "several"; one with those of none is "other"."""
    hits = np.array([has_keyword(texts, words).to_numpy() for _, words in topics])
    names = np.array([name for name, _ in topics], dtype=object)[hits.argmax(0)]
    matched = hits.sum(0)
    return pd.Series(
        np.select([matched == 0, matched > 1], ["other", "several"], names), dtype="str"
    )


def chosen_at_random(groups: pd.Series, most: int | None, seed: int) -> pl.Series:
    """Equally many posts of each group: all that the smallest allows, or `most` in all."""
    sizes = groups.value_counts()
    each = min(sizes.min(), (most or len(groups)) // len(sizes)) if len(sizes) else 0
    shuffled = groups.reset_index(drop=True).sample(frac=1, random_state=seed)
    return pl.Series((shuffled.groupby(shuffled).cumcount() < each).sort_index().to_numpy())


def _flagged(posts: pd.DataFrame, names: str) -> pl.Series:
    """Whether any column with such a name, spelt in any way, holds something."""
    flagged = np.zeros(len(posts), dtype=bool)
    for name in posts:
        if re.match(names, re.sub("[^a-z]", "", str(name).lower())):
            flagged |= ~posts[name].astype("str").fillna("").str.lower().isin(_NOTHING).to_numpy()
    return pl.Series(flagged)
