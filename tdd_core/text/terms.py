"""N-grams, and their counts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from tdd_core.errors import InputError
from tdd_core.text.tokens import Ints, Tokens

MAX_NGRAM = 3


@dataclass(frozen=True, eq=False)
class Terms:
    """Every run of n words within a post.

    Attributes:
        ids: for each run, the number of its term. Terms are numbered in alphabetical order.
        posts: for each run, the number of its post.
        words: (terms, n): each term as places in `vocabulary`.
        size: the number of posts.
    """

    ids: Ints
    posts: Ints
    words: Ints
    vocabulary: pl.Series
    size: int

    def names(self, terms: Ints) -> list[str]:
        columns = (self.vocabulary.gather(column).to_list() for column in self.words[terms].T)
        return [" ".join(words) for words in zip(*columns, strict=True)]

    def counts(self, chosen: NDArray[np.bool_] | None = None) -> Ints:
        """How often each term occurs in the chosen posts (by default in all)."""
        if chosen is None or chosen.all():
            return self._totals.copy()
        return np.bincount(self.ids[chosen[self.posts]], minlength=len(self.words))

    @cached_property
    def _totals(self) -> Ints:
        return np.bincount(self.ids, minlength=len(self.words))

    def ranking(self, counts: Ints, top: int | None) -> pd.DataFrame:
        """The `term` and `count` of the most frequent terms."""
        chosen = most_frequent(counts, top or len(counts))
        return pd.DataFrame(
            {"term": pd.Series(self.names(chosen), dtype="str"), "count": counts[chosen]}
        )

    def matrix(self) -> sparse.csr_array:
        """(posts, terms) of counts."""
        shape = (self.size, len(self.words))
        return sparse.csr_array((np.ones(len(self.ids)), (self.posts, self.ids)), shape=shape)


def ngrams(tokens: Tokens, n: int) -> Terms:
    if n not in range(1, MAX_NGRAM + 1):
        raise InputError(f"An n-gram has 1 to {MAX_NGRAM} words, not {n!r}.")
    words = np.arange(len(tokens.vocabulary), dtype=np.int32)[:, None]
    starts = run_starts(tokens, n)
    ids = tokens.ids[starts]
    for offset in range(1, n):
        shorter, last = ids, tokens.ids[starts + offset]
        ids = number_pairs(shorter, last)
        example = np.empty(ids.max(initial=-1) + 1, dtype=np.int32)  # a run for each term
        example[ids] = np.arange(len(ids), dtype=np.int32)
        words = np.column_stack([words[shorter[example]], last[example]])
    return Terms(ids, tokens.posts[starts], words, tokens.vocabulary, tokens.size)


def number_pairs(first: Ints, second: Ints) -> Ints:
    """Number the distinct pairs from 0, in sorted order."""
    ranks = pl.Series(first.astype(np.int64) << 32 | second).rank("dense")
    return (ranks.cast(pl.Int32) - 1).to_numpy()


def most_frequent(counts: NDArray[np.number], k: int) -> Ints:
    """The k commonest terms that occur at all, commonest first, with ties in alphabetical order."""
    present = np.flatnonzero(counts)
    if len(present) > k:
        present = present[counts[present] >= np.partition(counts[present], -k)[-k]]
    return present[np.argsort(-counts[present], kind="stable")[:k]]


def run_starts(tokens: Tokens, n: int) -> Ints:
    """The tokens at which a run of n words starts and stays within its post."""
    last = tokens.posts[n - 1 :]
    return np.flatnonzero(tokens.posts[: len(last)] == last)


def occurrences(tokens: Tokens, term: str) -> Ints:
    """The tokens at which a term, as `Terms.names` writes it, starts."""
    words = [tokens.vocabulary.index_of(word) for word in term.split()]
    if not words or None in words:
        return np.empty(0, dtype=np.intp)
    starts = np.flatnonzero(tokens.ids[: len(tokens.ids[len(words) - 1 :])] == words[0])
    for offset, word in enumerate(words[1:], start=1):
        starts = starts[tokens.ids[starts + offset] == word]
    return np.compress(tokens.posts[starts] == tokens.posts[starts + len(words) - 1], starts)
