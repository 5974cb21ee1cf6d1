"""Figures of a comparison."""

import altair as alt
import numpy as np
import pandas as pd

from tdd_core.alignment.comparison import Comparison
from tdd_core.alignment.divergence import Floats
from tdd_core.charts import theme
from tdd_core.charts.theme import BASELINE, CANDIDATE, ORIGINAL, SIDES, Figure

TERMS = 20


def against_chance(chance: Floats, observed: float, name: str) -> Figure:
    """A dot for each value that chance gave, and a line where the candidate falls."""
    chance = chance[np.isfinite(chance)]
    top = max(chance.max(initial=1e-3), observed if np.isfinite(observed) else 0) * 1.12
    # Far apart, a linear axis would squeeze all the dots into one line.
    far = len(chance) and top > 12 * np.median(chance)
    x = alt.X("value:Q", title="KL-TDC (0 is identical)").axis(tickCount=5, grid=False)
    x = x.scale(type="sqrt" if far else "linear", domain=[0, top], nice=False)
    heights = np.random.default_rng(0).random(len(chance))
    dots = (
        alt.Chart(pd.DataFrame({"value": chance, "height": heights, "what": name}))
        .mark_circle(size=22, opacity=0.55)
        .encode(
            x,
            alt.Y("height:Q", axis=None).scale(domain=[-0.1, 1.35]),
            theme.colours("what", {name: BASELINE, "Candidate": CANDIDATE}),
            tooltip=alt.Tooltip("value:Q", format=".4f", title="KL-TDC"),
        )
    )
    mark = alt.Chart(pd.DataFrame({"value": [observed]}).query("value < inf")).encode(x)
    line = mark.mark_rule(color=CANDIDATE, size=3)
    label = mark.mark_text(color=CANDIDATE, align="left", dx=6, y=8, fontWeight="bold", size=13)
    label = label.encode(text=alt.Text("value:Q", format=".3f"))
    return alt.layer(dots, line, label).properties(height=220)


def contributions(result: Comparison) -> Figure:
    """The terms that move KL-TDC most, each way."""
    table = theme.both_ends(result.contributions, "contribution", TERMS // 2)
    uses = {"Candidate uses it less": ORIGINAL, "Candidate uses it more": CANDIDATE}
    table = table.assign(use=np.where(table["contribution"] > 0, *uses))
    chart = (
        alt.Chart(table)
        .mark_bar(cursor="pointer")
        .encode(
            alt.X("contribution:Q", title="Contribution to KL-TDC").axis(tickCount=5),
            theme.ranked_terms(table),
            theme.colours("use", uses),
            tooltip=[
                "term:N",
                alt.Tooltip("original_share:Q", format=".2%", title="Original"),
                alt.Tooltip("candidate_share:Q", format=".2%", title="Candidate"),
                alt.Tooltip("contribution:Q", format=".4f"),
            ],
        )
    )
    return theme.clickable(chart.properties(height=theme.ROWS))


def frequencies(result: Comparison) -> Figure:
    """The top terms' shares on both sides."""
    top = result.contributions.head(TERMS)
    table = top.rename(columns={"original_share": "Original", "candidate_share": "Candidate"})
    chart = (
        alt.Chart(table.melt("term", list(SIDES), "side", "share"))
        .mark_bar(cursor="pointer")
        .encode(
            alt.X("share:Q", title="Share of the compared words").axis(format="%", tickCount=5),
            theme.ranked_terms(table),
            theme.colours("side", SIDES),
            yOffset=alt.YOffset("side:N", sort=list(SIDES)),
            tooltip=["term:N", "side:N", alt.Tooltip("share:Q", format=".2%")],
        )
    )
    return theme.clickable(chart.properties(height=theme.ROWS))


def giveaways(result: Comparison) -> Figure:
    """The discriminator's strongest terms for each side."""
    sides = {"Points to the original": ORIGINAL, "Points to the candidate": CANDIDATE}
    table = result.telling_terms.assign(side=np.where(result.telling_terms["weight"] < 0, *sides))
    chart = (
        alt.Chart(table)
        .mark_bar(cursor="pointer")
        .encode(
            alt.X("weight:Q", title="Weight in the classifier"),
            theme.ranked_terms(table),
            theme.colours("side", sides),
            tooltip=["term:N", alt.Tooltip("weight:Q", format=".2f")],
        )
    )
    return theme.clickable(chart.properties(height=theme.ROWS))


def by_size(result: Comparison) -> Figure:
    """KL-TDC of ever larger samples, with the middle 95% shaded."""
    names = {"baseline": "Samples of the original", "candidate": "Samples of the candidate"}
    table = result.size_curve.assign(side=result.size_curve["side"].map(names))
    base = alt.Chart(table).encode(
        alt.X("posts:Q", title="Posts in the sample")
        .scale(type="log", nice=False)
        .axis(grid=False),
        color=theme.colours("side", dict(zip(names.values(), (BASELINE, CANDIDATE), strict=True))),
    )
    band = base.mark_area(opacity=0.2).encode(alt.Y("low:Q", title="KL-TDC"), alt.Y2("high:Q"))
    line = base.mark_line(point=True).encode(
        y="median:Q", tooltip=["posts:Q", alt.Tooltip("median:Q", format=".4f")]
    )
    return alt.layer(line, band).properties(height=340)
