"""Sentiment for each group of posts."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import stdtrit

from tdd_core.corpus.spelling import respelled
from tdd_core.sentiment.vader import LABELS

NO_VALUE = "(none)"


def by_group(
    scores: NDArray[np.float64], labels: pd.Categorical, groups: pd.Series, most: int = 20
) -> pd.DataFrame:
    """The largest groups' sizes, mean scores with 95% t intervals, and shares of each label."""
    posts = pd.DataFrame(
        {"group": groups.array, "score": scores, **{k: labels == k for k in LABELS}}
    )
    table = posts.groupby("group").agg(
        posts=("score", "size"),
        mean=("score", "mean"),
        error=("score", "sem"),
        **{name: (name, "mean") for name in LABELS},
    )
    table = table.nlargest(most, "posts").sort_values("mean", ascending=False)
    margin = table.pop("error") * stdtrit(table["posts"] - 1, 0.975)
    table.insert(2, "low", (table["mean"] - margin).clip(lower=-1))
    table.insert(3, "high", (table["mean"] + margin).clip(upper=1))
    return table.reset_index()


def group_names(column: pd.Series) -> pd.Series:
    return respelled(column).replace("", NO_VALUE)
