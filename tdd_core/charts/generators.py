"""Figures of the scoreboard, and of what a generator expects next."""

import altair as alt
import numpy as np
import pandas as pd

from tdd_core.charts import theme
from tdd_core.charts.theme import BASELINE, CANDIDATE, ORIGINAL, Figure
from tdd_core.scoreboard import REAL

_KINDS = {"Real": ORIGINAL, "Aligned": CANDIDATE, "Generated": CANDIDATE, "Plain": BASELINE}
_STAGES = {"Before training": BASELINE, "After training": CANDIDATE}


def standings(table: pd.DataFrame, column: str, title: str, zero: bool = False) -> Figure:
    """One measure of every method, with a line at what the real posts get."""
    names = table["method"]
    modes = np.where(names.str.endswith("aligned"), "Aligned", "Plain")
    kinds = np.where(names == REAL, "Real", modes if "Aligned" in modes else "Generated")
    palette = {kind: colour for kind, colour in _KINDS.items() if kind in kinds}
    table = pd.DataFrame({"method": table["method"], "kind": kinds, "value": table[column]})
    digits = ".0f" if column == "seconds" else ".3f"
    x = alt.X("value:Q", title=title).scale(zero=zero, padding=30).axis(tickCount=5)
    base = alt.Chart(table.dropna()).encode(x, theme.row_names("method", table["method"].tolist()))
    dots = base.mark_circle(size=120, opacity=1).encode(theme.colours("kind", palette))
    labels = base.mark_text(align="left", dx=9, size=12, color=BASELINE)
    line = alt.Chart(table[names == REAL]).mark_rule(color=ORIGINAL, strokeDash=[4, 4]).encode(x)
    figure = alt.layer(line, dots, labels.encode(text=alt.Text("value:Q", format=digits)))
    return figure.properties(height={"step": 28, "for": "position"})


def next_words(table: pd.DataFrame) -> Figure:
    names = dict(zip(("before", "after"), _STAGES, strict=True))
    rows = table.rename(columns=names).melt("term", None, "stage", "chance")
    stages = {name: colour for name, colour in _STAGES.items() if name in set(rows["stage"])}
    figure: Figure = (
        alt.Chart(rows, height={"step": 14 + 8 * len(stages), "for": "position"})
        .mark_bar()
        .encode(
            alt.X("chance:Q", title="Chance of coming next").axis(format="%", tickCount=6),
            theme.ranked_terms(rows),
            alt.YOffset("stage:N", sort=list(stages)),
            theme.colours("stage", stages),
            tooltip=["term:N", "stage:N", alt.Tooltip("chance:Q", format=".2%")],
        )
    )
    return figure
