"""Labelled posts, split 70:10:20, and how well some outputs match their labels."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tdd_core.errors import InputError, check_seed
from tdd_core.learning.labels import near_twins, three_way
from tdd_core.learning.scores import Scores
from tdd_core.sentiment import metrics, vader
from tdd_core.sentiment.agreement import guesses
from tdd_core.sentiment.moods import moods_of
from tdd_core.sentiment.targets import STRENGTHS, Targets
from tdd_core.text.tokens import Ints, tokenise

Outputs = NDArray[np.floating]  # a row for each post: the classes' chances, or two strengths

MIN_POSTS = 50
MOST_BYTES = 1000  # of a post, that count towards a limit; a model reads about that far
CONSTANT = "A constant guess"
_SMALL_STRATUM = 10


@dataclass(frozen=True, eq=False)
class Split(Targets):
    """`training`, `validation` and `test` are places in `texts`, `values` and `rows`."""

    texts: list[str]
    twins: Ints
    training: Ints
    validation: Ints
    test: Ints
    notes: tuple[str, ...]

    def at(self, places: Ints) -> list[str]:
        return [self.texts[place] for place in places]

    @cached_property
    def weights(self) -> NDArray[np.float64]:
        """In a loss: every class counts alike, and strengths as in the test's log-bin MSE."""
        weights = np.ones_like(self.values)
        for part in (self.training, self.validation):
            if self.classes:
                _, codes, sizes = np.unique(self.values[part], False, True, True)
                weights[part] = len(part) / len(sizes) / sizes[codes]
            else:
                alpha = metrics.ALPHA * len(self.test) / len(part)
                weights[part] = np.apply_along_axis(
                    metrics.post_weights, 0, self.values[part], alpha
                )
        return weights

    @property
    def post_weights(self) -> NDArray[np.float64]:
        """For scikit-learn, which takes one weight for both strengths."""
        return np.asarray(self.weights.reshape(len(self.texts), -1)[self.training].mean(1))

    def validation_loss(self, outputs: Outputs) -> float:
        true, weights = self.values[self.validation], self.weights[self.validation]
        if self.classes:
            chances = outputs[np.arange(len(true)), true.astype(int)]
            return float(-np.mean(weights * np.log(chances.clip(1e-9))))
        return float(np.mean(weights * (within_range(outputs) - true) ** 2))

    def scores(self, tried: Mapping[str, Outputs], baselines: bool = True) -> pd.DataFrame:
        """On the test posts: a row for each `model`, and with strengths for each `strength`."""
        if self.classes:
            said = {name: chances.argmax(1) for name, chances in tried.items()}
            said |= self._baseline_classes() if baselines else {}
            true, twins = self.values[self.test].astype(int), self.twins[self.test]
            rows = [
                {"model": name, **Scores(self.classes, true, codes, twins).recall_summary()}
                for name, codes in said.items()
            ]
        else:
            true = self.values[self.test]
            rows = [
                {"model": name, "strength": strength, **metrics.errors(true[:, n], found[:, n])}
                for name, outputs in {**tried, **(self._baselines() if baselines else {})}.items()
                for found in [within_range(outputs)]
                for n, strength in enumerate(STRENGTHS)
            ]
        return pd.DataFrame(rows)

    def _baseline_classes(self) -> dict[str, Ints]:
        largest = np.bincount(self.values[self.training].astype(int)).argmax()
        said: dict[str, Ints] = {CONSTANT: np.full(len(self.test), largest)}
        moods = moods_of(self.classes)
        if moods is None or len(set(moods)) < len(moods):
            return said
        by_vader = guesses(vader.labelled(vader.compounds(self.at(self.test))), moods)
        return {"VADER": pd.Index(moods).get_indexer(pd.Index(by_vader)), **said}

    def _baselines(self) -> dict[str, Outputs]:
        """The constant is the one with the least log-bin MSE on the training posts."""
        mean = np.average(self.values[self.training], 0, self.weights[self.training])
        constant = np.tile(mean, (len(self.test), 1))
        return {"VADER": vader.strengths(self.at(self.test)), CONSTANT: constant}


def split(texts: list[str], targets: Targets, seed: int, most: int, megabytes: float) -> Split:
    """Stratified by class or by pair of strengths, with duplicates on one side.

    Of more posts or text than the limits allow, a random part is used.
    """
    notes = []
    if unlabelled := len(texts) - len(targets.rows):
        notes.append(f"Posts without a label, and so left out: {unlabelled:,}.")
    order = np.random.default_rng(check_seed(seed)).permutation(len(targets.rows))[:most]
    sizes = [min(len(texts[row].encode()), MOST_BYTES) for row in targets.rows[order]]
    chosen = np.sort(order[np.cumsum(sizes) <= megabytes * 1e6])
    if len(chosen) < len(targets.rows):
        notes.append(
            f"A random {len(chosen):,} of the {len(targets.rows):,} labelled posts are used."
        )
    rows, values = targets.rows[chosen], targets.values[chosen]
    texts = [texts[row] for row in rows]
    _, strata, counts = np.unique(values.round(), False, True, True, axis=0)
    if not targets.classes:
        strata = np.where(counts[strata] < _SMALL_STRATUM, -1, strata)
    twins = near_twins(tokenise(texts))
    parts = three_way(strata, twins, seed)
    learnt = len(np.unique(values[parts[0]], axis=0))
    if len(texts) < MIN_POSTS or not all(map(len, parts)) or learnt < max(2, len(targets.classes)):
        raise InputError(
            f"Too few labelled posts to learn from and test on: there are {len(texts):,}. It takes "
            f"{MIN_POSTS} different ones, with two labels or more and ten posts of each; 1,000 or "
            "more work best."
        )
    return Split(targets.classes, values, rows, texts, twins, *parts, tuple(notes))


def within_range(strengths: Outputs) -> Outputs:
    return strengths.clip([1, -5], [5, -1])
