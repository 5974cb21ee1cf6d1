"""What was made from what, where no job's request says so: `lineage/<source>/<item>`."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

from tdd_core.errors import InputError
from tdd_core.store import claims
from tdd_core.store.records import replace_file
from tdd_core.store.workspace import GONE, Shelf, folders_of, home, remove

T = TypeVar("T")

RUNNING: ContextVar[str] = ContextVar("the id of the job that this thread does", default="")


def note(item: str, source: str) -> None:
    if item != source:
        replace_file(_folder() / source / item, b"")


def links() -> list[tuple[str, str]]:
    """Each source, and an item made from it."""
    return [(file.parent.name, file.name) for file in _folder().glob("*/[0-9a-f]*")]


def forget(items: set[str]) -> None:
    for source, item in links():
        if item in items:
            (_folder() / source / item).unlink(missing_ok=True)
    for source in items:
        shutil.rmtree(_folder() / source, ignore_errors=True)


@contextmanager
def deriving(item: str, source: str) -> Iterator[None]:
    """Store an item within. If its source has been deleted meanwhile, the item goes too."""
    note(item, source)
    yield
    if not folders_of([source]):
        remove([item])
        raise InputError(GONE)


def kept(shelf: Shelf[T], item_id: str, source: str, make: Callable[[], T]) -> T:
    """An item that is made once, and lives as long as its source."""
    if item_id in shelf:
        return shelf.load(item_id)
    item = make()
    with deriving(item_id, source):
        shelf.save(item, item_id)
    return item


def used(item: str) -> None:
    """The running job's outcome rests on this item."""
    if job := RUNNING.get():
        note(job, item)


def hand_over(item: str, *, is_new: bool = True) -> None:
    """Give an item to those who asked for the running job, for as long as they keep that."""
    if job := RUNNING.get():
        for visitor, claim in claims.claims_on(job).items():
            (claims.hold if is_new else claims.extend)(item, visitor, claims.Claim(claim.expires))


def _folder() -> Path:
    return home() / "lineage"
