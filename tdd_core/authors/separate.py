"""The baseline of Villarreal and Buitrago's study: an LSTM for each author."""

from dataclasses import replace
from pathlib import Path
from typing import Self

import pandas as pd
from torch import Tensor

from tdd_core.authors.stylist import Cast, Stylist
from tdd_core.generation.aligning import Written
from tdd_core.generation.base import Schooling
from tdd_core.generation.lstm import LstmGenerator
from tdd_core.generation.settings import Sampling, Training
from tdd_core.models import weights
from tdd_core.models.lstm import UNKNOWN
from tdd_core.progress import Report, spans

OPENING = 3  # words
DRAFTS = 16


class Separate(Stylist):
    def __init__(self, cast: Cast, generators: list[LstmGenerator]) -> None:
        super().__init__(cast)
        self.generators = dict(zip(self.authors, generators, strict=True))

    @classmethod
    def train(cls, cast: Cast, progress: Report) -> Self:
        parts = spans(progress, [len(posts) for posts in cast.posts.values()])
        return cls(cast, list(map(LstmGenerator.train, _schoolings(cast), parts)))

    @classmethod
    def load(cls, cast: Cast, folder: Path) -> Self:
        stylist = cls(cast, list(map(LstmGenerator, _schoolings(cast))))
        weights.load(stylist._learnt(), folder)
        return stylist

    def _save_weights(self, folder: Path) -> None:
        weights.save(self._learnt(), folder)

    def _learnt(self) -> dict[str, Tensor]:
        return {
            f"{number}.{name}": value
            for number, generator in enumerate(self.generators.values())
            for name, value in generator.model.learnt().items()
        }

    def _write(self, author: str, sampling: Sampling, progress: Report) -> Written:
        def draft(asked: Sampling, report: Report) -> list[str]:
            return self.generators[author].write(replace(asked, aligned=False), report).posts

        return self._screened(author, draft, sampling, progress)

    def _rewrite(self, text: str, author: str, seed: int) -> pd.DataFrame:
        """An LSTM cannot read a post. It goes on from the first words of it that it knows."""
        generator = self.generators[author]
        known = [w for w in text.split() if UNKNOWN not in generator.tokeniser.encode(w).ids]
        start = " ".join(word for word in known[:OPENING] if len(word) < 60)
        drafts = generator.sample(DRAFTS, seed_words=start, aligned=False, seed=seed)
        return pd.DataFrame({"text": self._fit_to_show(drafts, author)})


def _schoolings(cast: Cast) -> list[Schooling]:
    training = Training("lstm", seed=cast.seed, effort="quick")
    return [Schooling(training, posts, []) for posts in cast.posts.values()]


STYLIST = Separate
