"""Stored results: a comparison, and how its candidate was generated if that happened here."""

from dataclasses import dataclass
from functools import lru_cache

import pandas as pd

from tdd_core.alignment.comparison import Comparison
from tdd_core.generation.settings import Sampling, Training
from tdd_core.progress import Check
from tdd_core.store.workspace import Shelf


@dataclass(frozen=True)
class Generation:
    training: Training
    sampling: Sampling
    posts: list[str]
    curve: tuple[Check, ...]


@dataclass(frozen=True)
class Title:
    """The part of a result that a list shows: the names of its two sides."""

    original: str
    candidate: str


@dataclass(frozen=True)
class Result(Title):
    """`machine_written` names the sides that are, so that pages and exports can mark them."""

    comparison: Comparison
    machine_written: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    generation: Generation | None = None


RESULTS = Shelf("results", Result)
TITLES = Shelf("results", Title)


@lru_cache(maxsize=8)
def open_result(result_id: str) -> Result:
    return RESULTS.load(result_id)


def marked(posts: list[str]) -> pd.DataFrame:
    """Generated posts as a table that says what they are."""
    return pd.DataFrame({"text": posts, "machine_written": True})
