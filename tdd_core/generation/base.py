"""The one interface of all generators."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from tdd_core.corpus.corpus import MAX_POST_CHARACTERS
from tdd_core.errors import InputError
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
        seed: int = 0,
        progress: Report = silent,
    ) -> list[str]:
        """`count` machine-written posts; see `Sampling` for the settings."""
        asked = Sampling(count, " ".join(seed_words.split()), max_words, temperature, seed)
        posts: list[str] = []
        for attempt in range(_ATTEMPTS):  # a neural model may write nothing but spaces
            again = (seed + attempt * 2**31 // _ATTEMPTS) % 2**32
            for draft in self._write(
                replace(asked, count=count - len(posts), seed=again), progress
            ):
                if post := " ".join(draft.split()[:max_words]):
                    posts.append(post[:MAX_POST_CHARACTERS])
            if len(posts) == count:
                return posts
        raise InputError("The generator writes empty posts. Train it on more text.")

    def save(self, folder: str | Path) -> None:
        """Store the generator in a new folder, for `load_generator`."""
        if Path(folder).exists():
            raise InputError(f"{str(folder)!r} exists already. Name a new folder.")
        with records.new_folder(Path(folder)) as draft:
            records.write(draft, self.schooling)
            self._save_weights(draft)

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


def unknown_seed_word(word: str) -> InputError:
    return InputError(
        f"The seed word {word!r} is not in the training posts, and this method knows no others. "
        "Choose a word from the posts, or use GPT-2."
    )
