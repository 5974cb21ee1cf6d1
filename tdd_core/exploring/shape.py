"""Posts sorted into bins: by length, by time or by score."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tdd_core.errors import InputError
from tdd_core.text.tokens import Ints

MAX_BINS = 120
_PERIODS = {  # the pandas code, the rough length in hours, and how one is written
    "hour": ("h", 1, "%d %b %Y, %H:00"),
    "day": ("D", 24, "%d %b %Y"),
    "week": ("W", 168, "the week of %d %b %Y"),
    "month": ("M", 730, "%B %Y"),
    "year": ("Y", 8766, "%Y"),
}


@dataclass(frozen=True, eq=False)
class Bins:
    """`table` holds each bin's name, start, end and posts; `of_post` each post's row, or -1."""

    table: pd.DataFrame
    of_post: Ints
    unit: str = ""

    @property
    def fullest(self) -> int:
        return int(self.table["posts"].argmax())


def by_length(lengths: Ints) -> Bins:
    width = -(-(int(lengths.max()) + 1) // 60)
    starts = np.arange(0, lengths.max() + 1, width)
    names = [f"{s} words" if width == 1 else f"{s} to {s + width - 1} words" for s in starts]
    return _bins(names, starts - 0.5, starts + width - 0.5, lengths // width)


def by_score(scores: NDArray[np.float64]) -> Bins:
    """Bins of 0.1, with 0 in the middle of one."""
    middles = np.arange(-10, 11) / 10
    names = [f"about {middle:.1f}" for middle in middles]
    return _bins(names, middles - 0.05, middles + 0.05, np.rint(scores * 10).astype(int) + 10)


def units_for(times: pd.Series, most: int = 4 * MAX_BINS) -> list[str]:
    """The periods, shortest first, of which these times span more than one and under `most`."""
    if not times.notna().any():
        raise InputError("These posts have no dates. Choose a time column on the Data page.")
    hours = (times.max() - times.min()).total_seconds() / 3600
    first, *longer = [name for name, p in _PERIODS.items() if hours / p[1] < most] or ["year"]
    return [first, *(name for name in longer if hours > _PERIODS[name][1])]


def by_time(times: pd.Series, unit: str = "") -> Bins:
    """By default by the shortest period that gives no more than 120 bins. Empty ones count as 0."""
    unit = unit or units_for(times, MAX_BINS)[0]
    code, _, spelling = _PERIODS[unit]
    periods = pd.period_range(times.min(), times.max(), freq=code)
    of_post = periods.get_indexer(pd.PeriodIndex(times.dt.to_period(code)))
    starts = periods.start_time
    return _bins(starts.strftime(spelling), starts, (periods + 1).start_time, of_post, unit)


def _bins(names: object, starts: object, ends: object, of_post: Ints, unit: str = "") -> Bins:
    table = pd.DataFrame({"name": names, "start": starts, "end": ends})
    return Bins(
        table.assign(posts=np.bincount(of_post[of_post >= 0], minlength=len(table))), of_post, unit
    )
