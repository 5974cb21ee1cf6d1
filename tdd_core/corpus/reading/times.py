"""A column of dates as timestamps. Day and month are told apart by the whole column."""

import datetime as dt
from collections.abc import Mapping

import pandas as pd
import polars as pl

from tdd_core.corpus.reading.dates import CLOCK, Date, split_date
from tdd_core.corpus.reading.messages import quoted
from tdd_core.text.wording import plural

MISSING = ["", "na", "n/a", "nan", "nat", "none", "null"]
# Hours east of UTC. Names with several meanings, such as IST, CST and BST, are left out.
ZONES = {"Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3}
ZONES |= {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
ZONES |= {"MSK": 3, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13}
SERIAL_DAYS = (20_000, 80_000)  # a spreadsheet's day numbers for 1954 to 2119
SERIAL_1970 = 25_569
EPOCH_SECONDS = (3e8, 4e9)  # 1979 to 2096
MICROSECONDS = 1_000_000


class UnclearOrder(Exception):
    """Day and month cannot be told apart. The message gives the evidence."""


def parse_times(cells: pd.Series, day_first: bool | None, notes: list[str]) -> pd.Series | None:
    """Timestamps without a zone, in UTC where one is given; None if the column must stay text."""
    name = quoted(cells.name)
    values = pl.from_pandas(cells).str.strip_chars()
    values = values.set(values.str.to_lowercase().is_in(MISSING), None)
    times = _from_numbers(values, notes)
    if times.null_count() > values.null_count():
        try:
            times = times.fill_null(
                _from_words(values.set(times.is_not_null(), None), day_first, notes)
            )
        except UnclearOrder as evidence:
            notes.append(
                f"The dates in {name} were left as text: {evidence}. "
                "Choose day-first or month-first to use them."
            )
            return None
    unread = values.filter(times.is_null()).drop_nulls()
    if times.null_count() == len(times):
        example = f", such as {quoted(unread[0])}," if len(unread) else ""
        notes.append(
            f"The values in {name}{example} are not dates in a known form, so they were left as "
            "text. Write them like 2021-03-25 to use them."
        )
        return None
    if len(unread):
        notes.append(
            f"Kept {plural(len(unread), 'post')} without a time, because {name} holds no valid "
            f"date there (the first is {quoted(unread[0])})."
        )
    return times.to_pandas().set_axis(cells.index)


def _from_numbers(values: pl.Series, notes: list[str]) -> pl.Series:
    """20210325, a spreadsheet's day number, or the time since 1970 in any usual unit."""
    number = pl.first().cast(pl.Float64, strict=False)
    compact = pl.first().str.replace(r"^(\d{8})(?:T(\d{6})Z?|\.0)$", "${1}${2}")
    compact = compact.str.extract(r"^((?:1[89]|20)\d{6}(?:\d{4}|\d{6})?)$").str.pad_end(14, "0")
    serial = ((number - SERIAL_1970) * 86_400).round() * MICROSECONDS
    microseconds = pl.coalesce(
        pl.when(number.is_between(*SERIAL_DAYS)).then(serial),
        *(
            pl.when((number / unit).is_between(*EPOCH_SECONDS)).then(number * (MICROSECONDS / unit))
            for unit in (1, 1e3, 1e6, 1e9)
        ),
    )
    if values.cast(pl.Float64, strict=False).is_between(*SERIAL_DAYS).any():
        notes.append(f"The numbers in {quoted(values.name)} were read as spreadsheet dates.")
    times = pl.coalesce(
        compact.str.to_datetime("%Y%m%d%H%M%S", strict=False, time_unit="us"),
        microseconds.round().cast(pl.Int64).cast(pl.Datetime("us")),
    )
    return values.to_frame().select(times).to_series()


def _from_words(values: pl.Series, day_first: bool | None, notes: list[str]) -> pl.Series:
    # Without its time of day, a column has few distinct values, so Python can read each one.
    spellings = values.str.replace(CLOCK, " ")
    distinct = spellings.drop_nulls().unique(maintain_order=True)
    dates = {text: date for text in distinct if (date := split_date(text))}
    day_leads = _day_leads(dates, day_first, notes)
    days = pl.Series(
        [_midnight(date, day_leads) for date in dates.values()], dtype=pl.Datetime("us")
    )
    midnights = spellings.replace_strict(
        pl.Series(dates.keys(), dtype=pl.String), days, default=None
    )
    clocks = values.str.extract_groups(CLOCK).struct.unnest()
    if unknown := sorted(set(clocks["zone"].drop_nulls().unique()) - set(ZONES)):
        notes.append(
            f"The time zone {quoted(unknown[0])} is unknown or has several meanings, "
            "so those times are as written, not in UTC."
        )
    return midnights.cast(pl.Datetime("us")) + clocks.select(_since_midnight()).to_series()


def _day_leads(dates: Mapping[str, Date], day_first: bool | None, notes: list[str]) -> bool:
    unsure = {text.strip(" ,"): date for text, date in dates.items() if date.swappable}
    by_day = next((text for text, d in unsure.items() if d.month <= 12 < d.day <= 31), None)
    by_month = next((text for text, d in unsure.items() if d.day <= 12 < d.month <= 31), None)
    either = next((text for text, d in unsure.items() if d.day != d.month), None)
    if either is None:
        return True
    if bool(by_day) != bool(by_month):
        order = "day" if by_day else "month"
        notes.append(f"Dates were read {order}-first, as {quoted(by_day or by_month)} requires.")
        return bool(by_day)
    if day_first is not None:
        return day_first
    if by_day:
        raise UnclearOrder(f"{quoted(by_day)} has the day first but {quoted(by_month)} the month")
    raise UnclearOrder(f"in {quoted(either)}, either the day or the month may come first")


def _midnight(date: Date, day_leads: bool) -> dt.datetime | None:
    swap = date.swappable and not day_leads
    month, day = (date.day, date.month) if swap else (date.month, date.day)
    try:
        # Databases write the years 1 and 9999 for "unknown".
        return dt.datetime(date.year, month, day) if 1700 <= date.year <= 2200 else None
    except ValueError:
        return None


def _since_midnight() -> pl.Expr:
    """From the groups of CLOCK: the time since midnight, less the zone's offset."""
    hour, minute, second, zone_hours, zone_minutes = (
        pl.col(group).cast(pl.Float64, strict=False).fill_null(0)
        for group in ("hour", "minute", "second", "zone_hours", "zone_minutes")
    )
    valid = (hour <= 24) & (minute < 60) & (second < 61) & (zone_hours <= 14)
    half = pl.col("half").str.to_lowercase()
    hour = (
        pl.when(half == "p").then(hour % 12 + 12).when(half == "a").then(hour % 12).otherwise(hour)
    )
    offset = zone_hours * 60 + zone_minutes
    offset = (
        pl.when(pl.col("sign") == "-").then(-offset).when(pl.col("sign") == "+").then(offset)
    ).otherwise(pl.col("zone").replace_strict(ZONES, default=0) * 60)
    microseconds = ((hour * 60 + minute - offset) * 60 + second) * MICROSECONDS
    return pl.when(valid).then(microseconds.round().cast(pl.Int64).cast(pl.Duration("us")))
