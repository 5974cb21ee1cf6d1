"""Posts as rows of numbers."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from scipy import sparse

from tdd_core.learning.keywords import Families
from tdd_core.models.embedding import Vectors, embed
from tdd_core.progress import Report, silent
from tdd_core.text.rewrite import mask_words
from tdd_core.text.terms import most_frequent, ngrams
from tdd_core.text.tokens import Ints, tokenise

FEATURES = {"counts": "Word counts", "tfidf": "TF-IDF", "embeddings": "Sentence embeddings"}

MAX_WEIGHTS = 2_000_000  # words times classes; fitting takes 350 bytes for each

Rows: TypeAlias = sparse.csr_array | Vectors


class Documents:
    """Posts, tokenised once for every model and every split. Stop words stay."""

    def __init__(self, texts: list[str]) -> None:
        self.texts = texts
        self.tokens = tokenise(texts)
        self.counts = ngrams(self.tokens, 1).matrix()
        self._embedded: dict[tuple[str, ...], Vectors] = {}

    @cached_property
    def families(self) -> Families:
        return Families(self.tokens.vocabulary.to_list())

    def embedded(self, removed: tuple[str, ...], progress: Report) -> Vectors:
        """Without some words. Only the posts that hold one are embedded a second time."""
        if () not in self._embedded:
            self._embedded[()] = embed(self.texts, progress)
        if removed not in self._embedded:
            texts = pl.Series(self.texts, dtype=pl.String)
            cut = mask_words(texts, sorted(removed, key=len, reverse=True), "")  # vaccine's first
            vectors, changed = self._embedded[()].copy(), (cut != texts).to_numpy()
            if changed.any():
                vectors[changed] = embed(cut.filter(changed).to_list(), progress)
            self._embedded = {(): self._embedded[()], removed: vectors}
        return self._embedded[removed]


class Features:
    """Fitted to the training rows alone: a word that is not in them has no column."""

    def __init__(
        self,
        kind: str,
        documents: Documents,
        training: Ints,
        classes: int,
        keywords: Sequence[str] = (),
    ) -> None:
        self.kind = kind
        self.removed = documents.families.forms(keywords) if keywords else []
        counts, vocabulary = documents.counts[training], documents.tokens.vocabulary
        uses = counts.sum(0) * ~vocabulary.is_in(self.removed).to_numpy()
        used = np.zeros(len(uses), dtype=bool)
        used[most_frequent(uses, MAX_WEIGHTS // classes)] = True
        self.words = vocabulary.filter(used)
        self.weighting = fit_tfidf(counts[:, used]) if kind == "tfidf" and used.any() else None

    def of(self, documents: Documents, rows: Ints, progress: Report = silent) -> Rows:
        if self.kind == "embeddings":
            return documents.embedded(tuple(self.removed), progress)[rows]
        theirs = documents.tokens.vocabulary
        shared = np.flatnonzero(theirs.is_in(self.words.implode()))
        columns = self.words.search_sorted(theirs.gather(shared)).to_numpy()
        counts = documents.counts[rows][:, shared]
        counts = sparse.csr_array(
            (counts.data, columns[counts.indices].astype(np.int32), counts.indptr),
            shape=(len(rows), len(self.words)),
        )
        return sparse.csr_array(self.weighting.transform(counts)) if self.weighting else counts


def blocks(rows: Rows, size: int = 20_000) -> Iterator[Rows]:
    """So that what is worked out for each row need not be in memory for all at once."""
    return (rows[start : start + size] for start in range(0, rows.shape[0], size))


def unit(points: Any) -> Vectors:
    lengths = np.linalg.norm(points, axis=1, keepdims=True)
    return np.asarray(points / lengths.clip(1e-12), dtype=np.float32)


def fit_tfidf(counts: sparse.csr_array) -> Any:
    from sklearn.feature_extraction.text import TfidfTransformer

    return TfidfTransformer().fit(counts)
