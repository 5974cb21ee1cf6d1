"""Tasks that score sentiment, or train a model for it."""

from dataclasses import asdict, dataclass, replace
from functools import lru_cache

import numpy as np
import pandas as pd

from tdd_core import views
from tdd_core.errors import InputError
from tdd_core.jobs.task import TABLES, Calculation, Groundwork, Table, Task, opened
from tdd_core.jobs.topic_tasks import open_vectors
from tdd_core.learning.labels import near_twins
from tdd_core.progress import Progress, Report
from tdd_core.ratings import Ratings
from tdd_core.sentiment import scorers
from tdd_core.sentiment.grid import MOST_POSTS, Grid, strength_grid
from tdd_core.sentiment.recipe import LIMITS, Recipe, layers_tried, require_few_enough
from tdd_core.sentiment.scorers import MODELS, TRAINED, VADER, score_sentiment
from tdd_core.sentiment.split import split
from tdd_core.sentiment.trained import Course, train_sentiment
from tdd_core.store.datasets import DATASETS, DataSet, open_dataset
from tdd_core.store.workspace import Shelf
from tdd_core.text.tokens import Ints, tokenise
from tdd_core.topics.overview import flatten

COMPARED = 2000  # posts


def scored_by(dataset: DataSet, scorer: str, progress: Report) -> DataSet:
    """VADER's scores are quick to work out again. A model's are kept with the posts."""
    if scorer == VADER:
        return replace(dataset, scorer=VADER, scorer_name="VADER", scores=None)
    scores = score_sentiment(dataset.corpus, scorer, progress=progress)
    return replace(dataset, scorer=scorer, scorer_name=scorers.name_of(scorer), scores=scores)


@dataclass(frozen=True)
class Score(Groundwork):
    """Have a data set's sentiment ready, for every later use."""

    dataset: str

    def seconds(self) -> float:
        dataset = open_dataset(self.dataset)
        return scorers.seconds(VADER, dataset.corpus.characters) * (dataset.scores is None)

    def lay(self, progress: Report) -> None:
        views.sentiment(self.dataset, progress)


@dataclass(frozen=True)
class _Scoring:
    scorer: str

    def needs_model(self) -> bool:
        return scorers.needs_model(self.scorer)


@dataclass(frozen=True)
class Rescore(_Scoring, Task):
    """A copy of the data set, on which every page uses another scorer."""

    shelf = DATASETS

    dataset: str

    def seconds(self) -> float:
        corpus = open_dataset(self.dataset).corpus
        if self.needs_model():
            require_few_enough(len(corpus))
        return scorers.seconds(self.scorer, corpus.characters)

    def run(self, job_id: str, progress: Report) -> None:
        DATASETS.save(scored_by(open_dataset(self.dataset), self.scorer, progress), job_id)


@dataclass(frozen=True)
class Explain(_Scoring, Calculation[Table]):
    """Each `word` of a sentence and its `valence`, with the sentence's own score in every row."""

    shelf = TABLES

    sentence: str

    def seconds(self) -> float:
        return scorers.seconds(self.scorer, len(self.sentence) ** 2 / 5)

    def make(self, progress: Report) -> Table:
        return Table(scorers.explain(self.sentence, self.scorer, progress))


@dataclass(frozen=True)
class Panel:
    """The posts on which scorers are compared: none that one of the `models` has learnt from."""

    dataset: str
    ratings: Ratings | None
    models: tuple[str, ...]

    def rows(self) -> Ints:
        return _unseen_rows(self)


@lru_cache(maxsize=4)
def _unseen_rows(panel: Panel) -> Ints:
    """A post is known by its words; and by its raw row, since preparation may change those."""
    dataset = open_dataset(panel.dataset)
    rows = panel.ratings.targets().rows if panel.ratings else np.arange(dataset.size)
    rows = np.random.default_rng(0).permutation(rows)[: 10 * COMPARED]
    for model in panel.models:
        course = TrainScorer.open(model.removeprefix(TRAINED))
        places = np.concatenate([course.split.training, course.split.validation])
        seen, texts = course.split.at(places), dataset.corpus.posts["text"].iloc[rows]
        theirs, ours = np.split(near_twins(tokenise([*seen, *texts])), [len(seen)])
        rows = rows[~np.isin(ours, theirs)]
        if (
            course.source in DATASETS
            and (old := open_dataset(course.source)).origin == dataset.origin
        ):
            rows = rows[~np.isin(dataset.rows[rows], old.rows[course.split.rows[places]])]
    if not len(rows):
        raise InputError("These models have learnt from every post. Compare fewer at a time.")
    return np.sort(rows[:COMPARED])


