"""What pages and jobs ask of a stored data set. Each answer is worked out once."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np
import pandas as pd
import polars as pl
from numpy.typing import NDArray

from tdd_core import subsets
from tdd_core.corpus.corpus import Corpus, Step
from tdd_core.corpus.prepare import prepare
from tdd_core.corpus.spelling import respelled
from tdd_core.exploring.concordance import concordance
from tdd_core.progress import Report, silent
from tdd_core.sentiment.vader import NEUTRAL_BAND, compounds, labelled
from tdd_core.store.datasets import HEADINGS, open_dataset
from tdd_core.store.lineage import kept
from tdd_core.store.workspace import Shelf, fingerprint
from tdd_core.text.clean import tidy_spaces
from tdd_core.text.counting import AS_WRITTEN, Counting
from tdd_core.text.rewrite import has_keyword
from tdd_core.text.terms import Terms, ngrams, occurrences
from tdd_core.text.tokens import Tokens, tokenise

_VALUES_LISTED = 500


@dataclass(frozen=True)
class _Scores:
    compound: NDArray[np.float64]


# Raise the number when the tokeniser or the scorer changes what it gives.
_SCORES = Shelf("cache/1/sentiment", _Scores)
_TOKENS = Shelf("cache/1/tokens", Tokens)
_TERMS = Shelf("cache/1/terms", Terms)


@dataclass(frozen=True)
class Selection:
    """A subset of a stored data set."""

    dataset: str
    subset: str = subsets.ALL

    @property
    def name(self) -> str:
        name = HEADINGS.load(self.dataset).name
        return name if self.subset == subsets.ALL else f"{subsets.describe(self.subset)} · {name}"

    @property
    def part(self) -> str:
        """The subset alone, in the fewest words."""
        return self.subset.partition("=")[2] or subsets.describe(self.subset)

    def members(self) -> NDArray[np.bool_]:
        corpus = open_dataset(self.dataset).corpus
        return subsets.members(corpus, self.subset, lambda: sentiment(self.dataset))

    def corpus(self) -> Corpus:
        return open_dataset(self.dataset).corpus.where(self.members())

    def whole_file(self) -> Corpus | None:
        """If it is one of several files: its posts with those that an earlier file has too."""
        dataset, (column, _, name) = open_dataset(self.dataset), self.subset.partition("=")
        how = dataset.preparation
        source = how.topic_column if column == "topic" else column
        if source != "file" or not how.drop_duplicates or how.sample or how.balance_by:
            return None
        raw = dataset.raw.where(subsets.members(dataset.raw, f"file={name}"))
        return prepare(raw, how.sparing_evidence(raw))

    def is_machine_written(self) -> bool:
        return open_dataset(self.dataset).machine_written or self.corpus().is_marked

    def overlap(self, other: "Selection") -> int:
        """How many of the posts as they were read are in both selections."""
        first, second = open_dataset(self.dataset), open_dataset(other.dataset)
        if first.origin != second.origin:
            return 0
        return int(np.isin(first.rows[self.members()], second.rows[other.members()]).sum())

    def raw_members(self) -> NDArray[np.bool_]:
        """The same posts among the raw ones; for a whole data set, the dropped ones too."""
        dataset = open_dataset(self.dataset)
        chosen = np.full(len(dataset.raw), self.subset == subsets.ALL)
        chosen[dataset.rows[self.members()]] = True
        return chosen


def sentiment(dataset_id: str, progress: Report = silent) -> NDArray[np.float64]:
    """The score of each prepared post, by the data set's scorer."""
    dataset = open_dataset(dataset_id)
    if dataset.scores is not None:
        return dataset.scores["compound"].to_numpy()
    texts = dataset.corpus.posts["text"]
    return kept(
        _SCORES, dataset_id, dataset_id, lambda: _Scores(compounds(texts, progress))
    ).compound


@lru_cache(maxsize=4)
def scored(
    dataset_id: str, negative: float = -NEUTRAL_BAND, positive: float = NEUTRAL_BAND
) -> pd.DataFrame:
    """As `score_sentiment`, by the data set's scorer. The thresholds are VADER's."""
    known = open_dataset(dataset_id).scores
    return labelled(sentiment(dataset_id), negative, positive) if known is None else known


