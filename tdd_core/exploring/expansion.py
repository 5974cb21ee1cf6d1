"""From a few seed words to the other words by which the posts name the same thing."""

from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np
import pandas as pd
import polars as pl

from tdd_core.corpus.corpus import Posts, as_corpus
from tdd_core.errors import InputError, check_range
from tdd_core.learning.vectors import embed_words
from tdd_core.progress import Progress, Report, silent
from tdd_core.sentiment.moods import LABELS
from tdd_core.text.counting import as_tokens
from tdd_core.text.rewrite import has_keyword
from tdd_core.text.terms import most_frequent, ngrams
from tdd_core.text.tokens import tokenise

MAX_SEEDS = 20
CANDIDATES = 30_000  # the commonest words of the posts that the seeds miss
MIN_LIKENESS = 0.6
SPELT_ALIKE = 0.8
REACH = 0.05  # likeness that each doubling of a word's new posts makes up for
_STEM = 5  # letters


def expand_keywords(
    posts: Posts,
    seeds: Sequence[str],
    top: int = 20,
    *,
    by_meaning: bool = True,
    progress: Report = silent,
) -> pd.DataFrame:
    """Each suggested `term`, its `kind`, its `likeness`, and the posts that it brings (`more`).

    Words that occur only beside a seed bring nothing, and are left out.

    >>> posts = ["a vaccine", "#getvaccinated", "vacine day", "a vacation"]
    >>> sorted(expand_keywords(posts, ["vaccine"], by_meaning=False)["term"])
    ['#getvaccinated', 'vacine']
    """
    if isinstance(seeds, str):
        raise InputError("Give the seed words as a list of strings, not as one string.")
    words = [word.lstrip("#") for word in as_tokens(tuple(seeds))]
    check_range("The number of seed words", len(words), 1, MAX_SEEDS)
    check_range("The number of suggestions", top, 1, 200)
    corpus = as_corpus(posts)
    progress(Progress("Counting words"))
    texts = pl.Series(corpus.posts["text"], dtype=pl.String)
    rest = texts.filter(~has_keyword(texts, words))
    tokens = tokenise(rest)
    tokens = tokens.without(as_tokens(corpus.counting.stop_list))
    uses = (ngrams(tokens, 1).matrix() > 0).sum(0)
    chosen = most_frequent(uses * tokens.vocabulary.str.contains(r"\p{L}").to_numpy(), CANDIDATES)
    terms = tokens.vocabulary.gather(chosen)
    spelling = np.array([max(_spelt(term.lstrip("#"), w) for w in words) for term in terms])
    likeness = spelling
    if by_meaning and len(terms):
        vectors = embed_words(pl.concat([pl.Series(words), terms]), progress).vectors
        likeness = np.maximum(spelling, (vectors[len(words) :] @ vectors[: len(words)].T).max(1))
    is_tag = terms.str.starts_with("#").to_numpy()
    is_long = terms.str.len_chars().to_numpy() > max(map(len, words)) + 5
    table = pd.DataFrame(
        {
            "term": pd.Series(terms.to_list(), dtype="str"),
            "kind": np.select(
                [spelling == 0, is_tag, is_long], ["related", "hashtag", "compound"], "form"
            ),
            "likeness": likeness,
            "rank": likeness + REACH * np.log2(uses[chosen]),
        }
    )
    table = table[likeness >= MIN_LIKENESS].sort_values("rank", ascending=False, kind="stable")
    # A keyword finds its own hashtag too.
    table = table[~table["term"].isin("#" + table["term"])].head(top).drop(columns="rank")
    more = [has_keyword(rest, keywords_of([term])).sum() for term in table["term"]]
    return table.assign(more=np.array(more, dtype=int)).reset_index(drop=True)


def keywords_of(terms: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(term.lstrip("#") for term in terms))


def sentiment_of(texts: pd.Series, terms: Sequence[str], scored: pd.DataFrame) -> pd.DataFrame:
    """For each term, the `posts` that hold it, their `mean` score and the shares of each label."""
    every, rows = pl.Series(texts, dtype=pl.String), []
    for term in terms:
        own = scored[has_keyword(every, keywords_of([term])).to_numpy()]
        shares = {label: (own["label"] == label).mean() for label in LABELS}
        rows.append({"term": term, "posts": len(own), "mean": own["compound"].mean(), **shares})
    return pd.DataFrame(rows)


def _spelt(term: str, seed: str) -> float:
    """0.8 where the term holds the seed's stem or is nearly the seed; otherwise 0."""
    stem = seed[: max(_STEM, len(seed) - 2)]
    if len(seed) >= _STEM and stem in term:
        return SPELT_ALIKE
    if term.startswith(seed) and term[len(seed) :] in ("s", "es", "ed", "ing", "'s"):
        return SPELT_ALIKE
    if len(seed) < 6 or abs(len(term) - len(seed)) > 1 or term[:2] != seed[:2]:
        return 0
    return SPELT_ALIKE * (SequenceMatcher(None, term, seed).ratio() >= 0.85)
