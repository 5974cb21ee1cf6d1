"""Figures of classifiers' and clusterings' scores."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from tdd_core.charts import theme
from tdd_core.charts.theme import BASELINE, CANDIDATE, GROUPS, ORIGINAL, SERIES, Figure
from tdd_core.learning.classification import BASELINE as LARGEST_CLASS
from tdd_core.text.tokens import Ints

SOURCES = {"real": ORIGINAL, "generated": CANDIDATE, "both": SERIES[2]}
NUMBERED_CELLS = 12  # classes, beyond which a confusion matrix shows colour alone

_SCORE = ".3f"


def intervals(table: pd.DataFrame, by: str = "condition") -> Figure:
    """Macro F1 with its interval: a row for each model, and a colour for each value of `by`."""
    names = list(dict.fromkeys(table[by]))
    palette = {name: SOURCES.get(name, SERIES[n]) for n, name in enumerate(names)}
    if "baseline" in palette:
        palette["baseline"] = BASELINE
        table = table.assign(offset=table[by].replace("baseline", names[0]))
    rows = sorted(dict.fromkeys(table["model"]), key=lambda model: model == LARGEST_CLASS)
    base = alt.Chart(table).encode(
        theme.row_names("model", rows).scale(paddingInner=0.3, paddingOuter=0.15),
        alt.YOffset(f"{'offset' if 'offset' in table else by}:N", sort=names),
        theme.colours(by, palette),
    )
    x = alt.X("low:Q", title="Macro F1, with its 95% interval").scale(zero=False).axis(tickCount=6)
    tips = [alt.Tooltip(f"{name}:Q", format=_SCORE) for name in ("macro_f1", "low", "high")]
    dots = base.mark_circle(size=90, opacity=1).encode(x="macro_f1:Q", tooltip=["model:N", *tips])
    text = base.mark_text(align="left", dx=7, size=12)
    text = text.encode(x="high:Q", text=alt.Text("macro_f1:Q", format=_SCORE))
    figure = alt.layer(base.mark_rule(size=2).encode(x, x2="high"), dots, text)
    return figure.properties(height={"step": 20 * len(names) + 12, "for": "position"})


def curve(table: pd.DataFrame) -> Figure:
    models = dict(zip(dict.fromkeys(table["model"]), SERIES, strict=False))
    base = alt.Chart(table).encode(
        alt.X("removed:O", title="Top words removed from each class").axis(labelAngle=0),
        theme.colours("model", models),
    )
    y = alt.Y("low:Q", title="Macro F1").scale(zero=False).axis(tickCount=5)
    tips = ["model:N", "removed:O", alt.Tooltip("macro_f1:Q", format=_SCORE)]
    line = base.mark_line(point=True).encode(y="macro_f1:Q", tooltip=tips)
    return alt.layer(base.mark_area(opacity=0.1).encode(y, y2="high"), line).properties(height=320)


def confusion(
    counts: Ints, rows: list[str], columns: list[str], across: str, down: str = "Label"
) -> Figure:
    """Shaded by the share of the row. A click gives the `cell`, as "row column"."""
    row, column = np.nonzero(counts if counts.size > 900 else np.ones_like(counts))
    table = pd.DataFrame(
        {
            "cell": [f"{r} {c}" for r, c in zip(row, column, strict=True)],
            "said": [f"{rows[r]} → {columns[c]}" for r, c in zip(row, column, strict=True)],
            "row": np.array(rows)[row],
            "column": np.array(columns)[column],
            "posts": counts[row, column],
            "share": (counts / counts.sum(1, keepdims=True).clip(1))[row, column],
        }
    )
    few = max(counts.shape) <= NUMBERED_CELLS
    axis: dict[str, Any] = {"labelLimit": 130, "ticks": False, "domain": False, "labelFontSize": 12}
    base = alt.Chart(table).encode(
        alt.X("column:N", title=across, scale=alt.Scale(domain=columns, paddingInner=0.03)).axis(
            orient="top", labelAngle=0 if len(columns) < 4 else -35, labelOverlap=not few, **axis
        ),
        alt.Y("row:N", title=down, scale=alt.Scale(domain=rows, paddingInner=0.06)).axis(
            labelOverlap=not few, **axis
        ),
        tooltip=[
            alt.Tooltip("row:N", title=down),
            alt.Tooltip("column:N", title=across),
            alt.Tooltip("posts:Q", format=","),
            alt.Tooltip("share:Q", title="Share of the row", format=".1%"),
        ],
    )
    shade = alt.FillOpacity("share:Q", legend=None).scale(domain=[0, 1], range=[0.07, 0.7])
    cells = base.mark_rect(color=ORIGINAL, cursor="pointer", cornerRadius=3).encode(shade)
    numbers = base.mark_text(size=15, cursor="pointer", color="currentColor")
    numbers = numbers.encode(text=alt.Text("posts:Q", format=","))
    figure: Figure = alt.layer(theme.clickable(cells, "cell"), *[numbers] * few)
    step = max(8, min(64, 420 // len(rows)))
    return figure.properties(height={"step": step})


def weights(
    table: pd.DataFrame, column: str, title: str, colour: str = ORIGINAL, form: str = ""
) -> Figure:
    """Terms ranked by some number. A click gives the term."""
    chart = (
        alt.Chart(table, height=theme.ROWS)
        .mark_bar(color=colour, cursor="pointer")
        .encode(
            alt.X(f"{column}:Q", title=title).axis(tickCount=4, format=form or alt.Undefined),
            theme.ranked_terms(table),
            tooltip=["term:N", alt.Tooltip(f"{column}:Q", format=form or ".2f")],
        )
    )
    return theme.clickable(chart)


def accuracies(table: pd.DataFrame) -> Figure:
    """Each method's accuracy, against the line that one cluster for all would reach."""
    base = alt.Chart(table).encode(theme.row_names("method", list(table["method"])))
    x = alt.X("accuracy:Q", title="Accuracy; dashed: one cluster for all posts")
    bars = base.mark_bar(color=ORIGINAL).encode(
        x.scale(domain=[0, 1]).axis(format="%", tickCount=5)
    )
    text = base.mark_text(align="right", dx=-6, color="white", size=12)
    text = text.encode(x="accuracy:Q", text=alt.Text("accuracy:Q", format=".0%"))
    line = alt.Chart(table.head(1)).mark_rule(color=BASELINE, strokeDash=[5, 4], size=2)
    return alt.layer(bars, line.encode(x="majority:Q"), text).properties(height={"step": 30})


