"""Stored data sets: the posts as read, and as prepared."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tdd_core.corpus.corpus import Corpus
from tdd_core.corpus.preparation import Preparation
from tdd_core.corpus.prepare import prepare_rows
from tdd_core.corpus.reading import read
from tdd_core.errors import InputError
from tdd_core.paths import ASSETS
from tdd_core.store.workspace import Shelf, fingerprint, new_id, recall, remember
from tdd_core.text.tokens import Ints

SAMPLE_NAME = "Model-written sample"

_RESERVED = ("id", "time", "machine_written", "side", "compound", "self")


@dataclass(frozen=True)
class Reading:
    """Stored files, and the arguments that `read` was given for them."""

    upload: str
    columns: dict[str, str] = field(default_factory=dict)
    day_first: bool | None = None


@dataclass(frozen=True)
class Heading:
    """The part of a data set that a list shows."""

    name: str
    size: int
    machine_written: bool
    scorer_name: str = field(default="VADER", kw_only=True)


@dataclass(frozen=True, eq=False)
class DataSet(Heading):
    """Posts as read (`raw`) and as prepared (`corpus`).

    Attributes:
        rows: for each prepared post, its row in `raw`.
        origin: an id shared by all preparations of the same raw posts, which share their caches.
        scorer, scores: what every page takes its sentiment from, and unless that is VADER, a row
            of it for each prepared post.
    """

    raw: Corpus
    corpus: Corpus
    rows: Ints
    preparation: Preparation
    origin: str
    reading: Reading | None
    scorer: str = "vader"
    scores: pd.DataFrame | None = None

    def shown(self, rows: Ints | slice, raw: bool = False) -> pd.DataFrame:
        """Some posts, for a page or an export: machine-written ones say so in a column."""
        posts = (self.raw if raw else self.corpus).posts.iloc[rows]
        return posts.assign(machine_written=True) if self.machine_written else posts


DATASETS = Shelf("datasets", DataSet, is_named=True)
HEADINGS = Shelf("datasets", Heading, is_named=True)


def make_dataset(
    name: str,
    raw: Corpus,
    preparation: Preparation,
    *,
    reading: Reading | None = None,
    origin: str | None = None,
    machine_written: bool = False,
) -> DataSet:
    corpus, rows = prepare_rows(raw, preparation)
    origin = origin or new_id()
    return DataSet(
        name, len(corpus), machine_written, raw, corpus, rows, preparation, origin, reading
    )


def stored_once(name: str, raw: Corpus, preparation: Preparation) -> str:
    """The id of a data set of these posts: the one made from just the same before, if any."""
    rows = hashlib.sha256(pd.util.hash_pandas_object(raw.posts).to_numpy().tobytes()).hexdigest()
    key = fingerprint("dataset", name, list(raw.posts), rows, preparation)
    if recall(key) not in DATASETS:
        dataset = make_dataset(name, raw, preparation, machine_written=raw.is_marked)
        remember(key, DATASETS.save(dataset))
    return recall(key)


def detached(dataset: DataSet, name: str, corpus: Corpus) -> DataSet:
    """Another form of the prepared posts, with no way back to the raw ones or the upload."""
    return replace(
        dataset,
        name=name,
        raw=corpus,
        corpus=corpus,
        rows=np.arange(dataset.size),
        preparation=Preparation(drop_duplicates=False, counting=corpus.counting),
        origin=new_id(),
        reading=None,
    )


def with_column(dataset: DataSet, name: str, values: NDArray[np.object_]) -> DataSet:
    """`values` has one for each prepared post. The raw posts that were dropped get none."""
    taken = {str(column).casefold() for column in (*dataset.corpus.posts, *_RESERVED)}
    if not name or name.casefold() in taken:
        raise InputError(f"The column name “{name}” is empty or taken. Choose another.")
    raw = np.full(len(dataset.raw), "", dtype=object)
    raw[dataset.rows] = values

    def wider(corpus: Corpus, column: NDArray[np.object_]) -> Corpus:
        return replace(corpus, posts=corpus.posts.assign(**{name: pd.array(column, dtype="str")}))

    return replace(dataset, raw=wider(dataset.raw, raw), corpus=wider(dataset.corpus, values))


def open_dataset(dataset_id: str) -> DataSet:
    return DATASETS.current(dataset_id, lambda: _in_memory(dataset_id))


@lru_cache(maxsize=4)
def _in_memory(dataset_id: str) -> DataSet:
    return DATASETS.load(dataset_id)


def sample_id() -> str:
    """The built-in sample, which is stored on first use like any other data set."""
    if (dataset_id := _sample_hash()) not in DATASETS:
        raw = read(ASSETS / "sample.csv")
        sample = make_dataset(
            SAMPLE_NAME, raw, Preparation(), origin=dataset_id, machine_written=True
        )
        DATASETS.save(sample, dataset_id)
    return dataset_id


@cache
def _sample_hash() -> str:
    return hashlib.sha256((ASSETS / "sample.csv").read_bytes()).hexdigest()[:32]
