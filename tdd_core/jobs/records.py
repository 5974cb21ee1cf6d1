"""A job on disk: its request, which never changes, and its status, which does.

The queue only carries ids. All that matters stands here, so a crash loses nothing in silence.
"""

import logging
import math
import os
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import msgspec

from tdd_core.errors import InputError
from tdd_core.hosting import Limits
from tdd_core.jobs.author_tasks import (
    Attribute,
    CompareTopics,
    CompareWords,
    HideNames,
    NameAuthors,
    Profile,
    Weigh,
)
from tdd_core.jobs.data_tasks import Count, Download, Import, LeaveOut, Prepare, Restore
from tdd_core.jobs.finding_tasks import Expand, Locate, SaveKeywords
from tdd_core.jobs.generator_tasks import NextWords, RunContest
from tdd_core.jobs.learning_tasks import Augment, Classify, DropKeywords, Predict
from tdd_core.jobs.result_tasks import Compare, Generate, RunStudy
from tdd_core.jobs.sentiment_tasks import (
    Explain,
    FillGrid,
    MapTuning,
    Rescore,
    Score,
    ScorePanel,
    TrainScorer,
    TryLayers,
)
from tdd_core.jobs.style_tasks import CompareMimics, Rewrite, TrainMimic, WriteAs
from tdd_core.jobs.task import Task
from tdd_core.jobs.topic_tasks import (
    Cluster,
    MapPosts,
    MapWords,
    ReadVectors,
    SaveTopics,
    TrainVectors,
    TrySizes,
)
from tdd_core.library.family import Asked
from tdd_core.progress import Progress, Report, silent
from tdd_core.store.lineage import RUNNING
from tdd_core.store.records import replace_file
from tdd_core.store.workspace import Shelf, remove

State = Literal["queued", "running", "done", "failed", "cancelled"]

KINDS: dict[str, type[Task]] = {
    kind.__name__: kind
    for kinds in (
        (Import, Download, Restore, Prepare, LeaveOut, Count, Compare, Generate, RunStudy),
        (RunContest, NextWords),
        (Score, Rescore, Explain, ScorePanel, TrainScorer, TryLayers, MapTuning, FillGrid),
        (Expand, SaveKeywords, Locate),
        (Profile, CompareWords, CompareTopics, Attribute, Weigh, NameAuthors, HideNames),
        (TrainMimic, Rewrite, WriteAs, CompareMimics),
        (Classify, DropKeywords, Predict, Augment),
        (Cluster, TrySizes, MapPosts, SaveTopics, TrainVectors, ReadVectors, MapWords),
    )
    for kind in kinds
}

LANES = ("short", "long")
SHORT_SECONDS = 30
SILENCE = 10.0  # seconds without a heartbeat, after which a job counts as lost
LOST = (
    "The worker stopped before this job finished: the app was closed, or the computer ran out of "
    "memory or disk space. Nothing stored is lost. Try again."
)
UNEXPECTED = (
    "This job met an unexpected error; the app's log has the details. Nothing stored is lost. "
    "Try again, or change the settings."
)
_STATUS_EVERY = 0.5


@dataclass(frozen=True)
class Request(Asked):
    """It carries the most `minutes` and `gigabytes` for the job, so workers need no settings."""

    kind: str
    seconds: float
    trains: bool = False
    minutes: float | None = None
    gigabytes: float | None = None

    @classmethod
    def of(cls, task: Task, limits: Limits) -> "Request":
        most = (n if math.isfinite(n) else None for n in (limits.minutes, limits.gigabytes))
        settings = msgspec.to_builtins(task)
        return cls(settings, type(task).__name__, task.seconds(), task.trains(), *most)


@dataclass(frozen=True)
class Status:
    state: State
    progress: Progress = Progress("Starting")  # noqa: RUF009
    seconds_left: float | None = None
    message: str = ""

    @property
    def is_over(self) -> bool:
        return self.state not in ("queued", "running")


JOBS = Shelf("jobs", Request)


@dataclass(frozen=True)
class Job:
    id: str

    def task(self) -> Task:
        request = JOBS.load(self.id)
        return msgspec.convert(request.settings, KINDS[request.kind])

    def lane(self) -> str:
        request = JOBS.load(self.id)
        return LANES[request.trains or request.seconds > SHORT_SECONDS]

    def is_unclaimed(self) -> bool:
        return not (self._file("heartbeat").exists() or self._file("cancelled").exists())

    def status(self) -> Status:
        """A job that has been deleted counts as cancelled."""
        try:
            return self._status()
        except (InputError, FileNotFoundError):
            return Status("cancelled")

    def _status(self) -> Status:
        status = Status("running")
        with suppress(FileNotFoundError, PermissionError):  # the latter: Windows, in mid-replace
            status = msgspec.json.decode(self._file("status.json").read_bytes(), type=Status)
        if status.state == "done":
            return status
        if self._file("cancelled").exists():
            return Status("cancelled")
        if not self._file("heartbeat").exists():
            return Status("queued", seconds_left=JOBS.load(self.id).seconds)
        if not status.is_over and time.time() - self._file("heartbeat").stat().st_mtime > SILENCE:
            return Status("failed", message=LOST)
        return status

    def cancel(self) -> None:
        self._file("cancelled").touch()

    def claim(self) -> bool:
        """Take the job. Of all who try, one succeeds."""
        try:
            self._file("heartbeat").touch(exist_ok=False)
        except (FileExistsError, FileNotFoundError):
            return False
        return not self._file("cancelled").exists()

    def beat(self) -> None:
        with suppress(FileNotFoundError):
            os.utime(self._file("heartbeat"))

    def fail(self, message: str) -> None:
        self._write(Status("failed", message=message))

    def run(self, watcher: Report = silent) -> None:
        """Do the work in this process, and keep the status up to date."""
        guess, start = JOBS.load(self.id).seconds, time.monotonic()
        last, written = Progress("Starting"), -_STATUS_EVERY

        def report(progress: Progress) -> None:
            nonlocal last, written
            watcher(progress)
            elapsed, stage = time.monotonic() - start, last.stage
            last = replace(progress, curve=progress.curve or last.curve)
            if elapsed - written >= _STATUS_EVERY or stage != last.stage:
                # Trust the guess at first, and the pace so far more and more.
                trust = min(1.0, last.done * 4)
                whole = (1 - trust) * guess + trust * elapsed / max(last.done, 1e-9)
                self._write(Status("running", last, whole * (1 - last.done)))
                written = elapsed

        over = threading.Event()

        def keep_beating() -> None:
            while not over.wait(1):
                self.beat()

        threading.Thread(target=keep_beating, daemon=True).start()
        running = RUNNING.set(self.id)
        try:
            self.task().run(self.id, report)
        except InputError as error:
            self.fail(str(error))
        except Exception:
            logging.getLogger(__name__).exception("A job failed")
            self.fail(UNEXPECTED)
        else:
            self._write(Status("done"))
        finally:
            over.set()
            RUNNING.reset(running)
            if self.id not in JOBS:  # it was deleted meanwhile, so what it has stored goes too
                remove([self.id])

    def _write(self, status: Status) -> None:
        if self.id in JOBS:
            replace_file(self._file("status.json"), msgspec.json.encode(status, enc_hook=float))

    def _file(self, name: str) -> Path:
        return JOBS.folder(self.id) / name
