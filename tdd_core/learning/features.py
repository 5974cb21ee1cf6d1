"""Posts as rows of numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from scipy import sparse

from tdd_core.corpus.corpus import as_corpus
from tdd_core.learning.keywords import Families
from tdd_core.learning.vectors import train_word_vectors, unit
from tdd_core.models.embedding import Vectors, embed
from tdd_core.progress import Report, silent
from tdd_core.text.characters import character_counts
from tdd_core.text.counting import AS_WRITTEN
from tdd_core.text.rewrite import mask_words
from tdd_core.text.speech import CONTENT, parts_of_speech
from tdd_core.text.terms import most_frequent, ngrams
from tdd_core.text.tokens import Ints, Tokens, tokenise

FEATURES = {
    "counts": "Word counts",
    "tfidf": "TF-IDF",
    "embeddings": "Sentence embeddings",
    "characters": "Character n-grams",
    "speech": "Content words",
    "vectors": "Weighted word vectors",
}
OF_WORDS = ("counts", "tfidf", "speech")  # whose columns are words

MAX_WEIGHTS = 2_000_000  # words times classes; fitting takes 350 bytes for each

Rows: TypeAlias = sparse.csr_array | Vectors


class Documents:
    """Posts, tokenised once for every model and every split. Stop words stay."""

    def __init__(self, texts: list[str]) -> None:
        self.texts = texts
        self._embedded: dict[tuple[str, ...], Vectors] = {}
        self._characters: dict[tuple[str, ...], sparse.csr_array] = {}

    @cached_property
    def tokens(self) -> Tokens:
        return tokenise(self.texts)

    @cached_property
    def counts(self) -> sparse.csr_array:
        return ngrams(self.tokens, 1).matrix()

    @cached_property
    def families(self) -> Families:
        return Families(self.tokens.vocabulary.to_list())

    def without(self, removed: Sequence[str], rows: Ints) -> list[str]:
        texts = pl.Series([self.texts[row] for row in rows], dtype=pl.String)
        longest_first = sorted(removed, key=len, reverse=True)  # vaccine's before vaccine
        return mask_words(texts, longest_first, "").to_list()

    def characters(self, removed: tuple[str, ...]) -> sparse.csr_array:
        if removed not in self._characters:
            texts = self.without(removed, np.arange(len(self.texts)))
            self._characters = {removed: character_counts(texts)}
        return self._characters[removed]

    def embedded(self, removed: tuple[str, ...], progress: Report) -> Vectors:
        """Without some words. Only the posts that hold one are embedded a second time."""
        if () not in self._embedded:
            self._embedded[()] = embed(self.texts, progress)
        if removed not in self._embedded:
            cut, vectors = (
                self.without(removed, np.arange(len(self.texts))),
                self._embedded[()].copy(),
            )
            if changed := [row for row, text in enumerate(cut) if text != self.texts[row]]:
                vectors[changed] = embed([cut[row] for row in changed], progress)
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
        vocabulary = documents.tokens.vocabulary
        if kind == "characters":
            counts = documents.characters(tuple(self.removed))[training]
            uses = np.bincount(counts.indices, minlength=counts.shape[1])
            uses *= uses > 1
        else:
            counts = documents.counts[training]
            uses = counts.sum(0) * ~vocabulary.is_in(self.removed).to_numpy()
        if kind == "speech":
            uses *= np.isin(parts_of_speech(vocabulary), CONTENT)
        self.columns = np.sort(most_frequent(uses, MAX_WEIGHTS // classes))
        self.words = vocabulary.gather([] if kind == "characters" else self.columns)
        self.weighting = None
        if kind not in ("counts", "embeddings") and len(self.columns):
            self.weighting = fit_tfidf(counts[:, self.columns], damped=kind == "characters")
        if kind == "vectors":
            posts = as_corpus(documents.without(self.removed, training))
            self.vectors = train_word_vectors(replace(posts, counting=AS_WRITTEN))

    def of(self, documents: Documents, rows: Ints, progress: Report = silent) -> Rows:
        if self.kind == "embeddings":
            return documents.embedded(tuple(self.removed), progress)[rows]
        if self.kind == "characters":
            counts = documents.characters(tuple(self.removed))[rows][:, self.columns]
        else:
            counts = self._word_counts(documents, rows)
        counts = sparse.csr_array(self.weighting.transform(counts)) if self.weighting else counts
        if self.kind == "vectors":
            return unit(self.vectors.pooled(counts, self.words, "sum"))
        return counts

    def _word_counts(self, documents: Documents, rows: Ints) -> sparse.csr_array:
        theirs = documents.tokens.vocabulary
        shared = np.flatnonzero(theirs.is_in(self.words.implode()))
        columns = self.words.search_sorted(theirs.gather(shared)).to_numpy()
        counts = documents.counts[rows][:, shared]
        return sparse.csr_array(
            (counts.data, columns[counts.indices].astype(np.int32), counts.indptr),
            shape=(len(rows), len(self.words)),
        )


def blocks(rows: Rows, size: int = 20_000) -> Iterator[Rows]:
    """So that what is worked out for each row need not be in memory for all at once."""
    return (rows[start : start + size] for start in range(0, rows.shape[0], size))


def fit_tfidf(counts: sparse.csr_array, damped: bool = False) -> Any:
    from sklearn.feature_extraction.text import TfidfTransformer

    return TfidfTransformer(sublinear_tf=damped).fit(counts)
