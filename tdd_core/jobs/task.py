"""A piece of work that a job can do. It stores its outcome under the job's id."""

from abc import ABC, abstractmethod

from tdd_core.progress import Report


class Task(ABC):
    @abstractmethod
    def seconds(self) -> float:
        """A guess at how long the work takes on two laptop cores."""

    @abstractmethod
    def run(self, job_id: str, progress: Report) -> None: ...

    def is_quick(self) -> bool:
        """Whether the web process may do it on the spot."""
        return self.seconds() <= 2
