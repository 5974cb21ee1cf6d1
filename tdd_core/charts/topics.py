"""Figures of topics and word vectors. Plotly reads tags in text, so all text is escaped for it."""

import textwrap
from html import escape

import altair as alt
import numpy as np
import pandas as pd
import plotly.graph_objects as go

from tdd_core.charts import theme
from tdd_core.charts.theme import BASELINE, ORIGINAL, Figure, series
from tdd_core.exploring.shape import Bins
from tdd_core.text.tokens import Ints
from tdd_core.topics.dendrogram import SEVERAL

IN_LEGEND = 12  # topics
_HIDDEN = {"visible": False}


def sizes(names: list[str], posts: Ints) -> Figure:
    table = pd.DataFrame({"term": names, "posts": posts})
    chart = (
        alt.Chart(table, height=theme.ROWS)
        .mark_bar(cursor="pointer")
        .encode(
            alt.X("posts:Q", axis=theme.count_axis()),
            theme.row_names("term", names),
            theme.colours("term", _palette(names), legend=False),
            tooltip=[alt.Tooltip("term:N", title="Topic"), alt.Tooltip("posts:Q", format=",")],
        )
    )
    return theme.clickable(chart)


def over_time(bins: Bins, labels: Ints, names: list[str]) -> tuple[Figure, pd.DataFrame]:
    """Each topic's share of each period, and the table of it. A click gives "period topic"."""
    cells = pd.DataFrame({"bin": bins.of_post, "number": labels}).query("bin >= 0")
    table = cells.value_counts().rename("posts").sort_index().reset_index()
    table = table.join(bins.table.rename(columns={"posts": "all", "name": "period"}), on="bin")
    table["topic"], table["share"] = np.array(names)[table["number"]], table["posts"] / table["all"]
    table["cell"] = table["bin"].astype("str") + " " + table["number"].astype("str")
    table["said"] = table["period"] + " · " + table["topic"]
    chart = (
        alt.Chart(table, height=400)
        .mark_bar(cursor="pointer", binSpacing=theme.BIN_GAP)
        .encode(
            alt.X("start:T", title=None).bin("binned").axis(grid=False, tickCount=8),
            alt.X2("end"),
            alt.Y("share:Q", title="Share of posts", stack="zero")
            .axis(format="%", tickCount=5)
            .scale(domain=[0, 1]),
            theme.colours("topic", _palette(names), legend=len(names) <= IN_LEGEND, columns=3),
            order="number:Q",
            tooltip=["period:N", "topic:N", "posts:Q", alt.Tooltip("share:Q", format=".0%")],
        )
    )
    return theme.clickable(chart, "cell"), table[["period", "topic", "posts", "share"]]


def by_size(table: pd.DataFrame, column: str) -> Figure:
    figure: Figure = (
        alt.Chart(table, height=240)
        .mark_line(point={"color": ORIGINAL, "size": 60}, color=ORIGINAL)
        .encode(
            alt.X("k:O", title="Number of topics").axis(labelAngle=0),
            alt.Y(f"{column}:Q", title=column.capitalize()).scale(zero=False).axis(tickCount=5),
            tooltip=["k:O", alt.Tooltip(f"{column}:Q", format=".3f")],
        )
    )
    return figure


def post_map(points: pd.DataFrame, names: list[str]) -> go.Figure:
    """`points` has `x`, `y`, `row`, `topic` and `text`. A click gives the row."""
    figure = go.Figure()
    for topic, own in points.groupby("topic"):
        lines = (textwrap.wrap(text[:400], 55) for text in own["text"])
        figure.add_scatter(
            x=own["x"],
            y=own["y"],
            customdata=own[["row"]].to_numpy().tolist(),
            name=_plain(names[int(str(topic))]),
            hovertext=["<br>".join(map(_plain, post)) for post in lines],
            hoverinfo="text",
            mode="markers",
            marker={"color": series(int(str(topic))), "size": 7, "opacity": 0.8},
        )
    for topic, x, y in points.groupby("topic")[["x", "y"]].median().itertuples():
        label = {"bgcolor": "white", "font": {"color": "black"}, "bordercolor": series(topic)}
        figure.add_annotation(x=x, y=y, text=f" {topic + 1} ", showarrow=False, **label)
    return _bare(figure, 580, legend=len(names) <= IN_LEGEND)


def word_map(points: pd.DataFrame, marked: list[str]) -> go.Figure:
    """`points` has `x`, `y` and `term`, the most important first. A click gives the term."""
    spots = points[["x", "y"]].to_numpy()
    terms = np.array([_plain(term) for term in points["term"]], dtype=object)
    named = theme.spaced(spots / np.ptp(spots, axis=0).clip(1e-9), (0.075, 0.03))
    near = points["term"].isin(marked).to_numpy()
    scatter = go.Scatter(
        x=points["x"],
        y=points["y"],
        customdata=points[["term"]].to_numpy().tolist(),
        text=np.where(np.isin(np.arange(len(terms)), named), terms, ""),
        hovertext=terms,
        hoverinfo="text",
        mode="markers+text",
        textposition="top center",
        marker={"color": np.where(near, ORIGINAL, BASELINE), "size": np.where(near, 10, 5)},
    )
    return _bare(go.Figure(scatter), 580, legend=False)


def dendrogram(nodes: pd.DataFrame, names: list[str]) -> go.Figure:
    """Lying on its side, so that the branches' names can be read. A click gives the topic."""
    figure = go.Figure()
    for topic, own in nodes.dropna().groupby("topic"):
        gap = np.full(len(own), np.nan)
        figure.add_scatter(
            x=np.column_stack(
                [own["height"], own["parent_height"], own["parent_height"], gap]
            ).ravel(),
            y=np.column_stack([own["place"], own["place"], own["parent_place"], gap]).ravel(),
            mode="lines",
            hoverinfo="skip",
            line={"color": BASELINE if topic == SEVERAL else series(int(str(topic))), "width": 2},
        )
    ends = nodes[nodes["is_end"]]
    labels = [
        _plain(f"{names[t]} ({n:,})") for t, n in zip(ends["topic"], ends["posts"], strict=True)
    ]
    figure.add_scatter(
        x=ends["height"],
        y=ends["place"],
        customdata=ends[["topic"]].to_numpy().tolist(),
        hovertext=labels,
        hoverinfo="text",
        mode="markers",
        marker={"color": [series(topic) for topic in ends["topic"]], "size": 10},
    )
    _bare(figure, 70 + 19 * len(ends), legend=False)
    figure.update_xaxes(visible=True, title="Distance at which groups merge (Ward)", zeroline=False)
    figure.update_yaxes(
        visible=True, tickvals=ends["place"], ticktext=labels, showgrid=False, zeroline=False
    )
    return figure


def _bare(figure: go.Figure, height: int, legend: bool) -> go.Figure:
    return figure.update_layout(
        height=height,
        margin={"l": 0, "r": 0, "t": 10, "b": 10},
        xaxis=_HIDDEN,
        yaxis=_HIDDEN,
        showlegend=legend,
        legend={"orientation": "h", "y": 0, "yanchor": "top"},
        hoverlabel={"align": "left"},
    )


def _palette(names: list[str]) -> dict[str, str]:
    return {name: series(number) for number, name in enumerate(names)}


def _plain(text: str) -> str:
    """A pair of dollar signs would start a formula."""
    return escape(text, quote=False).replace("$", "&#36;")
