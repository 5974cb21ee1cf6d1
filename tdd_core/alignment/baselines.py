"""What KL-TDC real posts get by chance. Every draw takes whole posts, never words.

`original` and `candidate` are (posts, terms) matrices of counts over the same terms.
"""

import numpy as np
import pandas as pd
from scipy import sparse

from tdd_core.alignment.divergence import Floats, Measure

SAMPLES = 200
SAMPLE_SHARE = 0.1
DEALS = 499
CURVE_SIZES = 8
CURVE_SAMPLES = 40


def sample_size(posts: int) -> int:
    return max(1, round(posts * SAMPLE_SHARE))


def sampled(
    original: Floats,
    source: sparse.csr_array,
    size: int,
    measure: Measure,
    rng: np.random.Generator,
    samples: int = SAMPLES,
) -> Floats:
    """KL-TDC between the original's counts and random samples of `size` posts from `source`."""
    draws = (rng.choice(source.shape[0], size, replace=False) for _ in range(samples))
    return np.array([measure.kl_tdc(original, source[rows].sum(0)) for rows in draws])


def dealt(
    original: sparse.csr_array,
    candidate: sparse.csr_array,
    measure: Measure,
    rng: np.random.Generator,
) -> Floats:
    """KL-TDC of the pooled posts, dealt at random into two sets of the same sizes as before.

    Each deal chooses its top words afresh, as the observed value did. Holding them fixed doubles
    the rate of false alarms.
    """
    pool = sparse.vstack([original, candidate], format="csr")
    total = pool.sum(0)
    pool, total = pool[:, total > 0].T, total[total > 0]
    first = (np.arange(pool.shape[1]) < original.shape[0]).astype(float)
    values = np.empty(DEALS)
    for deal in range(DEALS):
        counts = pool @ rng.permutation(first)
        values[deal] = measure.kl_tdc(counts, total - counts)
    return values


def p_value(observed: float, deals: Floats) -> float:
    # The tolerance lets a deal that equals the observed value count, whatever its rounding.
    return float((1 + np.sum(deals >= observed - 1e-12)) / (1 + len(deals)))


def size_curve(
    original: sparse.csr_array,
    candidate: sparse.csr_array,
    measure: Measure,
    rng: np.random.Generator,
) -> pd.DataFrame:
    """The median and 95% range of KL-TDC for ever larger samples of each side."""
    counts, rows = original.sum(0), []
    for side, source in (("baseline", original), ("candidate", candidate)):
        largest = source.shape[0]
        for size in np.unique(np.geomspace(min(20, largest), largest, CURVE_SIZES).round()):
            samples = 1 if size == largest else CURVE_SAMPLES
            values = sampled(counts, source, int(size), measure, rng, samples)
            rows.append((side, int(size), *median_and_range(values)))
    return pd.DataFrame(rows, columns=["side", "posts", "median", "low", "high"])


def median_and_range(values: Floats) -> tuple[float, float, float]:
    """The median and the ends of the middle 95%, over the values that are defined."""
    finite = values[np.isfinite(values)]
    median, low, high = np.percentile(finite, [50, 2.5, 97.5]) if len(finite) else [np.nan] * 3
    return float(median), float(low), float(high)
