"""Which column holds the text, the id, the time, the author, the place and the label."""

from collections.abc import Iterable, Mapping

import pandas as pd

from tdd_core.corpus.reading.cells import is_code, is_prose, is_value, mean_words, mostly
from tdd_core.corpus.reading.dates import is_date
from tdd_core.corpus.reading.messages import listed, quoted
from tdd_core.corpus.reading.names import FULL_TEXT, NAMES, is_about_others, key, named_for, words
from tdd_core.corpus.reading.table import Table
from tdd_core.errors import InputError

ROLES = tuple(NAMES)
SAMPLE_CELLS = 100
SET_ASIDE = " (original)"  # marks a column whose own name is a role that it does not have

ASKS_FOR_TEXT = "Choose one as the text column, or rename it “text”."

Samples = dict[str, list[str]]


def find_column(wanted: str, columns: Iterable[str]) -> str | None:
    """The column that the user means, whatever its letter case."""
    names = list(columns)
    for spelling in (wanted, wanted.removesuffix(SET_ASIDE)):
        if spelling in names:
            return spelling
    return next((name for name in names if key(name) == key(wanted) != ""), None)


def assign_roles(table: Table, chosen: Mapping[str, str]) -> dict[str, str]:
    """Follow the user's choices, where "" means none, and guess the rest."""
    found = {role: find_column(name, table.frame.columns) for role, name in chosen.items() if name}
    roles = {role: name for role, name in found.items() if name}
    if table.exported and "text" in table.frame:
        roles.setdefault("text", "text")
    samples = {name: _sample(table.frame[name]) for name in table.frame.columns}
    for role in ROLES:
        if role in roles or chosen.get(role) == "":
            continue
        free = {name: cells for name, cells in samples.items() if name not in roles.values()}
        if guess := _guess_text(free, table) if role == "text" else _guess(role, free):
            roles[role] = guess
            if role in found:
                table.notes.append(
                    f"There is no column {quoted(chosen[role])}, so {quoted(guess)} is the {role}."
                )
    return {role: roles[role] for role in ROLES if role in roles}


def _sample(cells: pd.Series) -> list[str]:
    present = cells.dropna() if cells.hasnans else cells
    return present.iloc[:: max(1, len(present) // SAMPLE_CELLS)].tolist()


def _guess_text(samples: Samples, table: Table) -> str:
    named = named_for("text", samples)
    # "comments" may be a count and "post" a link, but "text" is text even where it is numbers.
    sure = [name for name in named if key(name) in map(key, FULL_TEXT)]
    for name in sorted(named, key=lambda n: n not in sure and mostly(is_code, samples[n])):
        if samples[name] and (name in sure or mean_words(samples[name])):
            return name
    worded = [name for name, cells in samples.items() if cells and not mostly(is_value, cells)]
    if named and (not worded or "text" in words(named[0])):
        return named[0]
    prose = [name for name in worded if is_prose(samples[name]) and not is_about_others(name)]
    if len(worded) == 1 and (len(samples) == 1 or mean_words(samples[worded[0]]) >= 2):
        prose = worded
    if not prose:
        raise InputError(
            f"No column looks like the text of posts. The columns are {listed(table.frame)}. "
            + ASKS_FOR_TEXT
        )
    best = max(prose, key=lambda name: mean_words(samples[name]) * table.frame[name].count())
    if len(samples) > 1:
        table.notes.append(f"{quoted(best)} was taken as the text, because it has the most words.")
    return best


def _guess(role: str, samples: Samples) -> str | None:
    names = [name for name in named_for(role, samples) if samples[name]]
    if role == "time":
        dated = [name for name, cells in samples.items() if mostly(is_date, cells)]
        # Named and holding dates; then named, as 20210325 is; then only holding dates.
        names = (
            [name for name in names if name in dated]
            or [name for name in names if any(map(is_value, samples[name]))]
            or [name for name in dated if not is_about_others(name)]
            or names
        )
    return names[0] if names else None
