"""Workbooks, Parquet and archives."""

import bz2
import datetime as dt
import gzip
import io
import tarfile

import pandas as pd
import pytest
import xlsxwriter

from tdd_core.errors import InputError

CSV = b"id,text\n1,hello\n"


def tarred(data):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as tar:
        entry = tarfile.TarInfo("./a.csv")
        entry.size = len(data)
        tar.addfile(entry, io.BytesIO(data))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "pack"), [("a.csv.gz", gzip.compress), ("a.CSV.BZ2", bz2.compress), ("a.tgz", tarred)]
)
def test_a_packed_file_reads_as_the_plain_one(read_file, name, pack):
    assert read_file(name, pack(CSV)).posts.to_dict("list") == {"text": ["hello"], "id": ["1"]}
    with pytest.raises(InputError, match="damaged"):
        read_file(name, pack(CSV)[:-12])


def test_a_zip_gives_its_data_files_and_names_the_rest(read_file, zipped):
    files = {"d/a.csv": CSV, "d/b.txt.gz": gzip.compress(b"hi"), "d/sizes.json": {"rows": 2}}
    files |= {"README.txt": "About", "__MACOSX/d/._a.csv": b"\0\5", "a.png": b"\x89PNG"}
    corpus = read_file("data.zip", zipped(files))
    assert corpus.posts[["text", "file"]].values.tolist() == [["hello", "a.csv"], ["hi", "b.txt"]]
    assert corpus.notes[0] == "Left out 2 other files in “data.zip”: “README.txt”, “a.png”."
    assert corpus.notes[1].startswith("Left out sizes.json: No column looks like")


def test_folders_tell_files_of_one_name_apart(read_file, zipped):
    posts = read_file("data.zip", zipped({"up/a.csv": CSV, "down/a.csv": CSV})).posts
    assert posts["file"].tolist() == ["up/a.csv", "down/a.csv"]


def test_a_workbook_gives_the_sheet_with_the_posts(read_file):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yy"}) as workbook:
        workbook.add_worksheet("Empty")
        workbook.add_worksheet("Notes").write_column(0, 0, ["a line of notes"] * 9)
        sheet = workbook.add_worksheet("Posts")
        sheet.write(1, 1, "Export of March")
        sheet.write_row(3, 1, ["ID", "Tweet", "Date"])
        sheet.write_row(4, 1, ["1400000000000000001", "hello", dt.date(2021, 2, 1)])
        sheet.write_row(6, 1, [2, 42, dt.datetime(2021, 2, 3, 12)])
    corpus = read_file("a.xlsx", file.getvalue())
    assert corpus.posts.values.tolist() == [
        ["hello", "1400000000000000001", pd.Timestamp("2021-02-01")],
        ["42", "2", pd.Timestamp("2021-02-03 12:00")],
    ]
    assert any("left out “Empty”, “Notes”" in note for note in corpus.notes)


def test_another_office_document_is_refused(read_file, zipped):
    with pytest.raises(InputError, match="not an xlsx workbook"):
        read_file("a.docx", zipped({"[Content_Types].xml": "", "word/document.xml": ""}))


def test_parquet_keeps_ids_zones_and_nested_fields(read_file):
    columns = {
        "id": pd.array([1400000000000000001, None], dtype="Int64"),
        "text": pd.Categorical(["one", "two"]),
        "date": pd.to_datetime(["2021-03-25 13:00"] * 2).tz_localize("Europe/Paris"),
        "user": [{"screen_name": "ann"}] * 2,
        "tags": [["a"], []],
    }
    corpus = read_file("a.parquet", pd.DataFrame(columns, index=[7, 3]).to_parquet(index=True))
    assert corpus.posts.loc[0].tolist() == [
        "one",
        "1400000000000000001",
        pd.Timestamp("2021-03-25 12:00"),
        "ann",
    ]
    assert corpus.notes == ("Left out columns of lists or binary data: “tags”.",)


def test_a_bad_archive_within_a_zip_is_named_and_the_rest_is_read(read_file, zipped):
    bad = {"photos.zip": zipped({"a.jpg": "x"}), "cut.gz": b"\x1f\x8b\x08"}
    corpus = read_file("all.zip", zipped({"good.csv": "text\nhello", **bad}))
    assert corpus.texts == ["hello"]
    assert all(f"Left out {name}: " in " ".join(corpus.notes) for name in bad)
    with pytest.raises(InputError, match="damaged"):
        read_file("all.zip", zipped(bad))
