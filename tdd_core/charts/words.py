"""Figures of word counts."""

import altair as alt
import numpy as np
import pandas as pd

from tdd_core.charts import theme
from tdd_core.charts.theme import BASELINE, GROUPS, ORIGINAL, Figure
from tdd_core.exploring.shape import Bins
from tdd_core.exploring.words import CLEAR_Z, Zipf

KEY_TERMS = 10  # on each side
SCATTERED = 400


def ranking(counts: pd.DataFrame, colour: str = ORIGINAL) -> Figure:
    chart = (
        alt.Chart(counts, height=theme.ROWS)
        .mark_bar(color=colour, cursor="pointer")
        .encode(
            alt.X("count:Q", axis=theme.count_axis("Uses")),
            theme.ranked_terms(counts),
            tooltip=["term:N", alt.Tooltip("count:Q", format=",")],
        )
    )
    return theme.clickable(chart)


def zipf(fit: Zipf) -> Figure:
    base = alt.Chart(fit.points).encode(
        alt.X("rank:Q", title="Rank of the word").scale(type="log", nice=False).axis(grid=False)
    )
    y = (
        alt.Y("count:Q", title="Uses")
        .scale(type="log", nice=False)
        .axis(values=[10**i for i in range(8)])
    )
    points = base.mark_circle(color=ORIGINAL, size=55, cursor="pointer")
    points = points.encode(y, tooltip=["term:N", "rank:Q", "count:Q"])
    line = base.mark_line(color=BASELINE, strokeDash=[6, 4]).encode(y="fitted:Q")
    return alt.layer(theme.clickable(points), line).properties(height=360)


def histogram(bins: Bins, title: str) -> Figure:
    kind = "T" if bins.unit else "Q"
    chart = (
        alt.Chart(bins.table, height=300)
        .mark_bar(color=ORIGINAL, cursor="pointer", binSpacing=theme.BIN_GAP)
        .encode(
            alt.X(f"start:{kind}", title=title).bin("binned").axis(grid=False, tickCount=8),
            alt.X2("end"),
            alt.Y("posts:Q", axis=theme.count_axis()),
            tooltip=[alt.Tooltip("name:N", title=title), alt.Tooltip("posts:Q", format=",")],
        )
    )
    return theme.clickable(chart, "name")


def key_terms(keyness: pd.DataFrame, names: tuple[str, str]) -> Figure:
    ends = theme.both_ends(keyness, "z", KEY_TERMS)
    chart = (
        alt.Chart(ends.assign(group=np.where(ends["z"] > 0, *names)), height=theme.ROWS)
        .mark_bar(cursor="pointer")
        .encode(
            alt.X("z:Q", title="Keyness (z-score of the log-odds)"),
            theme.ranked_terms(ends),
            theme.colours("group", dict(zip(names, GROUPS, strict=True))),
            tooltip=_tooltip(),
        )
    )
    return theme.clickable(chart)


def term_scatter(keyness: pd.DataFrame, names: tuple[str, str]) -> Figure:
    """Each common term's rate in both groups. Those on the diagonal are used alike."""
    table = keyness.loc[
        (keyness["first_count"] + keyness["second_count"]).nlargest(SCATTERED).index
    ]
    palette = {**dict(zip(names, GROUPS, strict=True)), "No clear lean": BASELINE}
    lean = np.select([table["z"] > CLEAR_Z, table["z"] < -CLEAR_Z], names, "No clear lean")
    top = float(table[["first_per_10k", "second_per_10k"]].max().max()) * 2
    scale = alt.Scale(type="symlog", domain=[0, top], nice=False)
    ticks = [tick for tick in (0, 3, 10, 30, 100, 300, 1000, 3000) if tick < top]
    x = alt.X("first_per_10k:Q", scale=scale).axis(values=ticks, title=f"Per 10,000 in {names[0]}")
    y = alt.Y("second_per_10k:Q", scale=scale).axis(values=ticks, title=f"Per 10,000 in {names[1]}")
    points = alt.Chart(table.assign(lean=lean)).mark_circle(size=48, cursor="pointer")
    points = points.encode(x, y, theme.colours("lean", palette, legend=False), tooltip=_tooltip())
    corners = pd.DataFrame({"first_per_10k": [0, top], "second_per_10k": [0, top]})
    diagonal = alt.Chart(corners).mark_line(color=BASELINE, strokeDash=[4, 4], size=1).encode(x, y)
    labels = alt.Chart(_spaced(table, top)).mark_text(
        align="left", dx=5, dy=-7, size=12, color=BASELINE
    )
    figure = alt.layer(diagonal, theme.clickable(points), labels.encode(x, y, text="term:N"))
    return figure.properties(height=560)


def _spaced(table: pd.DataFrame, top: float) -> pd.DataFrame:
    """The terms to label: the commonest first, and none on top of another."""
    spots = np.log1p(table[["first_per_10k", "second_per_10k"]].to_numpy()) / np.log1p(top)
    return table.iloc[theme.spaced(spots[:60], (0.17, 0.04))]


def _tooltip() -> list[alt.Tooltip]:
    return [
        alt.Tooltip("term:N"),
        alt.Tooltip("first_count:Q", title="First group"),
        alt.Tooltip("second_count:Q", title="Second group"),
        alt.Tooltip("z:Q", format=".1f"),
    ]
