"""Which reader a file goes to. Its content decides where it can, and else its name."""

import re

from tdd_core.corpus.corpus import MAX_POST_CHARACTERS
from tdd_core.corpus.reading import bluesky, own_export, whatsapp, x_archive
from tdd_core.corpus.reading.archives import ZIP
from tdd_core.corpus.reading.delimited import read_delimited
from tdd_core.corpus.reading.json_posts import read_documents
from tdd_core.corpus.reading.json_text import parse_json, starts_like_json
from tdd_core.corpus.reading.limits import MAX_LINE_BYTES, Budget, LimitError
from tdd_core.corpus.reading.lines import read_lines, split_lines, to_utf8
from tdd_core.corpus.reading.messenger import read_messenger_html
from tdd_core.corpus.reading.parquet import read_parquet
from tdd_core.corpus.reading.rtweet import mend_rtweet
from tdd_core.corpus.reading.sources import Upload
from tdd_core.corpus.reading.table import Table
from tdd_core.corpus.reading.workbook import read_workbook
from tdd_core.errors import InputError

TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".psv"}
JSON_SUFFIXES = {".json", ".jsonl", ".ndjson", ".js"}
WEB_PAGE = re.compile(rb"\s*<(!doctype html|html[\s>])", re.IGNORECASE)
OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Office file, or one locked with a password",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "a rich-text document",
    b"<?xml": "an XML document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"7z\xbc\xaf": "a 7z archive",
    b"Rar!\x1a": "a RAR archive",
    b"\xfd7zXZ": "an xz archive",
    b"SQLite format 3\0": "a database",
}


def read_table(file: Upload, budget: Budget, full_texts: x_archive.FullTexts) -> Table:
    data = file.data
    if data.startswith(ZIP):
        table = read_workbook(data, budget)
    elif data.startswith(b"PAR1") and (file.suffix == ".parquet" or data.endswith(b"PAR1")):
        table = read_parquet(data, budget)
    elif bluesky.is_repository(data):
        table = bluesky.read_repository(data)
    elif own_export.is_own_csv(data) and (own := own_export.read_own_csv(data)):
        table = own
    else:
        _refuse_other_formats(file)
        data, encoding = to_utf8(data)
        table = _read_text(data, file.suffix, full_texts)
        if encoding == "cp1252":
            table.notes.append(
                "The file is not UTF-8, so it was read as Western European (Windows-1252). "
                "If letters look wrong, save it again as UTF-8."
            )
    return table if table.exported else mend_rtweet(table)


def _refuse_other_formats(file: Upload) -> None:
    for signature, kind in OTHER_FORMATS.items():
        if file.data.startswith(signature):
            raise InputError(f"The file is {kind}. Save the posts as CSV, xlsx or plain text.")


def _read_text(data: bytes, suffix: str, full_texts: x_archive.FullTexts) -> Table:
    if data.count(b"\0", 0, 4096) > max(8, len(data[:4096]) // 4):
        raise InputError("The file is not text in a known encoding. Save it again as CSV UTF-8.")
    if not data or data.isspace():
        return Table()
    if x_archive.is_script(data):
        return x_archive.read_script(data, full_texts)
    if suffix in (".htm", ".html") or WEB_PAGE.match(data):
        return read_messenger_html(data)
    if suffix in JSON_SUFFIXES or starts_like_json(data):
        table = Table()
        return read_documents(parse_json(data, table), table)
    lines = split_lines(data)
    if max(map(len, lines)) > MAX_LINE_BYTES:
        raise LimitError(
            f"A line is far longer than the limit of {MAX_POST_CHARACTERS:,} characters a post. "
            "Put each post on a line of its own."
        )
    if suffix not in TABLE_SUFFIXES and whatsapp.is_chat(lines):
        return whatsapp.read_chat(lines)
    return read_delimited(lines, declared=suffix in TABLE_SUFFIXES) or read_lines(lines)
