"""Tasks that find topics and word vectors."""

from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from tdd_core import lessons
from tdd_core.errors import InputError
from tdd_core.jobs.task import TABLES, Calculation, Table, Task
from tdd_core.learning.vectors import (
    MAX_TRAINED_POSTS,
    WordVectors,
    read_word_vectors,
    train_word_vectors,
)
from tdd_core.progress import Progress, Report, silent, span
from tdd_core.store.datasets import DATASETS, open_dataset, with_column
from tdd_core.store.uploads import UPLOADS, load_uploads
from tdd_core.store.workspace import Shelf
from tdd_core.topics import overview
from tdd_core.topics.clustering import Clustering, cluster
from tdd_core.topics.methods import Grouping, Space, seconds

VECTORS = Shelf("cache/1/vectors", WordVectors)


@dataclass(frozen=True)
class TrainVectors(Calculation[WordVectors]):
    shelf = VECTORS

    dataset: str
    algorithm: str

    def seconds(self) -> float:
        posts = min(len(open_dataset(self.dataset).corpus), MAX_TRAINED_POSTS)
        return (4 + posts / 12_000) * (3 if self.algorithm == "fasttext" else 1)

    def make(self, progress: Report) -> WordVectors:
        corpus = open_dataset(self.dataset).corpus
        return train_word_vectors(corpus, self.algorithm, progress=progress)


@dataclass(frozen=True)
class ReadVectors(Calculation[WordVectors]):
    """From a stored upload, or else from the `path` of a file on this computer.

    `asked` tells one request from the next, since the file may have changed in between.
    """

    shelf = Shelf("vectors", WordVectors)

    upload: str = ""
    path: str = ""
    asked: float = 0

    def seconds(self) -> float:
        return 3 + (UPLOADS.load(self.upload).bytes / 10e6 if self.upload else 25)

    def make(self, progress: Report) -> WordVectors:
        progress(Progress("Reading the word vectors"))
        if self.path:
            return read_word_vectors(self.path)
        [upload] = load_uploads(self.upload)
        with TemporaryDirectory() as folder:
            file = Path(
                folder, "vectors.bin" if upload.name.lower().endswith(".bin") else "vectors"
            )
            file.write_bytes(upload.data)
            return read_word_vectors(file)


def open_vectors(vectors_id: str) -> WordVectors:
    return (ReadVectors if vectors_id in ReadVectors.shelf else TrainVectors).open(vectors_id)


@dataclass(frozen=True)
class _OnTopics:
    """`vectors` is the id of the word vectors, for the method that needs them."""

    dataset: str
    how: Grouping
    vectors: str = ""

    def needs_model(self) -> bool:
        return self.how.method == "embeddings"

    def _start_seconds(self) -> float:
        return 2 + lessons.embedding_seconds(self.dataset) if self.needs_model() else 0

    def _ready(self, progress: Report) -> WordVectors | None:
        if self.needs_model():
            lessons.load_embeddings(self.dataset, progress)
        return open_vectors(self.vectors) if self.vectors else None


@dataclass(frozen=True)
class Cluster(_OnTopics, Calculation[Clustering]):
    shelf = Shelf("cache/1/clusterings", Clustering)

    def seconds(self) -> float:
        return self._start_seconds() + seconds(self.how, len(open_dataset(self.dataset).corpus))

    def make(self, progress: Report) -> Clustering:
        share = self._start_seconds() / self.seconds()
        vectors = self._ready(span(progress, 0, share))
        corpus = open_dataset(self.dataset).corpus
        return cluster(corpus, **vars(self.how), vectors=vectors, progress=span(progress, share, 1))


@dataclass(frozen=True)
class TrySizes(_OnTopics, Calculation[Table]):
    shelf = TABLES

    def seconds(self) -> float:
        return self._start_seconds() + 8

    def make(self, progress: Report) -> Table:
        corpus = open_dataset(self.dataset).corpus
        return Table(overview.try_sizes(corpus, self.how, progress, self._ready(silent)))


@dataclass(frozen=True)
class MapPosts(_OnTopics, Calculation[Table]):
    """The `row`, `x` and `y` of a sample of the posts. It knows nothing of their topics."""

    shelf = TABLES

    @classmethod
    def of(cls, task: Cluster) -> "MapPosts":
        """One map serves every number of topics."""
        return cls(task.dataset, replace(task.how, k=2, seed_words=()), task.vectors)

    def seconds(self) -> float:
        return self._start_seconds() + 6

    def make(self, progress: Report) -> Table:
        vectors, corpus = self._ready(silent), open_dataset(self.dataset).corpus
        progress(Progress("Drawing the map"))
        sample, rows = overview.sample_of(corpus, overview.MAPPED, self.how.seed)
        points = Space(sample, self.how, silent, vectors).points
        return Table(overview.flatten(points, self.how.seed).assign(row=rows))


@dataclass(frozen=True)
class MapWords(Calculation[Table]):
    """The `term`, `x` and `y` of those of a data set's words that have a vector."""

    shelf = TABLES

    dataset: str
    vectors: str
    words: tuple[str, ...]

    def seconds(self) -> float:
        return 1.9

    def make(self, progress: Report) -> Table:
        progress(Progress("Drawing the map"))
        found = open_vectors(self.vectors)
        places = pd.Index(found.words.to_list()).get_indexer(pd.Index(self.words))
        places = places[places >= 0]
        terms = found.words.gather(places).to_list()
        return Table(overview.flatten(found.vectors[places], 0).assign(term=terms))


@dataclass(frozen=True)
class SaveTopics(Task):
    """A copy of the data set with each post's topic, by name, in a new column."""

    shelf = DATASETS

    dataset: str
    clustering: str
    column: str
    names: tuple[str, ...]

    def seconds(self) -> float:
        return open_dataset(self.dataset).raw.characters / 30e6

    def run(self, job_id: str, progress: Report) -> None:
        progress(Progress("Saving the topics"))
        if not all(self.names):
            raise InputError("A topic has no name. Give each one a name.")
        named = np.array(self.names, dtype=object)[Cluster.open(self.clustering).labels]
        old = open_dataset(self.dataset)
        new = with_column(old, self.column, named)
        DATASETS.save(replace(new, name=f"{old.name} with {self.column}"), job_id)
