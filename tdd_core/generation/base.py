"""The one interface of all generators."""

import time
import warnings
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Self

import pandas as pd

from tdd_core.corpus.corpus import MAX_POST_CHARACTERS
from tdd_core.errors import InputError
from tdd_core.generation.aligning import Drafter, Written, align
from tdd_core.generation.screen import Demand, shared_mood
from tdd_core.generation.settings import Sampling, Training
from tdd_core.progress import Check, Report, silent
from tdd_core.store import records

_ATTEMPTS = 5


@dataclass(frozen=True)
class Schooling:
    """What a generator was taught, and how that went. `revision` pins a pretrained model."""

    training: Training
    training_posts: list[str]
    held_out: list[str]
    curve: tuple[Check, ...] = ()
    notes: tuple[str, ...] = ()
    revision: str | None = None
    seconds: float = field(default=0.0, compare=False)


class Generator(ABC):
    """Writes new posts like those it was trained on. Get one from `train_generator`."""

    def __init__(self, schooling: Schooling) -> None:
        self.schooling = schooling

    @property
    def training_posts(self) -> list[str]:
        return self.schooling.training_posts

    @property
    def held_out(self) -> list[str]:
        """The fifth of the posts that was set aside before training."""
        return self.schooling.held_out

    def sample(
        self,
        count: int = Sampling.count,
        *,
        seed_words: str = "",
        max_words: int | None = None,
        temperature: float = Sampling.temperature,
        aligned: bool = True,
        effort: str | None = None,
        seed: int = 0,
        progress: Report = silent,
    ) -> list[str]:
        """`count` machine-written posts, or fewer with a warning; see `Sampling` for the settings.

        The effort is by default that of the training.
        """
        effort = effort or self.schooling.training.effort
        asked = Sampling(count, seed_words, max_words, temperature, seed, aligned, effort)
        return warned(self.write(asked, progress))

    def write(
        self, sampling: Sampling, progress: Report = silent, demand: Demand | None = None
    ) -> Written:
        """As `sample`, with what there is to say about the posts.

        By default the `demand` is the sentiment that all the training posts share, if any.
        """
        sampling = replace(sampling, seed_words=" ".join(sampling.seed_words.split()))
        real, start = self.training_posts, time.monotonic()
        demand = demand or shared_mood(real)
        if sampling.aligned:
            drafter = self._tuning_drafter() if sampling.is_free else self._write
            written = align(real, partial(_finished, drafter), sampling, progress, demand)
        else:
            written = Written(_finished(self._write, sampling, progress), demand=demand)
        return replace(written, seconds=time.monotonic() - start)

    @abstractmethod
    def next_words(self, prompt: str) -> pd.Series:
        """The probability of each word or piece that may follow. The empty one ends the post."""

    def save(self, folder: str | Path) -> None:
        """Store the generator in a new folder, for `load_generator`."""
        records.save_as(Path(folder), self.schooling, self._save_weights)

    @classmethod
    @abstractmethod
    def train(cls, schooling: Schooling, progress: Report) -> Self: ...

    @classmethod
    @abstractmethod
    def load(cls, schooling: Schooling, folder: Path) -> Self: ...

    @abstractmethod
    def _save_weights(self, folder: Path) -> None: ...

    @abstractmethod
    def _write(self, sampling: Sampling, progress: Report) -> list[str]: ...

    def _tuning_drafter(self) -> Drafter:
        """As `_write`, but free to learn from each call how to write more like the real posts."""
        return self._write


def warned(written: Written) -> list[str]:
    """The posts, with each note as a warning to the caller's caller."""
    for note in written.notes:
        warnings.warn(note, stacklevel=3)
    return written.posts


def _finished(draft: Drafter, asked: Sampling, progress: Report) -> list[str]:
    """Tidy posts, none of them empty: a neural model may write nothing but spaces."""
    posts: list[str] = []
    for attempt in range(_ATTEMPTS):
        again = (asked.seed + attempt * 2**31 // _ATTEMPTS) % 2**32
        rest = replace(asked, count=asked.count - len(posts), seed=again)
        for text in draft(rest, silent if attempt else progress):
            if post := " ".join(text.split()[: asked.max_words]):
                posts.append(post[:MAX_POST_CHARACTERS])
        if len(posts) == asked.count:
            return posts
    raise InputError("The generator writes empty posts. Train it on more text.")


def unknown_seed_word(word: str) -> InputError:
    return InputError(
        f"The word {word!r} is not in the training posts, and this method knows no others. "
        "Choose a word from the posts, or use GPT-2."
    )
