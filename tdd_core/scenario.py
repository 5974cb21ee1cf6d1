"""From stored posts to a verdict on new ones: train a generator, write, and compare."""

import time
from dataclasses import asdict, dataclass
from functools import lru_cache

from tdd_core.generation import estimate
from tdd_core.generation.base import Generator, Schooling
from tdd_core.generation.methods import (
    HELD_OUT_SHARE,
    load_generator,
    require_enough,
    train_generator,
)
from tdd_core.generation.settings import Sampling, Training
from tdd_core.progress import Progress, Report, span
from tdd_core.results import RESULTS, Result, judge
from tdd_core.store.datasets import open_dataset
from tdd_core.store.workspace import Shelf, fingerprint, new_id, recall, remember
from tdd_core.views import Selection

GENERATORS = Shelf("generators", Schooling)

CHARACTERS_COMPARED_A_SECOND = 1e6


@dataclass(frozen=True)
class Scenario:
    """A generator is trained once, and serves every later way of sampling."""

    source: Selection
    training: Training
    sampling: Sampling

    @property
    def result_id(self) -> str:
        """Where `stored_result` keeps the result. It cannot be guessed without the data's id."""
        return fingerprint("scenario", self.source, self.training, self.sampling)

    def is_trained(self) -> bool:
        return recall(self._key()) in GENERATORS

    def seconds(self) -> float:
        return sum(self._parts()) * float(recall(self._pace_key()) or 1)

    def seconds_left(self) -> float:
        return 0 if self.result_id in RESULTS else self.seconds()

    def stored_result(self, progress: Report) -> Result:
        return RESULTS.load_or_make(self.result_id, lambda: self.result(progress))

    def result(self, progress: Report) -> Result:
        parts, start = self._parts(), time.monotonic()
        trained, written = parts[0] / sum(parts), sum(parts[:2]) / sum(parts)
        generator = self._generator(span(progress, 0, trained))
        posts = generator.sample(**asdict(self.sampling), progress=span(progress, trained, written))
        result = judge(
            self.source.name,
            generator,
            self.sampling,
            posts,
            span(progress, written, 1),
            stop_words=open_dataset(self.source.dataset).corpus.counting.stop_list,
            all_machine_written=self.source.is_machine_written(),
        )
        if sum(parts) > estimate.WORTH_LEARNING_FROM:
            remember(self._pace_key(), str((time.monotonic() - start) / sum(parts)))
        return result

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
        compared = (len(lengths) + self.sampling.count) * lengths.mean()
        return train, write, 0.3 + compared / CHARACTERS_COMPARED_A_SECOND

    def _key(self) -> str:
        return fingerprint("generator", self.source, self.training)

    def _pace_key(self) -> str:
        return fingerprint("pace", self.training.method, self.training.model)


@lru_cache(maxsize=2)
def _resident(generator_id: str) -> Generator:
    return load_generator(GENERATORS.folder(generator_id))
