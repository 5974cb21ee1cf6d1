import bz2
import gzip
import io

import pandas as pd
import pytest
import xlsxwriter

from tdd_core.corpus.corpus import MAX_POST_CHARACTERS, MAX_POSTS
from tdd_core.corpus.export import to_xlsx
from tdd_core.corpus.reading import MAX_UPLOAD_BYTES, Upload, limits, read
from tdd_core.errors import InputError

MEGABYTE_OF_TEXT = b"a few words\n" * 100_000


def test_a_large_upload(read_file):
    with pytest.raises(InputError, match="limit of 200 MB"):
        read_file("a.csv", bytes(MAX_UPLOAD_BYTES + 1))


def test_a_long_post(read_file):
    assert len(read_file("a.txt", "é" * MAX_POST_CHARACTERS).texts[0]) == MAX_POST_CHARACTERS
    with pytest.raises(InputError, match=r"Post 2 .* has 200,000 characters"):
        read_file("a.csv", "text\nshort\n" + "a" * 200_000)


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
def test_too_many_lines(read_file, name):
    with pytest.raises(InputError, match="more than 2,000,000 posts"):
        read_file(name, b"{}\n" * (MAX_POSTS + 1))


def test_posts_are_counted_over_all_files(monkeypatch):
    monkeypatch.setattr(limits, "MAX_POSTS", 3)
    with pytest.raises(InputError, match="more than 3 posts"):
        read([Upload("a.csv", b"text\na\nb\n"), Upload("b.json", b'["c", "d"]')])


def test_small_files_that_unpack_to_too_much(read_file, zipped, monkeypatch):
    repeated = pd.DataFrame({"text": ["a" * 20_000] * 100})
    files = [
        gzip.compress(MEGABYTE_OF_TEXT),
        bz2.compress(bytes(2 * limits.MEGABYTE)),
        zipped({"a.txt": MEGABYTE_OF_TEXT[:600_000], "b.txt": MEGABYTE_OF_TEXT[:600_000]}),
        zipped({"a.txt": "fine", "b.parquet": repeated.to_parquet()}),
        to_xlsx(repeated),
    ]
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MEGABYTE)
    for data in files:
        with pytest.raises(InputError, match="Unpacked, the data is larger than the limit of 1 MB"):
            read_file("packed", data)


def test_archives_inside_archives(read_file):
    data = b"hi"
    for _ in range(5):
        data = gzip.compress(data)
    with pytest.raises(InputError, match="too deep"):
        read_file("a.gz", data)


@pytest.mark.parametrize("opener", ["[", '{"a":'])
def test_json_nested_absurdly_deep(read_file, opener):
    with pytest.raises(InputError, match="nested too deeply"):
        read_file("a.json", opener * 200_000)


def test_a_sheet_with_one_far_cell(read_file):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column(0, 0, ["text", "hi"])
        sheet.write(100_000, 1_500, "far")
    with pytest.raises(InputError, match="table is too large"):
        read_file("a.xlsx", file.getvalue())


def test_a_file_of_nothing_but_separators(read_file):
    with pytest.raises(InputError, match="A line is far longer"):
        read_file("a.csv", b"," * (limits.MAX_LINE_BYTES + 1))
    with pytest.raises(InputError, match="too many values"):
        read_file("a.json", b"[" + b"," * limits.MAX_JSON_VALUES)


def test_too_many_columns(read_file):
    with pytest.raises(InputError, match="2,000 columns"):
        read_file("a.json", [{"text": "hi", f"field {n}": n} for n in range(2_001)])
