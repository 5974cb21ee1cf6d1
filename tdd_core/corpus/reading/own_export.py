"""Files that this app exported come back with exactly the same texts."""

import codecs
import re
from itertools import chain, islice

from tdd_core.corpus.export import FORMULA, GUARD, needs_guard
from tdd_core.corpus.reading.grid import read_grid
from tdd_core.corpus.reading.header import SAMPLE_ROWS, find_start
from tdd_core.corpus.reading.lines import split_lines
from tdd_core.corpus.reading.quoting import Dialect, split_rows
from tdd_core.corpus.reading.table import Row, Table

# A byte-order mark, then names that are all quoted, then CRLF.
HEADER = re.compile(rb'\xef\xbb\xbf(?:"[^"]*+")++(?:,(?:"[^"]*+")++)*+\r\n')


def is_own_csv(data: bytes) -> bool:
    return HEADER.match(data) is not None


def read_own_csv(data: bytes) -> Table | None:
    """Take the guards off, or return None if `to_csv` cannot have written this file."""
    table = Table(exported=True)
    rows = split_rows(split_lines(data.removeprefix(codecs.BOM_UTF8)), Dialect(","), table.kept)
    try:
        top = list(islice(rows, SAMPLE_ROWS))
        if "text" not in top[0] and not _starts_with_header(top):
            return None
        frame = read_grid(chain(top, rows), table).frame
    except UnicodeDecodeError:
        return None
    if table.kept or any("cells than" in reason for reason in table.skipped):
        return None
    for name in frame:
        cells = frame[name]
        risky = needs_guard(cells)
        if not cells[risky].str.startswith(GUARD).all():
            return None
        frame[name] = cells.mask(risky, cells.str.removeprefix(GUARD))
    frame.columns = [n.removeprefix(GUARD) if re.match(FORMULA, n) else n for n in frame.columns]
    return table if frame.columns.is_unique else None


def _starts_with_header(rows: list[Row]) -> bool:
    start = find_start(rows)
    return start.is_header and start.row == 0
