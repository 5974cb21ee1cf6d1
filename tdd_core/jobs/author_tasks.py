"""Tasks that compare authors, and tell them apart."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import pandas as pd

from tdd_core import views
from tdd_core.authors import attribution
from tdd_core.authors.attention import Weighed, weigh
from tdd_core.authors.attribution import Attribution, Attributor, attribute
from tdd_core.authors.likeness import TOPIC_POSTS, Likeness, by_topics, compare_authors
from tdd_core.authors.profiles import measures, profiles
from tdd_core.authors.pseudonyms import pseudonymise
from tdd_core.corpus.spelling import respelled
from tdd_core.jobs.task import TABLES, Calculation, Table, Task
from tdd_core.learning.classifiers import TREES
from tdd_core.progress import Progress, Report
from tdd_core.restyling import authors_of, writers
from tdd_core.store.datasets import DATASETS, detached, open_dataset
from tdd_core.store.workspace import Shelf
from tdd_core.text.counting import as_tokens
from tdd_core.text.tokens import Ints


@dataclass(frozen=True)
class _OfAuthors:
    dataset: str

    def _characters(self, most: float = np.inf) -> float:
        """In millions."""
        return min(open_dataset(self.dataset).corpus.characters, most) / 1e6


@dataclass(frozen=True)
class Profile(_OfAuthors, Calculation[Table]):
    shelf = TABLES
    is_bulky = True  # the tagger of parts of speech

    def seconds(self) -> float:
        return 2 + self._characters() / 6

    def make(self, progress: Report) -> Table:
        progress(Progress("Measuring the posts"))
        corpus = open_dataset(self.dataset).corpus
        stop_words = as_tokens(corpus.counting.stop_list)
        measured = measures(corpus.posts["text"], views.tokens(self.dataset), stop_words)
        return Table(profiles(measured, authors_of(self.dataset)))


@dataclass(frozen=True)
class CompareWords(_OfAuthors, Calculation[Likeness]):
    shelf = Shelf("cache/1/likenesses", Likeness)

    def seconds(self) -> float:
        return self._characters(1e7) / 2

    def make(self, progress: Report) -> Likeness:
        corpus = open_dataset(self.dataset).corpus
        return compare_authors(corpus, writers(self.dataset), progress=progress)


@dataclass(frozen=True, eq=False)
class SharedTopics:
    """`topics` has the number of the topic of each post at `rows`."""

    likeness: Likeness
    rows: Ints
    topics: Ints


@dataclass(frozen=True)
class CompareTopics(_OfAuthors, Calculation[SharedTopics]):
    shelf = Shelf("cache/1/shared-topics", SharedTopics)

    def seconds(self) -> float:
        return min(open_dataset(self.dataset).size, TOPIC_POSTS) / 4000

    def make(self, progress: Report) -> SharedTopics:
        corpus = open_dataset(self.dataset).corpus
        likeness, found, rows = by_topics(corpus, authors_of(self.dataset), 0, progress)
        order = np.argsort(-found.typicality, kind="stable")
        return SharedTopics(likeness, rows[order], found.labels[order])


@dataclass(frozen=True)
class Attribute(_OfAuthors, Calculation[Attribution]):
    shelf = Shelf("cache/1/attributions", Attribution)

    features: tuple[str, ...]
    models: tuple[str, ...]

    def seconds(self) -> float:
        fits = len(self.features) * sum(12 if name in TREES else 1 for name in self.models)
        classes = len(authors_of(self.dataset).names)
        each = 0.2 + 0.04 * classes
        reading = 25 * self.needs_model()
        return 3 + self._characters(attribution.MOST_CHARACTERS) * (fits * each + reading)

    def needs_model(self) -> bool:
        return "embeddings" in self.features

    def make(self, progress: Report) -> Attribution:
        corpus = open_dataset(self.dataset).corpus
        how = {"features": self.features, "models": self.models}
        return attribute(corpus, writers(self.dataset), **how, seed=0, progress=progress)


@dataclass(frozen=True)
class Weigh(_OfAuthors, Calculation[Weighed]):
    shelf = Shelf("cache/1/attention", Weighed)

    def seconds(self) -> float:
        return 6 + min(14, open_dataset(self.dataset).size / 400)

    def needs_model(self) -> bool:
        return True

    def make(self, progress: Report) -> Weighed:
        texts = open_dataset(self.dataset).corpus.texts
        return weigh(texts, authors_of(self.dataset), 0, progress)


@dataclass(frozen=True)
class NameAuthors(_OfAuthors, Calculation[Table]):
    """Each author's `chance` of a sentence; or else the likely author of each post without one."""

    shelf = TABLES
    is_bulky = True  # the classifier, which stays in memory

    sentence: str = ""

    def seconds(self) -> float:
        unnamed = 0 if self.sentence else len(authors_of(self.dataset).unnamed)
        return 1 + 2 * self._characters(attribution.MOST_CHARACTERS) + unnamed / 8000

    def make(self, progress: Report) -> Table:
        progress(Progress("Learning how each author writes"))
        attributor = _attributor(self.dataset)
        if self.sentence:
            chances = {"term": attributor.authors, "chance": attributor.chances([self.sentence])[0]}
            return Table(pd.DataFrame(chances).sort_values("chance", ascending=False))
        texts = open_dataset(self.dataset).corpus.posts["text"]
        return Table(attributor.label(texts.iloc[authors_of(self.dataset).unnamed].tolist()))


@dataclass(frozen=True)
class HideNames(_OfAuthors, Task):
    """A data set that holds nothing of the old one's raw posts, name, notes or upload."""

    shelf = DATASETS
    is_bulky = True  # the word lists

    also: tuple[str, ...] = ()

    def seconds(self) -> float:
        return 1 + self._characters() / 4

    def run(self, job_id: str, progress: Report) -> None:
        progress(Progress("Replacing the names"))
        old = open_dataset(self.dataset)
        everyone = respelled(old.raw.posts["author"]).unique()  # preparation may have dropped some
        signed = replace(old.corpus, posts=old.corpus.posts.assign(author=writers(self.dataset)))
        corpus = pseudonymise(signed, self.also, absent=everyone)
        name = f"Posts by {corpus.posts['author'].nunique():,} unnamed authors"
        DATASETS.save(detached(old, name, corpus), job_id)


@lru_cache(maxsize=1)
def _attributor(dataset: str) -> Attributor:
    return Attributor(open_dataset(dataset).corpus.texts, authors_of(dataset))
