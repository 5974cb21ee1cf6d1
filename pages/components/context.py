"""Keyword in context, and the posts of a bin."""

from collections.abc import Callable
from html import escape

import numpy as np
import pandas as pd
import streamlit as st
from numpy.typing import NDArray

from pages.components import posts
from pages.components.text import aside, lead
from tdd_core import views
from tdd_core.exploring.shape import Bins
from tdd_core.store.datasets import open_dataset
from tdd_core.text.wording import plural

_CONTEXT = 90  # characters on each side
_LINES = 30


def keyword(
    dataset: str, chosen: NDArray[np.bool_], term: str, raw: bool = False, key: str = "context"
) -> None:
    found = views.find(dataset, chosen, term, raw)
    if not found.uses:
        return lead(f"“{term}” does not occur in these posts.")
    kind = "raw post" if raw else "post"
    lead(f"“{term}” occurs {plural(found.uses, 'time')}, in {plural(len(found.posts), kind)}.")

    def lines(page: pd.DataFrame) -> None:
        cells = (
            f'<span class="left"><bdi>{escape(left[-_CONTEXT:])}</bdi></span>'
            f"<mark>{escape(match)}</mark><span>{escape(right[:_CONTEXT])}</span>"
            for _, left, match, right in found.lines(page).head(_LINES).to_numpy()
        )
        st.html(f'<div class="concordance">{"".join(cells)}</div>')
        if open_dataset(dataset).machine_written:
            aside("These posts are machine-written.")

    def whole(page: pd.DataFrame) -> None:
        posts.cards(page, found.lines(page)["match"].unique())

    shown = {"In context": lines, "Whole posts": whole}
    view = st.segmented_control(
        "View",
        shown,
        default="In context",
        required=True,
        label_visibility="collapsed",
        key=f"{key}-view",
    )
    posts.paged(found.posts, key, shown[view], size=10)


def of_bins(
    bins: Bins, rows: NDArray[np.intp], shown: Callable[[NDArray[np.intp]], pd.DataFrame]
) -> Callable[[str], None]:
    """What a click on a bar shows. `rows` are the posts that were sorted into the bins."""

    def show(name: str) -> None:
        inside = rows[bins.of_post == bins.table["name"].tolist().index(name)]
        lead(f"{plural(len(inside), 'post')}: {name}.")
        posts.browse(shown(inside), "bin")

    return show
