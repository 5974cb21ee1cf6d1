"""Tasks that train classifiers."""

from dataclasses import dataclass, replace
from functools import lru_cache

import pandas as pd

from tdd_core import lessons, subsets, views
from tdd_core.augmentation import Augmentation, augment
from tdd_core.errors import InputError
from tdd_core.generation.methods import MIN_POSTS
from tdd_core.generation.settings import Sampling, Training
from tdd_core.jobs.task import TABLES, Calculation, Table
from tdd_core.learning import classification, curve
from tdd_core.learning.experiment import Predictor
from tdd_core.learning.features import OF_WORDS
from tdd_core.learning.labels import FOLDS
from tdd_core.lessons import Lesson
from tdd_core.models import embedding
from tdd_core.progress import Progress, Report, silent, span, spans
from tdd_core.scenario import Scenario
from tdd_core.store.datasets import open_dataset
from tdd_core.store.workspace import Shelf
from tdd_core.views import Selection

MAX_GENERATORS = 8


@dataclass(frozen=True)
class Classify(Calculation[classification.Classification]):
    shelf = Shelf("cache/1/classifications", classification.Classification)

    lesson: Lesson

    def seconds(self) -> float:
        return self.lesson.seconds(2 * (FOLDS if self.lesson.setup.cross_validate else 1))

    def needs_model(self) -> bool:
        return self.lesson.setup.features == "embeddings"

    def make(self, progress: Report) -> classification.Classification:
        share = lessons.embedding_seconds(self.lesson.dataset) if self.needs_model() else 0
        share /= self.seconds()
        experiment = self.lesson.experiment(span(progress, 0, share))
        return classification.run(experiment, span(progress, share, 1))


@dataclass(frozen=True)
class DropKeywords(Calculation[curve.Curve]):
    """TF-IDF stands in for features that would take too long to work out nine times over."""

    shelf = Shelf("cache/1/curves", curve.Curve)

    lesson: Lesson

    @classmethod
    def of(cls, lesson: Lesson) -> "DropKeywords":
        features = lesson.setup.features if lesson.setup.features in OF_WORDS else "tfidf"
        setup = replace(lesson.setup, features=features, keywords=None, cross_validate=False)
        return cls(replace(lesson, setup=setup))

    def seconds(self) -> float:
        return self.lesson.seconds(len(curve.REMOVED))

    def make(self, progress: Report) -> curve.Curve:
        return curve.keyword_curve(self.lesson.experiment(silent), progress)


@dataclass(frozen=True)
class Predict(Calculation[Table]):
    """The `predicted` class of a sentence, or else of each post of the data set `other`."""

    shelf = TABLES

    lesson: Lesson
    sentence: str = ""
    other: str = ""

    def seconds(self) -> float:
        characters = open_dataset(self.other).corpus.characters if self.other else 0
        reading = embedding.seconds(characters) if self.needs_model() else characters / 5e6
        return self.lesson.seconds(1) + reading

    def needs_model(self) -> bool:
        return self.lesson.setup.features == "embeddings"

    def make(self, progress: Report) -> Table:
        progress(Progress("Training on all labelled posts"))
        predictor = _predictor(self.lesson)
        if self.other and self.needs_model():
            lessons.load_embeddings(self.other, progress)
        posts = open_dataset(self.other).corpus if self.other else [self.sentence]
        return Table(pd.DataFrame({"predicted": predictor.predict(posts)}))


@dataclass(frozen=True)
class Augment(Calculation[Augmentation]):
    """Train a generator for each class, and see whether its posts help."""

    shelf = Shelf("cache/1/augmentations", Augmentation)

    lesson: Lesson
    method: str

    def scenarios(self) -> dict[str, Scenario]:
        dataset, target, seed = self.lesson.dataset, self.lesson.target, self.lesson.setup.seed
        classes = {name: name for name in subsets.BY_SENTIMENT}
        if target != lessons.SENTIMENT:
            sizes = views.values(dataset, target[:-1])
            classes = {name: target + name for name in sizes.index[sizes >= MIN_POSTS]}
        if not 2 <= len(classes) <= MAX_GENERATORS:
            raise InputError(
                f"This needs 2 to {MAX_GENERATORS} classes of {MIN_POSTS} posts or more, with a "
                f"generator for each, and there are {len(classes)}. Choose another target."
            )
        how = (Training(self.method, seed=seed), Sampling(seed=seed, aligned=True))
        return {name: Scenario(Selection(dataset, part), *how) for name, part in classes.items()}

    def seconds(self) -> float:
        return sum(self._parts())

    def needs_model(self) -> bool:
        writing = any(scenario.needs_model() for scenario in self.scenarios().values())
        return writing or self.lesson.setup.features == "embeddings"

    def trains(self) -> bool:
        return any(scenario.trains() for scenario in self.scenarios().values())

    def make(self, progress: Report) -> Augmentation:
        *writing, learning = spans(progress, self._parts())
        posts = {
            name: scenario.stored_result(part).comparison.posts
            for (name, scenario), part in zip(self.scenarios().items(), writing, strict=True)
        }
        setup, methods = self.lesson.setup, ["kmeans", "lda"]
        if setup.features == "embeddings":
            lessons.load_embeddings(self.lesson.dataset, learning)
            methods.append("embeddings")
        counting = open_dataset(self.lesson.dataset).corpus.counting
        return augment(posts, setup, methods, counting, learning)

    def _parts(self) -> list[float]:
        writing = [scenario.seconds_left() for scenario in self.scenarios().values()]
        return [*writing, self.lesson.seconds(10)]


@lru_cache(maxsize=2)
def _predictor(lesson: Lesson) -> Predictor:
    return Predictor(lesson.experiment(silent))
