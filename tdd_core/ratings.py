"""The columns of a stored data set in which people rated its posts' sentiment."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations

import pandas as pd

from tdd_core import subsets, views
from tdd_core.corpus.corpus import Corpus
from tdd_core.errors import InputError
from tdd_core.sentiment.moods import moods_of
from tdd_core.sentiment.targets import PAIR, Targets, as_text, read_targets
from tdd_core.store.datasets import open_dataset

_TELLING = re.compile(r"label|senti|polar|rating|star|score|class|target|^column \d", re.IGNORECASE)
_POSITIVE, _NEGATIVE = (re.compile(word, re.IGNORECASE) for word in ("pos", "neg"))
_PAIRED = re.compile(r"pos|neg|^column \d", re.IGNORECASE)  # names of two unsigned strengths
_MOST_PAIRED = 4  # columns


@dataclass(frozen=True)
class Ratings:
    """One column of classes or of pairs such as "2 -1"; or the positive and the negative one."""

    dataset: str
    columns: tuple[str, ...]

    @property
    def name(self) -> str:
        return (
            self.columns[0] if len(self.columns) == 1 else "{} (+) and {} (−)".format(*self.columns)
        )

    def given(self) -> pd.Series | pd.DataFrame:
        return columns_of(open_dataset(self.dataset).corpus, self.columns)

    def targets(self) -> Targets:
        return _targets(self)


def columns_of(corpus: Corpus, names: Sequence[str]) -> pd.Series | pd.DataFrame:
    posts, found = corpus.posts, [corpus.columns.get(name, "") for name in names]
    if len(found) not in (1, 2) or not set(found) <= set(posts):
        raise InputError(
            f"These posts have no column {' and '.join(names)!r}. Name one of "
            f"{', '.join(map(str, posts))[:300]}."
        )
    return posts[found[0]] if len(found) == 1 else posts[found]


@lru_cache(maxsize=8)
def ratings_in(dataset_id: str) -> list[Ratings]:
    """Strengths first, and then classes."""
    pairs, classes, strengths = [], [], {}
    for name in subsets.group_columns(open_dataset(dataset_id).corpus):
        sizes = views.values(dataset_id, name)
        values = as_text(sizes.index.to_series())
        numbers = pd.to_numeric(values.str.replace(",", "."), errors="coerce")
        if len(values) < 2:
            continue
        if sizes[values.str.fullmatch(PAIR)].sum() > sizes.sum() / 2:
            pairs.append((name,))
        elif moods_of(values.tolist()) is not None and (
            numbers.isna().any() or _TELLING.search(name)
        ):
            classes.append((name,))
        if numbers.abs().between(1, 5).all() and numbers.gt(0).nunique() == 1:
            strengths[name] = numbers.iloc[0] > 0
    two = [
        (plus, minus)
        for plus, minus in permutations(list(strengths)[:_MOST_PAIRED], 2)
        if strengths[plus] and not _NEGATIVE.search(plus) and not _POSITIVE.search(minus)
        if not strengths[minus] or (_PAIRED.search(plus) and _PAIRED.search(minus))
    ]
    return [Ratings(dataset_id, columns) for columns in (*pairs, *two, *classes)]


@lru_cache(maxsize=4)
def _targets(ratings: Ratings) -> Targets:
    return read_targets(ratings.given(), open_dataset(ratings.dataset).size)
