"""The workspace folder: a shelf for each kind of item, and a folder for each item."""

import hashlib
import os
import re
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from platformdirs import user_data_path

from tdd_core.errors import InputError
from tdd_core.store import records

T = TypeVar("T")

CACHE = "cache/"  # the shelves of what can be worked out again start with it
GONE = (
    "Nothing is stored under this link: it was deleted, it expired, or it was made in another copy "
    "of TDD Studio. Ask for a new link, or start again from the Data page."
)

_ID = re.compile("[0-9a-f]{32}")
_NAME = "name.txt"
_NO_SHELVES = ("cache", "claims", "index", "lineage")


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
    """Items of one kind. An item never changes once it is written, except for its name.

    Attributes:
        is_named: whether the items have a field `name`, which a given name replaces.
    """

    name: str
    kind: type[T]
    is_named: bool = False

    def folder(self, item_id: str) -> Path:
        if not _ID.fullmatch(item_id):
            raise InputError("This link is incomplete. Copy the whole address and try again.")
        return home() / self.name / item_id

    def __contains__(self, item_id: str) -> bool:
        return bool(_ID.fullmatch(item_id)) and (self.folder(item_id) / records.RECORD).exists()

    def ids(self, among: set[str] | None = None) -> list[str]:
        """Newest first."""
        shelf, times = home() / self.name, {}
        for item in filter(_ID.fullmatch, os.listdir(shelf) if shelf.exists() else ()):
            if among is None or item in among:
                with suppress(FileNotFoundError):
                    times[item] = os.path.getmtime(shelf / item / records.RECORD)
        return sorted(times, key=times.__getitem__, reverse=True)

    def save(self, item: T, item_id: str | None = None) -> str:
        item_id = item_id or new_id()
        with records.new_folder(self.folder(item_id)) as draft:
            records.write(draft, item)
        return item_id

    def load(self, item_id: str) -> T:
        return self.current(item_id, lambda: records.read(self.folder(item_id), self.kind))

    def current(self, item_id: str, read: Callable[[], T]) -> T:
        """What `read` gives, perhaps from memory: only while it is stored, and by its name now."""
        if not (folder := self.folder(item_id)).exists():
            raise InputError(GONE)
        item: Any = read()
        name = given_name(folder) if self.is_named else ""
        current: T = replace(item, name=name) if name and name != item.name else item
        return current

    def peek(self, item_id: str) -> T | None:
        """For lists, where one damaged item must not hide the others."""
        try:
            return self.load(item_id)
        except InputError:
            return None


def inventory() -> dict[str, set[str]]:
    """The ids on every shelf."""
    root = home()
    return {
        shelf.relative_to(root).as_posix(): set(filter(_ID.fullmatch, os.listdir(shelf)))
        for shelf in _shelves()
    }


def folders_of(items: Iterable[str]) -> list[Path]:
    """A job and what it stores share an id, so an item may have a folder on several shelves."""
    ids = list(filter(_ID.fullmatch, items))
    return [shelf / item for shelf in _shelves() for item in ids if (shelf / item).exists()]


def bytes_of(items: Iterable[str], shelves: dict[str, set[str]]) -> int:
    """`shelves` is an inventory. What is in the cache does not count."""
    root, wanted, total = home(), set(items), 0
    for shelf, ids in shelves.items():
        for item in () if shelf.startswith(CACHE) else ids & wanted:
            with suppress(FileNotFoundError):  # it has just been deleted
                total += sum(file.stat().st_size for file in os.scandir(root / shelf / item))
    return total


def remove(items: Iterable[str]) -> None:
    for folder in folders_of(items):
        records.remove_folder(folder)


def given_name(folder: Path) -> str:
    with suppress(FileNotFoundError):
        return (folder / _NAME).read_text("utf-8")
    return ""


def give_name(folder: Path, name: str) -> None:
    records.replace_file(folder / _NAME, name.encode())


def _shelves() -> list[Path]:
    root = home()
    lasting = (path for path in root.glob("*/") if path.name not in _NO_SHELVES)
    return [*lasting, *root.glob(f"{CACHE}*/*/")]


def recall(key: str) -> str:
    """What `remember` last noted under a fingerprint, or nothing."""
    path = home() / "index" / key
    return path.read_text("utf-8") if path.exists() else ""


def remember(key: str, value: str) -> None:
    records.replace_file(home() / "index" / key, value.encode())
