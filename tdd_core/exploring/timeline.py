"""Sentiment and volume over time."""

import numpy as np
import pandas as pd

from tdd_core.exploring.shape import Bins
from tdd_core.learning.scores import wilson
from tdd_core.sentiment.groups import THIN, summarise
from tdd_core.sentiment.moods import is_clearly


def timeline(bins: Bins, scored: pd.DataFrame) -> pd.DataFrame:
    """A row for each period, empty ones too: the mean score, and the shares of strong posts.

    `scored` has the `compound` and `label` of the posts that were sorted into the bins.
    """
    scores = scored["compound"].to_numpy()
    means = summarise(scored, pd.Series(bins.of_post))[["mean", "low", "high"]]
    table = bins.table.rename(columns={"name": "period"}).join(means)
    for mood in ("positive", "negative"):
        shares = pd.Series(is_clearly(mood, scores)).groupby(bins.of_post).mean()
        share = shares.reindex(table.index).to_numpy()
        name, ends = f"clearly_{mood}", wilson(share, np.maximum(table["posts"].to_numpy(), 1.0))
        table[name], table[f"{name}_low"], table[f"{name}_high"] = share, *ends
    return table.assign(thin=table["posts"] < THIN)
