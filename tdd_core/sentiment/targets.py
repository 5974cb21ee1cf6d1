"""A user's sentiment labels: classes, or a positive and a negative strength."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tdd_core.errors import InputError
from tdd_core.learning.labels import NONE, Labels, encode
from tdd_core.sentiment import agreement
from tdd_core.sentiment.moods import LABELS, from_strengths, moods_of
from tdd_core.text.tokens import Ints

Given = Labels | pd.DataFrame

STRENGTHS = ("positive", "negative")
_NONE = "No post has a label. Choose other labels."
_ONE = r"[-+]?\d(?:\.\d+)?"
# Without a sign or a space, "4,5" is a number and "4/5" a rating.
PAIR = rf"[(\[]?({_ONE})(?:[,;]?\s+|[\s,;/|]*(?=[-+])|(?<=-\d)[,;/|])({_ONE})[)\]]?"


@dataclass(frozen=True, eq=False)
class Targets:
    """The posts at `rows` have a label.

    Attributes:
        classes: their names; none for strengths.
        values: for each such post, its class's number; or (posts, 2), from 1 to 5 and -1 to -5.
    """

    classes: list[str]
    values: NDArray[np.float64]
    rows: Ints

    def moods(self) -> Ints | None:
        """Each post's place in `LABELS`, where the classes can be read so."""
        if not self.classes:
            return agreement.codes(from_strengths(self.values))
        moods = moods_of(self.classes)
        return None if moods is None else moods[self.values.astype(int)]

    def in_words(self) -> str:
        """How the labels are read, where that is not plain to see."""
        if not self.classes:
            return "A post counts as positive or negative where that strength is the greater."
        moods = moods_of(self.classes)
        pairs = [] if moods is None else zip(self.classes, moods, strict=True)
        said = [f"{name} as {LABELS[m]}" for name, m in pairs if name.lower() != LABELS[m]]
        return f"The labels are read so: {', '.join(said)}." if said else ""


def read_targets(labels: Given, posts: int) -> Targets:
    """Classes; or strengths, as two columns, as pairs, or as text such as "2 -1".

    >>> read_targets(["2 -1", None, "-3, 1"], 3).values.tolist()
    [[2.0, -1.0], [1.0, -3.0]]
    """
    if isinstance(labels, Iterable) and not isinstance(labels, str | pd.Series | pd.DataFrame):
        listed = list(labels)
        paired = listed and all(isinstance(x, tuple | list | np.ndarray) for x in listed)
        labels = pd.DataFrame(listed) if paired else pd.Series(listed, dtype=object)
    if isinstance(labels, pd.DataFrame):
        if labels.shape != (posts, 2):
            raise InputError(
                f"Strengths need two columns and a row for each of the {posts:,} posts, and these "
                f"have {labels.shape[1]} and {len(labels):,}."
            )
        if re.search("neg", str(labels.columns[0]), re.IGNORECASE):
            labels = labels.iloc[:, ::-1]
        return _strengths(labels.apply(lambda column: as_text(column).str.replace(",", ".")))
    if isinstance(labels, pd.Series) and len(labels) == posts:
        cells = as_text(labels)
        if cells[cells != ""].str.fullmatch(PAIR).mean() > 0.5:
            pairs = cells.str.extract(f"^{PAIR}$")
            return _strengths(pairs.fillna({0: cells, 1: cells}))
    classes, codes = encode(labels, posts)
    rows = np.flatnonzero(codes != NONE)
    if not classes:
        raise InputError(_NONE)
    return Targets(classes, codes[rows].astype(float), rows)


def as_text(cells: pd.Series) -> pd.Series:
    return cells.astype("str").fillna("").str.strip().str.replace("[−–]", "-", regex=True)


def _strengths(cells: pd.DataFrame) -> Targets:
    rows = np.flatnonzero((cells != "").all(axis=1))
    if not len(rows):
        raise InputError(_NONE)
    values = cells.iloc[rows].apply(pd.to_numeric, errors="coerce").to_numpy(float)
    fits = ((np.abs(values) >= 1) & (np.abs(values) <= 5)).all(1) & (values.max(1) > 0)
    if not fits.all():
        row = rows[fits.argmin()]
        raise InputError(
            f"Post {row + 1:,} has the strengths “{' '.join(dict.fromkeys(cells.iloc[row]))}”. One "
            "must be from 1 to 5, and the other from −1 to −5 (or 1 to 5). Mend or empty the cell."
        )
    ordered = np.where(values[:, :1] < 0, values[:, ::-1], values)
    return Targets([], np.abs(ordered) * [1, -1], rows)
