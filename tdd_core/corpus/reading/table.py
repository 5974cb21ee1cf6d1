"""What every reader returns: named columns of strings, and an account of what it left out."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

import pandas as pd
import pyarrow as pa

from tdd_core.corpus.reading.limits import check_shape

Item = TypeVar("Item")
Row = list[str]

BATCH = 500  # rows held as Python objects at a time
SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass
class Table:
    """One file's rows.

    Attributes:
        frame: columns of dtype str under unique names; an empty cell is missing.
        notes: what was assumed, in sentences.
        skipped: rows left out, by a reason that completes "Skipped 3 rows ...".
        kept: rows read with a fault, by a phrase that completes "Kept 3 rows ...".
        exported: whether this app wrote the file, so that nothing needs guessing.
    """

    frame: pd.DataFrame = field(default_factory=pd.DataFrame)
    notes: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    kept: Counter[str] = field(default_factory=Counter)
    exported: bool = False

    def fill_rows(self, names: Sequence[str], rows: Iterable[Sequence[str]]) -> "Table":
        """Take rows that all have a cell for each name."""
        names = unique_names(names)
        return self._fill(
            dict(zip(names, zip(*batch, strict=True), strict=True)) for batch in _batches(rows)
        )

    def fill_records(self, records: Iterable[Mapping[str, str]]) -> "Table":
        """Take rows that each name their own cells."""
        return self._fill(_as_columns(batch) for batch in _batches(records))

    def fill_arrow(self, columns: pa.Table) -> "Table":
        """Take columns of strings."""
        frame = columns.rename_columns(unique_names(columns.column_names)).to_pandas()
        self.frame = frame.mask(frame == "")
        return self

    def _fill(self, batches: Iterable[Mapping[str, Sequence[str]]]) -> "Table":
        parts, rows, names = [], 0, set[str]()
        for batch in batches:
            arrays = [self._array(cells) for cells in batch.values()]
            parts.append(pa.table(arrays, names=list(batch)))
            rows += parts[-1].num_rows
            names.update(batch)
            check_shape(rows, len(names))
        if not parts:
            return self
        return self.fill_arrow(pa.concat_tables(parts, promote_options="default"))

    def _array(self, cells: Sequence[str]) -> pa.Array:
        try:
            return pa.array(cells, pa.large_string())
        except UnicodeEncodeError:  # JSON can spell half of a surrogate pair; UTF-8 cannot
            whole = [well_formed(cell) for cell in cells]
            self.kept["with half an emoji, shown as �"] += sum(map(str.__ne__, cells, whole))
            return pa.array(whole, pa.large_string())


def well_formed(text: str) -> str:
    return text if text.isascii() else SURROGATE.sub("�", text)


def cell_text(value: object) -> str:
    """A typed value, as a CSV file would spell it."""
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))  # a spreadsheet holds every number as a float, to 15 digits
    return str(value)


def unique_names(names: Iterable[str]) -> list[str]:
    """Name the nameless by position, and number the repeats."""
    unique: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for position, given in enumerate(names, start=1):
        name = base = well_formed(given).replace("\0", "").strip() or f"column {position}"
        while name in unique:
            repeats[base] += 1
            name = f"{base} ({repeats[base] + 1})"
        unique[name] = None
    return list(unique)


def _as_columns(records: list[Mapping[str, str]]) -> dict[str, list[str]]:
    names = dict.fromkeys(name for record in records for name in record) or {"text": None}
    check_shape(len(records), len(names))
    return {name: [record.get(name, "") for record in records] for name in names}


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    iterator = iter(items)
    while batch := list(islice(iterator, BATCH)):
        yield batch
