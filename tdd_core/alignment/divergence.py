"""KL-TDC: how far a candidate's word frequencies lie from an original's."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_softmax, rel_entr

from tdd_core.errors import InputError
from tdd_core.text.stop_words import ENGLISH
from tdd_core.text.terms import most_frequent
from tdd_core.text.tokens import Ints

Floats = NDArray[np.floating]
Vocabulary = Literal["original", "union", "intersection"]

SMOOTHING = 0.5  # keeps the logarithm finite where one side lacks a word


@dataclass(frozen=True)
class Measure:
    """What KL-TDC counts.

    Attributes:
        k: how many of the most frequent terms.
        n: words in a term.
        vocabulary: the original's top k, or the union or intersection of both sides' top k.
    """

    k: int = 100
    n: int = 1
    vocabulary: Vocabulary = "original"
    stop_words: tuple[str, ...] = tuple(sorted(ENGLISH))

    def __post_init__(self) -> None:
        if self.k < 2:
            raise InputError(f"K must be at least 2, not {self.k}.")
        if self.vocabulary not in get_args(Vocabulary):
            choices = ", ".join(get_args(Vocabulary))
            raise InputError(f"The vocabulary is one of {choices}, not {self.vocabulary!r}.")

    def terms(self, original: Floats, candidate: Floats) -> Ints:
        """The terms to compare on, given each side's counts of every term."""
        first = most_frequent(original, self.k)
        if self.vocabulary == "original":
            return first
        second = most_frequent(candidate, self.k)
        if self.vocabulary == "intersection":
            return first[np.isin(first, second)]
        return np.concatenate([first, second[~np.isin(second, first)]])

    def kl_tdc(self, original: Floats, candidate: Floats) -> float:
        """In nats. Infinite where there is no term to compare on."""
        terms = self.terms(original, candidate)
        return (
            float(contributions(original[terms], candidate[terms]).sum()) if len(terms) else np.inf
        )


def shares(counts: Floats) -> Floats:
    smoothed = counts + SMOOTHING
    return np.asarray(smoothed / smoothed.sum())


def contributions(original: Floats, candidate: Floats) -> Floats:
    """p ln(p / q) for each term.

    >>> round(float(contributions(np.array([6, 3, 1]), np.array([2, 2, 0])).sum()), 6)
    0.048175
    """
    return np.asarray(rel_entr(shares(original), shares(candidate)))


def softmax_kl(original: Floats, candidate: Floats) -> float:
    """The paper's equation 20 to the letter: an exhibit for teaching, which feeds no verdict."""
    log_p, log_q = log_softmax(original), log_softmax(candidate)
    return float(np.exp(log_p) @ (log_p - log_q))
