"""The one interface of all models that write as one of several authors would."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from tdd_core.authors.attribution import Attributor
from tdd_core.authors.roster import roster
from tdd_core.corpus.corpus import Posts, as_corpus
from tdd_core.corpus.spelling import plain
from tdd_core.errors import InputError, check_range, check_seed
from tdd_core.generation.aligning import Drafter, Written, align
from tdd_core.generation.base import warned
from tdd_core.generation.methods import HELD_OUT_SHARE
from tdd_core.generation.screen import Screen
from tdd_core.generation.settings import DEFAULT_MODEL, Sampling
from tdd_core.learning.labels import Labels, near_twins
from tdd_core.progress import Check, Progress, Report, silent
from tdd_core.store import records
from tdd_core.text.clean import clean
from tdd_core.text.tokens import tokenise

METHODS = {"gpt2": "GPT-2", "vae": "Controllable VAE", "lstm": "An LSTM for each author"}
MIN_POSTS = 60  # of an author
MOST_POSTS = 5000  # that training sees, shared evenly among the authors
MOST_HELD_OUT = 600  # of an author
MAX_CHARACTERS = 600  # of a text to rewrite
MAX_COUNT = 5000

LONGEST = 60  # words of a post by the smaller models

_HANDLES = re.compile(r"@user(?: ?@user)+")  # which would pass for a style
_MODULES = {"gpt2": "prompted", "vae": "controlled", "lstm": "separate"}


@dataclass(frozen=True)
class Cast:
    """What a stylist was taught: each author's posts, and further ones that it never saw."""

    method: str
    model: str
    seed: int
    posts: dict[str, list[str]]
    held_out: dict[str, list[str]]
    notes: tuple[str, ...]
    curve: tuple[Check, ...] = ()
    revision: str | None = None


class Stylist(ABC):
    """Get one from `train_stylist` or `load_stylist`. All that it writes is machine-written."""

    def __init__(self, cast: Cast) -> None:
        self.cast, self.authors = cast, list(cast.posts)

    def write(
        self, author: str, count: int = 100, *, seed: int = 0, progress: Report = silent
    ) -> list[str]:
        """`count` new posts in an author's style, or fewer with a warning."""
        return warned(self.compose(author, count, seed, progress))

    def compose(self, author: str, count: int, seed: int, progress: Report = silent) -> Written:
        check_range("The number of posts", count, 1, MAX_COUNT)
        return self._write(
            known_name(author, self.authors), Sampling(count, seed=seed, aligned=True), progress
        )

    def rewrite(self, text: str, author: str, *, seed: int = 0) -> str:
        """The text as that author might have put it."""
        return str(self.rewrites(text, author, seed=seed)["text"].iloc[0])

    def rewrites(self, text: str, author: str, *, seed: int = 0) -> pd.DataFrame:
        """Some candidates as `text`, the best first. None has the same words as the input."""
        [text] = clean(as_corpus([text]).texts)
        if not 0 < len(text) <= MAX_CHARACTERS:
            raise InputError(
                f"Give a text of up to {MAX_CHARACTERS} characters, besides any links."
            )
        found = self._rewrite(text, known_name(author, self.authors), check_seed(seed))
        own, *others = tokenise([text, *found["text"]]).lists()
        found = found[np.array([words != own for words in others], dtype=bool)]
        if found.empty:
            raise InputError("No rewrite was fit to show. Try a longer text, or another seed.")
        return found.reset_index(drop=True)

    def save(self, folder: str | Path) -> None:
        """Store the model, with its posts, in a new folder, for `load_stylist`."""
        records.save_as(Path(folder), self.cast, self._save_weights)

    @cached_property
    def critic(self) -> Attributor:
        """Knows the training posts alone."""
        return attributor_of(self.cast.posts, self.cast.seed)

    @classmethod
    @abstractmethod
    def train(cls, cast: Cast, progress: Report) -> Self: ...

    @classmethod
    @abstractmethod
    def load(cls, cast: Cast, folder: Path) -> Self: ...

    @abstractmethod
    def _save_weights(self, folder: Path) -> None: ...

    @abstractmethod
    def _write(self, author: str, sampling: Sampling, progress: Report) -> Written: ...

    @abstractmethod
    def _rewrite(self, text: str, author: str, seed: int) -> pd.DataFrame: ...

    def _screened(
        self, author: str, draft: Drafter, sampling: Sampling, progress: Report
    ) -> Written:
        """Plain samples that are fit to show. A limit on length switches the steering off."""
        return align(self.cast.posts[author], draft, replace(sampling, max_words=LONGEST), progress)

    def _fit_to_show(self, drafts: list[str], author: str) -> list[str]:
        screen = Screen(self.cast.posts[author])
        screen.add([_HANDLES.sub("@user", " ".join(draft.split())) for draft in drafts])
        return screen.passed


def known_name(author: object, names: list[str]) -> str:
    for name in names:
        if plain(name) == plain(str(author)):
            return name
    raise InputError(f"There is no author {author!r} to write as. Choose from {', '.join(names)}.")


def train_stylist(
    posts: Posts,
    authors: Labels,
    *,
    method: str = "gpt2",
    model: str | Path = DEFAULT_MODEL,
    seed: int = 0,
    progress: Report = silent,
) -> Stylist:
    """`authors` names each post's author. A fifth of each one's posts is set aside first."""
    kind, texts = _class_of(method), clean(as_corpus(posts).texts)
    who, rng = roster(authors, len(texts), MIN_POSTS), np.random.default_rng(check_seed(seed))
    progress(Progress("Getting ready to train"))
    each, taught, held_out = MOST_POSTS // len(who.names), {}, {}
    rows = rng.permutation(who.sample(3 * each + MOST_HELD_OUT, seed))
    tokens = tokenise([texts[row] for row in rows])
    # One post of each set of duplicates, so that none is on both sides.
    rows = rows[~pd.Series(near_twins(tokens)).duplicated().to_numpy() & (tokens.lengths > 0)]
    notes = who.notes
    for code, name in enumerate(who.names):
        own = [texts[row] for row in rows[who.codes[rows] == code]]
        aside = min(round(len(own) * HELD_OUT_SHARE), MOST_HELD_OUT)
        if len(own) < MIN_POSTS / 2:
            notes += (f"Set aside, as its posts mostly repeat: {name}.",)
        else:
            held_out[name], taught[name] = own[:aside], own[aside : aside + each]
    if len(taught) < 2:
        raise InputError(f"This takes two authors with {MIN_POSTS // 2} different posts each.")
    if max(map(len, taught.values())) == each:
        notes += (f"It learnt from at most {each:,} random posts of each author.",)
    return kind.train(Cast(method, str(model), seed, taught, held_out, notes), progress)


def load_stylist(folder: str | Path) -> Stylist:
    """Open what `Stylist.save` stored."""
    cast = records.read(Path(folder), Cast)
    return _class_of(cast.method).load(cast, Path(folder))


def attributor_of(posts: dict[str, list[str]], seed: int) -> Attributor:
    texts = [text for own in posts.values() for text in own]
    names = [name for name, own in posts.items() for _ in own]
    return Attributor(texts, roster(names, len(texts), 1), seed)


def _class_of(method: str) -> type[Stylist]:
    if method not in METHODS:
        raise InputError(f"The method is one of {', '.join(METHODS)}, not {method!r}.")
    # Imported by name, so that torch loads only when it is needed.
    kind: type[Stylist] = import_module(f"{__package__}.{_MODULES[method]}").STYLIST
    return kind
