"""Posts sorted into topics, and what each topic is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tdd_core.corpus.corpus import Posts, as_corpus
from tdd_core.errors import InputError
from tdd_core.learning.labels import Labels
from tdd_core.learning.vectors import WordVectors, unit
from tdd_core.progress import Progress, Report, silent, span
from tdd_core.text.tokens import Ints
from tdd_core.topics.agreement import Agreement, agreement
from tdd_core.topics.dendrogram import top_of
from tdd_core.topics.geometry import centres
from tdd_core.topics.methods import Grouping, Groups, Space
from tdd_core.topics.terms import key_terms


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    """The result of `cluster`.

    Attributes:
        labels: each post's topic, from 0. Seeded topics come first, then the others by size.
        typicality: each post's cosine with the centre of its topic.
        terms: each `topic`'s key `term`s in order, with `count` and `weight`.
        coherence: for each topic, the mean NPMI of its ten key terms.
        dendrogram: for a hierarchical method, the top of its tree; see `dendrogram.top_of`.
    """

    how: Grouping
    labels: Ints
    typicality: NDArray[np.float32]
    terms: pd.DataFrame
    coherence: list[float]
    dendrogram: pd.DataFrame
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return f"Clustering({len(self.labels):,} posts)\n{self.topics.round(3)}"

    @cached_property
    def topics(self) -> pd.DataFrame:
        """A row for each topic: a name made of its key terms, its size and its coherence."""
        sizes = np.bincount(self.labels)
        # So that names differ, a term goes first to the topic for which it weighs most.
        terms = self.terms.sort_values("weight", ascending=False, kind="stable")
        terms = terms.iloc[np.argsort(terms.duplicated("term"), kind="stable")]
        words = terms.groupby("topic").head(3).groupby("topic")["term"].agg(", ".join)
        names = [f"{topic + 1}. {words.get(topic, '(no words)')}" for topic in range(len(sizes))]
        table = {"name": names, "posts": sizes, "share": sizes / sizes.sum()}
        return pd.DataFrame({**table, "coherence": self.coherence})

    def typical(self, topic: int) -> Ints:
        """The rows of a topic's posts, the most typical first."""
        rows = np.flatnonzero(self.labels == topic)
        return rows[np.argsort(-self.typicality[rows], kind="stable")]

    def score(self, labels: Labels) -> Agreement:
        """Accuracy, ARI, NMI and more against a known label for each post."""
        return agreement(self.labels, labels)


def cluster(
    posts: Posts,
    k: int = Grouping.k,
    *,
    method: str = Grouping.method,
    seed_words: Sequence[Sequence[str]] = (),
    vectors: WordVectors | None = None,
    seed: int = 0,
    progress: Report = silent,
) -> Clustering:
    """Sort posts into k topics by one of `METHODS`; see docs/topics.md.

    `word_vectors` uses `vectors`, or else trains skip-gram vectors on the posts.

    >>> posts = ["sore arm", "sore arm today", "my arm is sore", "stocks fell", "stocks fell again"]
    >>> cluster(posts, k=2, method="kmeans").labels.tolist()
    [0, 0, 0, 1, 1]
    """
    if any(isinstance(words, str) for words in seed_words):
        raise InputError("Give the seed words as a list of words for each topic.")
    how = Grouping(k, method, tuple(map(tuple, seed_words)), seed)
    space = Space(as_corpus(posts), how, span(progress, 0, 0.85), vectors)
    groups = space.groups(k)
    progress(Progress("Describing the topics", 0.9))
    return _describe(space, groups)


def _describe(space: Space, groups: Groups) -> Clustering:
    how, sizes = space.how, np.bincount(groups.labels)
    seeded = len(how.seed_words)
    order = sorted(np.flatnonzero(sizes), key=lambda topic: (min(topic, seeded), -sizes[topic]))
    numbers = np.zeros_like(sizes)
    numbers[order] = np.arange(len(order))
    labels = numbers[groups.labels]

    typicality = np.zeros(len(labels), np.float32)
    for topic, centre in enumerate(unit(centres(space.points, labels))):
        points = space.points[labels == topic]
        typicality[labels == topic] = points @ centre / np.sqrt((points**2).sum(1)).clip(1e-12)

    notes = []
    if len(groups.fitted) < len(labels):
        notes.append(
            f"The topics were found in a random {len(groups.fitted):,} of the {len(labels):,} "
            "posts. Each other post then joined the topic that fits it best."
        )
    if len(order) < how.k:
        notes.append(f"Only {len(order)} of the {how.k} topics got any posts.")
    wordless = int((np.diff(space.counts.indptr) == 0).sum())
    if wordless and how.method != "embeddings":
        notes.append(
            f"Posts that share no word with any other, and so are placed blindly: {wordless:,}."
        )
    terms, coherence = key_terms(space.counts, space.vocabulary, labels)
    tree = pd.DataFrame() if groups.tree is None else top_of(groups.tree, labels[groups.fitted])
    return Clustering(how, labels, typicality, terms, coherence, tree, tuple(notes))
