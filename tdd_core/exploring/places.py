"""From what people write as their location to a country. Where in doubt, to none."""

import re
from collections.abc import Iterator

import pandas as pd

from tdd_core.exploring.gazetteer import gazetteer, simple
from tdd_core.progress import Progress, Report, silent

CLEAR_LEAD = 6  # times the size of any namesake abroad, for a city's name alone to settle it
KNOWN_CITY = 100_000  # people
LONGEST = 120  # characters that are read

_MARKS = re.compile(r"[,;()]|\.(?=\s+\w{2,3}\W*$)|\s[-–]\s")
_ALTERNATIVES = re.compile(r"[/|•·&+>~→➡✈\n]|\s(?:and|to|via|or)\s", re.IGNORECASE)
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")
_AROUND = re.compile(
    r"^(?:(?:the|greater|central|metro|downtown|near|in|from|sunny|upstate|"
    r"(?:north|south)? ?(?:east|west)?(?:ern)?) )+|(?: (?:area|metro|city|region|based|\d+))+$"
)
# Towns and countries whose names more often mean something else.
_VAGUE = {
    "america", "asia", "central", "city", "east", "enterprise", "europa", "gotham", "hope",
    "independence", "jersey", "la", "male", "metro", "mobile", "nice", "north", "paradise",
    "reading", "south", "split", "surprise", "union", "west",
}  # fmt: skip


def countries(places: pd.Series, progress: Report = silent) -> pd.Series:
    """The ISO 3166 code of each place's country, or an empty string.

    >>> countries(pd.Series(["Paris, TX", "Paris", "Cambridge", "my sofa", None])).tolist()
    ['US', 'FR', '', '', '']
    """
    cells = places.astype("str").fillna("").str.slice(0, LONGEST)
    distinct = cells.unique()
    coded = _is_coded(str(places.name), {simple(cell) for cell in distinct[:1000]} - {""})
    found = {}
    for number, cell in enumerate(distinct):
        if not number % 2000:
            progress(Progress("Finding the countries", number / len(distinct)))
        by_code = gazetteer().iso.get(simple(cell)) if coded else None
        found[cell] = _only(by_code or _country(cell))
    return cells.map(found).astype("str")


def _is_coded(column: str, values: set[str]) -> bool:
    """Whether a column holds codes of countries. Alone, CA and DE may as well be states."""
    known = gazetteer()
    if "country" in column.lower():
        return True
    codes = values & known.iso.keys()
    return len(codes) >= 0.9 * len(values) and not codes <= known.states.keys()


def _country(place: str) -> set[str]:
    """All the places that are listed must be in one country. Flags count where they stand alone."""
    if whole := gazetteer().areas.get(simple(place)) if simple(place) not in _VAGUE else None:
        return whole  # Trinidad and Tobago is one place
    listed = [found for part in _ALTERNATIVES.split(place) if (found := _candidates(part))]
    if listed:
        return set.intersection(*listed)
    if simple(place):
        return set()
    flags = ("".join(chr(ord(c) - 0x1F1E6 + ord("a")) for c in f) for f in _FLAG.findall(place))
    return {code for flag in flags for code in gazetteer().iso.get(flag, ())}


def _candidates(place: str) -> set[str]:
    """The countries that one place, such as "town, region, country", may be in."""
    known = gazetteer()
    names = [name for part in _MARKS.split(place) for name in _names(simple(part))]
    if not names:
        return set()
    *inner, last = names
    areas = [known.areas[name] for name in inner if name in known.areas and name not in _VAGUE]
    towns = [*(set(known.cities[name]) for name in inner if name in known.cities), *areas]
    if last in known.areas and (inner or last not in _VAGUE):
        wide = known.areas[last]
        return next((wide & town for town in towns if wide & town), set() if areas else wide)
    if last in known.states and inner:
        wide = known.states[last] | known.iso.get(last, set())
        if towns:
            return next((wide & town for town in towns if wide & town), wide | towns[0])
        return wide if re.search(rf"\b{last.upper()}\b", place) else set()
    if areas:
        return areas[0] & known.cities[last].keys() if last in known.cities else areas[0]
    if inner:
        wide = known.regions.get(last, set()) | known.iso.get(last, set())
        wide |= known.cities.get(last, {}).keys()
        return next((wide & town for town in towns if wide & town), set())
    if last in known.states and last not in known.iso and place.strip().isupper():
        return set() if last in ("ok", "hi", "or", "on") else known.states[last]
    return _by_size(last)


def _by_size(city: str) -> set[str]:
    sizes = gazetteer().cities.get(city)
    if not sizes or city in _VAGUE:
        return set()
    largest = max(sizes.values())
    return {c for c, size in sizes.items() if size * CLEAR_LEAD > largest >= KNOWN_CITY}


def _names(part: str) -> Iterator[str]:
    """One name, or two that lack their comma: "Toronto Canada"."""
    known, words = gazetteer(), part.split()
    for name in (part, _AROUND.sub("", part)):
        if name in known.areas or name in known.cities or name in known.regions:
            yield name
            return
    for cut in range(1, len(words)):
        first, last = " ".join(words[:cut]), " ".join(words[cut:])
        is_place = first in known.cities or first in known.areas or first in known.states
        if (is_place and (last in known.areas or last in known.states)) or last in ("usa", "uk"):
            yield from (first, last)
            return
    if name := _AROUND.sub("", part):
        yield name


def _only(codes: set[str]) -> str:
    return next(iter(codes)) if len(codes) == 1 else ""
