"""Lines to rows of cells, so that a stray quotation mark never swallows the rows below it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from tdd_core.corpus.reading.limits import MAX_UNPACKED_BYTES
from tdd_core.corpus.reading.table import Row
from tdd_core.errors import InputError

csv.field_size_limit(MAX_UNPACKED_BYTES)  # a long post gets its own message later


@dataclass(frozen=True)
class Dialect:
    separator: str
    spaced: bool = False  # a space follows each separator
    quoted: bool = True


def split_rows(lines: list[bytes], dialect: Dialect, faults: Counter[str]) -> Iterator[Row]:
    """Parse by RFC 4180. A row that breaks it is read from its own line, and counted."""
    if not dialect.quoted:
        yield from (line.decode().rstrip("\r\n").split(dialect.separator) for line in lines)
        return
    parse = partial(
        csv.reader, delimiter=dialect.separator, skipinitialspace=dialect.spaced, strict=True
    )
    done = read_twice = 0
    while done < len(lines):
        start = done
        reader = parse(lines[i].decode() for i in range(start, len(lines)))
        try:
            for row in reader:
                done = start + reader.line_num
                yield row
        except csv.Error:
            end = start + reader.line_num
            read_twice += end - done
            if read_twice > 5 * len(lines) + 10_000:  # keeps the time linear
                raise InputError(
                    f"The quotation marks do not pair up, as on line {done + 1:,}. "
                    "Open the file in a spreadsheet and save it again as CSV."
                ) from None
            try:  # spaces after the last quotation mark do no harm
                yield next(parse([b"".join(lines[done:end]).decode().rstrip()]))
                done = end
            except csv.Error:
                faults["with quotation marks that do not pair up, read as written"] += 1
                yield _split_loosely(lines[done].decode().rstrip("\r\n"), dialect.separator)
                done += 1


def _split_loosely(line: str, separator: str) -> Row:
    """A cell counts as quoted only if a quotation mark both opens and closes it."""
    s = re.escape(separator)
    cell = rf'{s}(?:"((?:(?!{s}").)*?)"(?={s}(?! )|$)|([^{s}]*))'
    return [inner.replace('""', '"') or bare for inner, bare in re.findall(cell, separator + line)]
