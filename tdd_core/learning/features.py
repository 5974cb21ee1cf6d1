"""Posts as rows of numbers."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from scipy import sparse

from tdd_core.learning.keywords import Families
from tdd_core.models.embedding import Vectors, embed
from tdd_core.progress import Report, silent
from tdd_core.text.clean import tidy_spaces
from tdd_core.text.rewrite import mask_words
from tdd_core.text.terms import ngrams
from tdd_core.text.tokens import Ints, tokenise

FEATURES = {"counts": "Word counts", "tfidf": "TF-IDF", "embeddings": "Sentence embeddings"}

Rows: TypeAlias = sparse.csr_array | Vectors


class Documents:
    """Posts, tokenised once for every model and every split. Stop words stay."""

    def __init__(self, texts: list[str]) -> None:
        self.texts = texts
        self.tokens = tokenise(texts)
        self.counts = ngrams(self.tokens, 1).matrix()

    @cached_property
    def families(self) -> Families:
        return Families(self.tokens.vocabulary.to_list())


class Features:
    """Fitted to the training rows alone: a word that is not in them has no column."""

    def __init__(
        self, kind: str, documents: Documents, training: Ints, keywords: Sequence[str] = ()
    ) -> None:
        self.kind = kind
        self.removed = documents.families.forms(keywords) if keywords else []
        counts, vocabulary = documents.counts[training], documents.tokens.vocabulary
        used = (counts.sum(0) > 0) & ~vocabulary.is_in(self.removed).to_numpy()
        self.words = vocabulary.filter(used)
        self.weighting = fit_tfidf(counts[:, used]) if kind == "tfidf" and used.any() else None

    def of(self, documents: Documents, rows: Ints, progress: Report = silent) -> Rows:
        if self.kind == "embeddings":
            texts = pl.Series([documents.texts[row] for row in rows], dtype=pl.String)
            forms = sorted(self.removed, key=len, reverse=True)  # vaccine's before vaccine
            return embed(tidy_spaces(mask_words(texts, forms, "")).to_list(), progress)
        theirs = documents.tokens.vocabulary
        shared = np.flatnonzero(theirs.is_in(self.words.implode()))
        columns = self.words.search_sorted(theirs.gather(shared)).to_numpy()
        counts = documents.counts[rows][:, shared]
        counts = sparse.csr_array(
            (counts.data, columns[counts.indices].astype(np.int32), counts.indptr),
            shape=(len(rows), len(self.words)),
        )
        return sparse.csr_array(self.weighting.transform(counts)) if self.weighting else counts


def fit_tfidf(counts: sparse.csr_array) -> Any:
    from sklearn.feature_extraction.text import TfidfTransformer

    return TfidfTransformer().fit(counts)
