"""The kinds of work that a job can do. Each stores its outcome under the job's id."""

import time
from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from functools import lru_cache

from tdd_core import subsets, views
from tdd_core.alignment.comparison import compare
from tdd_core.alignment.divergence import Measure
from tdd_core.corpus.corpus import Corpus
from tdd_core.corpus.prepare import Preparation
from tdd_core.corpus.reading import read
from tdd_core.generation import estimate
from tdd_core.generation.base import Generator, Schooling
from tdd_core.generation.methods import (
    HELD_OUT_SHARE,
    load_generator,
    require_enough,
    train_generator,
)
from tdd_core.generation.settings import METHODS, Sampling, Training
from tdd_core.progress import Progress, Report, span
from tdd_core.results import RESULTS, Generation, Result, marked
from tdd_core.store.datasets import DATASETS, HEADINGS, Reading, make_dataset, open_dataset
from tdd_core.store.uploads import UPLOADS, load_uploads
from tdd_core.store.workspace import Shelf, fingerprint, new_id, recall, remember
from tdd_core.views import Selection

GENERATORS = Shelf("generators", Schooling)

# Rough rates on two laptop cores. They decide what is worth a trip through the queue.
_BYTES_READ_A_SECOND = 10e6
_POSTS_PREPARED_A_SECOND = 100_000
_POSTS_SCORED_A_SECOND = 12_000
_POSTS_COMPARED_A_SECOND = 6_000


class Task(ABC):
    @abstractmethod
    def seconds(self) -> float:
        """A guess at how long the work takes."""

    @abstractmethod
    def run(self, job_id: str, progress: Report) -> None: ...

    def is_quick(self) -> bool:
        """Whether the web process may do it on the spot."""
        return self.seconds() <= 2


@dataclass(frozen=True)
class Import(Task):
    """Read stored files into a new data set."""

    name: str
    reading: Reading
    preparation: Preparation

    def seconds(self) -> float:
        return UPLOADS.load(self.reading.upload).bytes / _BYTES_READ_A_SECOND

    def run(self, job_id: str, progress: Report) -> None:
        progress(Progress("Reading the files"))
        columns = {f"{role}_column": name for role, name in self.reading.columns.items()}
        uploads = load_uploads(self.reading.upload)
        raw = read(uploads, day_first=self.reading.day_first, **columns)
        progress(Progress("Preparing the posts", 0.5))
        DATASETS.save(make_dataset(self.name, raw, self.preparation, reading=self.reading), job_id)


@dataclass(frozen=True)
class Prepare(Task):
    """Prepare a data set's raw posts in another way, as a new data set."""

    dataset: str
    preparation: Preparation

    def seconds(self) -> float:
        return len(open_dataset(self.dataset).raw) / _POSTS_PREPARED_A_SECOND

    def run(self, job_id: str, progress: Report) -> None:
        progress(Progress("Preparing the posts"))
        old = open_dataset(self.dataset)
        new = make_dataset(
            old.name,
            old.raw,
            self.preparation,
            reading=old.reading,
            origin=old.origin,
            machine_written=old.machine_written,
        )
        DATASETS.save(new, job_id)


@dataclass(frozen=True)
class Score(Task):
    """Score a data set's sentiment, for every later use."""

    dataset: str

    def seconds(self) -> float:
        return HEADINGS.load(self.dataset).size / _POSTS_SCORED_A_SECOND

    def run(self, job_id: str, progress: Report) -> None:
        views.sentiment(self.dataset, progress)


