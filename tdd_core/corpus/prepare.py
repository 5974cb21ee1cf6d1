"""Cleaning in the open: each step can be switched, and counts what it did."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from tdd_core.corpus.corpus import Corpus, Posts, Step, as_corpus
from tdd_core.errors import InputError
from tdd_core.text import clean
from tdd_core.text.tokens import Ints

# A switch of Preparation, the step's name, and its work; in the order of application.
EDITS: dict[str, tuple[str, clean.Edit]] = {
    "repair": ("Repair entities and escapes", clean.repair),
    "remove_links": ("Remove links", clean.drop_urls),
    "remove_retweet_prefixes": ("Remove retweet prefixes", clean.drop_retweet_prefixes),
    "mask_mentions": ("Mask mentions as @user", clean.mask_mentions),
}


@dataclass(frozen=True)
class Preparation:
    """The switches of `prepare`."""

    repair: bool = True
    remove_links: bool = True
    remove_retweet_prefixes: bool = True
    mask_mentions: bool = True
    drop_duplicates: bool = True

    def edits(self) -> Iterator[tuple[str, clean.Edit]]:
        return (edit for switch, edit in EDITS.items() if getattr(self, switch))


def prepare(posts: Posts, preparation: Preparation | None = None) -> Corpus:
    """Clean the posts. The result's `steps` say how many posts each step changed or dropped.

    >>> prepare(["RT @ann: hi @bob", "hi @cy https://example.org"]).texts
    ['hi @user']
    """
    return prepare_rows(as_corpus(posts), preparation or Preparation())[0]


def prepare_rows(corpus: Corpus, preparation: Preparation) -> tuple[Corpus, Ints]:
    """The prepared corpus, and the row of the given one that each post came from."""
    draft = _Draft(pl.Series(corpus.posts["text"], dtype=pl.String), np.arange(len(corpus)), [])
    for name, edit in preparation.edits():
        draft.edit(name, edit)
    draft.texts = clean.tidy_spaces(draft.texts)
    draft.drop("Drop posts left empty", draft.texts == "")
    if preparation.drop_duplicates:
        draft.drop("Drop duplicates", ~draft.texts.is_first_distinct())
    posts = corpus.posts.iloc[draft.rows].reset_index(drop=True)
    posts = posts.assign(text=draft.texts.to_pandas().astype("str"))
    return replace(corpus, posts=posts, steps=(*corpus.steps, *draft.steps)), draft.rows


@dataclass
class _Draft:
    texts: pl.Series
    rows: Ints
    steps: list[Step]

    def edit(self, name: str, edit: clean.Edit) -> None:
        edited = edit(self.texts)
        changed = (edited != self.texts).arg_true()
        example = (self.texts[changed[0]], edited[changed[0]]) if len(changed) else ("", "")
        self.steps.append(Step(name, len(changed), 0, *example))
        self.texts = edited

    def drop(self, name: str, unwanted: pl.Series) -> None:
        dropped = unwanted.arg_true()
        if len(dropped) == len(self.texts):
            raise InputError(f"No post is left after the step “{name}”. Change that step.")
        self.steps.append(
            Step(name, 0, len(dropped), self.texts[dropped[0]] if len(dropped) else "")
        )
        self.texts, self.rows = self.texts.filter(~unwanted), self.rows[~unwanted.to_numpy()]
