"""What a classifier or a clustering is to learn from a stored data set."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from tdd_core import subsets, views
from tdd_core.errors import InputError
from tdd_core.learning.experiment import MIN_CLASS, Experiment, Setup
from tdd_core.learning.features import OF_WORDS
from tdd_core.learning.labels import MAX_CLASSES
from tdd_core.models import embedding
from tdd_core.progress import Report
from tdd_core.store.datasets import open_dataset
from tdd_core.store.lineage import kept
from tdd_core.store.workspace import Shelf, fingerprint
from tdd_core.topics.methods import Grouping

SENTIMENT = "sentiment"  # every other target is a column's name with = after it
BALANCES = {"": "Unbalanced", "topic": "Equal topics", "class": "Equal classes"}

_FIRST_K = 6
_POSTS_A_SECOND = {"boosted_trees": 3000, "extra_trees": 2000}  # in one fit
_LINEAR_POSTS_A_SECOND = 120_000
_CHARACTERS_TOKENISED_A_SECOND = 10e6


@dataclass(frozen=True)
class _Embeddings:
    vectors: embedding.Vectors


_EMBEDDINGS = Shelf("cache/1/embeddings", _Embeddings)


@dataclass(frozen=True)
class Lesson:
    """`balance` is a key of `BALANCES`."""

    dataset: str
    target: str
    setup: Setup = Setup()  # noqa: RUF009
    balance: str = ""

    def experiment(self, progress: Report) -> Experiment:
        if self.setup.features == "embeddings":
            load_embeddings(self.dataset, progress)
        known = labels(self.dataset, self.target)
        groups = known if self.balance == "class" else None
        if self.balance == "topic":
            groups = labels(self.dataset, f"{topic_column(self.dataset)}=")
        return Experiment(open_dataset(self.dataset).corpus, known, self.setup, groups)

    def seconds(self, fits: int) -> float:
        """A guess at the time to fit every model so many times."""
        corpus = open_dataset(self.dataset).corpus
        rates = (_POSTS_A_SECOND.get(name, _LINEAR_POSTS_A_SECOND) for name in self.setup.models)
        fitting = fits * sum(min(len(corpus) / rate, 20) for rate in rates)
        fitting *= max(1, labels_count(self.dataset, self.target) / 3)
        if self.setup.features == "embeddings":  # and again for the posts that lose a keyword
            fitting = 5 * fitting + embedding_seconds(self.dataset)
            fitting += embedding.seconds(corpus.characters / 2) * (self.setup.keywords != ())
        elif self.setup.features not in OF_WORDS:
            fitting = 8 * fitting + fits * (2 + min(corpus.characters / 8e5, 40))
        return fitting + corpus.characters / _CHARACTERS_TOKENISED_A_SECOND


def labels(dataset_id: str, target: str) -> pd.Series:
    """A label for each prepared post. By sentiment, the neutral ones get none."""
    if target == SENTIMENT:
        moods = views.scored(dataset_id)["label"]
        return moods.where(moods != "neutral")
    posts = open_dataset(dataset_id).corpus.posts
    if target[:-1] not in posts:
        raise InputError(f"These posts have no column “{target[:-1]}”. Choose another.")
    return posts[target[:-1]]


def labels_count(dataset_id: str, target: str) -> int:
    """The number of classes, less those that are too small to learn."""
    if target == SENTIMENT:
        return 2
    return int((views.values(dataset_id, target[:-1]) >= MIN_CLASS).sum())


@lru_cache(maxsize=8)
def label_columns(dataset_id: str) -> list[str]:
    """The columns that sort posts into a few groups, the likeliest first."""
    return [
        name
        for name in subsets.group_columns(open_dataset(dataset_id).corpus)
        for sizes in [views.values(dataset_id, name)]
        if len(sizes) <= MAX_CLASSES and np.count_nonzero(sizes >= MIN_CLASS) > 1
    ]


def topic_column(dataset_id: str) -> str | None:
    return next((name for name in ("topic", "file") if name in label_columns(dataset_id)), None)


def targets(dataset_id: str) -> list[str]:
    return [*(f"{name}=" for name in label_columns(dataset_id)), SENTIMENT]


def first_target(dataset_id: str) -> str:
    """Names and places make many small classes: a poor first sight."""
    return next(one for one in targets(dataset_id) if labels_count(dataset_id, one) <= 10)


def first_grouping(dataset_id: str) -> Grouping:
    size, column = open_dataset(dataset_id).size, topic_column(dataset_id)
    k = labels_count(dataset_id, f"{column}=") if column else min(_FIRST_K, size // 10)
    return Grouping(max(2, k), "embeddings" if embedding.can_embed(size) else "lda")


def load_embeddings(dataset_id: str, progress: Report) -> None:
    """Make the posts' vectors known to `embed`. They are worked out once, and then read."""
    texts = open_dataset(dataset_id).corpus.texts
    stored = kept(
        _EMBEDDINGS,
        _embeddings_id(dataset_id),
        dataset_id,
        lambda: _Embeddings(embedding.embed(texts, progress)),
    )
    embedding.keep(texts, stored.vectors)


def embedding_seconds(dataset_id: str) -> float:
    corpus = open_dataset(dataset_id).corpus
    embedding.require_few_enough(len(corpus))
    return 0 if _embeddings_id(dataset_id) in _EMBEDDINGS else embedding.seconds(corpus.characters)


@lru_cache(maxsize=8)
def _digest(dataset_id: str) -> str:
    return hashlib.sha256("\n".join(open_dataset(dataset_id).corpus.texts).encode()).hexdigest()


def _embeddings_id(dataset_id: str) -> str:
    """By the texts, so that a copy of a data set with one more column finds the same vectors."""
    return fingerprint(embedding.encoder_name(), _digest(dataset_id))
