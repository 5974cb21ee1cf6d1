"""Labels as numbers, and which posts train and which test."""

import heapq
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from tdd_core.corpus.spelling import respelled
from tdd_core.errors import InputError
from tdd_core.text.tokens import Ints, Tokens

Labels = pd.Series | pd.Categorical | Iterable[object]

NONE = -1
FOLDS = 5
MAX_CLASSES = 200
OPENING = 12  # words


def encode(labels: Labels, posts: int) -> tuple[list[str], Ints]:
    """The classes in alphabetical order, and each post's; `NONE` where it has no label.

    Labels that differ only in case or spaces are one class, under their commonest spelling.

    >>> encode(["pos", "neg", "Pos ", None, "pos"], 5)
    (['neg', 'pos'], array([ 1,  0,  1, -1,  1]))
    """
    names = respelled(as_column(labels, posts))
    classes = sorted(set(names.unique()) - {""}, key=_numbers_in_order)
    if len(classes) > MAX_CLASSES:
        raise InputError(
            f"These labels have {len(classes):,} different values, and the limit is {MAX_CLASSES}. "
            "Choose a column that sorts the posts into a few groups."
        )
    return classes, pd.Index(classes, dtype="str").get_indexer(pd.Index(names))


def as_column(labels: Labels, posts: int) -> pd.Series:
    if isinstance(labels, str | pd.DataFrame) or not isinstance(labels, Iterable):
        raise InputError("Give the labels as a list or a pandas Series, with one for each post.")
    column = labels if isinstance(labels, pd.Series) else pd.Series(list(labels), dtype=object)
    if len(column) != posts:
        raise InputError(
            f"There are {len(column):,} labels for {posts:,} posts. Give one for each post, or "
            "take them from a column of the prepared corpus."
        )
    return column


def twins(tokens: Tokens) -> Ints:
    """Numbers the posts so that those with the same words, in any order, share a number."""
    tokens = tokens.without(["rt"])  # a retweet is a duplicate too
    keys = np.random.default_rng(0).integers(2**64, size=len(tokens.vocabulary), dtype=np.uint64)
    sums = np.zeros(tokens.size, dtype=np.uint64)
    np.add.at(sums, tokens.posts, keys[tokens.ids])
    return pd.factorize(sums)[0]


def near_twins(tokens: Tokens) -> Ints:
    """As `twins`, but posts that open with the same words count too: one may be cut off."""
    from scipy.sparse.csgraph import connected_components

    tokens = tokens.without(["rt"])
    lengths = tokens.lengths
    opens = np.arange(len(tokens.ids)) - (lengths.cumsum() - lengths)[tokens.posts] < OPENING
    whole = twins(tokens)
    opening = twins(replace(tokens, ids=tokens.ids[opens], posts=tokens.posts[opens])) + tokens.size
    ties = sparse.coo_array((np.ones(tokens.size), (whole, opening)), shape=(2 * tokens.size,) * 2)
    return np.asarray(connected_components(ties, directed=False)[1][whole])


def folds(codes: Ints, groups: Ints, seed: int, count: int = FOLDS) -> Ints:
    """Each class is dealt out evenly to `count` folds, and posts of one group stay together."""
    _, first, of_post, sizes = np.unique(groups, True, True, True)
    order = np.random.default_rng(seed).permutation(len(first))
    order = order[np.argsort(-sizes[order], kind="stable")]
    # The lightest fold gets the next group. Fold 0, the test of a single split, loses ties.
    loads = {
        code: [(0, -fold) for fold in range(count)][::-1] for code in np.unique(codes).tolist()
    }
    dealt = np.empty_like(order)
    for group, code, size in np.column_stack([order, codes[first][order], sizes[order]]).tolist():
        load, fold = loads[code][0]
        heapq.heapreplace(loads[code], (load + size, fold))
        dealt[group] = -fold
    return dealt[of_post]


def three_way(codes: Ints, groups: Ints, seed: int) -> tuple[Ints, Ints, Ints]:
    """The rows for training, validation and the test: 70, 10 and 20% of each class."""
    fold = folds(codes, groups, seed, 10)
    return np.flatnonzero(fold > 2), np.flatnonzero(fold == 2), np.flatnonzero(fold < 2)


def drawn(posts: int, most: int, rng: np.random.Generator) -> Ints:
    """The rows of a random sample, in order; all rows where there are few enough."""
    return np.sort(rng.permutation(posts)[:most])


def _numbers_in_order(name: str) -> tuple[int, str]:
    return (len(name) if name.isdecimal() else 1000, name)
