"""Models that are trained once, kept, and found again by their settings."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from tdd_core.progress import Progress, Report
from tdd_core.store import lineage
from tdd_core.store.workspace import Shelf, new_id, recall, remember


class _Savable(Protocol):
    def save(self, folder: Path) -> None: ...


Model = TypeVar("Model", bound=_Savable)


class Trained(Generic[Model]):
    """The latest `resident` models that were loaded stay in memory."""

    def __init__(self, shelf: Shelf[Any], load: Callable[[Path], Model], resident: int) -> None:
        self.shelf, self._load = shelf, lru_cache(resident)(load)

    def find(self, key: str) -> str | None:
        return found if (found := recall(key)) in self.shelf else None

    def get(self, key: str, dataset: str, train: Callable[[], Model], progress: Report) -> Model:
        if model_id := self.find(key):
            progress(Progress("Loading the trained model"))
            model = self._load(self.shelf.folder(model_id))
            lineage.hand_over(model_id, is_new=False)
        else:
            model, model_id = train(), new_id()
            with lineage.deriving(model_id, dataset):
                model.save(self.shelf.folder(model_id))
                lineage.hand_over(model_id)
            remember(key, model_id)
        lineage.used(model_id)
        return model
