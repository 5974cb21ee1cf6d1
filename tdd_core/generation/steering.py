"""Accepting or rejecting drafts, so that those kept are distributed like the real posts.

A draft with traits x is kept with the chance sigmoid(w . x + b). The weights bring the kept drafts'
expected traits towards the real posts' mean, held back by a ridge penalty. That is entropy
balancing (Hainmueller, 2012), with chances capped at 1; the log-odds estimate the density ratio of
real to drafted posts. The choice itself stays random, and KL-TDC is never computed.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from tdd_core.generation.estimate import MAX_STEERED_BY
from tdd_core.generation.traits import traits
from tdd_core.text.terms import most_frequent
from tdd_core.text.tokens import Ints

TOP_WORDS = 300
RIDGE = 0.04  # over the number of real posts, whose mean is known better the more there are


def ranking(real: list[str], drafts: list[str], count: int, rng: np.random.Generator) -> Ints:
    """The rows of the drafts, with the `count` that are kept first."""
    from scipy.optimize import minimize
    from threadpoolctl import threadpool_limits

    real = real[:MAX_STEERED_BY]
    table, words = traits(real, drafts)
    wanted, table = _aim(table[: len(real)], words, count, rng), table[len(real) :]
    ridge = RIDGE / len(real)

    def log_odds(weights: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(table @ weights[1:] - wanted @ weights[1:] + weights[0])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds, slopes = log_odds(weights), weights[1:]
        shares = expit(odds) / count
        value = np.logaddexp(0, odds).sum() / count - weights[0] + ridge / 2 * slopes @ slopes
        gap = shares @ table - shares.sum() * wanted
        return value, np.append(shares.sum() - 1, gap + ridge * slopes)

    with threadpool_limits(1, "blas"):
        best = minimize(loss, np.zeros(table.shape[1] + 1), jac=True, method="L-BFGS-B").x
    # Pareto sampling (Rosén, 1997): exactly `count` are kept, each nearly by its own chance.
    return np.argsort(rng.logistic(size=len(drafts)) - log_odds(best))


def _aim(
    real: sparse.csr_array, words: int, count: int, rng: np.random.Generator
) -> NDArray[np.float64]:
    """The real posts' mean; but for the top words, in the first `words` columns, a resample's.

    Held to the exact mean, their counts would stray less than a sample's do, and KL-TDC would
    flatter.
    """
    wanted = real.mean(0)
    top = most_frequent((real[:, :words] > 0).sum(0), TOP_WORDS)
    wanted[top] = real[:, top][rng.integers(real.shape[0], size=count)].mean(0)
    return np.asarray(wanted)
