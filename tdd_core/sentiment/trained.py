"""A sentiment model trained on the user's own labels."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from tdd_core.corpus.corpus import Posts, as_corpus
from tdd_core.errors import InputError
from tdd_core.learning.features import Documents, Features
from tdd_core.learning.labels import drawn
from tdd_core.models.embedding import Vectors
from tdd_core.progress import Check, Progress, Report, silent, spans
from tdd_core.sentiment import linear, moods
from tdd_core.sentiment.recipe import DEFAULT_BASE, LIMITS, Recipe
from tdd_core.sentiment.split import Outputs, Split, split, within_range
from tdd_core.sentiment.targets import STRENGTHS, Given, read_targets
from tdd_core.store import records
from tdd_core.text.tokens import Ints

if TYPE_CHECKING:
    from tdd_core.sentiment.finetuning import Tuned

MAPPED = 800  # test posts whose vectors are kept


@dataclass(frozen=True)
class Cover:
    """The part of a model's record that a list shows."""

    recipe: Recipe
    name: str


@dataclass(frozen=True, eq=False)
class Course(Cover):
    """What a model was taught, and how that went.

    Attributes:
        labels: each class as the user gave it.
        tested: the model's outputs for the test posts, on which `scores` rest.
        vectors: of some test posts, `before` and `after` fine-tuning.
        source: in the app, the id of the data set.
    """

    split: Split
    labels: list[str | int | float | bool]
    tested: Outputs
    scores: pd.DataFrame
    curve: tuple[Check, ...]
    vectors: dict[str, Vectors]
    revision: str | None
    source: str = ""


class Words:
    """A linear model on TF-IDF. The stored posts are the model: it is fitted again when opened."""

    def __init__(self, parts: Split) -> None:
        documents = Documents(parts.texts)
        self.features = Features("tfidf", documents, parts.training, len(parts.classes) or 2)
        if not len(self.features.words):
            raise InputError("The labelled posts hold no words. Choose another text column.")
        rows = self.features.of(documents, np.arange(len(parts.texts)))
        self.model = linear.fit_linear(rows, parts, (0.3, 1, 3))

    def outputs(self, texts: list[str], progress: Report) -> Outputs:
        return linear.outputs(self.model, self.features.of(Documents(texts), np.arange(len(texts))))

    def save(self, folder: Path) -> None:
        """There is nothing more to store."""


class SentimentModel:
    """Get one from `train_sentiment` or `load_sentiment`."""

    def __init__(self, course: Course, reader: "Words | Tuned") -> None:
        self.course, self._reader, self._classes = course, reader, course.split.classes

    @property
    def scores(self) -> pd.DataFrame:
        """On the fifth of the posts that it never saw, beside VADER and a constant guess."""
        return self.course.scores

    def predict(self, posts: Posts, progress: Report = silent) -> list[Any] | pd.DataFrame:
        """Each post's class, as it was given; or a table of its two strengths."""
        found = self._outputs(posts, progress)
        if self._classes:
            return [self.course.labels[code] for code in found.argmax(1)]
        return pd.DataFrame(found, columns=STRENGTHS)

    def score(self, posts: Posts, progress: Report = silent) -> pd.DataFrame:
        """As `score_sentiment`; for strengths, with `positive` and `negative` too."""
        if self._classes:
            of_classes = moods.require_moods(self._classes)
            return moods.from_chances(self._outputs(posts, progress), of_classes)
        return moods.from_strengths(self._outputs(posts, progress))

    def save(self, folder: str | Path) -> None:
        """Store the model, with its labelled posts, in a new folder, for `load_sentiment`."""
        records.save_as(Path(folder), self.course, self._reader.save)

    def _outputs(self, posts: Posts, progress: Report) -> Outputs:
        if not (texts := as_corpus(posts).texts):
            return np.empty((0, len(self._classes) or 2))
        found = self._reader.outputs(texts, progress)
        return found if self._classes else within_range(found)


def train_sentiment(
    posts: Posts,
    labels: Given,
    *,
    method: str = Recipe.method,
    model: str | Path = DEFAULT_BASE,
    layers: int = Recipe.layers,
    seed: int = 0,
    progress: Report = silent,
) -> SentimentModel:
    """Learn classes or strengths from 70% of the posts; see `Recipe` and docs/sentiment.md.

    >>> posts = [f"{word} day {number}" for word in ("fine", "grim") for number in range(30)]
    >>> train_sentiment(posts, [1] * 30 + [0] * 30, method="words").predict(["a grim night"])
    [0]
    """
    model = Path(model).resolve() if Path(model).is_dir() else model  # to be found from anywhere
    recipe, texts = Recipe(method, str(model), layers, seed), as_corpus(posts).texts
    labels = list(labels) if isinstance(labels, Iterator) else labels
    targets = read_targets(labels, len(texts))
    parts = split(texts, targets, seed, *LIMITS[method])
    reader: Words | Tuned
    curve: tuple[Check, ...] = ()
    if method == "words":
        progress(Progress("Training"))
        reader = Words(parts)
        vectors, revision = {}, None
        tested = reader.outputs(parts.at(parts.test), silent)
    else:
        from tdd_core.sentiment.finetuning import Teacher

        reading, teaching = spans(progress, [5, layers])
        teacher = Teacher(parts, recipe, reading)
        reader, curve, after, tested = teacher.teach(layers, teaching)
        mapped = mapped_places(parts)
        vectors = {"before": teacher.before[parts.test[mapped]], "after": after[mapped]}
        revision = teacher.encoder.revision
    given = _as_given(labels, parts) if parts.classes else []
    scores = parts.scores({recipe.name: tested})
    course = Course(recipe, recipe.name, parts, given, tested, scores, curve, vectors, revision)
    return SentimentModel(course, reader)


def load_sentiment(folder: str | Path) -> SentimentModel:
    """Open what `SentimentModel.save` stored."""
    course = records.read(Path(folder), Course)
    if course.recipe.method == "words":
        return SentimentModel(course, Words(course.split))
    from tdd_core.sentiment.finetuning import Tuned

    classes = len(course.split.classes)
    return SentimentModel(course, Tuned.load(course.recipe, course.revision, classes, Path(folder)))


def mapped_places(parts: Split) -> Ints:
    """The places among the test posts whose vectors are kept."""
    return drawn(len(parts.test), MAPPED, np.random.default_rng(0))


def _as_given(labels: Given, parts: Split) -> list[str | int | float | bool]:
    """Numbers stay numbers. Text takes its commonest spelling."""
    first = parts.rows[np.unique(parts.values, return_index=True)[1]]
    found = pd.Series(list(labels), dtype=object).iloc[first].infer_objects().tolist()
    return [
        one if isinstance(one, int | float) else name
        for one, name in zip(found, parts.classes, strict=True)
    ]
