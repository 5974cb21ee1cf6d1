"""liblinear's two models, with a solver for very many posts.

Both minimise |w|² / 2 + Σ loss(y w·x), here by L-BFGS. As there, the intercept is the weight of a
column of ones, and each class meets all the others.
"""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC
from sklearn.utils import safe_sqr

Floats = NDArray[np.float64]


class _Tall(ABC):
    bend: ClassVar[float]  # about the loss's mean second derivative at the solution

    @abstractmethod
    def summed_loss(self, margins: Floats) -> tuple[float, Floats]:
        """Also its slope along each margin."""

    def fit(self, rows: Any, codes: NDArray[Any]) -> Self:
        self.classes_, self.n_features_in_ = np.unique(codes), rows.shape[1]
        squares = np.append(np.asarray(safe_sqr(rows).sum(0)), len(codes))
        # Common words bend the loss far more than rare ones. In these units they bend it alike.
        unit = (1 + self.bend * squares) ** -0.5

        def fitted(signs: Floats) -> Floats:
            def cost(scaled: Floats) -> tuple[float, Floats]:
                weights = scaled * unit
                loss, slopes = self.summed_loss(signs * (rows @ weights[:-1] + weights[-1]))
                pull = np.append(rows.T @ (signs * slopes), signs @ slopes)
                return weights @ weights / 2 + loss, (weights + pull) * unit

            best = minimize(cost, 0 * unit, jac=True, method="L-BFGS-B", options={"ftol": 1e-7})
            return np.asarray(best.x * unit)

        asked = self.classes_[1:] if len(self.classes_) == 2 else self.classes_
        weights = np.array([fitted(np.where(codes == code, 1.0, -1.0)) for code in asked])
        self.coef_, self.intercept_ = weights[:, :-1], weights[:, -1]
        return self


class TallSVM(_Tall, LinearSVC):  # type: ignore[misc]
    bend = 0.2

    def summed_loss(self, margins: Floats) -> tuple[float, Floats]:
        short = (1 - margins).clip(0)
        return float(short @ short), -2 * short


class TallLogistic(_Tall, LogisticRegression):  # type: ignore[misc]
    bend = 0.02

    def summed_loss(self, margins: Floats) -> tuple[float, Floats]:
        return float(np.logaddexp(0, -margins).sum()), -expit(-margins)
