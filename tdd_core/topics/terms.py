"""What a topic is about, and whether its words belong together."""

import numpy as np
import pandas as pd
import polars as pl
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import rel_entr

from tdd_core.text.terms import most_frequent
from tdd_core.text.tokens import Ints

LISTED = 60
COHERENT = 10  # the key terms that coherence looks at


def distinctiveness(own: Ints, everywhere: Ints) -> NDArray[np.float64]:
    """p ln(p / q), or 0 if that is less. p is a term's share in a part, and q in the whole."""
    shares = (counts / max(1, counts.sum()) for counts in (own, everywhere))
    return np.asarray(rel_entr(*shares).clip(0))


def key_terms(
    counts: sparse.csr_array, vocabulary: pl.Series, labels: Ints
) -> tuple[pd.DataFrame, list[float]]:
    """Each `topic`'s `term`s with `count` and `weight`, and each topic's coherence."""
    everywhere, by_word = counts.sum(0), (counts > 0).tocsc()
    tables, coherences = [], []
    for topic in range(labels.max() + 1):
        own = counts[labels == topic].sum(0)
        weight = distinctiveness(own, everywhere)
        best = most_frequent(weight, LISTED)
        terms = pd.Series(vocabulary.gather(best).to_list(), dtype="str")
        tables.append(
            pd.DataFrame(
                {
                    "topic": topic,
                    "term": terms,
                    "count": own[best].astype(int),
                    "weight": weight[best],
                }
            )
        )
        coherences.append(coherence(by_word[:, best[:COHERENT]]))
    return pd.concat(tables, ignore_index=True), coherences


def coherence(holds: sparse.csc_array) -> float:
    """The mean NPMI of some words' pairs, from -1 (never in one post) to 1 (only together).

    `holds` is (posts, words) of whether the post has the word.

    >>> round(coherence(sparse.csc_array([[1, 1], [1, 0], [0, 0], [0, 0]])), 3)
    0.5
    """
    if holds.shape[1] < 2:
        return np.nan
    holds = holds.astype(float)
    together = (holds.T @ holds).toarray() / holds.shape[0]
    first, second = np.triu_indices(len(together), 1)
    both, apart = together[first, second], together[first, first] * together[second, second]
    with np.errstate(all="ignore"):
        npmi = np.log(both / apart) / -np.log(both)
    return float(np.select([both == 0, both == 1], [-1, 1], npmi).mean())
