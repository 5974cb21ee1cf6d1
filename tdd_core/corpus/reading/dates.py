"""The spellings of one date and of one time of day."""

import re
from typing import NamedTuple

# Both Python and Polars run this pattern.
CLOCK = (
    r"T?(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r"(?:\s*(?P<half>[AaPp])\.?\s?[Mm]\b\.?)?"
    r"\s*(?P<zone>Z|UTC|MSK|[A-Z]{1,3}T)?"
    r"(?:\s*(?P<sign>[-+])(?P<zone_hours>\d\d?):?(?P<zone_minutes>\d\d)?\b)?"
)

MONTH_NAMES = """january february march april may june july august september october november
    december""".split()  # noqa: SIM905
MONTHS = {
    name[:length]: number
    for number, name in enumerate(MONTH_NAMES, start=1)
    for length in (3, 4, len(name))
}
FILLER = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|at|of|utc)\b"
    r"|(?<=\d)(?:st|nd|rd|th)\b|\(.*\)|[年月日]"
)
SHAPES = [
    re.compile(shape, re.ASCII)
    for shape in (
        r"(?P<year>\d{4}) (?P<month>\d\d?|[a-z]+) (?P<day>\d\d?)",
        r"(?P<day>\d\d?) ?(?P<month>[a-z]+) ?(?P<year>\d{4}|\d\d)",
        r"(?P<month>[a-z]+) (?P<day>\d\d?) (?P<year>\d{4}|\d\d)",
        r"(?P<day>\d\d?) (?P<month>\d\d?) (?P<year>\d{4}|\d\d)",
    )
]


class Date(NamedTuple):
    """With `swappable`, the day and month were two numbers, and `day` is the one that led."""

    year: int
    month: int
    day: int
    swappable: bool


def split_date(text: str) -> Date | None:
    """Read a date that has no time of day. Nothing that it leaves out is made up."""
    if len(text) > 80:
        return None
    plain = re.sub(r"[\s,./-]+", " ", FILLER.sub(" ", text.lower())).strip()
    for shape in SHAPES:
        if match := shape.fullmatch(plain):
            month = int(match["month"]) if match["month"].isdigit() else MONTHS.get(match["month"])
            year = int(match["year"])
            if len(match["year"]) == 2:
                year += 2000 if year < 69 else 1900  # the POSIX rule
            if month:
                return Date(year, month, int(match["day"]), swappable=shape is SHAPES[-1])
    return None


def is_date(cell: str) -> bool:
    return len(cell) <= 80 and split_date(re.sub(CLOCK, " ", cell, count=1)) is not None
