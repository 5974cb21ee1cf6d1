"""Precision, recall and F1, with 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tdd_core.text.tokens import Ints

Floats = NDArray[np.float64]

_Z = 1.959964
_DRAWS = 1000


@dataclass(frozen=True, eq=False)
class Scores:
    """How well `predicted` matches `true`, both as places in `classes`.

    A prediction of -1 is no class at all. Posts with the same number in `twins` are duplicates,
    which make the intervals no narrower than one post would.
    """

    classes: list[str]
    true: Ints
    predicted: Ints
    twins: Ints | None = None

    @cached_property
    def confusion(self) -> Ints:
        """(true class, predicted class) of posts."""
        n = len(self.classes)
        cells = self.true * (n + 1) + self.predicted % (n + 1)
        return np.bincount(cells, minlength=n * (n + 1)).reshape(n, n + 1)[:, :n]

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.true == self.predicted))

    @property
    def macro_f1(self) -> float:
        return float(self.by_class["f1"].mean())

    @property
    def weighted_f1(self) -> float:
        return float(np.average(self.by_class["f1"], weights=self.by_class["posts"]))

    @cached_property
    def by_class(self) -> pd.DataFrame:
        """Wilson intervals. F1 is 2J / (1 + J) for a proportion J, and takes over its interval.

        A class that is never predicted has a precision of 0, as in scikit-learn.
        """
        true, predicted, size, number = self._units
        every = np.arange(len(self.classes))
        hits, asked, said = _totals(true, predicted, size * number, every)
        hits2, asked2, said2 = _totals(true, predicted, size**2 * number, every)
        table: dict[str, object] = {"class": self.classes, "posts": asked.astype(int)}
        for name, total, squares in (
            ("precision", said, said2),
            ("recall", asked, asked2),
            ("f1", asked + said - hits, asked2 + said2 - hits2),
        ):
            share = hits / total.clip(1)
            ends = wilson(share, total**2 / squares.clip(1))  # Kish's effective number of posts
            for suffix, value in zip(("", "_low", "_high"), (share, *ends), strict=True):
                table[name + suffix] = 2 * value / (1 + value) if name == "f1" else value
        return pd.DataFrame(table)[asked + said > 0]

    @cached_property
    def macro_f1_range(self) -> tuple[float, float]:
        """At each end, the wider of two intervals.

        Rubin's Bayesian bootstrap knows that one error counts against two classes, but sees no
        doubt in a small class without errors. The classes' own intervals, combined as if they
        were independent (Zou and Donner, 2008), do.
        """
        true, predicted, size, number = self._units
        draws = np.random.default_rng(0).gamma(number, size=(_DRAWS, len(number))) * size
        low, high = np.quantile(_macro_f1(true, predicted, draws), [0.025, 0.975])
        down, up = _margins(self.by_class, "f1")
        return float(np.clip(self.macro_f1 - down, 0, low)), float(
            np.clip(self.macro_f1 + up, high, 1)
        )

    def summary(self) -> dict[str, float]:
        low, high = self.macro_f1_range
        return {"macro_f1": self.macro_f1, "low": low, "high": high, "accuracy": self.accuracy}

    def recall_summary(self) -> dict[str, float]:
        """Macro recall, over the classes that have posts. Their recalls are independent."""
        table = self.by_class.query("posts > 0")
        recall, (down, up) = float(table["recall"].mean()), _margins(table, "recall")
        interval = {"macro_recall": recall, "low": recall - down, "high": recall + up}
        return {**interval, "macro_f1": float(table["f1"].mean()), "accuracy": self.accuracy}

    @cached_property
    def _units(self) -> tuple[Ints, Ints, Ints, Ints]:
        """The independent cases, by kind: true class, prediction, posts in a case, and cases."""
        twins = np.arange(len(self.true)) if self.twins is None else self.twins
        posts = pd.DataFrame({"true": self.true, "predicted": self.predicted, "twin": twins})
        sizes = posts.value_counts(sort=False).rename("size").reset_index().drop(columns="twin")
        true, predicted, size, number = sizes.value_counts().sort_index().reset_index().to_numpy().T
        return true, predicted, size, number


def gain(true: Ints, before: Sequence[Ints], after: Sequence[Ints]) -> tuple[float, float]:
    """The 95% interval of the rise in some models' mean macro F1, paired post by post."""
    kinds, number = np.unique(np.column_stack([true, *before, *after]), axis=0, return_counts=True)
    draws = np.random.default_rng(0).gamma(number, size=(_DRAWS, len(number)))
    scores = [_macro_f1(kinds[:, 0], predicted, draws) for predicted in kinds.T[1:]]
    rise = np.mean(scores[len(before) :], 0) - np.mean(scores[: len(before)], 0)
    low, high = np.quantile(rise, [0.025, 0.975])
    return float(low), float(high)


def _margins(table: pd.DataFrame, column: str) -> tuple[float, float]:
    """How far the interval of a mean over independent classes reaches down, and up."""
    down, up = (np.linalg.norm(table[column + end] - table[column]) for end in ("_low", "_high"))
    return float(down) / len(table), float(up) / len(table)


def _macro_f1(true: Ints, predicted: Ints, weights: Floats) -> Floats:
    hits, asked, said = _totals(true, predicted, weights, np.setdiff1d([true, predicted], -1))
    return np.asarray((2 * hits / (asked + said)).mean(1))


def _totals(
    true: Ints, predicted: Ints, weights: NDArray[np.number], classes: Ints
) -> tuple[Floats, Floats, Floats]:
    """For each class, the weight of the cases that are right, that are it, and that say it."""
    asked, said = ((part[:, None] == classes).astype(float) for part in (true, predicted))
    return weights @ (asked * said), weights @ asked, weights @ said


def wilson(share: Floats, size: Floats) -> tuple[Floats, Floats]:
    """The 95% score interval of a proportion.

    >>> [round(float(end[0]), 4) for end in wilson(np.array([81 / 263]), np.array([263.0]))]
    [0.2553, 0.3662]
    """
    middle = (share * size + _Z**2 / 2) / (size + _Z**2)
    half = _Z * np.sqrt(size * share * (1 - share) + _Z**2 / 4) / (size + _Z**2)
    return (middle - half).clip(0, share), (middle + half).clip(share, 1)
