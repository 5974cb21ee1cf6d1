"""One file's table, as posts."""

from collections.abc import Collection, Mapping

import pandas as pd

from tdd_core.corpus.corpus import MAX_POST_CHARACTERS, Corpus
from tdd_core.corpus.reading.dates import CLOCK
from tdd_core.corpus.reading.limits import LimitError
from tdd_core.corpus.reading.messages import quoted
from tdd_core.corpus.reading.names import FULL_TEXT, key
from tdd_core.corpus.reading.roles import SET_ASIDE, assign_roles, find_column
from tdd_core.corpus.reading.table import Table, unique_names
from tdd_core.corpus.reading.tidy import tidy
from tdd_core.corpus.reading.times import parse_times
from tdd_core.errors import InputError
from tdd_core.text.wording import plural


def to_posts(
    table: Table, chosen: Mapping[str, str], day_first: bool | None, reserved: Collection[str]
) -> Corpus:
    """Give the columns their roles. No other column keeps one of the `reserved` names."""
    if table.frame.empty:
        raise _no_posts(table)
    roles = assign_roles(table, chosen)
    texts = _fullest_text(table, roles["text"])
    has_text = texts.str.strip().str.len() > 0
    table.skipped["with no text"] += int((~has_text).sum())
    if not has_text.any():
        raise _no_posts(table)
    _check_lengths(texts)
    frame = table.frame if has_text.all() else table.frame[has_text]

    columns = {"text": texts[has_text]}
    for role, name in roles.items():
        if role == "time":
            times = parse_times(_with_clock(frame, name), day_first, table.notes)
            if times is not None:
                columns[role] = times
        elif role != "text":
            columns[role] = tidy(role, frame[name], table.notes)
    roles = {role: name for role, name in roles.items() if role in columns}

    others = [name for name in frame.columns if name not in roles.values()]
    if topic := find_column("topic", others):  # the pages group by it, so it is tidied as a label
        others.remove(topic)
        columns["topic"] = tidy("label", frame[topic], table.notes)
        reserved = (*reserved, "topic")
    names = [name + SET_ASIDE if name in reserved else name for name in others]
    columns.update(zip(unique_names(names), (frame[name] for name in others), strict=True))
    posts = pd.DataFrame(columns, copy=False).reset_index(drop=True)
    return Corpus(posts, notes=(*_counts(table), *table.notes), roles=roles)


def _counts(table: Table) -> list[str]:
    return [
        f"{verb} {plural(number, 'row')} {reason}."
        for verb, reasons in (("Skipped", table.skipped), ("Kept", table.kept))
        for reason, number in reasons.items()
        if number
    ]


def _no_posts(table: Table) -> InputError:
    advice = "Choose a file with at least one row of text."
    return InputError(" ".join(["The file holds no posts.", *_counts(table), advice]))


def _check_lengths(texts: pd.Series) -> None:
    lengths = texts.str.len()
    if lengths.max() > MAX_POST_CHARACTERS:
        row = int(lengths.argmax())
        raise LimitError(
            f"Post {row + 1:,} ({quoted(texts.iloc[row])}) has {lengths.iloc[row]:,.0f} characters "
            f"and the limit is {MAX_POST_CHARACTERS:,}. Split it or remove it."
        )


def _fullest_text(table: Table, name: str) -> pd.Series:
    """X fills its full-text fields for long posts only; the shorter fields have the rest."""
    texts = table.frame[name]
    keys = [key(field) for field in FULL_TEXT]
    if key(name) in keys:
        for shorter in FULL_TEXT[keys.index(key(name)) + 1 :]:
            if column := find_column(shorter, table.frame.columns):
                texts = texts.fillna(table.frame[column])
    return texts


def _with_clock(frame: pd.DataFrame, name: str) -> pd.Series:
    """Join a column of dates to a separate column of times of day."""
    dates, column = frame[name], find_column("time", frame.columns)
    if column in (None, name) or not dates.str.fullmatch(r"[^:]*[-/. ][^:]*").any():
        return dates
    clocks = frame[column].where(frame[column].str.fullmatch(CLOCK) & ~dates.str.contains(":"))
    return (dates + " " + clocks).fillna(dates).rename(name)
