"""Choosing and drawing n-gram counts."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from pages.components import jobs
from pages.components.address import BOUND
from tdd_core.charts.cloud import cloud
from tdd_core.charts.theme import Figure
from tdd_core.charts.words import ranking
from tdd_core.jobs.data_tasks import Count

_SIZES = ("Words", "Pairs", "Triples")


def choose_n(key: str) -> int:
    return _SIZES.index(_choose("Length of a term", _SIZES, key)) + 1


def ranking_or_cloud(key: str, bars: int) -> Callable[[pd.DataFrame, str], Figure]:
    if _choose("Draw as", ("Bars", "Cloud"), key) == "Cloud":
        return cloud
    return lambda counts, colour: ranking(counts.head(bars), colour)


def counted(dataset: str, n: int) -> bool:
    """Whether the counts are ready. If not, their progress shows."""
    return bool(jobs.outcome(Count(dataset, n)))


def _choose(label: str, options: tuple[str, ...], key: str) -> str:
    chosen: str = st.segmented_control(
        label,
        options,
        default=options[0],
        required=True,
        label_visibility="collapsed",
        key=key,
        **BOUND,
    )
    return chosen
