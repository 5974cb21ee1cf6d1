"""The classifiers, each with scikit-learn's own settings unless a comment says why not."""

import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from scipy import sparse
from threadpoolctl import threadpool_limits

from tdd_core.errors import InputError
from tdd_core.learning.features import Rows, blocks
from tdd_core.learning.labels import drawn
from tdd_core.text.terms import most_frequent
from tdd_core.text.tokens import Ints

MODELS = {
    "svm": "Linear SVM",
    "bernoulli": "Bernoulli naive Bayes",
    "logistic": "Logistic regression",
    "multinomial": "Multinomial naive Bayes",
    "extra_trees": "Extra trees",
    "boosted_trees": "Boosted trees",
}
PAPER_MODELS = ("svm", "bernoulli", "logistic")
TREES = ("extra_trees", "boosted_trees")
TREE_WORDS = 1000  # that boosting learns from, since it needs a dense table
TELLING_WORDS = 12
_MANY_POSTS = 25_000


def tree_posts(classes: int) -> int:
    """The most posts that trees learn from. Each of their nodes holds a number for every class."""
    return min(20_000, 600_000 // classes)


@contextmanager
def fitting() -> Iterator[None]:
    """On vectors as short as ours, BLAS's threads cost more than they give."""
    from sklearn.exceptions import ConvergenceWarning

    with threadpool_limits(1, "blas"), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        yield


class Classifier:
    """A model of `MODELS`, fitted."""

    def __init__(self, name: str, rows: Rows, codes: Ints, seed: int) -> None:
        if not rows.shape[1]:
            raise InputError("No word is left to learn from. Remove fewer keywords.")
        self.columns: Ints | None = None
        if name in TREES:
            chosen = drawn(len(codes), tree_posts(codes.max() + 1), np.random.default_rng(seed))
            rows, codes = rows[chosen], codes[chosen]
        if name == "boosted_trees" and sparse.issparse(rows):
            self.columns = np.sort(most_frequent((rows > 0).sum(0), TREE_WORDS))
        self.name, self.model = name, _untrained(name, rows.shape, seed)
        with fitting():
            self.model.fit(self._shaped(rows), codes)

    def predict(self, rows: Rows) -> Ints:
        return np.concatenate([self.model.predict(self._shaped(part)) for part in blocks(rows)])

    def margins(self, rows: Rows) -> np.ndarray:
        """(posts, classes), of an SVM or a logistic regression."""
        found = self.model.decision_function(rows)
        return np.column_stack([-found, found]) if found.ndim == 1 else np.asarray(found)

    def weights(self) -> np.ndarray | None:
        """(classes, columns): how far each column pulls towards a class. Trees have none."""
        if self.name in TREES:
            return None
        if self.name in ("svm", "logistic"):
            weights = self.model.coef_
            return np.vstack([-weights, weights]) if len(weights) == 1 else np.asarray(weights)
        logs = self.model.feature_log_prob_
        if self.name == "bernoulli":
            logs = logs - np.log1p(-np.exp(logs))
        return np.asarray(logs - (logs.sum(0) - logs) / max(1, len(logs) - 1))

    def telling(self, words: pl.Series | None) -> pd.DataFrame:
        """The `term`s of greatest `weight` for each class's `code`."""
        weights, found = self.weights(), []
        if weights is not None and words is not None:
            for code, row in zip(self.model.classes_, weights, strict=False):
                best = most_frequent(row.clip(0), TELLING_WORDS)
                found += [(code, words[int(column)], row[column]) for column in best]
        return pd.DataFrame(found, columns=["code", "term", "weight"])

    def _shaped(self, rows: Any) -> Any:
        if self.name == "multinomial" and not sparse.issparse(rows):
            return np.hstack([rows.clip(0), -rows.clip(max=0)])  # it takes no negative numbers
        return rows if self.columns is None else rows[:, self.columns].toarray()


def fitted(names: Sequence[str], rows: Any, codes: Ints, seed: int) -> list[Classifier]:
    """Two at a time. Only the SVM draws from liblinear's shared generator, so the seed holds."""
    if sparse.issparse(rows):
        rows.sum_duplicates()  # or one model might sort the rows while another reads them
    with fitting(), ThreadPoolExecutor(2) as pool:
        return list(pool.map(lambda name: Classifier(name, rows, codes, seed), names))


def _untrained(name: str, shape: tuple[int, ...], seed: int) -> Any:
    if name in TREES:
        from sklearn.ensemble import ExtraTreesClassifier, HistGradientBoostingClassifier

        if name == "extra_trees":
            return ExtraTreesClassifier(n_jobs=-1, random_state=seed)
        # Its early stopping would split again, which fails on a class with a single post.
        return HistGradientBoostingClassifier(early_stopping=False, random_state=seed)
    from sklearn.linear_model import LogisticRegression
    from sklearn.naive_bayes import BernoulliNB, MultinomialNB
    from sklearn.svm import LinearSVC

    from tdd_core.learning.tall import TallSVM

    if name == "svm" and shape[0] > _MANY_POSTS:  # up to ten times as fast, and as accurate
        is_tall = shape[0] > 2 * shape[1]
        return TallSVM() if is_tall else LinearSVC(dual=True, tol=0.01, random_state=seed)
    return {
        "svm": LinearSVC(random_state=seed),
        "bernoulli": BernoulliNB(),
        "logistic": LogisticRegression(max_iter=1000),  # the default 100 stop short on counts
        "multinomial": MultinomialNB(),
    }[name]
