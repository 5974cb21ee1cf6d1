"""Excel workbooks (xlsx)."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.utility import xl_cell_to_rowcol

from tdd_core.corpus.export import SHEET_NAME
from tdd_core.corpus.reading.grid import read_grid
from tdd_core.corpus.reading.header import SAMPLE_ROWS, find_start
from tdd_core.corpus.reading.limits import Budget, check_shape
from tdd_core.corpus.reading.messages import listed, opening, quoted
from tdd_core.corpus.reading.table import Row, Table, cell_text
from tdd_core.errors import InputError

FILLED_CELL = re.compile(rb"""[<:]c\s(?:[^<>]*\s)?r=["']([A-Za-z]+)(\d+)["'][^<>/]*>""")
SHARED_STRING = re.compile(rb"""t=["']s["'][^<>]*><(?:\w+:)?v>(\d+)<""")


def read_workbook(data: bytes, budget: Budget) -> Table:
    """Read one sheet: the longest of those that name a text column, or else the longest."""
    with opening("workbook"):
        _check_size(data, budget)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        ranks = {
            about.name: _rank(workbook.get_sheet_by_name(about.name, load_merged_cells=False))
            for about in workbook.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
        }
        name = max(ranks, key=ranks.__getitem__)
        table = Table(exported=workbook.sheet_names == [SHEET_NAME])
        if others := [other for other in workbook.sheet_names if other != name]:
            table.notes.append(
                f"Read the sheet {quoted(name)} and left out {listed(others, 5)}. "
                "To read another sheet, save it as a file of its own."
            )
        return read_grid(_rows(workbook.get_sheet_by_name(name, load_merged_cells=False)), table)


def _rank(sheet: CalamineSheet) -> tuple[bool, int]:
    return find_start(list(islice(_rows(sheet), SAMPLE_ROWS))).names_text, sheet.height


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.height:
        for row in sheet.iter_rows():
            yield [cell_text(value) for value in row]


def _check_size(data: bytes, budget: Budget) -> None:
    """Calamine holds a sheet as a full rectangle of strings, which a small file can make huge."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError("The document is not an xlsx workbook. Save it as xlsx or CSV.")
        entries = [e for e in archive.infolist() if e.filename.lower().endswith(".xml")]
        budget.spend(sum(entry.file_size for entry in entries))
        parts = {entry.filename.lower(): archive.read(entry) for entry in entries}
    sizes = [
        len(item) for item in re.split(rb"</(?:\w+:)?si>", parts.get("xl/sharedstrings.xml", b""))
    ]
    for part in parts.values():
        letters, height = set(), 0
        for cell in FILLED_CELL.finditer(part):
            letters.add(cell[1])
            height = max(height, int(cell[2]))
        widths = (xl_cell_to_rowcol(f"{column.decode().upper()}1")[1] + 1 for column in letters)
        check_shape(height, max(widths, default=0))
        budget.check(sum(sizes[int(use[1])] for use in SHARED_STRING.finditer(part)))
