"""Sentiment for each group of posts."""

import pandas as pd
from scipy.special import stdtrit

from tdd_core.corpus.spelling import respelled
from tdd_core.sentiment.moods import LABELS

NO_VALUE = "(none)"
THIN = 30  # posts, under which a group's mean is too uncertain to rank


def summarise(scored: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """By group: the posts, their mean `compound` with a 95% t interval, and each label's share."""
    shares = {name: (scored["label"] == name).to_numpy() for name in LABELS}
    posts = pd.DataFrame({"group": groups.array, "score": scored["compound"].array, **shares})
    table = posts.groupby("group").agg(
        posts=("score", "size"),
        mean=("score", "mean"),
        error=("score", "sem"),
        **{name: (name, "mean") for name in LABELS},
    )
    margin = table.pop("error") * stdtrit(table["posts"] - 1, 0.975)
    table.insert(2, "low", (table["mean"] - margin).clip(lower=-1))
    table.insert(3, "high", (table["mean"] + margin).clip(upper=1))
    return table


def by_group(scored: pd.DataFrame, groups: pd.Series, most: int = 20) -> pd.DataFrame:
    """The largest groups, the most positive first."""
    table = summarise(scored, groups).nlargest(most, "posts")
    return table.sort_values("mean", ascending=False).reset_index()


def group_names(column: pd.Series) -> pd.Series:
    return respelled(column).replace("", NO_VALUE)