@dataclass(frozen=True)
class Compare(Task):
    original: Selection
    candidate: Selection
    held_out: Selection | None = None
    measure: Measure = Measure()  # noqa: RUF009
    seed: int = 0

    def seconds(self) -> float:
        posts = 0.0
        for side in self._sides().values():
            size = HEADINGS.load(side.dataset).size
            posts += size if side.subset in subsets.BY_SENTIMENT else side.members().sum()
        return posts / _POSTS_COMPARED_A_SECOND

    def run(self, job_id: str, progress: Report) -> None:
        sides = self._sides()
        corpora = {name: side.corpus() for name, side in sides.items()}
        comparison = compare(**corpora, **asdict(self.measure), seed=self.seed, progress=progress)
        machine = tuple(n for n, s in sides.items() if HEADINGS.load(s.dataset).machine_written)
        RESULTS.save(Result(self.original.name, self.candidate.name, comparison, machine), job_id)

    def _sides(self) -> dict[str, Selection]:
        sides = {"original": self.original, "candidate": self.candidate, "held_out": self.held_out}
        return {name: side for name, side in sides.items() if side}


@dataclass(frozen=True)
class Generate(Task):
    """Train a generator unless it is stored, write posts, and compare them with the real ones."""

    source: Selection
    training: Training
    sampling: Sampling

    def is_trained(self) -> bool:
        return recall(self._key()) in GENERATORS

    def is_quick(self) -> bool:
        return self.training.method == "markov" and super().is_quick()

    def seconds(self) -> float:
        return sum(self._parts()) * float(recall(self._pace_key()) or 1)

    def run(self, job_id: str, progress: Report) -> None:
        parts, start = self._parts(), time.monotonic()
        trained, written = parts[0] / sum(parts), sum(parts[:2]) / sum(parts)
        generator = self._generator(span(progress, 0, trained))
        posts = generator.sample(**asdict(self.sampling), progress=span(progress, trained, written))
        comparison = compare(
            generator.training_posts,
            posts,
            held_out=generator.held_out,
            seed=self.sampling.seed,
            progress=span(progress, written, 1),
        )
        name = f"Generated by {METHODS[self.training.method]}"
        as_written = Preparation(drop_duplicates=False)  # repeats are evidence about a generator
        dataset = make_dataset(
            f"{name} from {self.source.name}",
            Corpus(marked(posts)),
            as_written,
            machine_written=True,
        )
        DATASETS.save(dataset, job_id)
        schooling = generator.schooling
        generation = Generation(
            self.training, self.sampling, posts, schooling.curve, schooling.notes
        )
        machine = ["candidate"]
        if HEADINGS.load(self.source.dataset).machine_written:
            machine += ["original", "held_out"]
        RESULTS.save(Result(self.source.name, name, comparison, tuple(machine), generation), job_id)
        if sum(parts) > estimate.WORTH_LEARNING_FROM:
            remember(self._pace_key(), str((time.monotonic() - start) / sum(parts)))

    def _generator(self, progress: Report) -> Generator:
        if self.is_trained():
            progress(Progress("Loading the trained generator"))
            return _resident(recall(self._key()))
        generator = train_generator(
            self.source.corpus(), **asdict(self.training), progress=progress
        )
        generator_id = new_id()
        generator.save(GENERATORS.folder(generator_id))
        remember(self._key(), generator_id)
        return generator

    def _parts(self) -> tuple[float, float, float]:
        """Seconds to get a generator, to write, and to compare, on the reference machine."""
        lengths = self.source.corpus().posts["text"].str.len()
        require_enough(len(lengths))
        posts = round(len(lengths) * (1 - HELD_OUT_SHARE))
        train, write = estimate.seconds(
            self.training, self.is_trained(), posts, lengths.mean(), self.sampling.count
        )
        return train, write, 0.3 + (len(lengths) + self.sampling.count) / _POSTS_COMPARED_A_SECOND

    def _key(self) -> str:
        return fingerprint("generator", self.source, self.training)

    def _pace_key(self) -> str:
        return fingerprint("pace", self.training.method, self.training.model)


@lru_cache(maxsize=2)
def _resident(generator_id: str) -> Generator:
    return load_generator(GENERATORS.folder(generator_id))


KINDS: dict[str, type[Task]] = {kind.__name__: kind for kind in Task.__subclasses__()}
