"""How far clusters agree with labels that they never saw."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tdd_core.errors import InputError
from tdd_core.learning.labels import NONE, Labels, encode
from tdd_core.learning.scores import Scores
from tdd_core.text.tokens import Ints


@dataclass(frozen=True, eq=False)
class Agreement:
    """Each cluster stands for one class at most, paired so that the most posts are right.

    Attributes:
        matched: the class of each cluster, or -1 where clusters outnumber classes.
        overlap: (classes, clusters) of posts.
        rows: the posts that have a label.
        majority: the accuracy of putting all posts into one cluster.
    """

    scores: Scores
    matched: Ints
    overlap: Ints
    rows: Ints
    ari: float
    nmi: float
    majority: float

    @property
    def accuracy(self) -> float:
        return self.scores.accuracy

    @property
    def by_class(self) -> pd.DataFrame:
        return self.scores.by_class

    def summary(self) -> dict[str, float]:
        names = ("accuracy", "majority", "ari", "nmi")
        return {**{name: getattr(self, name) for name in names}, "macro_f1": self.scores.macro_f1}


def agreement(clusters: Ints, labels: Labels) -> Agreement:
    """
    >>> agreement(np.array([1, 1, 0, 0, 0]), list("aabba")).accuracy
    0.8
    """
    from scipy.optimize import linear_sum_assignment
    from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

    classes, codes = encode(labels, len(clusters))
    if len(classes) < 2:
        raise InputError("To score topics against labels, the labels need two different values.")
    rows, k = np.flatnonzero(codes != NONE), clusters.max() + 1
    true, found = codes[rows], clusters[rows]
    overlap = np.bincount(true * k + found, minlength=len(classes) * k).reshape(-1, k)
    matched = np.full(k, NONE)
    paired_classes, paired_clusters = linear_sum_assignment(overlap, maximize=True)
    matched[paired_clusters] = paired_classes
    return Agreement(
        Scores(classes, true, matched[found]),
        matched,
        overlap,
        rows,
        float(adjusted_rand_score(true, found)),
        float(normalized_mutual_info_score(true, found)),
        float(overlap.sum(1).max() / len(rows)),
    )
