"""Any number of files, as one Corpus."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath

import pandas as pd

from tdd_core.corpus.corpus import Corpus
from tdd_core.corpus.reading.archives import unpack
from tdd_core.corpus.reading.formats import read_table
from tdd_core.corpus.reading.limits import Budget, LimitError, check_files, check_shape
from tdd_core.corpus.reading.messages import listed, naming, one_line, quoted
from tdd_core.corpus.reading.posts import to_posts
from tdd_core.corpus.reading.roles import ROLES, find_column
from tdd_core.corpus.reading.sources import Source, Upload, as_sources, load
from tdd_core.corpus.reading.table import Table, unique_names
from tdd_core.corpus.reading.tidy import tidy
from tdd_core.corpus.reading.x_archive import long_posts
from tdd_core.errors import InputError


def read(
    source: Source | Sequence[Source],
    *,
    text_column: str | None = None,
    time_column: str | None = None,
    author_column: str | None = None,
    place_column: str | None = None,
    label_column: str | None = None,
    day_first: bool | None = None,
) -> Corpus:
    """Read posts from a path, an Upload or a list of them. Texts stay as written.

    Args:
        source: several files, or an archive of several, give one Corpus with a `file` column.
        text_column, time_column, author_column, place_column, label_column: a column's name in
            the file. None asks for a guess, and "" says that there is no such column.
        day_first: how to read 01/02/2024 where no date in its column settles the order.

    Example:
        >>> read(Upload("posts.csv", b"Tweet;User\\nsore arm;ann\\n")).roles
        {'text': 'Tweet', 'author': 'User'}
    """
    if text_column == "":
        raise InputError("Posts need a text column. Choose one, or leave it to be guessed.")
    choices = (text_column, None, time_column, author_column, place_column, label_column)
    chosen = {
        role: str(name) for role, name in zip(ROLES, choices, strict=True) if name is not None
    }

    notes: list[str] = []
    budget = Budget()
    files, packed = _gather(as_sources(source), budget, notes)
    files, full_texts = long_posts(files)
    names = _short_names(files)
    failures: list[InputError] = []

    @contextmanager
    def reading(name: str, file: Upload) -> Iterator[None]:
        """An archive may hold other things beside posts; a file chosen by hand may not fail."""
        try:
            with naming(name):
                yield
        except InputError as error:
            if isinstance(error, LimitError) or id(file) not in packed:
                raise
            failures.append(error)

    tables: list[tuple[str, Upload, Table]] = []
    rows = 0
    for name, file in zip(names, files, strict=True):
        with reading(name, file):
            table = read_table(file, budget, full_texts)
            tables.append((name, file, table))
            rows += len(table.frame)
            check_shape(rows)
    _check_choices(chosen, [table for *_, table in tables])

    parts: dict[str, Corpus] = {}
    reserved = (*ROLES, "file") if len(tables) > 1 else ROLES
    for name, file, table in tables:
        with reading(name, file):
            parts[name] = to_posts(table, chosen, day_first, reserved)
    if not parts:
        raise failures[0]
    return _join(parts, notes + [f"Left out {failure}" for failure in failures])


def _gather(
    sources: list[Source], budget: Budget, notes: list[str]
) -> tuple[list[Upload], set[int]]:
    """The plain files, and the identities of those that came out of an archive."""
    files: list[Upload] = []
    packed: set[int] = set()
    for source in sources:
        upload = load(source)
        with naming(upload.name):
            members = unpack(upload, budget, notes)
        files += members
        packed.update(id(member) for member in members if member is not upload)
        check_files(len(files))
    return files, packed


def _short_names(files: list[Upload]) -> list[str]:
    """Folders are kept only where they tell files apart."""
    names = [PurePosixPath(file.name).name or "file" for file in files]
    return unique_names(names if len(set(names)) == len(names) else [f.name for f in files])


def _check_choices(chosen: dict[str, str], tables: list[Table]) -> None:
    columns = dict.fromkeys(name for table in tables for name in table.frame.columns)
    for role, name in chosen.items():
        if name and columns and not find_column(name, columns):
            raise InputError(
                f"There is no column {quoted(name)} to use as the {role}. "
                f"Choose one of {listed(columns)}."
            )


def _join(parts: dict[str, Corpus], notes: list[str]) -> Corpus:
    if len(parts) == 1:
        (part,) = parts.values()
        return Corpus(part.posts, notes=(*notes, *part.notes), roles=part.roles)
    roles: dict[str, str] = {}
    for name, part in parts.items():
        roles = part.roles | roles
        notes += [f"{one_line(name, 120)}: {note}" for note in part.notes]
    roles = {role: roles[role] for role in ROLES if role in roles}
    frames = [part.posts.assign(file=name) for name, part in parts.items()]
    columns = list(dict.fromkeys([*roles, "file", *(name for frame in frames for name in frame)]))
    check_shape(sum(map(len, frames)), len(columns))
    posts = pd.concat(frames, ignore_index=True)[columns]
    for name in ("label", "topic"):  # each file has had its own commonest spelling
        if name in posts:
            posts[name] = tidy("label", posts[name], notes)
    return Corpus(posts, notes=tuple(notes), roles=roles)
