"""Labels as numbers, and which posts train and which test."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from tdd_core.errors import InputError
from tdd_core.text.tokens import Ints, Tokens

Labels = pd.Series | pd.Categorical | Iterable[object]

NONE = -1
FOLDS = 5
MAX_CLASSES = 200


def encode(labels: Labels, posts: int) -> tuple[list[str], Ints]:
    """The classes in alphabetical order, and each post's; `NONE` where it has no label.

    Labels that differ only in case or spaces are one class, under their commonest spelling.

    >>> encode(["pos", "neg", "Pos ", None, "pos"], 5)
    (['neg', 'pos'], array([ 1,  0,  1, -1,  1]))
    """
    if isinstance(labels, str | pd.DataFrame) or not isinstance(labels, Iterable):
        raise InputError("Give the labels as a list or a pandas Series, with one for each post.")
    column = labels if isinstance(labels, pd.Series) else pd.Series(list(labels), dtype=object)
    if len(column) != posts:
        raise InputError(
            f"There are {len(column):,} labels for {posts:,} posts. Give one for each post, or "
            "take them from a column of the prepared corpus."
        )
    places, spellings = pd.factorize(column.astype("str").fillna(""))
    names = pd.Series(spellings).str.strip().iloc[np.argsort(-np.bincount(places), kind="stable")]
    names = names.groupby(names.str.casefold()).transform("first").sort_index()
    codes, classes = pd.factorize(names.where(names != ""), sort=True)
    if len(classes) > MAX_CLASSES:
        raise InputError(
            f"These labels have {len(classes):,} different values, and the limit is {MAX_CLASSES}. "
            "Choose a column that sorts the posts into a few groups."
        )
    return classes.tolist(), codes[places]


def twins(tokens: Tokens) -> Ints:
    """Numbers the posts so that those with the same words, in any order, share a number."""
    tokens = tokens.without(["rt"])  # a retweet is a duplicate too
    keys = np.random.default_rng(0).integers(2**64, size=len(tokens.vocabulary), dtype=np.uint64)
    sums = np.zeros(tokens.size, dtype=np.uint64)
    np.add.at(sums, tokens.posts, keys[tokens.ids])
    return pd.factorize(sums)[0]


def folds(codes: Ints, groups: Ints, seed: int) -> Ints:
    """Each class is dealt out evenly to five folds, and posts of one group stay together."""
    _, first, of_post = np.unique(groups, return_index=True, return_inverse=True)
    order = np.random.default_rng(seed).permutation(len(first))
    order = order[np.argsort(codes[first][order], kind="stable")]
    dealt = np.empty_like(order)
    dealt[order] = np.arange(len(order)) % FOLDS
    return dealt[of_post]