def scenarios(table: pd.DataFrame) -> Figure:
    """Table 8: each scenario's KL-TDC beside its baseline and the paper's figure."""
    kinds = {"kl_tdc": "Generated", "baseline": "Baseline", "paper_kl_tdc": "The paper's GPT-2"}
    palette = dict(zip(kinds.values(), (CANDIDATE, BASELINE, GROUPS[1]), strict=True))
    long = table.rename(columns=kinds).melt("scenario", list(palette), "kind", "value")
    base = alt.Chart(long).encode(
        alt.X("value:Q", title="KL-TDC; lower is closer").axis(tickCount=6),
        theme.row_names("scenario", list(table["scenario"])),
        alt.YOffset("kind:N", sort=list(palette)),
        theme.colours("kind", palette),
    )
    text = base.mark_text(align="left", dx=4, size=12).encode(
        text=alt.Text("value:Q", format=_SCORE)
    )
    return alt.layer(base.mark_bar(), text).properties(height={"step": 58, "for": "position"})


def of_study_table(name: str, table: pd.DataFrame) -> Figure | None:
    """The figure that goes with a table of a study, where there is one."""
    if name == "generated-classifiers":
        return intervals(table, "trained_on")
    draw = {
        "topic-scores": intervals,
        "topic-keyword-curve": curve,
        "sentiment-scores": intervals,
        "cluster-scores": accuracies,
        "table-8": scenarios,
    }.get(name)
    return draw(table) if draw else None
