"""The wording that notes and errors share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tdd_core.errors import InputError


def one_line(value: object, width: int = 60) -> str:
    text = "".join(c if c.isprintable() else " " for c in str(value)[: width + 1])
    return text if len(text) <= width else text[: width - 1] + "…"


def quoted(value: object) -> str:
    return f"“{one_line(value)}”"


def listed(values: Iterable[object], most: int = 30) -> str:
    names = [quoted(value) for value in values]
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


@contextmanager
def naming(file: str) -> Iterator[None]:
    """Put the file's name before any InputError."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{one_line(file, 120)}: {error}") from error


@contextmanager
def opening(kind: str) -> Iterator[None]:
    """Report as an InputError whatever a library raises on a damaged binary file."""
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in a Rust library is not an Exception
        raise InputError(
            f"The {kind} is damaged, incomplete or locked with a password. "
            "Save or download it again, without a password."
        ) from error
