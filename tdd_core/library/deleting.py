"""Deleting an item with all that was made from it, on request or when its time is up."""

import shutil
import time
from contextlib import suppress
from dataclasses import dataclass

from tdd_core.errors import InputError
from tdd_core.library.family import Family
from tdd_core.store import claims, lineage
from tdd_core.store.claims import HOST
from tdd_core.store.datasets import sample_id
from tdd_core.store.workspace import CACHE, home, remove

_NOBODY = ""  # so that every claim that still runs is another's
_ABANDONED = 3600  # seconds, after which a draft is taken to be left from a crash


@dataclass(frozen=True)
class Deletion:
    """What deleting would do.

    Attributes:
        gone: empty where others have asked for the same item: it then only leaves one's own list.
        copies: one's own data sets that were made straight from it, and so can be spared.
    """

    gone: set[str]
    copies: set[str]


def foresee(family: Family, item: str, visitor: str, spare_copies: bool = False) -> Deletion:
    """The host may delete anything. A visitor's data goes with all that anyone has made from it."""
    if item == sample_id() or not claims.may_change(item, visitor):
        raise InputError("This is not yours to delete, or it has been deleted already.")
    return _plan(family, item, visitor, spare_copies)


def _plan(family: Family, item: str, visitor: str, spare_copies: bool = False) -> Deletion:
    if visitor != HOST and _is_wanted(family, item, visitor):
        return Deletion(set(), set())
    copies = {
        child
        for child in family.children[item]
        if family.is_on("datasets", item) and family.is_on("datasets", child)
        if not family.is_on("results", child)
        if claims.may_change(child, visitor)
    }
    spared = copies if spare_copies else ()
    gone = family.descendants([item], spared)
    uploads = {up for one in gone for up in family.parents[one] if family.is_on("uploads", up)}
    for upload in uploads:
        if all(family.is_passing(reader) for reader in family.children[upload] - gone):
            gone |= family.descendants([upload], spared)
    return Deletion(gone, copies)


def delete(item: str, visitor: str, spare_copies: bool = False) -> None:
    family = Family()
    plan = foresee(family, item, visitor, spare_copies)
    spared = plan.copies if spare_copies else set()
    for copy in spared:
        for source in family.datasets_behind(item):
            lineage.note(copy, source)
    if plan.gone:
        remove(plan.gone - {item} | _of_unknown_source(family))
        remove([item])  # last, so that a deletion that was cut off can be finished
        gone = Family().descendants(plan.gone, spared)  # jobs that began meanwhile
        remove(gone)
        _forget(gone)
    claims.release(item, visitor)


def tidy() -> None:
    """Delete what has expired, and the drafts that crashes have left."""
    now = time.time()
    expired = [
        (item, visitor)
        for visitor, items in claims.everyone().items()
        for item in items
        if (claim := claims.claim_of(item, visitor)) and claim.end < now
    ]
    if expired:
        family = Family()
        gone = {one for item, _ in expired for one in _plan(family, item, _NOBODY).gone}
        remove(gone)
        _forget(gone)
        for item, visitor in expired:  # last, or a crash would leave items that never expire
            claims.release(item, visitor)
    claims.forget_the_idle(now - _ABANDONED)
    for draft in (*home().glob("*/.*.draft"), *home().glob(f"{CACHE}*/*/.*.draft")):
        with suppress(OSError):
            if now - draft.stat().st_mtime > _ABANDONED:
                shutil.rmtree(draft)


def _is_wanted(family: Family, item: str, visitor: str) -> bool:
    """Whether another has asked for the same. To ask for a model's work is to ask for the model."""
    items = family.descendants([item]) if family.is_shared_model(item) else {item}
    datasets = family.datasets_above(item)
    return not all(claims.rules(one, visitor, datasets) for one in items)


def _of_unknown_source(family: Family) -> set[str]:
    """Version 0.1.0 did not note whose words its cache holds."""
    return {
        item
        for item, shelves in family.shelves.items()
        if all(shelf.startswith(CACHE) for shelf in shelves) and not family.parents[item]
    }


def _forget(gone: set[str]) -> None:
    lineage.forget(gone)
    for visitor, items in claims.everyone().items():
        for item in items & gone:
            claims.release(item, visitor)
