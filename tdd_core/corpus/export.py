"""Tables as CSV and xlsx files in which no cell runs as a formula."""

import csv
import datetime as dt
import io
import math
import re
from numbers import Real

import numpy as np
import pandas as pd
import xlsxwriter
from xlsxwriter.worksheet import Worksheet

from tdd_core.errors import InputError

# A CSV cell that starts with FORMULA gets GUARD before it. A cell that only looks guarded matches
# too, so that taking one GUARD off always restores the text.
GUARD = "'"
FORMULA = "'*(?:[\t\r\n]|[ \0\u00a0\u3000\ufeff]*[-=+@－＝＋＠])"
NEGATIVE_NUMBER = r"-[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"

SHEET_NAME = "TDD Studio"
MAX_SHEET_ROWS = 1_048_575  # below the header
MAX_SHEET_COLUMNS = 16_384
CUT_SHORT = -2  # what XlsxWriter returns past 32,767 UTF-16 units
MAX_EXACT = 10**15  # a spreadsheet keeps 15 digits
PLAIN_NUMBER = r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?"
# In xlsx, _x000D_ spells a character. XlsxWriter shields such text unless two of them overlap.
OVERLAPPING_ESCAPES = re.compile(
    r"_x[0-9A-Fa-f]{4}(?:_x[0-9A-Fa-f]{4}_|[\0-\b\v-\x1f\ufffe\uffff])"
)
NEVER_NUMBERS = ("text", "id", "author", "term")


def to_csv(table: pd.DataFrame) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. A named index becomes columns."""
    names, columns = _columns(table)
    safe = pd.DataFrame(dict(enumerate(map(_guarded, columns))))
    header = _guarded(pd.Series(names, dtype="str")).tolist()
    file = io.BytesIO()
    safe.to_csv(
        file,
        header=header,
        index=False,
        encoding="utf-8-sig",
        quoting=csv.QUOTE_NONNUMERIC,
        lineterminator="\r\n",
    )
    return file.getvalue()


def to_xlsx(table: pd.DataFrame) -> bytes:
    """One sheet of typed cells. A cell typed as text never runs, so it needs no guard."""
    names, columns = _columns(table)
    if len(table) > MAX_SHEET_ROWS or len(names) > MAX_SHEET_COLUMNS:
        raise InputError(
            f"A sheet holds {MAX_SHEET_ROWS:,} rows and {MAX_SHEET_COLUMNS:,} columns, and this "
            f"table has {len(table):,} and {len(names):,}. Download it as CSV."
        )
    file = io.BytesIO()
    options = {"in_memory": True, "default_date_format": "yyyy-mm-dd hh:mm:ss"}
    with xlsxwriter.Workbook(file, options) as workbook:
        sheet = workbook.add_worksheet(SHEET_NAME)
        sheet.freeze_panes(1, 0)
        for position, (name, cells) in enumerate(zip(names, columns, strict=True)):
            sheet.set_column(position, position, 80 if name == "text" else 20)
            _write(sheet, 0, position, name)
            present = cells.dropna()
            if name not in NEVER_NUMBERS and _spells_numbers(present):
                present = present.astype(float)
            for row, value in zip(present.index + 1, present.tolist(), strict=True):
                _write(sheet, row, position, value)
    return file.getvalue()


def needs_guard(texts: pd.Series) -> pd.Series:
    return texts.str.match(FORMULA) & ~texts.str.fullmatch(NEGATIVE_NUMBER)


def _columns(table: pd.DataFrame) -> tuple[list[str], list[pd.Series]]:
    table = table.reset_index(drop=not any(table.index.names), allow_duplicates=True)
    names = [" ".join(map(str, n)).strip() if isinstance(n, tuple) else str(n) for n in table]
    return names, [table.iloc[:, position] for position in range(len(names))]


def _guarded(cells: pd.Series) -> pd.Series:
    if cells.dtype.kind in "biuM" or (cells.dtype.kind == "f" and not (cells == -np.inf).any()):
        return cells
    texts = cells.astype("str")
    return texts.mask(needs_guard(texts), GUARD + texts)


def _spells_numbers(cells: pd.Series) -> bool:
    """The reader keeps counts and scores as strings; 007 and long ids must stay so."""
    return cells.dtype == "str" and bool(cells.str.fullmatch(PLAIN_NUMBER).all())


def _write(sheet: Worksheet, row: int, column: int, value: object) -> None:
    if isinstance(value, bool | np.bool_):
        sheet.write_boolean(row, column, bool(value))
    elif isinstance(value, Real) and math.isfinite(value) and abs(float(value)) < MAX_EXACT:
        sheet.write_number(row, column, value)
    elif isinstance(value, dt.datetime) and value.year > 1900:
        utc = value.astimezone(dt.UTC) if value.tzinfo else value
        sheet.write_datetime(row, column, utc.replace(tzinfo=None))
    elif overlap := OVERLAPPING_ESCAPES.search(text := str(value)):
        raise InputError(
            f"Row {row:,} holds {overlap[0]!r}, which a sheet would change. "
            "Download the table as CSV."
        )
    elif sheet.write_string(row, column, text) == CUT_SHORT:
        raise InputError(
            f"Row {row:,} has a cell of {len(text):,} characters, more than a sheet's cell holds. "
            "Download the table as CSV."
        )
