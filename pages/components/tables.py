"""Tables and figures. Each can be downloaded."""

from functools import partial

import pandas as pd
import streamlit as st

from tdd_core.charts.theme import PICK, Figure
from tdd_core.corpus.export import MAX_SHEET_ROWS, to_csv, to_xlsx

_SHOWN_ROWS = 1000


def downloads(frame: pd.DataFrame, name: str, key: str) -> None:
    kinds = {"CSV": (to_csv, "csv"), "Excel": (to_xlsx, "xlsx")}
    with st.container(horizontal=True, width="content"):
        for label, (write, suffix) in kinds.items():
            st.download_button(
                label,
                partial(write, frame),
                f"{name}.{suffix}",
                key=f"{key}-{suffix}",
                icon=":material/download:",
                type="tertiary",
                on_click="ignore",
                disabled=suffix == "xlsx" and len(frame) > MAX_SHEET_ROWS,
            )


def table(frame: pd.DataFrame, name: str, decimals: int = 4) -> None:
    number = st.column_config.NumberColumn(format=f"%.{decimals}f")
    formats = {str(column): number for column in frame.select_dtypes("float")}
    st.dataframe(frame.head(_SHOWN_ROWS), hide_index=True, column_config=formats, placeholder="")
    if len(frame) > _SHOWN_ROWS:
        st.caption(f"The first {_SHOWN_ROWS:,} of {len(frame):,} rows. The downloads hold all.")
    downloads(frame, name, f"table-{name}")


def figure(chart: Figure, description: str) -> None:
    st.altair_chart(chart, width="stretch", alt=description)


def clickable(chart: Figure, description: str, key: str, target: str, field: str = "term") -> None:
    """A figure in which a click puts the mark's `field` into the session under `target`."""

    def picked() -> None:
        for point in st.session_state[key]["selection"].get(PICK) or ():
            st.session_state[target] = point[field]

    st.altair_chart(chart, width="stretch", alt=description, key=key, on_select=picked)
