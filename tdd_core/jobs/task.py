"""A piece of work that a job can do. It stores its outcome under the job's id."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Generic, TypeVar

import pandas as pd

from tdd_core.progress import Report
from tdd_core.store.workspace import Shelf

T = TypeVar("T")


class Task(ABC):
    shelf: ClassVar[Shelf[Any] | None] = None
    is_bulky: ClassVar[bool] = False  # it needs more memory than the web process should take on

    @abstractmethod
    def seconds(self) -> float:
        """A guess at how long the work takes on two laptop cores."""

    @abstractmethod
    def run(self, job_id: str, progress: Report) -> None: ...

    def is_stored(self, job_id: str) -> bool:
        """Whether what a finished job made is still there."""
        return self.shelf is None or job_id in self.shelf

    def needs_model(self) -> bool:
        """Whether it may load torch, which the web process must not."""
        return False

    def trains(self) -> bool:
        """Whether it trains a neural network. A visitor has one such job at a time."""
        return False

    def items(self, job_id: str) -> list[str]:
        """The ids of what belongs to those who ask for it."""
        return [job_id]

    def is_quick(self) -> bool:
        """Whether the web process may do it on the spot."""
        return not (self.is_bulky or self.needs_model()) and self.seconds() <= 2


class Calculation(Task, Generic[T]):
    """A task whose outcome is one record."""

    shelf: ClassVar[Shelf[Any]]

    @abstractmethod
    def make(self, progress: Report) -> T: ...

    def run(self, job_id: str, progress: Report) -> None:
        self.shelf.save(self.make(progress), job_id)

    @classmethod
    def open(cls, job_id: str) -> T:
        outcome: T = opened(cls.shelf, job_id)
        return outcome


@dataclass(frozen=True)
class _Laid:
    pass


class Groundwork(Task):
    """It only fills the cache, and leaves a mark there, so that it is done again if that goes."""

    shelf: ClassVar[Shelf[Any]] = Shelf("cache/1/groundwork", _Laid)

    @abstractmethod
    def lay(self, progress: Report) -> None: ...

    def run(self, job_id: str, progress: Report) -> None:
        self.lay(progress)
        self.shelf.save(_Laid(), job_id)


@dataclass(frozen=True, eq=False)
class Table:
    rows: pd.DataFrame


TABLES = Shelf("cache/1/tables", Table)


def opened(shelf: Shelf[Any], job_id: str) -> Any:
    return shelf.current(job_id, lambda: _in_memory(shelf, job_id))


@lru_cache(maxsize=12)
def _in_memory(shelf: Shelf[Any], job_id: str) -> Any:
    return shelf.load(job_id)
