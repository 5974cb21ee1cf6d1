"""What pages and jobs ask of a stored data set. Each answer is worked out once."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tdd_core import subsets
from tdd_core.corpus.corpus import Corpus
from tdd_core.progress import Report, silent
from tdd_core.sentiment.vader import compounds
from tdd_core.store.datasets import HEADINGS, open_dataset
from tdd_core.store.workspace import Shelf, fingerprint


@dataclass(frozen=True)
class _Scores:
    compound: NDArray[np.float64]


SCORES = Shelf("cache/sentiment", _Scores)


@dataclass(frozen=True)
class Selection:
    """A subset of a stored data set."""

    dataset: str
    subset: str = subsets.ALL

    @property
    def name(self) -> str:
        name = HEADINGS.load(self.dataset).name
        return name if self.subset == subsets.ALL else f"{subsets.describe(self.subset)} · {name}"

    def members(self) -> NDArray[np.bool_]:
        corpus = open_dataset(self.dataset).corpus
        return subsets.members(corpus, self.subset, lambda: sentiment(self.dataset))

    def corpus(self) -> Corpus:
        return open_dataset(self.dataset).corpus.where(self.members())


def sentiment(dataset_id: str, progress: Report = silent) -> NDArray[np.float64]:
    """VADER's compound score for each prepared post."""
    texts = open_dataset(dataset_id).corpus.posts["text"]
    scores = SCORES.load_or_make(
        fingerprint(dataset_id), lambda: _Scores(compounds(texts, progress))
    )
    return scores.compound


@lru_cache(maxsize=16)
def groups(dataset_id: str) -> dict[str, "pd.Series[int]"]:
    return subsets.group_columns(open_dataset(dataset_id).corpus)
