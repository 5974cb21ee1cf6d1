"""Counting the n-grams of a corpus."""

import pandas as pd

from tdd_core.corpus.corpus import Posts, as_corpus
from tdd_core.errors import InputError
from tdd_core.text.counting import Counting
from tdd_core.text.terms import ngrams
from tdd_core.text.tokens import tokenise


def count_ngrams(
    posts: Posts, n: int = 1, top: int | None = 100, *, counting: Counting | None = None
) -> pd.DataFrame:
    """The most frequent runs of `n` words, as `term` and `count`; all of them if `top` is None.

    Stop words go first, so a run may span one. `counting` overrides the corpus's own setting.

    >>> count_ngrams(["Got my first dose", "first dose done"], n=2, top=2).values.tolist()
    [['first dose', 2], ['dose done', 1]]
    """
    if top is not None and top < 1:
        raise InputError(f"Ask for at least one term, not {top}.")
    corpus = as_corpus(posts)
    terms = ngrams((counting or corpus.counting).apply(tokenise(corpus.posts["text"])), n)
    return terms.ranking(terms.counts(), top)
