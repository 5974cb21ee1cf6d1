"""A piece of work that a job can do. It stores its outcome under the job's id."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from tdd_core.progress import Report
from tdd_core.store.workspace import Shelf


class Task(ABC):
    shelf: ClassVar[Shelf[Any] | None] = None

    @abstractmethod
    def seconds(self) -> float:
        """A guess at how long the work takes on two laptop cores."""

    @abstractmethod
    def run(self, job_id: str, progress: Report) -> None: ...

    def is_stored(self, job_id: str) -> bool:
        """Whether what a finished job made is still there."""
        return self.shelf is None or job_id in self.shelf

    def is_quick(self) -> bool:
        """Whether the web process may do it on the spot."""
        return self.seconds() <= 2
