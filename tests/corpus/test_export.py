import csv
import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from tdd_core.corpus import export
from tdd_core.corpus.export import to_csv, to_xlsx
from tdd_core.corpus.reading import Upload, read
from tdd_core.errors import InputError

FORMULAS = ["=1+1", "+1", "-1+2", "@ann hello", "\t=1", "\r=1", " =1", "＝1", "{=1}", "-inf"]
AWKWARD = ["'=1", "''@a", "'tis", "-5", "007", "text", "Total", "<r>&</r>", "_x0041_", "a\r\nb\r"]
AWKWARD += [" a ", '"', "a\0b", "\ufeffa", "http://example.org", "NA"]
AWKWARD += ["_x000D__x000D_", "<r>\r</r>", "_x0041_ \r"]


def csv_rows(table):
    return list(csv.reader(io.StringIO(to_csv(table).decode("utf-8-sig"), newline="")))


def sheet_rows(table):
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(to_xlsx(table)))
    return workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()


@pytest.mark.parametrize("dtype", ["str", "object", "category"])
def test_no_csv_cell_starts_a_formula(dtype):
    rows = csv_rows(pd.DataFrame({"=name": FORMULAS}, dtype=dtype))
    assert [cell for (cell,) in rows] == [
        cell if cell == "{=1}" else "'" + cell for cell in ["=name", *FORMULAS]
    ]


def test_no_xlsx_cell_is_a_formula_or_a_link():
    table = pd.DataFrame({"=name": [*FORMULAS, "http://example.org"]})
    sheet = zipfile.ZipFile(io.BytesIO(to_xlsx(table))).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet
    assert b"hyperlink" not in sheet
    assert sheet_rows(table) == [["=name"], *table.values.tolist()]


def test_numbers_stay_numbers_and_ids_stay_exact():
    table = pd.DataFrame(
        {"score": [-0.5], "n": [-3], "read": ["-2.5"], "code": ["007"], "id": [1400000000000000001]}
    )
    assert csv_rows(table)[1] == ["-0.5", "-3", "-2.5", "007", "1400000000000000001"]
    assert sheet_rows(table)[1] == [-0.5, -3, -2.5, "007", "1400000000000000001"]


def test_any_table_can_be_exported():
    table = pd.DataFrame(
        [[np.nan, -np.inf, ["a"], True, pd.Timestamp("2021-03-25 13:00+01:00")]],
        columns=["a", "a", 3, "flag", "time"],
        index=pd.Index(["@ann"], name="who"),
    )
    header = ["who", "a", "a", "3", "flag", "time"]
    assert csv_rows(table) == [
        header,
        ["'@ann", "", "'-inf", "['a']", "True", "2021-03-25 13:00:00+01:00"],
    ]
    assert sheet_rows(table) == [
        header,
        ["@ann", "", "-inf", "['a']", True, pd.Timestamp("2021-03-25 12:00")],
    ]
    assert csv_rows(table[:0]) == sheet_rows(table[:0]) == [header]


@pytest.mark.parametrize("write", [to_csv, to_xlsx])
@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(
    texts=st.lists(
        (st.text() | st.text("'=-@ \t\r\n\",;1a_x")).filter(str.strip), min_size=1, max_size=5
    )
)
@example(texts=FORMULAS + AWKWARD)
def test_an_export_reads_back_to_the_same_texts(write, texts):
    table = pd.DataFrame({"full_text": "something else entirely", "text": texts})
    assert read(Upload("export", write(table))).texts == texts
    assert read(Upload("export", write(table[["text"]]))).texts == texts


@pytest.mark.parametrize(
    "content",
    ["text\n'=1\n@ann\n", '"text"\r\n"\'=1"\r\n"@ann"\r\n', '\ufeff"text"\r\n"\'=1"\r\n"@ann"\r\n'],
)
def test_other_peoples_apostrophes_stay(content):
    assert read(Upload("a.csv", content.encode())).texts == ["'=1", "@ann"]


def test_what_a_sheet_cannot_hold_is_refused_rather_than_cut(monkeypatch):
    with pytest.raises(InputError, match=r"40,000 characters.*CSV"):
        to_xlsx(pd.DataFrame({"text": ["a" * 40_000]}))
    for text in ("😀" * 20_000, "_x0000_x0000_", "_x0041\r"):
        with pytest.raises(InputError, match="Download the table as CSV"):
            to_xlsx(pd.DataFrame({"text": [text]}))
    monkeypatch.setattr(export, "MAX_SHEET_ROWS", 1)
    with pytest.raises(InputError, match="Download it as CSV"):
        to_xlsx(pd.DataFrame({"text": ["a", "b"]}))
