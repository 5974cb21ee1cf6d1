"""Tasks that make a data set, or work something out about one."""

from dataclasses import dataclass

from tdd_core import views
from tdd_core.corpus import public
from tdd_core.corpus.preparation import Preparation
from tdd_core.corpus.reading import read
from tdd_core.jobs.task import Task
from tdd_core.progress import Progress, Report, span
from tdd_core.store.datasets import DATASETS, HEADINGS, Reading, make_dataset, open_dataset
from tdd_core.store.uploads import UPLOADS, load_uploads, save_uploads

_BYTES_READ_A_SECOND = 5e6
_POSTS_PREPARED_A_SECOND = 80_000
_POSTS_COUNTED_A_SECOND = 40_000
_POSTS_SCORED_A_SECOND = 12_000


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
        # An export of generated posts keeps its mark when it comes back.
        dataset = make_dataset(
            self.name, raw, self.preparation, reading=self.reading, machine_written=raw.is_marked
        )
        DATASETS.save(dataset, job_id)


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
class Count(Task):
    """Count a data set's n-grams, raw and prepared, for every later use."""

    dataset: str
    n: int = 1

    def seconds(self) -> float:
        return len(open_dataset(self.dataset).raw) / _POSTS_COUNTED_A_SECOND

    def run(self, job_id: str, progress: Report) -> None:
        progress(Progress("Counting the prepared posts"))
        views.terms(self.dataset, self.n)
        progress(Progress("Counting the raw posts", 0.5))
        views.terms(self.dataset, self.n, raw=True)


@dataclass(frozen=True)
class Download(Task):
    """Fetch files of the public list into one data set, with a topic for each."""

    name: str
    files: tuple[str, ...]

    def seconds(self) -> float:
        return 4.0 * len(self.files)

    def run(self, job_id: str, progress: Report) -> None:
        uploads = []
        for number, file in enumerate(self.files):
            progress(Progress("Downloading", 0.7 * number / len(self.files)))
            uploads.append(public.download(file))
        preparation = Preparation(topic_column="file" if len(uploads) > 1 else None)
        Import(self.name, Reading(save_uploads(uploads)), preparation).run(
            job_id, span(progress, 0.7, 1)
        )
