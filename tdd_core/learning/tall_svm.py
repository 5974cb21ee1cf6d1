"""scikit-learn's linear SVM, with a solver for far more posts than columns."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from sklearn.svm import LinearSVC

from tdd_core.text.tokens import Ints


class TallSVM(LinearSVC):  # type: ignore[misc]
    """The same loss as its default, |w|² / 2 + Σ max(0, 1 - y w·x)², minimised by L-BFGS.

    As there, the intercept is the weight of a column of ones, and each class meets all the others.
    """

    def fit(self, rows: Any, codes: Ints) -> Self:
        self.classes_, self.n_features_in_ = np.unique(codes), rows.shape[1]
        ones = np.ones((len(codes), 1))
        rows = sparse.hstack([rows, ones], "csr") if sparse.issparse(rows) else np.c_[rows, ones]
        # Common words bend the loss far more than rare ones. In these units they bend it alike.
        unit = (1 + 0.2 * (rows**2).sum(0)) ** -0.5

        def fitted(signs: NDArray[np.float64]) -> NDArray[np.float64]:
            def loss(scaled: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
                weights = scaled * unit
                short = (1 - signs * (rows @ weights)).clip(0)
                slope = weights - 2 * (rows.T @ (signs * short))
                return weights @ weights / 2 + short @ short, slope * unit

            best = minimize(loss, 0 * unit, jac=True, method="L-BFGS-B", options={"ftol": 1e-7})
            return np.asarray(best.x * unit)

        asked = self.classes_[1:] if len(self.classes_) == 2 else self.classes_
        weights = np.array([fitted(np.where(codes == code, 1.0, -1.0)) for code in asked])
        self.coef_, self.intercept_ = weights[:, :-1], weights[:, -1]
        return self
