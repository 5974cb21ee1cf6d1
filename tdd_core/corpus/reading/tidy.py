"""Ids, authors, places and labels, spelled so that equal ones compare equal."""

import unicodedata

import pandas as pd

from tdd_core.corpus.reading.messages import quoted
from tdd_core.corpus.spelling import usual_spellings


def tidy(role: str, cells: pd.Series, notes: list[str]) -> pd.Series:
    cells = cells.str.strip()
    cells = cells.mask(cells == "")
    if role == "id":
        return _ids(cells, notes)
    if role == "label":
        return _labels(cells, notes)
    # R writes NA for a missing value, but among two-letter codes it is Namibia.
    if role == "place" and (cells == "NA").any() and cells.str.len().max() > 2:
        notes.append(f"“NA” in {quoted(cells.name)} was read as no place.")
        cells = cells.mask(cells == "NA")
    return _respelled(cells, {n: unicodedata.normalize("NFC", n) for n in cells.dropna().unique()})


def _ids(cells: pd.Series, notes: list[str]) -> pd.Series:
    rounded = cells[cells.str.fullmatch(r"\d(?:[.,]\d+)?[eE]\+\d+")]
    if len(rounded):
        notes.append(
            f"Some ids, such as {quoted(rounded.iloc[0])}, had lost their last digits before "
            "the file was saved. Export the id column as text to keep them."
        )
    # pandas saves whole numbers as 101.0 where one of them is missing.
    is_whole = cells.dropna().str.fullmatch(r"\d{1,15}\.0")
    return cells.str.removesuffix(".0") if is_whole.all() else cells


def _labels(cells: pd.Series, notes: list[str]) -> pd.Series:
    """Each label takes its commonest spelling."""
    spellings = usual_spellings(cells)
    if rare := next((label for label in spellings if spellings[label] != label), None):
        notes.append(
            f"Labels such as {quoted(rare)} and {quoted(spellings[rare])} were given one spelling."
        )
    return _respelled(cells, spellings)


def _respelled(cells: pd.Series, spellings: dict[str, str]) -> pd.Series:
    if all(old == new for old, new in spellings.items()):
        return cells
    return cells.map(spellings).astype("str")
