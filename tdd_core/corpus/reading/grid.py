"""Rows of cells, from a CSV file or a sheet, as a table."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from tdd_core.corpus.reading.cells import is_value
from tdd_core.corpus.reading.header import SAMPLE_ROWS, column, commonest, filled, find_start
from tdd_core.corpus.reading.limits import check_shape
from tdd_core.corpus.reading.messages import listed
from tdd_core.corpus.reading.names import named_for
from tdd_core.corpus.reading.table import Row, Table

EMPTY = "with nothing in any cell"
TOTAL = re.compile(r"\s*(grand )?totals?:?\s*", re.IGNORECASE)


def read_grid(rows: Iterable[Row], table: Table, separator: str = "") -> Table:
    """Fill `table`. The separator lets a post that was split at it be joined again."""
    rows = iter(rows)
    if table.exported:
        names = next(rows, [])
        return table.fill_rows(names, _fitted(rows, names, table, separator))
    top = list(islice(rows, SAMPLE_ROWS))
    check_shape(0, max(map(len, top), default=0))
    start = find_start(top)
    table.skipped["above the column names"] += start.row
    body = top[start.row + start.is_header :]
    width = commonest(len(row) for row in body if filled(row))
    if not start.is_header:
        names = [""] * width
        if width > 1:
            table.notes.append("The file has no column names, so its columns are numbered.")
    else:
        names = top[start.row]
        if width == len(names) + 1 and _has_row_numbers(names, body):
            names = ["", *names]
        if not start.names_text:
            table.notes.append(f"The row {listed(names, 5)} was taken as the column names.")
    fitted = _fitted(chain(body, rows), names, table, separator)
    table.fill_rows(names, _without_summaries(fitted, names, table) if len(names) > 1 else fitted)
    # Separators at the ends of lines, and margins in a sheet, leave columns with nothing at all.
    unnamed = [name for name, given in zip(table.frame, names, strict=False) if not given.strip()]
    table.frame = table.frame.drop(columns=[n for n in unnamed if table.frame[n].isna().all()])
    return table


def _has_row_numbers(names: Row, body: list[Row]) -> bool:
    """R's write.table gives its row numbers no cell in the header."""
    numbered = column(body, 0) == [str(n + 1) for n in range(len(body))]
    ends_in_cell = all(row[-1][:1].strip() for row in body if row)  # not in the rest of a sentence
    return numbered and ends_in_cell and not named_for("id", names[:1])


def _fitted(rows: Iterable[Row], names: Row, table: Table, separator: str) -> Iterator[Row]:
    """The rows that are not empty, each with one cell for each name."""
    width = len(names)
    ends_in_text = bool(separator and names) and named_for("text", names)[:1] == names[-1:]
    for row in rows:
        if not "".join(row).strip():
            table.skipped[EMPTY] += 1
        elif len(row) == width:
            yield row
        elif len(row) < width:
            table.kept["with fewer cells than there are columns"] += 1
            yield row + [""] * (width - len(row))
        elif not filled(row[width:]):
            yield row[:width]
        elif ends_in_text:
            table.kept["with extra cells, which were joined to the text"] += 1
            yield [*row[: width - 1], separator.join(row[width - 1 :])]
        else:
            table.skipped["with more cells than there are columns (quotes may be missing)"] += 1


def _without_summaries(rows: Iterable[Row], names: Row, table: Table) -> Iterator[Row]:
    """Leave out the header where files were joined, and a last row of totals."""
    last = None
    for row in rows:
        if row == names:
            table.skipped["repeating the column names"] += 1
            continue
        if last:
            yield last
        last = row
    if last and TOTAL.fullmatch(last[0]) and all(is_value(cell) for cell in last[1:] if cell):
        table.skipped["of totals"] += 1
    elif last:
        yield last
