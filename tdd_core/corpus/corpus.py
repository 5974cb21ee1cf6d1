"""A set of posts, with what is known about how it came to be."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tdd_core.errors import InputError
from tdd_core.text.counting import Counting

MAX_POSTS = 2_000_000
MAX_POST_CHARACTERS = 25_000


@dataclass(frozen=True)
class Step:
    """What one preparation step did, with the first post that it touched as an example."""

    name: str
    changed: int = 0
    dropped: int = 0
    before: str = ""
    after: str = ""


@dataclass(frozen=True, eq=False)
class Corpus:
    """Posts and their history.

    Attributes:
        posts: a row for each post. `text` comes first, then `id`, `time`, `author` and `place`
            where present, then the other columns.
        notes: what the reader skipped or assumed, in words.
        roles: which column of the file became `text`, `id`, `time`, `author`, `place` or `label`.
        steps: the preparation that was applied, in order.
        counting: the stop words and word forms that counts of these posts use.
    """

    posts: pd.DataFrame
    notes: tuple[str, ...] = ()
    roles: dict[str, str] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()
    counting: Counting = field(default_factory=Counting)

    def __len__(self) -> int:
        return len(self.posts)

    def __repr__(self) -> str:
        return f"Corpus({len(self):,} posts, columns={list(self.posts.columns)})"

    @property
    def texts(self) -> list[str]:
        return self.posts["text"].tolist()

    @property
    def columns(self) -> dict[str, str]:
        """Each column, under its name now and, if it is named after its role, that in the file."""
        renamed = {name: role for role, name in self.roles.items() if role in self.posts}
        return renamed | {name: name for name in map(str, self.posts)}

    @cached_property
    def characters(self) -> int:
        return int(self.posts["text"].str.len().sum())

    @property
    def is_marked(self) -> bool:
        """Whether a column says of every post that it is machine-written."""
        marks = self.posts.get("machine_written")
        return marks is not None and bool(marks.astype("str").str.lower().eq("true").all())

    def where(self, keep: "NDArray[np.bool_] | pd.Series[bool]") -> "Corpus":
        """The posts for which `keep` is true."""
        return replace(self, posts=self.posts[keep].reset_index(drop=True))

    def at(self, rows: NDArray[np.integer]) -> "Corpus":
        return replace(self, posts=self.posts.iloc[rows].reset_index(drop=True))


Posts = Corpus | pd.Series | Iterable[str]


def as_corpus(posts: Posts) -> Corpus:
    """Accept a Corpus, a pandas Series or a list of strings."""
    if isinstance(posts, Corpus):
        return posts
    if isinstance(posts, str | bytes | pd.DataFrame) or not isinstance(posts, Iterable):
        raise InputError(
            f"Expected a list of posts, got one {type(posts).__name__}. "
            "Pass a Corpus from read(), a list of strings or a pandas Series."
        )
    texts = list(posts)
    for number, text in enumerate(texts, start=1):
        if not isinstance(text, str):
            raise InputError(f"Post {number} is {text!r}, not text. Remove it or make it a string.")
        if len(text) > MAX_POST_CHARACTERS:
            raise InputError(
                f"Post {number} has {len(text):,} characters and the limit is "
                f"{MAX_POST_CHARACTERS:,}. Split it into shorter posts."
            )
    try:
        return Corpus(pd.DataFrame({"text": pd.Series(texts, dtype="str")}))
    except UnicodeEncodeError as error:
        raise InputError("A post holds half an emoji (a lone surrogate). Remove it.") from error


def beside(posts: pd.DataFrame, **columns: Any) -> pd.DataFrame:
    """Add columns. One of the user's own with such a name is kept, as `name (original)`."""
    return posts.rename(columns={name: f"{name} (original)" for name in columns}).assign(**columns)
