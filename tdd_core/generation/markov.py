"""The paper's direct probabilistic method: each word is drawn from those that followed the last."""

import re
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import polars as pl

from tdd_core.generation.base import Generator, Schooling, unknown_seed_word
from tdd_core.generation.settings import Sampling
from tdd_core.progress import Progress, Report
from tdd_core.text.clean import UNSPACED
from tdd_core.text.terms import number_pairs
from tdd_core.text.tokens import Ints, alphabetical

_GAP = 0  # the empty word, which sorts first, stands between posts
_WORD = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")
_NO_SPACE = re.compile(rf"(?<=[{UNSPACED}]) | (?=[{UNSPACED}])")


class Markov(Generator):
    """A Markov chain over words as written, so case and punctuation carry over.

    The posts lie end to end in `words`. `states[i]` numbers the run of `order` words that ends at
    i. A step picks a place where the current state occurred, and reads the word after it.
    """

    def __init__(self, schooling: Schooling) -> None:
        super().__init__(schooling)
        self.order = schooling.training.order
        gap = [""] * self.order
        posts = [_WORD.findall(post) for post in schooling.training_posts]
        self.longest = max(map(len, posts))
        flat = [word for post in posts for word in (*gap, *post)] + [""]
        self.vocabulary, self.words = alphabetical(pl.Series(flat))
        self.states = self.words
        for back in range(1, self.order):
            self.states = number_pairs(self.states, np.roll(self.words, back))
        # Leave out the steps from one gap word to the next.
        places = np.flatnonzero((self.words[:-1] != _GAP) | (self.words[1:] != _GAP))
        moves = number_pairs(self.states[places], self.words[places + 1])
        _, first, self.counts = np.unique(moves, return_index=True, return_counts=True)
        self.places = places[first]  # one for each distinct move, grouped by state
        self.bounds = np.searchsorted(self.states[self.places], np.arange(self.states.max() + 2))

    @classmethod
    def train(cls, schooling: Schooling, progress: Report) -> Self:
        progress(Progress("Counting which word follows which"))
        return cls(schooling)

    @classmethod
    def load(cls, schooling: Schooling, folder: Path) -> Self:
        return cls(schooling)

    def _save_weights(self, folder: Path) -> None:
        """The stored posts are the model."""

    def _write(self, sampling: Sampling, progress: Report) -> list[str]:
        rng = np.random.default_rng(sampling.seed)
        # Relative to each state's likeliest move, so that a low temperature cannot overflow.
        likeliest = np.maximum.reduceat(np.append(self.counts, 0), self.bounds[:-1])
        weights = self.counts / likeliest[self.states[self.places]]
        running = np.append(0, np.cumsum(weights ** (1 / sampling.temperature)))
        seed_words = _WORD.findall(sampling.seed_words)
        posts = [list(seed_words) for _ in range(sampling.count)]
        writing = np.arange(sampling.count)
        states = self.states[rng.choice(self._starts(seed_words), sampling.count)]
        for _ in range(sampling.max_words or self.longest):
            first, end = self.bounds[states], self.bounds[states + 1]
            moves = np.searchsorted(running, rng.uniform(running[first], running[end]), "right") - 1
            places = self.places[np.minimum(moves, end - 1)] + 1
            going = self.words[places] != _GAP
            writing, places = writing[going], places[going]
            for row, word in zip(writing, self.vocabulary.gather(self.words[places]), strict=True):
                posts[row].append(word)
            states = self.states[places]
            progress(Progress("Writing posts", 1 - len(writing) / sampling.count))
            if not len(writing):
                break
        return [_NO_SPACE.sub("", " ".join(post)) for post in posts]

    def next_words(self, prompt: str) -> pd.Series:
        states = self.states[self._starts(_WORD.findall(prompt))]
        moves = np.isin(self.states[self.places], states)
        words = self.vocabulary.gather(self.words[self.places[moves] + 1]).to_list()
        chances = pd.Series(self.counts[moves] / self.counts[moves].sum(), words, float)
        return chances.groupby(level=0).sum()

    def _starts(self, seed_words: list[str]) -> Ints:
        """The places to go on from: where the most of the last `order` seed words stand."""
        if not seed_words:
            return np.array([self.order - 1])
        lower, places = self.vocabulary.str.to_lowercase(), np.arange(len(self.words))
        for back, word in enumerate(reversed([""] * self.order + seed_words)):
            fits = (lower == word.lower()).to_numpy()[self.words[places - back]]
            if not back and not fits.any():
                raise unknown_seed_word(word)
            if back == self.order or not fits.any():
                break
            places = places[fits]
        return places


GENERATOR = Markov
