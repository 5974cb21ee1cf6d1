"""Tasks that find posts: by keyword, and by country."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from tdd_core import views
from tdd_core.corpus.corpus import Step
from tdd_core.errors import InputError
from tdd_core.exploring.expansion import expand_keywords, sentiment_of
from tdd_core.jobs.task import TABLES, Calculation, Table, Task
from tdd_core.progress import Progress, Report
from tdd_core.store.datasets import DATASETS, open_dataset
from tdd_core.store.workspace import new_id

SUGGESTED = 30


@dataclass(frozen=True)
class Expand(Calculation[Table]):
    """The seeds, and then the suggested words, each with the sentiment of its posts."""

    shelf = TABLES

    dataset: str
    seeds: tuple[str, ...]
    by_meaning: bool

    def seconds(self) -> float:
        return 10 * self.by_meaning + open_dataset(self.dataset).corpus.characters / 5e6

    def needs_model(self) -> bool:
        return self.by_meaning

    def make(self, progress: Report) -> Table:
        corpus = open_dataset(self.dataset).corpus
        found = expand_keywords(
            corpus, self.seeds, SUGGESTED, by_meaning=self.by_meaning, progress=progress
        )
        seeds = pd.DataFrame({"term": self.seeds, "kind": "seed", "likeness": 1.0, "more": 0})
        table = pd.concat([seeds, found], ignore_index=True)
        moods = sentiment_of(
            corpus.posts["text"], table["term"].tolist(), views.scored(self.dataset)
        )
        return Table(table.join(moods.drop(columns="term")))


@dataclass(frozen=True)
class SaveKeywords(Task):
    """The posts that hold a keyword, as a data set of their own."""

    shelf = DATASETS

    dataset: str
    keywords: tuple[str, ...]

    def seconds(self) -> float:
        return open_dataset(self.dataset).raw.characters / 20e6

    def run(self, job_id: str, progress: Report) -> None:
        progress(Progress("Saving the posts"))
        old = open_dataset(self.dataset)
        keep = views.with_keywords(self.dataset, self.keywords)
        if not keep.any():
            raise InputError("No post holds one of these words. Choose others.")
        if old.preparation.keywords or old.preparation.sample or old.preparation.balance_by:
            # Those steps would give other posts beside the new keywords, so they become final.
            old = replace(
                old,
                raw=old.raw.where(np.isin(np.arange(len(old.raw)), old.rows)),
                rows=np.arange(old.size),
                preparation=replace(old.preparation, sample=None, balance_by=None),
                origin=new_id(),
                reading=None,
            )
        step = Step("Keep posts with a keyword", 0, int((~keep).sum()))
        new = replace(
            old,
            name=f"{old.name} on {self.keywords[0]}",
            size=int(keep.sum()),
            corpus=replace(old.corpus.where(keep), steps=(*old.corpus.steps, step)),
            rows=old.rows[keep],
            preparation=replace(old.preparation, keywords=self.keywords),
            scores=None if old.scores is None else old.scores[keep],
        )
        DATASETS.save(new, job_id)


@dataclass(frozen=True)
class Locate(Calculation[Table]):
    """Each post's `country`, as its ISO code or empty."""

    shelf = TABLES
    is_bulky = True  # the names of places

    dataset: str
    column: str

    def seconds(self) -> float:
        return 2.5 + open_dataset(self.dataset).size / 2e5

    def make(self, progress: Report) -> Table:
        from tdd_core.exploring.places import countries

        corpus = open_dataset(self.dataset).corpus
        places = corpus.posts[self.column].rename(corpus.roles.get(self.column, self.column))
        return Table(countries(places, progress).to_frame("country"))
