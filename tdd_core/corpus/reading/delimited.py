"""CSV, TSV and their kin: which separator a file uses, if it is a table at all."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice

from tdd_core.corpus.reading.grid import read_grid
from tdd_core.corpus.reading.header import SAMPLE_ROWS, commonest, filled, find_start, value_columns
from tdd_core.corpus.reading.limits import MAX_COLUMNS
from tdd_core.corpus.reading.names import is_known
from tdd_core.corpus.reading.quoting import Dialect, split_rows
from tdd_core.corpus.reading.table import Row, Table

SEPARATORS = "\t,;|"
ONE_COLUMN = Dialect("\x1f")  # the ASCII unit separator, which prose does not hold
EXCEL_HINT = re.compile(rb'"?sep=([\t,;|:^~])"?\s*', re.IGNORECASE)
SAMPLE_LINES = 1_000


def read_delimited(lines: list[bytes], *, declared: bool) -> Table | None:
    """Read a table. Unless the file's name `declared` one, None says that this is plain text."""
    if lines and (hint := EXCEL_HINT.fullmatch(lines[0])):
        lines, dialect = lines[1:], Dialect(hint[1].decode())
    elif found := _find_dialect(lines[:SAMPLE_LINES], declared):
        dialect = found
    elif declared:
        dialect = ONE_COLUMN
    else:
        return None
    if dialect.separator == "\t" and _has_bare_quotes(lines, dialect):
        dialect = replace(dialect, quoted=False)
    table = Table()
    return read_grid(split_rows(lines, dialect, table.kept), table, dialect.separator)


def _find_dialect(lines: list[bytes], declared: bool) -> Dialect | None:
    fits = {}
    for separator in SEPARATORS:
        dialect = Dialect(separator)
        rows = _sample(lines, dialect)
        later_cells = [cell for row in rows for cell in row[1:2] if cell]
        if later_cells and all(cell.startswith(" ") for cell in later_cells):
            dialect = Dialect(separator, spaced=True)
            rows = _sample(lines, dialect)
        if fit := _fit(rows, dialect, declared):
            fits[dialect] = fit
    return max(fits, key=fits.__getitem__, default=None)


def _sample(lines: list[bytes], dialect: Dialect) -> list[Row]:
    rows = islice(split_rows(lines, dialect, Counter()), SAMPLE_ROWS)
    return [row[: MAX_COLUMNS + 1] for row in rows]


def _fit(rows: list[Row], dialect: Dialect, declared: bool) -> tuple[int, float, int] | None:
    """How well a separator explains the rows, or None where it is only punctuation."""
    start = find_start(rows)
    body = [row for row in rows[start.row :] if filled(row)]
    if not body:
        return None
    widths = [len(row) for row in body]
    width = widths[0] if start.is_header else commonest(widths)
    if width < 2:
        return None
    share = widths.count(width) / len(body)
    known = sum(map(is_known, body[0])) if start.is_header else 0
    has_values = bool(value_columns(body[start.is_header :], width))
    if dialect.separator == "\t":
        is_table = start.names_text or (share >= 0.8 and (declared or has_values or known > 0))
    elif declared:
        is_table = start.names_text or (share >= 0.6 and (has_values or not dialect.spaced))
    else:  # in a text file, a comma belongs to the post unless a header says otherwise
        is_table = start.names_text and share >= 0.8 and (known > 1 or not dialect.spaced)
    return (known, share, width) if is_table else None


def _has_bare_quotes(lines: list[bytes], dialect: Dialect) -> bool:
    """Many TSV files never quote: each line is a row, and quotation marks are part of the post."""
    tabs = Counter(line.count(b"\t") for line in lines if line.strip())
    if not tabs or tabs[0] > 0.01 * tabs.total() or lines[0].startswith(b'"'):
        return False
    faults: Counter[str] = Counter()
    return any(faults for _ in split_rows(lines, dialect, faults))
