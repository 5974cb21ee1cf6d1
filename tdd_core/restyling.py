"""The authors of a stored data set, and the models that write as they do. Each is trained once."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import pandas as pd

from tdd_core.authors import stylist
from tdd_core.authors.roster import MIN_POSTS, Roster, retweets, retweets_in_words, roster
from tdd_core.authors.stylist import Cast, Stylist, load_stylist, train_stylist
from tdd_core.errors import InputError
from tdd_core.generation.estimate import slowness
from tdd_core.progress import Report
from tdd_core.store.datasets import open_dataset
from tdd_core.store.trained import Trained
from tdd_core.store.workspace import Shelf, fingerprint

STYLISTS = Shelf("stylists", Cast)
_TRAINED = Trained(STYLISTS, load_stylist, resident=1)

# Seconds on two cores: to load, and to train on a million characters.
_RATES = {"gpt2": (8, 105), "vae": (4, 70), "lstm": (4, 70)}


def writers(dataset_id: str) -> pd.Series:
    """Each post's author. A retweet has none."""
    dataset = open_dataset(dataset_id)
    if "author" not in dataset.corpus.posts:
        raise InputError(
            "These posts have no authors. Choose an author column on the Data page, or bring a "
            "chat or the posts of a few accounts."
        )
    return dataset.corpus.posts["author"].mask(retweets(dataset.raw, dataset.rows))


@lru_cache(maxsize=4)
def authors_of(dataset_id: str, fewest: int = MIN_POSTS) -> Roster:
    dataset = open_dataset(dataset_id)
    who = roster(writers(dataset_id), dataset.size, fewest)
    passed_on = retweets(dataset.raw, dataset.rows)
    notes = (*who.notes, *retweets_in_words(passed_on))
    return replace(who, unnamed=who.unnamed[~passed_on[who.unnamed]], notes=notes)


@dataclass(frozen=True)
class Mimic:
    dataset: str
    method: str = "gpt2"

    def is_trained(self) -> bool:
        return bool(_TRAINED.find(self._key()))

    def seconds(self) -> float:
        """To get the model, by training it if need be."""
        loading, rate = _RATES[self.method]
        who, corpus = authors_of(self.dataset, stylist.MIN_POSTS), open_dataset(self.dataset).corpus
        posts = np.minimum(0.8 * who.sizes, stylist.MOST_POSTS / len(who.names)).sum()
        characters = posts * corpus.characters / len(corpus) * (not self.is_trained())
        return float(loading + rate * characters / 1e6) * slowness()

    def stylist(self, progress: Report) -> Stylist:
        def train() -> Stylist:
            corpus, authors = open_dataset(self.dataset).corpus, writers(self.dataset)
            return train_stylist(corpus, authors, method=self.method, progress=progress)

        return _TRAINED.get(self._key(), self.dataset, train, progress)

    def _key(self) -> str:
        return fingerprint("stylist", self)
