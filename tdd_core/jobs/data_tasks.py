"""Tasks that make a data set, or work something out about one."""

from dataclasses import dataclass, replace

from tdd_core import views
from tdd_core.corpus import public
from tdd_core.corpus.corpus import Corpus
from tdd_core.corpus.preparation import Preparation
from tdd_core.corpus.reading import read
from tdd_core.jobs.sentiment_tasks import scored_by
from tdd_core.jobs.task import Groundwork, Task
from tdd_core.library import saved_file
from tdd_core.progress import Progress, Report, span
from tdd_core.sentiment import scorers
from tdd_core.store.datasets import DATASETS, Reading, detached, make_dataset, open_dataset
from tdd_core.store.uploads import UPLOADS, load_uploads, save_uploads
from tdd_core.store.workspace import remove

# Bytes or characters a second.
_READING = 5e6
_PREPARING = 10e6
_COUNTING = 5e6
_PACKED = (".zip", ".gz", ".tgz", ".bz2", ".xlsx", ".parquet")  # these unfold about tenfold


@dataclass(frozen=True)
class Import(Task):
    """Read stored files into a new data set. `again` names one that was read from them before."""

    shelf = DATASETS

    name: str
    reading: Reading
    preparation: Preparation
    again: str = ""

    @classmethod
    def of(cls, name: str, upload: str) -> "Import":
        """New files, to be read in the default way. Each of several is a topic."""
        several = len(UPLOADS.load(upload).names) > 1
        return cls(name, Reading(upload), Preparation(topic_column="file" if several else None))

    def seconds(self) -> float:
        files = UPLOADS.load(self.reading.upload)
        packed = any(name.lower().endswith(_PACKED) for name in files.names)
        return files.bytes * (10 if packed else 1) / _READING

    def run(self, job_id: str, progress: Report) -> None:
        progress(Progress("Reading the files"))
        columns = {f"{role}_column": name for role, name in self.reading.columns.items()}
        uploads = load_uploads(self.reading.upload)
        raw = read(uploads, day_first=self.reading.day_first, **columns)
        progress(Progress("Preparing the posts", 0.5))
        how = self.preparation.sparing_evidence(raw)
        if how.topic_column == "file" and "file" not in raw.posts:  # an X archive's parts are one
            how = replace(how, topic_column=None)
        dataset = make_dataset(
            self.name, raw, how, reading=self.reading, machine_written=raw.is_marked
        )
        DATASETS.save(dataset, job_id)


@dataclass(frozen=True)
class Prepare(Task):
    """Prepare a data set's raw posts in another way, as a new one with the same scorer."""

    shelf = DATASETS

    dataset: str
    preparation: Preparation

    def seconds(self) -> float:
        old = open_dataset(self.dataset)
        scoring = 0 if old.scores is None else scorers.seconds(old.scorer, old.raw.characters)
        return old.raw.characters / _PREPARING + scoring

    def needs_model(self) -> bool:
        return scorers.needs_model(open_dataset(self.dataset).scorer)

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
        DATASETS.save(scored_by(new, old.scorer, progress), job_id)


@dataclass(frozen=True)
class LeaveOut(Task):
    """The prepared posts without some columns, as a data set to share."""

    shelf = DATASETS
    ALWAYS_KEPT = ("text", "machine_written")

    dataset: str
    columns: tuple[str, ...]

    def seconds(self) -> float:
        return open_dataset(self.dataset).corpus.characters / (2 * _PREPARING)

    def run(self, job_id: str, progress: Report) -> None:
        progress(Progress("Copying the posts"))
        old = open_dataset(self.dataset)
        posts = old.corpus.posts.drop(columns=list(self.columns))
        corpus = Corpus(posts, counting=old.corpus.counting)
        DATASETS.save(detached(old, f"{old.name} to share", corpus), job_id)


@dataclass(frozen=True)
class Count(Groundwork):
    """Count a data set's n-grams, raw and prepared, for every later use."""

    dataset: str
    n: int = 1

    def seconds(self) -> float:
        return open_dataset(self.dataset).raw.characters / _COUNTING

    def lay(self, progress: Report) -> None:
        progress(Progress("Counting the prepared posts"))
        views.terms(self.dataset, self.n)
        progress(Progress("Counting the raw posts", 0.5))
        views.terms(self.dataset, self.n, raw=True)


@dataclass(frozen=True)
class Download(Task):
    """Fetch files of the public list into one data set, with a topic for each."""

    shelf = DATASETS

    name: str
    files: tuple[str, ...]

    def seconds(self) -> float:
        return 4.0 * len(self.files)

    def run(self, job_id: str, progress: Report) -> None:
        uploads = []
        for number, file in enumerate(self.files):
            progress(Progress("Downloading", 0.7 * number / len(self.files)))
            uploads.append(public.download(file))
        Import.of(self.name, save_uploads(uploads)).run(job_id, span(progress, 0.7, 1))


@dataclass(frozen=True)
class Restore(Task):
    """Open an upload of a data set that was saved with its results."""

    shelf = DATASETS
    is_bulky = True  # a file from elsewhere may unfold to any size, which a worker's limit catches

    upload: str

    def seconds(self) -> float:
        return 1 + UPLOADS.load(self.upload).bytes / (2 * _READING)

    def run(self, job_id: str, progress: Report) -> None:
        progress(Progress("Opening the saved file"))
        saved_file.unpack(load_uploads(self.upload)[0].data, job_id)
        remove([self.upload])  # or a result that is deleted would live on in it
