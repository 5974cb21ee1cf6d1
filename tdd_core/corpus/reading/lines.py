"""Bytes to lines of UTF-8, and plain text with one post a line."""

from charset_normalizer import from_bytes

from tdd_core.corpus.reading.limits import MAX_LINES, LimitError, check_shape
from tdd_core.corpus.reading.table import Table
from tdd_core.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def to_utf8(data: bytes) -> tuple[bytes, str]:
    """The text as UTF-8, which is far smaller in memory than a str, and its former encoding."""
    # With a sample this small, the first encoding that fits every byte wins. With a larger one,
    # UTF-8 that is full of symbols and emoji, as posts are, can lose to cp1252.
    match = from_bytes(
        data, steps=1, chunk_size=1, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise InputError(
            "The file is not text in a known encoding, or some of its bytes are damaged. "
            "Save it again as CSV UTF-8."
        )
    return match.output(), match.encoding


def split_lines(data: bytes) -> list[bytes]:
    """Split at LF, CRLF and CR only, and keep the ends."""
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise LimitError(
            f"The file has more than {MAX_LINES:,} lines, the limit. Use a part of it."
        )
    return data.splitlines(keepends=True)


def read_lines(lines: list[bytes]) -> Table:
    posts = [line for line in lines if line.strip()]
    check_shape(len(posts))
    table = Table()
    table.skipped["with no text"] += len(lines) - len(posts)
    return table.fill_rows(["text"], ([line.decode().rstrip("\r\n")] for line in posts))
