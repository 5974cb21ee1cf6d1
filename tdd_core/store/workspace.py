"""The workspace folder: a shelf for each kind of item, and a folder for each item."""

import hashlib
import os
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from platformdirs import user_data_path

from tdd_core.errors import InputError
from tdd_core.store import records

T = TypeVar("T")

_ID = re.compile("[0-9a-f]{32}")


def home() -> Path:
    """`TDD_HOME`, or the user's data directory. Only its owner can look inside a new one."""
    path = Path(os.environ.get("TDD_HOME") or user_data_path("tdd-studio", appauthor=False))
    path = path.expanduser().absolute()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"The workspace folder cannot be made ({error.strerror}). Set TDD_HOME to a folder "
            "that you can write to."
        ) from error
    return path


def new_id() -> str:
    """128 random bits. Whoever knows an id can read that item, so ids are never guessable."""
    return secrets.token_hex(16)


def fingerprint(*parts: object) -> str:
    """An id that is the same for the same settings."""
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:32]


@dataclass(frozen=True)
class Shelf(Generic[T]):
    """Items of one kind. An item never changes once it is written."""

    name: str
    kind: type[T]

    def folder(self, item_id: str) -> Path:
        if not _ID.fullmatch(item_id):
            raise InputError("This link is incomplete. Copy the whole address and try again.")
        return home() / self.name / item_id

    def __contains__(self, item_id: str) -> bool:
        return bool(_ID.fullmatch(item_id)) and self.folder(item_id).exists()

    def ids(self) -> list[str]:
        """Newest first."""
        files = (home() / self.name).glob(f"[0-9a-f]*/{records.RECORD}")
        return [file.parent.name for file in sorted(files, key=os.path.getmtime, reverse=True)]

    def save(self, item: T, item_id: str | None = None) -> str:
        item_id = item_id or new_id()
        with records.new_folder(self.folder(item_id)) as draft:
            records.write(draft, item)
        return item_id

    def load(self, item_id: str) -> T:
        if not self.folder(item_id).exists():
            raise InputError(
                "Nothing is stored under this link: it was deleted, or made in another copy of "
                "TDD Studio. Ask for a new link, or start again from the Data page."
            )
        return records.read(self.folder(item_id), self.kind)

    def peek(self, item_id: str) -> T | None:
        """For lists, where one damaged item must not hide the others."""
        try:
            return self.load(item_id)
        except InputError:
            return None

    def load_or_make(self, item_id: str, make: Callable[[], T]) -> T:
        if item_id in self:
            return self.load(item_id)
        item = make()
        self.save(item, item_id)
        return item


def recall(key: str) -> str:
    """What `remember` last noted under a fingerprint, or nothing."""
    path = home() / "index" / key
    return path.read_text("utf-8") if path.exists() else ""


def remember(key: str, value: str) -> None:
    records.replace_file(home() / "index" / key, value.encode())
