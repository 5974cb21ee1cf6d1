"""From stored posts to a verdict on new ones: train a generator, write, and compare."""

import time
from dataclasses import asdict, dataclass, replace
from typing import Self

from tdd_core.generation import estimate
from tdd_core.generation.base import Generator, Schooling
from tdd_core.generation.methods import (
    HELD_OUT_SHARE,
    load_generator,
    require_enough,
    train_generator,
)
from tdd_core.generation.screen import Demand, mood
from tdd_core.generation.settings import Sampling, Training
from tdd_core.paths import VERSION
from tdd_core.progress import Report, span
from tdd_core.results import RESULTS, Result, judge
from tdd_core.sentiment import scorers
from tdd_core.store import lineage
from tdd_core.store.datasets import open_dataset
from tdd_core.store.trained import Trained
from tdd_core.store.workspace import Shelf, fingerprint, recall, remember
from tdd_core.subsets import BY_SENTIMENT
from tdd_core.views import Selection

GENERATORS = Shelf("generators", Schooling)
_TRAINED = Trained(GENERATORS, load_generator, resident=2)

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

    def at(self, effort: str) -> Self:
        training, sampling = (
            replace(self.training, effort=effort),
            replace(self.sampling, effort=effort),
        )
        return replace(self, training=training, sampling=sampling)

    def is_trained(self) -> bool:
        return bool(_TRAINED.find(self._key()))

    def trains(self) -> bool:
        """Whether a neural network has yet to be trained."""
        return self.training.method != "markov" and not self.is_trained()

    def seconds(self) -> float:
        return sum(self._parts()) * self._pace()

    def seconds_to_load(self) -> float:
        """To get the generator, by training it if need be."""
        return self._parts()[0] * self._pace()

    def seconds_left(self, trained: bool = False) -> float:
        """`trained` says that something else will have got the generator by then."""
        return 0 if self.result_id in RESULTS else sum(self._parts()[trained:]) * self._pace()

    def stored_result(self, progress: Report) -> Result:
        result = lineage.kept(
            RESULTS, self.result_id, self.source.dataset, lambda: self.result(progress)
        )
        if generator := _TRAINED.find(self._key()):
            lineage.note(self.result_id, generator)
        lineage.used(self.result_id)
        return result

    def result(self, progress: Report) -> Result:
        parts, start = self._parts(), time.monotonic()
        trained, written = parts[0] / sum(parts), sum(parts[:2]) / sum(parts)
        generator = self.generator(span(progress, 0, trained))
        result = judge(
            self.source.name,
            generator,
            self.sampling,
            generator.write(self.sampling, span(progress, trained, written), self.mood()),
            span(progress, written, 1),
            stop_words=open_dataset(self.source.dataset).corpus.counting.stop_list,
            all_machine_written=self.source.is_machine_written(),
        )
        if sum(parts) > estimate.WORTH_LEARNING_FROM:
            remember(self._pace_key(), str((time.monotonic() - start) / sum(parts)))
        return result

    def mood(self) -> Demand | None:
        """What the posts were chosen for, where a model scored them."""
        dataset = open_dataset(self.source.dataset)
        if self.source.subset not in BY_SENTIMENT or dataset.scores is None:
            return None
        return mood(
            self.source.subset,
            dataset.scorer_name,
            lambda posts: scorers.score_sentiment(posts, dataset.scorer)["compound"].to_numpy(),
        )

    def needs_model(self) -> bool:
        return self.training.method != "markov" or self.mood() is not None

    def generator(self, progress: Report) -> Generator:
        def train() -> Generator:
            return train_generator(self.source.corpus(), **asdict(self.training), progress=progress)

        return _TRAINED.get(self._key(), self.source.dataset, train, progress)

    def _parts(self) -> tuple[float, float, float]:
        """Seconds to get a generator, to write, and to compare, on the reference machine."""
        lengths = self.source.corpus().posts["text"].str.len()
        require_enough(len(lengths))
        train, write = estimate.seconds(
            self.training, self.is_trained(), self._training_posts(), lengths.mean(), self.sampling
        )
        if self.mood():
            scored = (
                estimate.drafts(self.sampling) + 2 * self.sampling.count * self.sampling.aligned
            )
            write += scorers.seconds(
                open_dataset(self.source.dataset).scorer, scored * lengths.mean()
            )
        compared = (len(lengths) + self.sampling.count) * lengths.mean()
        compared *= 2 if self.sampling.aligned else 1
        return train, write, 0.3 + compared / CHARACTERS_COMPARED_A_SECOND

    def _key(self) -> str:
        """An effort that changes nothing in the training gets the same generator."""
        passes = estimate.epochs(self.training, self._training_posts())
        training = replace(self.training, epochs=passes, effort=Training.effort)
        return fingerprint("generator", self.source, training)

    def _training_posts(self) -> int:
        return round(int(self.source.members().sum()) * (1 - HELD_OUT_SHARE))

    def _pace(self) -> float:
        """How many times as long as the reference machine this one took, in its last long run."""
        return float(recall(self._pace_key()) or estimate.slowness())

    def _pace_key(self) -> str:
        return fingerprint("pace", VERSION, self.training.method, self.training.model)
