"""A dataclass as a folder: JSON for its fields, Parquet for its tables and arrays. No pickle."""

import json
import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
import pandas as pd
import polars as pl

from tdd_core.errors import InputError

FORMAT = 1
RECORD = "record.json"
_ATTEMPTS = 50

T = TypeVar("T")


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Fill a draft that becomes `path` in one step: it appears whole or not at all."""
    draft = _draft_of(path)
    try:
        with _saving():
            draft.mkdir(parents=True)
            yield draft
            for file in draft.iterdir():
                with file.open("r+b") as written:
                    os.fsync(written.fileno())
            try:
                draft.rename(path)
            except OSError:
                if not (path / RECORD).exists():  # or another process made the same thing first
                    raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def save_as(folder: Path, record: object, add_files: Callable[[Path], None]) -> None:
    """A record and its files, under a name that a user chose."""
    if folder.exists():
        raise InputError(f"{str(folder)!r} exists already. Name a new folder.")
    with new_folder(folder) as draft:
        write(draft, record)
        add_files(draft)


def replace_file(path: Path, data: bytes) -> None:
    """Write a small file so that a reader sees the old content or the new, never a part."""
    draft = _draft_of(path)
    try:
        with _saving():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(data)
            for _ in range(_ATTEMPTS):
                with suppress(PermissionError):  # Windows, while a reader has the old file open
                    draft.replace(path)
                    return
                time.sleep(0.02)
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_folder(path: Path) -> None:
    """It is gone in one step, as it came."""
    draft = _draft_of(path)
    with suppress(FileNotFoundError):
        path.rename(draft)
        shutil.rmtree(draft)


def is_own_file(name: str) -> bool:
    """Whether `write` gives a file such a name."""
    return name == RECORD or bool(re.fullmatch(r"[0-9]{1,9}\.parquet", name))


def write(folder: Path, record: object) -> None:
    numbers = count(1)

    def to_file(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        name = f"{next(numbers)}.parquet"
        if isinstance(value, pd.DataFrame):
            value.to_parquet(folder / name, index=False)
        else:
            pl.DataFrame({"values": value}).write_parquet(folder / name)
        return name

    fields = msgspec.to_builtins(record, enc_hook=to_file)
    (folder / RECORD).write_text(json.dumps({"format": FORMAT, "fields": fields}), "utf-8")


def read(folder: Path, kind: type[T]) -> T:
    def from_file(wanted: type, name: str) -> object:
        path = folder / Path(name).name
        if wanted is pd.DataFrame:
            return pd.read_parquet(path)
        values = pl.read_parquet(path, glob=False)["values"]
        return values if wanted is pl.Series else np.array(values)

    try:
        stored: dict[str, Any] = json.loads((folder / RECORD).read_text("utf-8"))
        if stored["format"] <= FORMAT:
            return msgspec.convert(stored["fields"], kind, dec_hook=from_file)
    except (
        OSError,
        ValueError,
        KeyError,
        msgspec.MsgspecError,
        pl.exceptions.PolarsError,
    ) as error:
        raise InputError(
            "The stored item is missing or damaged. Restore it from a backup, or make it again."
        ) from error
    raise InputError("This was stored by a newer TDD Studio. Upgrade to open it.")


@contextmanager
def _saving() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"The work could not be saved ({error.strerror or error}). Free some disk space or "
            "check the folder's permissions, then try again."
        ) from error


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(8)}.draft")