@lru_cache(maxsize=2)
def tokens(dataset_id: str, raw: bool = False) -> Tokens:
    """Every word of the prepared or the raw posts.

    All raw posts are tokenised, under a key that names the edits alone. So a preparation that
    differs only in which posts it keeps finds its words there.
    """
    dataset = open_dataset(dataset_id)
    edits = {} if raw else dataset.preparation.edits()

    def make() -> Tokens:
        texts = pl.Series(dataset.raw.posts["text"], dtype=pl.String)
        for edit in edits.values():
            texts = edit(texts)
        return tokenise(texts if raw else tidy_spaces(texts))

    masked = () if raw else dataset.preparation.masked_words
    found = kept(_TOKENS, fingerprint(dataset.origin, raw, list(edits), masked), dataset_id, make)
    return found if raw else found.of_posts(dataset.rows)


@lru_cache(maxsize=4)
def terms(dataset_id: str, n: int, raw: bool = False) -> Terms:
    """The n-grams of the prepared posts as the data set counts them, or of the raw ones whole."""
    dataset = open_dataset(dataset_id)

    def make() -> Terms:
        words = tokens(dataset_id, raw)
        return ngrams(words if raw else dataset.corpus.counting.apply(words), n)

    return kept(
        _TERMS, fingerprint(dataset.origin if raw else dataset_id, n, raw), dataset_id, make
    )


@lru_cache(maxsize=8)
def counting_steps(dataset_id: str) -> tuple[Step, ...]:
    """What stop words and word forms did to the counts, in the manner of preparation's steps."""
    counting = open_dataset(dataset_id).corpus.counting
    stages = [tokens(dataset_id)]
    stages.append(replace(counting, forms="words").apply(stages[0]))
    changes = {
        "Leave stop words out of counts": np.flatnonzero(stages[0].lengths != stages[1].lengths)
    }
    if counting.forms != "words":
        stages.append(_counted_words(dataset_id))
        before, after = (words.vocabulary.gather(words.ids) for words in stages[1:])
        changes[f"Count {counting.forms}"] = np.unique(
            stages[1].posts[(before != after).to_numpy()]
        )
    steps = []
    for (name, rows), pair in zip(changes.items(), pairwise(stages), strict=True):
        example = (" ".join(chain(*words.of_posts(rows[:1]).lists())) for words in pair)
        steps.append(Step(name, len(rows), 0, *example))
    return tuple(steps)


def _counted_words(dataset_id: str, raw: bool = False) -> Tokens:
    counted = terms(dataset_id, 1, raw)
    return Tokens(counted.ids, counted.posts, counted.vocabulary, counted.size)


@dataclass(frozen=True, eq=False)
class Found:
    """The posts that hold a term, and the spelling and the counting under which they do."""

    posts: pd.DataFrame
    uses: int
    term: str
    counting: Counting

    def lines(self, posts: pd.DataFrame) -> pd.DataFrame:
        return concordance(posts["text"].tolist(), self.term, self.counting)


def find(dataset_id: str, chosen: NDArray[np.bool_], typed: str, raw: bool = False) -> Found:
    """Look for a term of the counts, or for words as someone typed them, in the chosen posts."""
    dataset = open_dataset(dataset_id)
    corpus = dataset.raw if raw else dataset.corpus
    words = _counted_words(dataset_id, raw)
    counting, term = AS_WRITTEN if raw else corpus.counting, typed
    if not len(occurrences(words, term)):
        written = tokenise([typed])
        forms = counting.apply(written)
        if len(forms.ids) < len(written.ids):  # it has stop words, which the counts leave out
            words, forms, counting = tokens(dataset_id, raw), written, AS_WRITTEN
        term = " ".join(forms.lists()[0])
    rows = words.posts[occurrences(words, term)]
    rows = rows[chosen[rows]]
    return Found(dataset.shown(np.unique(rows), raw), len(rows), term, counting)


@lru_cache(maxsize=32)
def with_keywords(dataset_id: str, keywords: tuple[str, ...]) -> NDArray[np.bool_]:
    """Whether each prepared post holds one."""
    texts = pl.Series(open_dataset(dataset_id).corpus.posts["text"])
    return has_keyword(texts, keywords).to_numpy()


@lru_cache(maxsize=32)
def values(dataset_id: str, column: str, raw: bool = False) -> "pd.Series[int]":
    """The commonest values of a column, with their numbers of posts."""
    dataset = open_dataset(dataset_id)
    sizes = respelled((dataset.raw if raw else dataset.corpus).posts[column]).value_counts()
    return sizes.drop("", errors="ignore").head(_VALUES_LISTED)


def two_topics(dataset_id: str) -> list[str] | None:
    """The two largest topics or files of a data set, as subsets."""
    for column in ("topic", "file"):
        if column in open_dataset(dataset_id).corpus.posts:
            names = values(dataset_id, column).index.drop(["other", "several"], errors="ignore")
            if len(names) > 1:
                return [f"{column}={name}" for name in names[:2]]
    return None
