"""Figures of sentiment over time and place."""

import json
from functools import cache
from typing import Any

import altair as alt
import pandas as pd
import plotly.graph_objects as go

from tdd_core.charts import theme
from tdd_core.charts.theme import BASELINE, MOODS, ORIGINAL, Figure
from tdd_core.paths import ASSETS

_LAND = "rgba(138, 143, 152, 0.04)"
_THIN = "rgba(138, 143, 152, 0.35)"
_LEAST_REACH = 0.2  # of the colour scale, so that a trifle does not look dramatic


def timeline(table: pd.DataFrame, strong: bool) -> Figure:
    """The mean score, or else the shares of strong posts. A click gives the period."""
    table = table.assign(time=table["start"] + (table["end"] - table["start"]) / 2)
    lines = {"Mean score": ("mean", "low", "high", ORIGINAL)}
    if strong:
        lines = {
            f"Clearly {mood}": (name, f"{name}_low", f"{name}_high", MOODS[mood])
            for mood in ("positive", "negative")
            for name in [f"clearly_{mood}"]
        }
    long = pd.concat(
        table[["period", "time", "posts", "thin"]].assign(
            line=line,
            value=table[value],
            solid=table[value].mask(table["thin"]),
            low=table[low].mask(table["thin"]),
            high=table[high].mask(table["thin"]),
        )
        for line, (value, low, high, _) in lines.items()
    )
    palette, form = {line: parts[3] for line, parts in lines.items()}, ".0%" if strong else "+.2f"
    base = alt.Chart(long).encode(_time("time", table), theme.colours("line", palette, strong))
    y = alt.Y("value:Q", title="Share of posts" if strong else "Mean score")
    tips = ["period:N", "posts:Q", alt.Tooltip("value:Q", format=form)]
    dots = base.mark_point(size=55, cursor="pointer", strokeWidth=1.5).encode(
        y.axis(format=form, tickCount=5, minExtent=45),
        fill=alt.Fill("line:N", legend=None).scale(domain=list(palette), range=[*palette.values()]),
        fillOpacity=alt.when("datum.thin").then(alt.value(0.01)).otherwise(alt.value(1)),
        tooltip=tips,
    )
    band = base.mark_area(opacity=0.16).encode(y="low:Q", y2="high")
    line = base.mark_line(size=1.5).encode(y="solid:Q")
    return alt.layer(band, line, theme.clickable(dots, "period")).properties(height=300)


def volume(table: pd.DataFrame) -> Figure:
    chart = (
        alt.Chart(table[["period", "start", "end", "posts", "thin"]], height=130)
        .mark_bar(cursor="pointer", color=BASELINE, binSpacing=theme.BIN_GAP)
        .encode(
            _time("start", table).bin("binned"),
            alt.X2("end"),
            alt.Y("posts:Q").axis(title="Posts", format=",d", tickCount=3, minExtent=45),
            tooltip=["period:N", "posts:Q"],
        )
    )
    return theme.clickable(chart, "period")


def world(countries: pd.DataFrame, by_volume: bool) -> go.Figure:
    """`countries` has `code`, `country`, `posts`, `mean` and `thin`. A click gives the code."""
    shapes = _shapes()
    edge = {"marker_line_color": _THIN, "marker_line_width": 0.4}

    def layer(rows: pd.DataFrame, values: Any, **style: Any) -> go.Choropleth:
        features = [shapes[code] for code in rows["code"] if code in shapes]
        geojson = {"type": "FeatureCollection", "features": features}
        if "posts" in rows:
            style["customdata"] = rows[["code"]].to_numpy().tolist()
            style["hovertext"] = [
                f"{name}<br>Posts: {posts:,}<br>Mean score: {mean:+.2f}"
                for name, posts, mean in rows[["country", "posts", "mean"]].to_numpy()
            ]
        hover = "text" if "posts" in rows else "skip"
        return go.Choropleth(
            geojson=geojson, locations=rows["code"], z=values, hoverinfo=hover, **edge, **style
        )

    def flat(rows: pd.DataFrame, colour: str) -> go.Choropleth:
        return layer(rows, [0] * len(rows), colorscale=[colour, colour], showscale=False)

    bar = {"thickness": 10, "len": 0.6, "orientation": "h", "y": 0, "yanchor": "bottom"}
    layers = [flat(pd.DataFrame({"code": sorted(shapes.keys() - set(countries["code"]))}), _LAND)]
    if by_volume:
        powers = range(len(str(countries["posts"].max())))
        bar |= {"title": "Posts", "tickvals": [*powers], "ticktext": [f"{10**p:,}" for p in powers]}
        scale, logs = ["#d5e6f5", ORIGINAL, "#123f66"], countries["posts"].transform("log10")
        layers.append(layer(countries, logs, colorscale=scale, zmin=0, colorbar=bar))
    else:
        solid = countries[~countries["thin"]]
        reach = max([_LEAST_REACH, *solid["mean"].abs()])
        scale, bar["title"] = [MOODS["negative"], "#f4f1ea", MOODS["positive"]], "Mean score"
        layers.append(flat(countries[countries["thin"]], _THIN))
        layers.append(
            layer(solid, solid["mean"], colorscale=scale, zmin=-reach, zmax=reach, colorbar=bar)
        )
    geo = {"visible": False, "projection_type": "natural earth", "bgcolor": "rgba(0,0,0,0)"}
    return go.Figure(layers).update_layout(
        geo={**geo, "lataxis_range": [-57, 84]},
        height=440,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        dragmode=False,
    )


def _time(field: str, table: pd.DataFrame) -> alt.X:
    domain = [table["start"].min().isoformat(), table["end"].max().isoformat()]
    return alt.X(f"{field}:T", title=None).axis(grid=False, tickCount=8).scale(domain=domain)


@cache
def _shapes() -> dict[str, Any]:
    features = json.loads((ASSETS / "countries.json").read_text("utf-8"))["features"]
    return {feature["id"]: feature for feature in features}
