"""Where jobs queue, and how much one may take. docs/app.md lists the variables."""

import math
import os

from tdd_core.errors import InputError

LANES = ("short", "long")
SHORT_SECONDS = 30


def lane_for(seconds: float) -> str:
    return LANES[seconds > SHORT_SECONDS]


def redis_url() -> str:
    return os.environ.get("TDD_REDIS", "")


def limits() -> tuple[float, float]:
    """The most minutes and gigabytes of memory for a job."""
    return _limit("TDD_JOB_MINUTES"), _limit("TDD_JOB_GB")


def _limit(name: str) -> float:
    given = os.environ.get(name) or "inf"
    try:
        limit = float(given)
    except ValueError:
        limit = math.nan
    if not limit > 0:
        raise InputError(f"{name} must be a number above 0, not {given!r}.")
    return limit
