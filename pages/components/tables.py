"""Tables and figures. Each can be downloaded."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from pages.components.frame import plain_errors
from tdd_core.charts.report import column_title
from tdd_core.charts.theme import PICK, Figure, marks
from tdd_core.corpus.export import MAX_SHEET_ROWS, to_csv, to_xlsx

_SHOWN_ROWS = 1000
_BY_KEYBOARD = 1000  # marks of a chart
_PLOTLY = {
    "displaylogo": False,
    "scrollZoom": False,  # or scrolling the page over a map would turn the globe
    "modeBarButtonsToRemove": ["select2d", "lasso2d"],
    # Even for a map with shapes of its own, Plotly fetches its base map from here.
    "topojsonURL": "data:application/json,{}#",
}


def downloads(rows: pd.DataFrame | Callable[[], pd.DataFrame], name: str, key: str) -> None:
    """A function for `rows` is called only on a click."""

    def file(write: Callable[[pd.DataFrame], bytes]) -> bytes:
        return write(rows if isinstance(rows, pd.DataFrame) else rows())

    too_long = isinstance(rows, pd.DataFrame) and len(rows) > MAX_SHEET_ROWS
    kinds = {"CSV": (to_csv, "csv"), "Excel": (to_xlsx, "xlsx")}
    with st.container(horizontal=True, width="content"):
        for label, (write, suffix) in kinds.items():
            st.download_button(
                label,
                partial(file, write),
                f"{name}.{suffix}",
                key=f"{key}-{suffix}",
                icon=":material/download:",
                type="tertiary",
                on_click="ignore",
                disabled=suffix == "xlsx" and too_long,
            )


def pager(rows: int, size: int, key: str) -> slice:
    """The rows to show, with buttons for the others where they do not fit on one page."""
    pages = -(-rows // size)
    page = st.pagination(pages, max_visible_pages=5, key=f"{key}-{rows}") if pages > 1 else 1
    return slice((page - 1) * size, page * size)


def table(frame: pd.DataFrame, name: str, decimals: int = 4, headings: bool = True) -> None:
    """`headings` are for people, and on screen alone. Users' own columns need none."""
    labels = dict(zip(map(str, frame), map(column_title, frame), strict=True)) if headings else {}
    formats: dict[str, Any] = labels | {
        str(column): st.column_config.NumberColumn(labels.get(str(column)), format=f"%.{decimals}f")
        for column in frame.select_dtypes("float")
    }
    st.dataframe(frame.head(_SHOWN_ROWS), hide_index=True, column_config=formats, placeholder="")
    if len(frame) > _SHOWN_ROWS:
        st.caption(f"The first {_SHOWN_ROWS:,} of {len(frame):,} rows. The downloads hold all.")
    downloads(frame, name, f"table-{name}")


def scores(frame: pd.DataFrame, name: str) -> None:
    table(frame, name, 3)


def figure(chart: Figure, description: str) -> None:
    st.altair_chart(chart, width="stretch", alt=description)


def clickable(
    chart: Figure, description: str, key: str, show: Callable[[str], None], field: str = "term"
) -> None:
    """A figure in which a click opens a dialog, which `show` fills given the mark's `field`."""
    # Closing the dialog changes the key, which clears the selection.
    key = f"{key}-{st.session_state.get('dialogs', 0)}"
    event = st.altair_chart(chart, width="stretch", alt=description, key=key, on_select="rerun")
    picked = [point[field] for point in event["selection"].get(PICK) or () if field in point]
    said = dict(islice(marks(chart, field).items(), _BY_KEYBOARD))
    picked.append(
        st.selectbox("Read the posts behind", said, None, said.__getitem__, f"keys-{key}")
    )
    if picked[0] is not None:
        _dialog(show, picked[0])


def plot(chart: go.Figure, description: str, key: str, show: Callable[[str], None]) -> None:
    """As `clickable`, for Plotly. `show` gets the point's custom data."""
    key = f"{key}-{st.session_state.get('dialogs', 0)}"
    event = st.plotly_chart(
        chart, key=key, on_select="rerun", selection_mode="points", config=_PLOTLY, alt=description
    )
    for point in event["selection"]["points"][:1]:
        if "customdata" in point:
            _dialog(show, str(point["customdata"][0]))


def _closed() -> None:
    st.session_state["dialogs"] = st.session_state.get("dialogs", 0) + 1


@st.dialog("The posts behind it", width="large", on_dismiss=_closed)
def _dialog(show: Callable[[str], None], picked: str) -> None:
    with plain_errors():
        show(picked)
