"""One colour for each role, chosen to stay apart for colour-blind readers on light and dark."""

from collections.abc import Mapping
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

ORIGINAL = "#2f83c5"
CANDIDATE = "#e08a1e"
BASELINE = "#8a8f98"

SIDES = {"Original": ORIGINAL, "Candidate": CANDIDATE}
MOODS = {"negative": "#a565c8", "neutral": BASELINE, "positive": "#2a9d8f"}
GROUPS = (ORIGINAL, "#cc6699")  # two groups of real posts
# For topics, models and conditions. Orange is left to generated text.
SERIES = (
    *GROUPS, "#2a9d8f", "#b5a642", "#7b68c9", "#a0522d", "#6fc3e6", "#5a8f29", "#d1495b", "#9aa5d8",
)  # fmt: skip

ROWS = {"step": 22, "for": "position"}  # as a height: pixels for each bar of a ranking
BIN_GAP = 1  # pixel; the usual four leave little of a bar on a phone
PICK = "pick"  # the name of the selection by which a click leads to posts

Figure = alt.Chart | alt.LayerChart | alt.FacetChart


def colours(
    field: str, palette: Mapping[str, str], legend: bool = True, columns: int = 0
) -> alt.Color:
    scale = alt.Scale(domain=list(palette), range=list(palette.values()))
    on_phone = 1 if sum(map(len, palette)) > 20 else columns  # or it would be cut off
    narrow = alt.ExprRef(f"containerSize()[0] < 420 ? {on_phone} : {columns}")
    key = (
        alt.Legend(orient="top", title=None, labelLimit=260, columns=narrow, symbolOpacity=1)
        if legend
        else None
    )
    return alt.Color(f"{field}:N", scale=scale, legend=key)


def in_order(names: pd.Series) -> alt.Scale:
    """Left to the order of its rows, a chart that gets new data keeps the order of the old."""
    return alt.Scale(domain=names.unique().tolist())


def ranked_terms(table: pd.DataFrame) -> alt.Y:
    """Terms down the side, in the order of the table."""
    return alt.Y("term:N", scale=in_order(table["term"]), title=None).axis(
        labelLimit=170, labelOverlap=False, labelFontSize=13, ticks=False, domain=False
    )


def row_names(field: str, order: list[str]) -> alt.Y:
    """Longer names down the side, in a given order."""
    return alt.Y(f"{field}:N", sort=order, title=None).axis(
        labelLimit=260,
        labelOverlap=False,
        labelFlush=False,
        labelFontSize=13,
        ticks=False,
        domain=False,
    )


def series(number: int) -> str:
    return SERIES[number % len(SERIES)]


def spaced(spots: np.ndarray, room: tuple[float, float]) -> list[int]:
    """The spots to label: the first ones first, and each with `room` on one axis or the other."""
    kept: list[int] = []
    for row in range(len(spots)):
        if (np.abs(spots[kept] - spots[row]) > room).any(axis=1).all():
            kept.append(row)
    return kept


def clickable(chart: Any, field: str = "term") -> Figure:
    """A click selects a mark's `field`, and fades the other marks."""
    pick = alt.selection_point(name=PICK, fields=[field], toggle=False)
    fade = alt.when(pick).then(alt.value(1)).otherwise(alt.value(0.35))
    figure: Figure = chart.encode(opacity=fade).add_params(pick)
    return figure


def marks(chart: Any, field: str) -> dict[str, str]:
    """The values of `field` that a click could select, each in the words of `said`, if any."""
    for part in (chart, *getattr(chart, "layer", ())):
        if isinstance(part.data, pd.DataFrame) and field in part.data:
            rows = part.data.dropna(subset=field)
            return dict(zip(rows[field], rows.get("said", rows[field]).astype("str"), strict=True))
    return {}


def both_ends(table: pd.DataFrame, column: str, rows: int) -> pd.DataFrame:
    """The rows that lie furthest above 0 and furthest below it, from high to low."""
    table = table.sort_values(column, ascending=False, kind="stable")
    return pd.concat([table[table[column] > 0].head(rows), table[table[column] < 0].tail(rows)])


def count_axis(title: str = "Posts") -> alt.Axis:
    return alt.Axis(title=title, format=",d", tickMinStep=1, tickCount=5)
