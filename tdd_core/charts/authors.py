"""Figures of authors."""

import altair as alt
import numpy as np
import pandas as pd

from tdd_core.authors.likeness import Likeness
from tdd_core.authors.profiles import WEEKDAYS
from tdd_core.charts import theme
from tdd_core.charts.scores import NUMBERED_CELLS
from tdd_core.charts.theme import BASELINE, GROUPS, ORIGINAL, Figure
from tdd_core.text.tokens import Ints


def week(hours: Ints) -> Figure:
    """Posts by weekday and hour. A click gives the `cell`: the hour of the week."""
    cells = np.arange(7 * 24)
    table = {
        "cell": cells.astype(str),
        "said": [f"{day} {hour}:00" for day in WEEKDAYS for hour in range(24)],
        "day": np.array(WEEKDAYS)[cells // 24],
        "hour": cells % 24,
        "posts": np.bincount(hours[hours >= 0], minlength=len(cells)),
    }
    chart = (
        alt.Chart(pd.DataFrame(table), height={"step": 26})
        .mark_rect(color=ORIGINAL, cursor="pointer", cornerRadius=2)
        .encode(
            alt.X("hour:O", title="Hour")
            .axis(labelAngle=0, values=[*range(0, 24, 3)], ticks=False, domain=False)
            .scale(paddingInner=0.08),
            theme.row_names("day", list(WEEKDAYS)).scale(paddingInner=0.08),
            alt.FillOpacity("posts:Q", legend=None).scale(range=[0.04, 1], zero=True),
            tooltip=["day:N", "hour:O", "posts:Q"],
        )
    )
    return theme.clickable(chart, "cell")


def boxes(table: pd.DataFrame, title: str) -> Figure:
    """From ready quantiles, since the posts may be too many. A click gives the author."""
    base = alt.Chart(table).encode(theme.row_names("author", table["author"].tolist()))
    tips = [alt.Tooltip(f"{name}:Q", format=".1f") for name in ("mean", "median", "lower", "upper")]
    x = alt.X("low:Q", title=title).axis(tickCount=8)
    box = base.mark_bar(color=ORIGINAL, fillOpacity=0.45, size=16, cursor="pointer")
    box = box.encode(x="lower:Q", x2="upper", tooltip=["author:N", *tips])
    return alt.layer(
        base.mark_rule(color=BASELINE).encode(x, x2="high"),
        theme.clickable(box, "author"),
        base.mark_tick(color=ORIGINAL, size=16, thickness=3, opacity=1).encode(x="median:Q"),
        base.mark_point(color=GROUPS[1], filled=True, shape="diamond", size=60).encode(x="mean:Q"),
    ).properties(height={"step": 30})


def distances(found: Likeness) -> Figure:
    """Like authors stand together. A click gives the `cell`, as "row column"."""
    order = [found.authors[place] for place in found.order()]
    cells = _cells(found.distances, found.authors, found.authors)
    return _heat(cells, order, order, ".2f", [0.85, 0.06], "Distance")


def topics(found: Likeness, order: list[str]) -> Figure:
    cells = _cells(found.shares.T, found.terms, found.authors)
    return _heat(cells, order, found.authors, ".0%", [0.04, 0.85], "Share of the author's posts")


def apart(table: pd.DataFrame, names: tuple[str, str]) -> Figure:
    ends = theme.both_ends(table, "apart", 8)
    chart = (
        alt.Chart(ends.assign(author=np.where(ends["apart"] > 0, *names)), height=theme.ROWS)
        .mark_bar(cursor="pointer")
        .encode(
            alt.X("apart:Q", title="Part of the squared distance").axis(tickCount=4),
            theme.ranked_terms(ends),
            theme.colours("author", dict(zip(names, GROUPS, strict=True))),
            tooltip=["term:N", "author:N"],
        )
    )
    return theme.clickable(chart)


def ranking(table: pd.DataFrame) -> Figure:
    names = (table["model"] + ", on " + table["features"].str.lower()).str.removesuffix(", on ")
    table = table.assign(
        name=table["weighted_f1"].map("{:.3f} · ".format) + names.str.replace("tf-idf", "TF-IDF")
    )
    base = alt.Chart(table).encode(alt.Y("name:N", scale=theme.in_order(table["name"]), axis=None))
    x = alt.X("weighted_f1:Q", title="Weighted F1").scale(domain=[0, 1]).axis(tickCount=5)
    guess = alt.when(alt.datum.features == "").then(alt.value(BASELINE))
    bars = base.mark_bar(opacity=0.4).encode(x, color=guess.otherwise(alt.value(ORIGINAL)))
    # Within the bars, since names this long would leave them no room on a phone.
    text = base.mark_text(align="left", x=6, size=12, color="currentColor").encode(text="name:N")
    return alt.layer(bars, text).properties(height={"step": 26})


def _cells(values: np.ndarray, rows: list[str], columns: list[str]) -> pd.DataFrame:
    cells = [(f"{r} {c}", rows[r], columns[c], v) for (r, c), v in np.ndenumerate(values)]
    table = pd.DataFrame(cells, columns=["cell", "row", "column", "value"])
    return table.assign(said=table["row"] + " · " + table["column"])


def _heat(
    cells: pd.DataFrame,
    rows: list[str],
    columns: list[str],
    form: str,
    ink: list[float],
    title: str,
) -> Figure:
    base = alt.Chart(cells).encode(
        alt.X("column:N", title=None)
        .scale(domain=columns, paddingInner=0.04)
        .axis(
            orient="top",
            labelAngle=0 if len(columns) < 4 else -40,
            labelLimit=140,
            labelOverlap=False,
            labelFlush=False,
            ticks=False,
            domain=False,
        ),
        theme.row_names("row", rows).scale(paddingInner=0.06),
        tooltip=[
            alt.Tooltip("row:N", title=" "),
            alt.Tooltip("column:N", title="Author"),
            alt.Tooltip("value:Q", title=title, format=form),
        ],
    )
    shade = alt.FillOpacity("value:Q", legend=None).scale(range=ink, zero=False)
    boxes = base.mark_rect(color=ORIGINAL, cursor="pointer", cornerRadius=2).encode(shade)
    numbers = base.mark_text(size=12, cursor="pointer", color="currentColor")
    numbers = numbers.encode(text=alt.Text("value:Q", format=form))
    layers = [theme.clickable(boxes, "cell"), *[numbers] * (len(columns) <= NUMBERED_CELLS)]
    return alt.layer(*layers).properties(height={"step": max(22, min(48, 360 // len(rows)))})
