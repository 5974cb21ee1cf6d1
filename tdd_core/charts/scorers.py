"""Figures of how well sentiment models do."""

import altair as alt
import pandas as pd

from tdd_core.charts import theme
from tdd_core.charts.theme import BASELINE, MOODS, ORIGINAL, Figure
from tdd_core.sentiment.grid import REGRESSORS
from tdd_core.sentiment.metrics import ERRORS
from tdd_core.sentiment.split import CONSTANT
from tdd_core.sentiment.targets import STRENGTHS

_STRENGTHS = {name: MOODS[name] for name in STRENGTHS}
_RECALL = "Macro recall, with its 95% interval"


def standings(table: pd.DataFrame, error: str = "log_bin_mse") -> Figure:
    """A row for each `model`: its macro recall, or its error on each strength."""
    base = alt.Chart(table).encode(theme.row_names("model", list(dict.fromkeys(table["model"]))))
    if "strength" in table:
        base = base.encode(
            alt.X(f"{error}:Q", title=f"{ERRORS[error]}; lower is better").axis(tickCount=6),
            alt.YOffset("strength:N", sort=STRENGTHS),
            theme.colours("strength", _STRENGTHS),
        )
        text = base.mark_text(align="left", dx=4, size=12)
        bars = alt.layer(base.mark_bar(), text.encode(text=alt.Text(f"{error}:Q", format=".2f")))
        return bars.properties(height={"step": 44, "for": "position"})
    guess = alt.when(alt.datum.model == CONSTANT).then(alt.value(BASELINE))
    base = base.encode(color=guess.otherwise(alt.value(ORIGINAL)))
    x = alt.X("low:Q", title=_RECALL).scale(domain=[0, 1]).axis(tickCount=6)
    text = base.mark_text(align="left", dx=7, size=12)
    return alt.layer(
        base.mark_rule(size=2).encode(x, x2="high"),
        base.mark_circle(size=90, opacity=1).encode(x="macro_recall:Q"),
        text.encode(x="high:Q", text=alt.Text("macro_recall:Q", format=".3f")),
    ).properties(height={"step": 32})


def by_layers(table: pd.DataFrame) -> Figure:
    x = alt.X("layers:Q", title="Layers fine-tuned").axis(
        values=table["layers"].tolist(), format="d"
    )
    base = alt.Chart(table, height=280).encode(x)
    if "strength" in table:
        y = alt.Y("log_bin_mse:Q", title="Log-bin MSE; lower is better").axis(tickCount=5)
        lines: Figure = base.mark_line(point=True).encode(y, theme.colours("strength", _STRENGTHS))
        return lines
    y = alt.Y("low:Q", title="Macro recall").scale(zero=False).axis(tickCount=5)
    line = base.mark_line(point={"color": ORIGINAL}, color=ORIGINAL).encode(y="macro_recall:Q")
    return alt.layer(base.mark_area(opacity=0.14, color=ORIGINAL).encode(y, y2="high"), line)


def grid(table: pd.DataFrame, error: str, colour: str) -> Figure:
    """Of one strength. The darker a cell, the smaller its error."""
    cells = table[table["features"] != ""]
    base = alt.Chart(cells).encode(
        alt.X("model:N", sort=REGRESSORS, title=None).axis(
            orient="top",
            labelAngle=0,
            ticks=False,
            domain=False,
            labelOverlap=False,
            labelFlush=False,
        ),
        theme.row_names("features", list(dict.fromkeys(cells["features"]))),
    )
    shade = alt.FillOpacity(f"{error}:Q", legend=None).scale(range=[0.75, 0.05], zero=False)
    numbers = base.mark_text(size=13, color="currentColor")
    return alt.layer(
        base.mark_rect(color=colour).encode(shade),
        numbers.encode(text=alt.Text(f"{error}:Q", format=".2f")),
    ).properties(height={"step": 26})


def embedding_map(points: pd.DataFrame) -> Figure:
    """`points` has `x`, `y`, `row`, `label` and `text`. A click gives the row."""
    chart = (
        alt.Chart(points, height=380)
        .mark_circle(size=42, cursor="pointer")
        .encode(
            alt.X("x:Q", axis=None),
            alt.Y("y:Q", axis=None),
            theme.colours("label", MOODS),
            tooltip=["text:N", "label:N"],
        )
    )
    return theme.clickable(chart, "row")
