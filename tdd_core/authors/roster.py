"""Which authors have enough posts to be compared."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import polars as pl
from numpy.typing import NDArray

from tdd_core.corpus.corpus import Corpus
from tdd_core.corpus.filters import is_retweet
from tdd_core.corpus.spelling import respelled
from tdd_core.errors import InputError
from tdd_core.learning.labels import NONE, Labels, as_column
from tdd_core.text.tokens import Ints
from tdd_core.text.wording import plural

MIN_POSTS = 30
MAX_AUTHORS = 24


@dataclass(frozen=True, eq=False)
class Roster:
    """`names` are those kept, the busiest first. `codes` has each post's place in it, or -1.

    Attributes:
        unnamed: the rows of the posts that have no author at all.
        notes: who was set aside, in words.
    """

    names: list[str]
    codes: Ints
    unnamed: Ints
    notes: tuple[str, ...]

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.codes[self.codes != NONE])

    def sample(self, each: int, seed: int) -> Ints:
        """The rows, in order, of at most `each` random posts by every author."""
        order = np.random.default_rng(seed).permutation(np.flatnonzero(self.codes != NONE))
        turns = pd.Series(order).groupby(self.codes[order]).cumcount().to_numpy()
        return np.sort(order[turns < each])


def roster(authors: Labels, posts: int, fewest: int = MIN_POSTS) -> Roster:
    """Names that differ only in case or spaces are one author."""
    names = respelled(as_column(authors, posts))
    sizes = (
        names[names != ""].value_counts().sort_index().sort_values(ascending=False, kind="stable")
    )
    kept = sizes[sizes >= fewest].head(MAX_AUTHORS)
    if len(kept) < 2:
        raise InputError(
            f"This takes two authors with {fewest} posts each, and these posts have {len(kept)}. "
            "Bring a chat, or the posts of a few accounts."
        )
    notes = []
    if len(aside := sizes.iloc[len(kept) :]):
        why = f"only the {MAX_AUTHORS} busiest are compared"
        why = f"an author needs {fewest} posts" if aside.max() < fewest else why
        who = ", ".join(aside.index) if len(aside) <= 4 else f"{len(aside):,} authors"
        notes.append(f"Set aside, as {why}: {who}, with {aside.sum():,} posts.")
    codes = kept.index.get_indexer(pd.Index(names))
    return Roster(kept.index.tolist(), codes, np.flatnonzero(names == ""), tuple(notes))


def retweets(raw: Corpus, rows: Ints) -> NDArray[np.bool_]:
    """Which of the posts at some rows their account only passed on. Preparation hides that."""
    return is_retweet(pl.Series(raw.posts["text"], dtype=pl.String), raw.posts).to_numpy()[rows]


def retweets_in_words(passed_on: NDArray[np.bool_]) -> tuple[str, ...]:
    count = int(passed_on.sum())
    return (f"Set aside, as others wrote them: {plural(count, 'retweet')}.",) * bool(count)
