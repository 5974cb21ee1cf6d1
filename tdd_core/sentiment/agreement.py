"""How far scorers agree with people's labels, and with each other."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from tdd_core.learning.scores import Scores
from tdd_core.sentiment.moods import LABELS
from tdd_core.text.tokens import Ints


def codes(scored: pd.DataFrame) -> Ints:
    return pd.Index(LABELS).get_indexer(pd.Index(scored["label"]))


def guesses(scored: pd.DataFrame, known: Ints) -> Ints:
    """Places in `LABELS`. Where no `known` label is neutral, the score's sign decides.

    Scores of 0 then go to either side in turn.
    """
    if 1 in known:
        return codes(scored)
    scores = scored["compound"].to_numpy()
    return 2 * np.where(scores == 0, (scores == 0).cumsum() % 2, scores > 0)


def with_labels(scored: Mapping[str, pd.DataFrame], true: Ints) -> pd.DataFrame:
    """A row for each scorer, as `model`."""
    return pd.DataFrame(
        {"model": name, **Scores(list(LABELS), true, guesses(table, true)).recall_summary()}
        for name, table in scored.items()
    )


def between(first: pd.DataFrame, second: pd.DataFrame) -> tuple[Ints, float]:
    """The posts for each pair of labels, and Cohen's kappa: 0 by chance alone, and 1 at most."""
    counts = Scores(list(LABELS), codes(first), codes(second)).confusion
    same, chance = counts.trace() / counts.sum(), counts.sum(0) @ counts.sum(1) / counts.sum() ** 2
    return counts, float((same - chance) / (1 - chance)) if chance < 1 else np.nan
