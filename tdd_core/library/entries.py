"""Someone's data sets, models and results, as a list."""

import math
import os
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from tdd_core.authors import stylist
from tdd_core.errors import InputError
from tdd_core.generation import settings
from tdd_core.library.family import ASKED, Family
from tdd_core.results import TITLES
from tdd_core.sentiment.scorers import COVERS
from tdd_core.store import claims
from tdd_core.store.claims import HOST
from tdd_core.store.datasets import HEADINGS, sample_id
from tdd_core.store.records import RECORD
from tdd_core.store.uploads import UPLOADS
from tdd_core.store.workspace import Shelf, bytes_of, folders_of, give_name, given_name, home
from tdd_core.text.wording import plural

MAX_NAME = 120  # characters

# For each shelf: the list that its items stand in, and what one of them is called.
KINDS = {
    "results": ("Results", "Result"),
    "studies": ("Results", "Study"),
    "datasets": ("Data sets", "Data set"),
    "uploads": ("Data sets", "Files that were not read"),
    "generators": ("Models", "Generator"),
    "stylists": ("Models", "Style model"),
    "scorers": ("Models", "Sentiment model"),
    "vectors": ("Models", "Word vectors"),
}


@dataclass(frozen=True)
class _Label:
    """What the records of studies, generators and style models say about themselves."""

    name: str = ""
    training: settings.Training | None = None
    training_posts: tuple[str, ...] = ()
    method: str = ""


@dataclass(frozen=True)
class Entry:
    """`made` is a Unix time."""

    family: Family
    visitor: str
    id: str
    shelf: str
    made: float

    @property
    def group(self) -> str:
        return KINDS[self.shelf][0]

    @property
    def kind(self) -> str:
        return KINDS[self.shelf][1]

    @cached_property
    def name(self) -> str:
        given = claims.own_name(self.id, self.visitor) or given_name(home() / self.shelf / self.id)
        return given or _first_name(self.shelf, self.id) or f"{self.kind} (damaged)"

    @cached_property
    def source(self) -> str | None:
        """The name of the data set that it was made from."""
        headings = map(HEADINGS.peek, sorted(self.family.datasets_behind(self.id)))
        return " and ".join(heading.name for heading in headings if heading) or None

    @property
    def bytes(self) -> int:
        uploads = (up for up in self.family.parents[self.id] if self.family.is_on("uploads", up))
        return bytes_of([self.id, *uploads], self.family.inventory)

    @property
    def expires(self) -> float | None:
        """When one's own claim ends, or the last one on something that it was made from."""
        ends = []
        for item in self.family.ancestors(self.id):
            held = claims.claims_on(item)
            if item == self.id or self.family.is_shared_model(item):
                held = {who: claim for who, claim in held.items() if who == self.visitor}
            ends.append(max((claim.end for claim in held.values()), default=math.inf))
        return min(ends) if math.isfinite(min(ends)) else None


def entries(visitor: str, family: Family) -> list[Entry]:
    """Newest first. The host sees everything."""
    items = set(family.shelves) if visitor == HOST else claims.held_by(visitor)
    found = []
    for item in items - {sample_id()}:
        shelf = next((shelf for shelf in KINDS if family.is_on(shelf, item)), None)
        if shelf and _is_listed(family, shelf, item):
            made = os.path.getmtime(home() / shelf / item / RECORD)
            found.append(Entry(family, visitor, item, shelf, made))
    return sorted(found, key=lambda entry: entry.made, reverse=True)


def rename(item: str, visitor: str, name: str) -> None:
    """Links show the new name too, unless others have a say in the item."""
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME:
        raise InputError(f"A name has 1 to {MAX_NAME} characters, and this has {len(name)}.")
    if not claims.may_change(item, visitor):
        raise InputError("This is not yours to rename, or it has been deleted.")
    is_shared = visitor != HOST and not claims.rules(item, visitor, Family().datasets_above(item))
    if claim := claims.claim_of(item, visitor):
        claims.hold(item, visitor, replace(claim, name=name * is_shared))
    for folder in [] if is_shared else folders_of([item]):
        give_name(folder, name)


def _is_listed(family: Family, shelf: str, item: str) -> bool:
    if shelf == "uploads":
        return all(map(family.is_passing, family.children[item]))
    if shelf != "results":
        return True
    if family.is_on(ASKED.name, item):
        return not _is_example(item)
    # What a generator wrote for a study or a scoreboard is a part of that.
    return not any(family.is_on("generators", source) for source in family.parents[item])


@lru_cache(maxsize=10_000)
def _is_example(job: str) -> bool:
    return bool((asked := ASKED.peek(job)) and asked.is_example)


def _first_name(shelf: str, item: str) -> str | None:
    if shelf == "datasets":
        return heading.name if (heading := HEADINGS.peek(item)) else None
    if shelf == "scorers":
        return cover.name if (cover := COVERS.peek(item)) else None
    if shelf == "uploads":
        return " + ".join(files.names[:3]) if (files := UPLOADS.peek(item)) else None
    return _lasting_name(shelf, item)


@lru_cache(maxsize=1000)
def _lasting_name(shelf: str, item: str) -> str | None:
    """These records hold posts, and take a while to read."""
    if shelf == "results":
        title = TITLES.peek(item)
        return f"{title.candidate} against {title.original}" if title else None
    if not (label := Shelf(shelf, _Label).peek(item)):
        return None
    if label.training:
        taught = plural(len(label.training_posts), "post")
        return f"{settings.METHODS[label.training.method]}, trained on {taught}"
    if shelf == "stylists":
        return stylist.METHODS[label.method]
    return f"A study of {label.name}" if shelf == "studies" else "Word vectors from a file"