@dataclass(frozen=True)
class ScorePanel(_Scoring, Calculation[Table]):
    shelf = TABLES

    panel: Panel

    def seconds(self) -> float:
        characters = self._texts().str.len().sum()
        return 0 if self._is_known() else scorers.seconds(self.scorer, characters)

    def needs_model(self) -> bool:
        return not self._is_known() and super().needs_model()

    def make(self, progress: Report) -> Table:
        known = open_dataset(self.panel.dataset).scores
        if known is not None and self._is_known():
            return Table(known.iloc[self.panel.rows()].reset_index(drop=True))
        return Table(score_sentiment(self._texts(), self.scorer, progress=progress))

    def _is_known(self) -> bool:
        return self.scorer == open_dataset(self.panel.dataset).scorer != VADER

    def _texts(self) -> pd.Series:
        return open_dataset(self.panel.dataset).corpus.posts["text"].iloc[self.panel.rows()]


@dataclass(frozen=True)
class _Learning:
    ratings: Ratings
    recipe: Recipe

    def needs_model(self) -> bool:
        return self.recipe.method == "encoder"

    def trains(self) -> bool:
        return self.needs_model()

    def _seconds(self, tuned: int) -> float:
        texts = open_dataset(self.ratings.dataset).corpus.posts["text"]
        lengths = texts.iloc[self.ratings.targets().rows].str.len()
        return self.recipe.seconds(len(lengths), lengths.sum(), tuned)


@dataclass(frozen=True)
class TrainScorer(_Learning, Task):
    shelf = MODELS

    def seconds(self) -> float:
        return self._seconds(self.recipe.layers)

    def run(self, job_id: str, progress: Report) -> None:
        dataset = open_dataset(self.ratings.dataset)
        model = train_sentiment(
            dataset.corpus, self.ratings.given(), **asdict(self.recipe), progress=progress
        )
        name = f"{model.course.name} {job_id[:4]}"
        model.course = replace(model.course, name=name, source=self.ratings.dataset)
        model.save(MODELS.folder(job_id))

    @staticmethod
    def open(job_id: str) -> Course:
        course: Course = opened(MODELS, job_id)
        return course


@dataclass(frozen=True)
class TryLayers(_Learning, Calculation[Table]):
    shelf = TABLES

    def seconds(self) -> float:
        return self._seconds(sum(layers_tried(self.recipe.layers)) + 2)

    def make(self, progress: Report) -> Table:
        from tdd_core.sentiment.finetuning import by_layers

        texts = open_dataset(self.ratings.dataset).corpus.texts
        parts = split(texts, self.ratings.targets(), self.recipe.seed, *LIMITS["encoder"])
        return Table(by_layers(parts, self.recipe, progress))


@dataclass(frozen=True)
class MapTuning(Calculation[Table]):
    """The `x` and `y` of some test posts, with the `stage`: before or after fine-tuning."""

    shelf = TABLES

    model: str

    def seconds(self) -> float:
        return 6

    def make(self, progress: Report) -> Table:
        maps = []
        for number, (stage, vectors) in enumerate(TrainScorer.open(self.model).vectors.items()):
            progress(Progress("Drawing the maps", number / 2))
            maps.append(flatten(vectors - vectors.mean(0), 0).assign(stage=stage))
        return Table(pd.concat(maps))


@dataclass(frozen=True)
class FillGrid(Calculation[Grid]):
    """`vectors` is the id of pretrained word vectors from a file, if any."""

    shelf = Shelf("cache/1/grids", Grid)

    ratings: Ratings
    seed: int
    vectors: str

    def seconds(self) -> float:
        return 12 + min(len(self.ratings.targets().rows), MOST_POSTS) / 300

    def needs_model(self) -> bool:
        return True

    def make(self, progress: Report) -> Grid:
        return strength_grid(
            open_dataset(self.ratings.dataset).corpus,
            self.ratings.given(),
            vectors=open_vectors(self.vectors) if self.vectors else None,
            seed=self.seed,
            progress=progress,
        )
