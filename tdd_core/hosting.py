"""What the app's host has set in the environment. docs/hosting.md lists the variables."""

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass

from tdd_core.errors import InputError, MissingModel

LOOPBACK = ("127.0.0.1", "localhost", "::1")

# For each limit: its variable, and what visitors get where that is not set.
_LIMITS = {
    "days": ("TDD_KEEP_DAYS", 30),
    "megabytes": ("TDD_QUOTA_MB", 500),
    "jobs": ("TDD_QUOTA_JOBS", 8),
    "minutes": ("TDD_JOB_MINUTES", 60),
    "gigabytes": ("TDD_JOB_GB", 8),
}
_FOR_THE_HOST_TOO = ("minutes", "gigabytes")
_KINDS = ("writer", "encoder", "scorer")


@dataclass(frozen=True)
class Limits:
    """How long work is kept, how much is stored and waits, and what one job may take."""

    days: float
    megabytes: float
    jobs: float
    minutes: float
    gigabytes: float


def limits(for_visitor: bool) -> Limits:
    values = {}
    for name, (variable, default) in _LIMITS.items():
        given = os.environ.get(variable) or (str(default) if for_visitor else "none")
        values[name] = (
            _limit(variable, given) if for_visitor or name in _FOR_THE_HOST_TOO else math.inf
        )
    return Limits(**values)


def password() -> str:
    return os.environ.get("TDD_PASSWORD", "").strip()


def is_declared() -> bool:
    """Whether the host says that others use the app, whatever address it listens on."""
    return bool(password()) or os.environ.get("TDD_HOSTED", "").lower() not in ("", "0", "false")


def redis_url() -> str:
    return os.environ.get("TDD_REDIS", "")


def offered(kind: str, usual: Iterable[str]) -> list[str]:
    """The allowed ones of the `usual` models of a kind, and those that the host has added."""
    if (listed := _listed()) is None:
        return list(usual)
    return [name for name, its in listed.items() if its == kind or name in usual]


def is_allowed(model: str) -> bool:
    return (listed := _listed()) is None or model in listed


def require_allowed(model: str) -> None:
    if not is_allowed(model):
        raise MissingModel(
            f"This app's host does not offer the model {model!r}. Choose a method that needs no "
            "download, or ask the host to add it."
        )


def _listed() -> dict[str, str] | None:
    """Each allowed model, with its kind where that is given."""
    if not (given := os.environ.get("TDD_MODELS", "").strip()):
        return None
    listed = {}
    for entry in given.split(","):
        kind, _, name = map(str.strip, entry.rpartition("="))
        if kind and kind not in _KINDS:
            raise InputError(f"In TDD_MODELS, a kind is one of {', '.join(_KINDS)}, not {kind!r}.")
        listed[name] = kind
    return listed


def _limit(variable: str, given: str) -> float:
    try:
        limit = math.inf if given.lower() == "none" else float(given)
    except ValueError:
        limit = math.nan
    if not limit > 0:
        raise InputError(f"{variable} must be a number above 0, or none, not {given!r}.")
    return limit
