"""Which stored items were made from which."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tdd_core.store import lineage
from tdd_core.store.datasets import Reading
from tdd_core.store.workspace import CACHE, Shelf, fingerprint, inventory, recall

_QUOTED_ID = re.compile(r'"(?:trained:)?([0-9a-f]{32})"')


@dataclass(frozen=True)
class Asked:
    """The part of a job's request that names what the job works on."""

    settings: dict[str, Any]

    @property
    def sources(self) -> set[str]:
        return set(_QUOTED_ID.findall(json.dumps(self.settings)))

    @property
    def is_example(self) -> bool:
        return bool(self.settings.get("example"))


@dataclass(frozen=True)
class _Read:
    reading: Reading | None


ASKED = Shelf("jobs", Asked)
_READ = Shelf("datasets", _Read)


class Family:
    """The workspace as it is now. A job and what it stores share an id, and count as one item.

    Attributes:
        shelves: for each item, the shelves that hold a part of it.
    """

    def __init__(self) -> None:
        self.inventory = inventory()
        self.shelves: dict[str, set[str]] = {}
        for shelf, items in self.inventory.items():
            for item in items:
                self.shelves.setdefault(item, set()).add(shelf)
        self.children: dict[str, set[str]] = defaultdict(set)
        self.parents: dict[str, set[str]] = defaultdict(set)
        links = lineage.links()
        for item, shelves in self.shelves.items():
            for shelf in shelves & {ASKED.name, _READ.name}:
                links += _links_in(shelf, item)
        for source, item in links:
            # Topics that were saved as a data set do not end with the clustering in the cache.
            if item in self.shelves and (self.is_passing(item) or not self._is_cached(source)):
                self.children[source].add(item)
                self.parents[item].add(source)

    def is_on(self, shelf: str, item: str) -> bool:
        return shelf in self.shelves.get(item, ())

    def is_passing(self, item: str) -> bool:
        """Whether there is nothing to it but a job's record, or what can be worked out again."""
        return all(shelf == ASKED.name or shelf.startswith(CACHE) for shelf in self.shelves[item])

    def descendants(self, items: Iterable[str], sparing: Iterable[str] = ()) -> set[str]:
        """These items and all that was made from them, except by way of the spared ones."""
        return _reach(self.children, items, set(sparing))

    def ancestors(self, item: str) -> set[str]:
        """The item and all that it was made from."""
        return _reach(self.parents, [item], set())

    def datasets_behind(self, item: str) -> set[str]:
        return {parent for parent in self.parents[item] if self.is_on("datasets", parent)}

    def datasets_above(self, item: str) -> set[str]:
        return {one for one in self.ancestors(item) - {item} if self.is_on("datasets", one)}

    def is_shared_model(self, item: str) -> bool:
        """Whether jobs use it without asking for it by name."""
        return self.is_on("generators", item) or self.is_on("stylists", item)

    def _is_cached(self, item: str) -> bool:
        return item in self.shelves and self.shelves[item] != {ASKED.name} and self.is_passing(item)


def _reach(steps: Mapping[str, set[str]], start: Iterable[str], avoid: set[str]) -> set[str]:
    found, fresh = set(), set(start)
    while fresh:
        found |= fresh
        fresh = {step for item in fresh for step in steps.get(item, ())} - found - avoid
    return found


@lru_cache(maxsize=100_000)
def _links_in(shelf: str, item: str) -> list[tuple[str, str]]:
    if shelf == _READ.name:
        return [(read.reading.upload, item)] if (read := _READ.peek(item)) and read.reading else []
    if not (asked := ASKED.peek(item)):
        return []
    links = [(source, item) for source in asked.sources]
    # Version 0.1.0 noted a generator's data set nowhere but in the key that it is found by.
    source, training = asked.settings.get("source"), asked.settings.get("training")
    if source and training:
        training = {**training, "epochs": training["epochs"] and float(training["epochs"])}
        if generator := recall(fingerprint("generator", source, training)):
            links.append((source["dataset"], generator))
    return links
