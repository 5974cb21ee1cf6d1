"""JSON text to values: one document, several in a row, or one on each line."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from tdd_core.corpus.reading.limits import MAX_JSON_VALUES, LimitError, check_shape
from tdd_core.corpus.reading.lines import split_lines
from tdd_core.corpus.reading.table import Table
from tdd_core.errors import InputError

DECODER = json.JSONDecoder(strict=False)  # a raw tab or line break in a string is harmless
SPACE = re.compile(r"\s*")
OBJECT_START = re.compile(rb'\s*+(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:')
LINE = re.compile(rb"\S[^\r\n]*")


def starts_like_json(data: bytes) -> bool:
    return OBJECT_START.match(data) is not None


def parse_json(data: bytes, table: Table) -> Iterator[object]:
    """A broken line of JSON Lines is counted in `table`; a broken document is refused."""
    try:
        if _is_json_lines(data):
            yield from _each_line(data, table)
        elif sum(map(data.count, (b",", b"{", b"["))) > MAX_JSON_VALUES:
            raise LimitError("The JSON holds too many values to read at once. Use JSON Lines.")
        else:
            yield from _each_document(data.decode())
    except RecursionError:
        raise LimitError(
            "The JSON is nested too deeply to be a list of posts. Export the posts again."
        ) from None


def _is_json_lines(data: bytes) -> bool:
    """The first line is a whole value, or, if it is damaged, the next two are."""
    lines = list(islice(LINE.finditer(data), 3))
    if len(lines) < 2:
        return False
    return _is_whole(lines[0][0]) or (
        len(lines) == 3 and all(line[0][:1] == b"{" and _is_whole(line[0]) for line in lines[1:])
    )


def _is_whole(line: bytes) -> bool:
    try:
        DECODER.decode(line.decode())
    except ValueError:
        return False
    return True


def _each_line(data: bytes, table: Table) -> Iterator[object]:
    lines = [line for line in split_lines(data) if line.strip()]
    check_shape(len(lines))
    for line in lines:
        try:
            yield DECODER.decode(line.rstrip().removesuffix(b",").decode())
        except ValueError:
            table.skipped["with broken JSON"] += 1


def _each_document(text: str) -> Iterator[object]:
    position = 0
    while (space := SPACE.match(text, position)) and space.end() < len(text):
        try:
            document, position = DECODER.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise InputError(
                f"The JSON is broken or cut off at line {error.lineno:,}, column {error.colno:,} "
                f"({error.msg.removesuffix(' at')}). Mend it there, or export it again."
            ) from error
        except ValueError as error:
            raise InputError("The JSON holds an absurdly long number. Put it in quotes.") from error
        yield document
