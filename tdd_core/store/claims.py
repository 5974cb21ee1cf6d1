"""Who has asked for an item. Identical requests share one item, so several visitors may have.

A claim is a small file, `claims/<visitor>/<item>`: many machines can write those at once.
"""

import math
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from tdd_core.store.records import replace_file
from tdd_core.store.workspace import home

HOST = "host"  # whoever sits at the app's own computer, or uses the command


@dataclass(frozen=True)
class Claim:
    """`expires` is fixed when the claim is made, so what was promised at upload holds.

    `name` is this visitor's own for an item that others hold too.
    """

    expires: float | None = None
    name: str = ""

    @classmethod
    def for_days(cls, days: float) -> "Claim":
        return cls(time.time() + days * 86_400 if math.isfinite(days) else None)

    @property
    def end(self) -> float:
        return self.expires or math.inf


def hold(item: str, visitor: str, claim: Claim) -> None:
    replace_file(_folder() / visitor / item, msgspec.json.encode(claim))


def release(item: str, visitor: str) -> None:
    (_folder() / visitor / item).unlink(missing_ok=True)


def holds(item: str, visitor: str) -> bool:
    return (_folder() / visitor / item).is_file()


def claim_of(item: str, visitor: str) -> Claim | None:
    with suppress(OSError, msgspec.MsgspecError):
        return msgspec.json.decode((_folder() / visitor / item).read_bytes(), type=Claim)
    return None


def own_name(item: str, visitor: str) -> str:
    """What this visitor alone calls an item, if anything."""
    return claim.name if (claim := claim_of(item, visitor)) else ""


def may_change(item: str, visitor: str) -> bool:
    return visitor == HOST or holds(item, visitor)


def held_by(visitor: str) -> set[str]:
    return _names(_folder() / visitor)


def claims_on(item: str) -> dict[str, Claim]:
    folder = _folder()
    found = (visitor for visitor in _names(folder) if (folder / visitor / item).is_file())
    return {visitor: claim for visitor in found if (claim := claim_of(item, visitor))}


def holders(item: str) -> set[str]:
    """Those whose claim has not expired."""
    return {visitor for visitor, claim in claims_on(item).items() if claim.end > time.time()}


def rules(item: str, visitor: str, datasets: Iterable[str]) -> bool:
    """Whether nobody else has a say in an item: none holds it, or it is of this visitor's data."""
    return not holders(item) - {visitor} or any(holders(one) == {visitor} for one in datasets)


def extend(item: str, visitor: str, claim: Claim) -> None:
    """Hold an existing item at least so long. One that nobody holds is the host's, and stays so."""
    if not (old := claim_of(item, visitor)):
        if not claims_on(item):
            hold(item, HOST, Claim())
        hold(item, visitor, claim)
    elif old.end < claim.end:
        hold(item, visitor, replace(old, expires=claim.expires))


def everyone() -> dict[str, set[str]]:
    """What each visitor holds."""
    return {visitor: held_by(visitor) for visitor in _names(_folder())}


def forget_the_idle(since: float) -> None:
    """Drop the folders of visitors who hold nothing, since every look at an item passes them."""
    for visitor in _names(_folder()):
        with suppress(OSError):  # it is not empty
            if (_folder() / visitor).stat().st_mtime < since:
                (_folder() / visitor).rmdir()


def _folder() -> Path:
    return home() / "claims"


def _names(folder: Path) -> set[str]:
    return {name for name in os.listdir(folder) if name[0] != "."} if folder.is_dir() else set()
