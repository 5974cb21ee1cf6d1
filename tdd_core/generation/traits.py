"""What steering sees of a post: its words, its punctuation, and a few measures of the whole."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from tdd_core.sentiment.vader import compounds
from tdd_core.text.terms import ngrams
from tdd_core.text.tokens import Tokens, alphabetical, tokenise

MIN_POSTS = 3  # of a term that gets a column; rarer ones count only as new or rare
BINS = 8
WITHIN_REACH = 0.25  # of the real posts' share of new terms
FORM_WEIGHT, MEASURE_WEIGHT = 0.3, 0.1  # beside the words' 1


def traits(real: list[str], drafts: list[str]) -> tuple[sparse.csr_array, int]:
    """A row for each real post and then each draft; and how many columns, the first, are words."""
    texts = pl.Series(real + drafts, dtype=pl.String)
    words, forms = tokenise(texts), _forms(texts)
    singles, pairs, triples = (ngrams(words, n).matrix() for n in (1, 2, 3))
    measures = [
        texts.str.len_chars().to_numpy(),
        words.lengths,
        compounds(texts.to_list()),
        *(singles.sum(1) - (singles > 0).sum(1), pairs.sum(1) - (pairs > 0).sum(1)),  # repeats
        *_familiarity(singles, len(real)),
        *_familiarity(pairs, len(real)),
        *_familiarity(triples, len(real)),
    ]
    blocks = [
        _weighted(singles, pairs),
        FORM_WEIGHT * _weighted(*(ngrams(forms, n).matrix() for n in (1, 2, 3))),
        *(MEASURE_WEIGHT * _steps(values, len(real)) for values in measures),
    ]
    return sparse.hstack(blocks, format="csr"), int(_is_common(singles).sum())


def _forms(texts: pl.Series) -> Tokens:
    """Marks as they stand, and words by their shape alone: `Dose 2!` is `Aa`, `0`, `!`."""
    shapes = {r"\p{Lu}{2,}": "AA", r"\p{Lu}": "A", r"[\p{L}--\p{Lu}]+": "a", r"\d+": "0"}
    for pattern, shape in shapes.items():
        texts = texts.str.replace_all(pattern, shape)
    pieces = ("^ " + texts + " $$").str.extract_all(r" ?(?:[#$@]*[Aa0]+|\$\$|\S)")
    vocabulary, ids = alphabetical(pieces.explode())
    posts = np.arange(len(texts), dtype=np.int32).repeat(pieces.list.len().to_numpy())
    return Tokens(ids, posts, vocabulary, len(texts))


def _weighted(*counts: sparse.csr_array) -> sparse.csr_array:
    """TF-IDF. Rare terms take their share of a post's length, and then lose their columns."""
    from sklearn.feature_extraction.text import TfidfTransformer

    table = sparse.hstack(counts, format="csr")
    if not table.shape[1]:
        return table
    return sparse.csr_array(TfidfTransformer(sublinear_tf=True).fit_transform(table))[
        :, _is_common(table)
    ]


def _is_common(counts: sparse.csr_array) -> NDArray[np.bool_]:
    return np.bincount(counts.indices, minlength=counts.shape[1]) >= MIN_POSTS


def _familiarity(counts: sparse.csr_array, real: int) -> list[NDArray[np.float64]]:
    """The shares of a post's terms that no other real post has, and that one or two have.

    A real post is not counted against itself. So drafts are held to as many new words as a fresh
    real post would bring, and a draft that is pieced together from real ones stands out.
    """
    holds = sparse.csr_array(counts > 0, dtype=float)
    posts = np.arange(holds.shape[0]).repeat(np.diff(holds.indptr))
    others = holds[:real].sum(0)[holds.indices] - (posts < real)
    terms = holds.sum(1).clip(1)
    kinds = (others == 0, (others == 1) | (others == 2))
    new, rare = (np.bincount(posts, kind, holds.shape[0]) / terms for kind in kinds)
    # A Markov chain or an LSTM can make up no word. To ask for that would only distort the rest.
    return [new, rare] if new[real:].mean() > WITHIN_REACH * new[:real].mean() else []


def _steps(values: NDArray[np.number], real: int) -> sparse.csr_array:
    """Whether a value lies above each of some quantiles of the real posts' values."""
    levels = [0.02, *np.arange(1, BINS) / BINS, 0.98]
    return sparse.csr_array(
        values[:, None] > np.unique(np.quantile(values[:real], levels)), dtype=float
    )
