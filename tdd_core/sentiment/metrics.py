"""Squared errors of predicted strengths. A bin holds the posts of one true strength."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

ALPHA = 0.005
ERRORS = {"log_bin_mse": "Log-bin MSE", "mean_bin_mse": "Mean-bin MSE", "mse": "MSE"}


def errors(true: ArrayLike, predicted: ArrayLike, alpha: float = ALPHA) -> dict[str, float]:
    """Three means of the bins' MSEs: weighted by ln(1 + alpha n), all alike, and by n.

    >>> found = errors([1, 1, 1, 5], [1, 1, 1, 3], alpha=1)
    >>> [round(error, 4) for error in found.values()]
    [1.3333, 2.0, 1.0]
    """
    _, bins, sizes = np.unique(np.rint(true), return_inverse=True, return_counts=True)
    of_bins = np.bincount(bins, np.square(np.subtract(true, predicted))) / sizes
    weights = (np.log1p(alpha * sizes), None, sizes)
    return {n: float(np.average(of_bins, weights=w)) for n, w in zip(ERRORS, weights, strict=True)}


def post_weights(true: NDArray[np.floating], alpha: float) -> NDArray[np.float64]:
    """Weights with a mean of 1, under which the posts' mean squared error is the log-bin MSE."""
    _, bins, sizes = np.unique(np.rint(true), return_inverse=True, return_counts=True)
    weights = (np.log1p(alpha * sizes) / sizes)[bins]
    return np.asarray(weights / weights.mean())
