"""Choosing and drawing n-gram counts."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from pages.components import jobs
from pages.components.address import switch
from pages.components.tables import clickable, table
from pages.components.text import aside
from tdd_core.charts.cloud import cloud
from tdd_core.charts.theme import Figure
from tdd_core.charts.words import ranking
from tdd_core.jobs.data_tasks import Count

LISTED = 1000  # terms in a table

_SIZES = ("Words", "Pairs", "Triples")


def choose_n(key: str) -> int:
    return _SIZES.index(switch("Length of a term", _SIZES, key)) + 1


def ranking_or_cloud(key: str, bars: int) -> Callable[..., Figure]:
    if switch("Draw as", ("Bars", "Cloud"), key) == "Cloud":
        return cloud
    return lambda counts, colour: ranking(counts.head(bars), colour)


def panel(
    title: str,
    terms: pd.DataFrame,
    draw: Callable[[pd.DataFrame], Figure],
    behind: Callable[[str], None],
) -> None:
    """A titled ranking, as a figure that leads to posts and as a table."""
    st.subheader(title, anchor=False)
    if terms.empty:
        return aside("Nothing to count.")
    name = title.partition(":")[0].lower()
    clickable(draw(terms), f"Top terms: {name}", name, behind)
    with st.expander("The table"):
        table(terms, f"top-{name}")


def counted(dataset: str, n: int) -> bool:
    """Whether the counts are ready. If not, their progress shows."""
    return bool(jobs.outcome(Count(dataset, n)))
