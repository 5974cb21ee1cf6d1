"""How each author writes, in numbers, and when."""

import numpy as np
import pandas as pd
import polars as pl

from tdd_core.authors.roster import Roster
from tdd_core.text.speech import PARTS, parts_of_speech
from tdd_core.text.terms import Terms, most_frequent
from tdd_core.text.tokens import Ints, Tokens
from tdd_core.topics.terms import distinctiveness

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MEASURES = {
    "Words": "words a post",
    "Distinct words": "different words a post",
    "Characters": "characters a post",
    "Stop words": "stop words a post",
    "Punctuation": "punctuation marks a post",
    "Upper case": "words in capitals a post",
    "Title case": "capitalised words a post",
    "Word length": "characters a word",
    **{part.capitalize(): f"{part} in 100 words" for part in PARTS.values()},
}
_QUANTILES = {"low": 0.05, "lower": 0.25, "median": 0.5, "upper": 0.75, "high": 0.95}


def measures(texts: pd.Series, tokens: Tokens, stop_words: tuple[str, ...]) -> pd.DataFrame:
    """A row for each post, and a column for each of `MEASURES`. A handle is no word or mark."""
    posts, vocabulary = pl.Series(texts, dtype=pl.String), tokens.vocabulary
    bare, words = posts.str.replace_all("@user", "", literal=True), tokens.lengths
    some = np.where(words, words, np.nan)

    def summed(of_word: np.ndarray) -> np.ndarray:
        return np.bincount(tokens.posts, of_word[tokens.ids], tokens.size)

    pairs = pl.Series(tokens.posts.astype(np.int64) << 32 | tokens.ids).unique().to_numpy()
    parts = parts_of_speech(vocabulary)
    columns = [
        words,
        np.bincount(pairs >> 32, minlength=tokens.size),
        posts.str.len_chars().to_numpy(),
        summed(vocabulary.is_in(stop_words).to_numpy()),
        bare.str.count_matches(r"\p{P}").to_numpy(),
        bare.str.count_matches(r"\b\p{Lu}{2,}\b").to_numpy(),
        bare.str.count_matches(r"\b\p{Lu}\p{Ll}+\b").to_numpy(),
        summed(vocabulary.str.len_chars().to_numpy()) / some,
        *(100 * summed(parts == part) / some for part in PARTS.values()),
    ]
    return pd.DataFrame(dict(zip(MEASURES, columns, strict=True)), dtype=np.float32)


def profiles(measured: pd.DataFrame, who: Roster) -> pd.DataFrame:
    """For each `measure` and `author`: the `mean`, and the quantiles that a box plot shows."""
    groups = measured[who.codes >= 0].groupby(who.codes[who.codes >= 0])
    parts = {"mean": groups.mean(), **{name: groups.quantile(q) for name, q in _QUANTILES.items()}}
    table = pd.DataFrame({name: part.T.stack() for name, part in parts.items()}).astype(float)
    table = table.rename_axis(["measure", "author"]).reset_index()
    return table.assign(author=np.array(who.names, dtype=object)[table["author"]])


def signature(terms: Terms, own: Ints, everyone: Ints, most: int) -> pd.DataFrame:
    """The terms that an author repeats, and uses most above everyone, given both their counts."""
    weight = distinctiveness(own, everyone) * (own > 1)
    best = most_frequent(weight, most)
    return pd.DataFrame({"term": terms.names(best), "uses": own[best], "weight": weight[best]})


def hours_of_week(times: pd.Series) -> Ints:
    """For each post, its hour from Monday's midnight on; or -1."""
    return np.asarray((times.dt.day_of_week * 24 + times.dt.hour).fillna(-1), dtype=int)
