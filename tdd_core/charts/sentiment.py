"""Figures of sentiment."""

import altair as alt
import numpy as np
import pandas as pd

from tdd_core.charts import theme
from tdd_core.charts.theme import MOODS, Figure
from tdd_core.exploring.shape import Bins


def distribution(bins: Bins, labels: pd.Series) -> Figure:
    """A bar that a threshold cuts through shows both its labels."""
    parts = (
        pd.DataFrame({"bin": bins.of_post, "label": labels.array}).value_counts().rename("posts")
    )
    table = parts.reset_index().join(bins.table.drop(columns="posts"), on="bin")
    chart = (
        alt.Chart(table.astype({"label": "str"}), height=300)
        .mark_bar(cursor="pointer")
        .encode(
            alt.X("start:Q", title="Score")
            .bin("binned")
            .axis(values=[-1, -0.5, 0, 0.5, 1], format=".1f"),
            alt.X2("end"),
            alt.Y("posts:Q", axis=theme.count_axis(), stack="zero"),
            theme.colours("label", MOODS),
            tooltip=[alt.Tooltip("name:N", title="Score"), "label:N", "posts:Q"],
        )
    )
    return theme.clickable(chart, "name")


def shares(groups: pd.DataFrame) -> Figure:
    table = groups.rename(columns={"group": "term"}).melt("term", list(MOODS), "label", "share")
    chart = (
        alt.Chart(table, height=theme.ROWS)
        .mark_bar(cursor="pointer")
        .encode(
            alt.X("share:Q", title="Share of posts")
            .axis(format="%", tickCount=5)
            .scale(domain=[0, 1]),
            theme.ranked_terms(table),
            theme.colours("label", MOODS),
            order="label:N",
            tooltip=[
                alt.Tooltip("term:N", title="Group"),
                "label:N",
                alt.Tooltip("share:Q", format=".1%"),
            ],
        )
    )
    return theme.clickable(chart)


def valences(words: pd.DataFrame) -> Figure:
    """The words that moved a sentence's score, in their order."""
    table = words.query("valence != 0").groupby("word", sort=False)["valence"].sum().reset_index()
    table = table.assign(
        term=table["word"], label=np.where(table["valence"] > 0, "positive", "negative")
    )
    figure: Figure = (
        alt.Chart(table, height=theme.ROWS)
        .mark_bar()
        .encode(
            alt.X("valence:Q", title="What the word added").axis(tickCount=6),
            theme.ranked_terms(table),
            theme.colours("label", MOODS, legend=False),
            tooltip=["word:N", alt.Tooltip("valence:Q", format=".2f")],
        )
    )
    return figure
