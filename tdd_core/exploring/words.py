"""Statistics of word counts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import logit

from tdd_core.errors import InputError
from tdd_core.text.terms import Terms, most_frequent
from tdd_core.text.tokens import EMOJI, Ints

ZIPF_RANKS = 1000
PRIOR_WORDS = 500
CLEAR_Z = 1.96
MARKS = {"Hashtags": r"^#", "Cashtags": r"^\$", "Emoji": f"^(?:{EMOJI})$"}

_PLOTTED = 300


@dataclass(frozen=True, eq=False)
class Zipf:
    """`points` holds term, rank, count and the fitted line, at ranks spread evenly in log."""

    slope: float
    r_squared: float
    fitted_ranks: int
    points: pd.DataFrame


def zipf(words: Terms, counts: Ints) -> Zipf:
    """Least squares of log count on log rank. The rarest words form steps, and are left out."""
    order = most_frequent(counts, len(counts))
    ranked = counts[order]
    fitted = min(ZIPF_RANKS, int((ranked > 1).sum()))
    if fitted < 3 or ranked[0] == ranked[fitted - 1]:
        raise InputError("Too few words repeat to fit a line. Choose more posts.")
    x, y = np.log(np.arange(1, fitted + 1)), np.log(ranked[:fitted])
    slope, intercept = np.polyfit(x, y, 1)
    ranks = np.unique(np.geomspace(1, len(ranked), _PLOTTED).round().astype(int))
    points = {"term": words.names(order[ranks - 1]), "rank": ranks, "count": ranked[ranks - 1]}
    line = np.where(ranks <= fitted, np.exp(intercept) * ranks**slope, np.nan)
    r_squared = float(np.corrcoef(x, y)[0, 1] ** 2)
    return Zipf(float(slope), r_squared, fitted, pd.DataFrame({**points, "fitted": line}))


def marks(words: Terms, counts: Ints, kind: str, top: int) -> pd.DataFrame:
    """The commonest hashtags, cashtags or emoji."""
    return words.ranking(counts * words.vocabulary.str.contains(MARKS[kind]).to_numpy(), top)


def keyness(terms: Terms, first: Ints, second: Ints, top: int = 2000) -> pd.DataFrame:
    """How much each term leans to the first group, as log-odds with an informative prior.

    The prior is worth 500 words in the proportions of both groups together, which draws rare terms
    towards no difference (Monroe, Colaresi and Quinn, 2008). `z` is the log-odds over its standard
    error. The `top` commonest terms are listed, sorted by `z`.
    """
    both = first + second
    if not first.any() or not second.any() or np.count_nonzero(both) < 2:
        raise InputError("A group has too few words to compare. Choose other groups.")
    chosen = most_frequent(both, top)
    prior = PRIOR_WORDS * both[chosen] / both.sum()
    one, other = first[chosen] + prior, second[chosen] + prior
    log_odds = logit(one / (first.sum() + PRIOR_WORDS)) - logit(
        other / (second.sum() + PRIOR_WORDS)
    )
    table = {
        "term": terms.names(chosen),
        "first_count": first[chosen],
        "second_count": second[chosen],
        "first_per_10k": 1e4 * first[chosen] / first.sum(),
        "second_per_10k": 1e4 * second[chosen] / second.sum(),
        "log_odds": log_odds,
        "z": log_odds / np.sqrt(1 / one + 1 / other),
    }
    return pd.DataFrame(table).sort_values("z", ascending=False, kind="stable", ignore_index=True)
