"""VADER (Hutto and Gilbert, 2014), given normalised text and a lexicon of emoji."""

from collections.abc import Sequence
from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
from numpy.typing import NDArray
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from tdd_core.corpus.corpus import as_corpus
from tdd_core.errors import InputError
from tdd_core.progress import Progress, Report, silent
from tdd_core.sentiment.emoji import RATINGS
from tdd_core.sentiment.moods import table
from tdd_core.text import clean

NEUTRAL_BAND = 0.05  # the threshold that VADER's authors recommend

_REACH = 3  # VADER's rules look at most this many words either way
_BATCH = 2000


class _Analyser(SentimentIntensityAnalyzer):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.emojis: dict[str, str] = {}  # or each would be scored by its name: "broken heart" > 0

    def sentiment_valence(
        self, valence: float, sentitext: Any, item: str, i: int, sentiments: list[float]
    ) -> list[float]:
        if item.lower() not in self.lexicon:
            sentiments.append(RATINGS.get(item, 0))  # never negated: "not ok 😢" stays sad
            return sentiments
        # VADER copies the whole post for each rated word. Showing it only the words that its rules
        # reach gives the same score in linear time.
        start = max(0, i - _REACH)
        nearby = SimpleNamespace(
            words_and_emoticons=sentitext.words_and_emoticons[start : i + _REACH],
            is_cap_diff=sentitext.is_cap_diff,
        )
        return super().sentiment_valence(valence, nearby, item, i - start, sentiments)  # type: ignore[no-any-return]

    def score_valence(self, sentiments: list[float], text: str) -> dict[str, Any]:
        return {**super().score_valence(sentiments, text), "valences": sentiments}


@cache
def _analyser() -> _Analyser:
    return _Analyser()


def _normalise(texts: Sequence[str] | pd.Series) -> pl.Series:
    return (
        clean.drop_urls(clean.repair(pl.Series(texts, dtype=pl.String)))
        .str.replace_all(clean.MENTION, "@user")  # or the handle @love would be a kind word
        .str.replace_many(["’", "‘", "ʼ", "“", "”", "…"], ["'", "'", "'", '"', '"', "... "])
        .str.replace_all(r"[\x{FE0F}\x{200D}\p{Emoji_Modifier}]", "")
        .str.replace_all(r"\p{Extended_Pictographic}", " $0 ")
    )


def compounds(texts: Sequence[str] | pd.Series, progress: Report = silent) -> NDArray[np.float64]:
    """The compound score of each post, from -1 to 1."""
    normal, score = _normalise(texts), _analyser().polarity_scores
    scores = np.empty(len(normal))
    for start in range(0, len(normal), _BATCH):
        progress(Progress("Scoring sentiment", start / len(normal)))
        batch = normal[start : start + _BATCH]
        scores[start : start + _BATCH] = [score(text)["compound"] for text in batch]
    return scores


def labelled(
    scores: NDArray[np.float64], negative: float = -NEUTRAL_BAND, positive: float = NEUTRAL_BAND
) -> pd.DataFrame:
    if not -1 <= negative < positive <= 1:
        raise InputError(
            f"The negative threshold ({negative}) must lie below the positive one ({positive}), "
            "both from -1 to 1."
        )
    return table(scores, 1 + (scores >= positive).astype(np.int8) - (scores <= negative))


def strengths(texts: Sequence[str]) -> NDArray[np.float64]:
    """(posts, 2): VADER's positive and negative shares, stretched to 1 to 5 and -1 to -5."""
    found = map(_analyser().polarity_scores, _normalise(texts))
    return np.array([(1 + 4 * one["pos"], -1 - 4 * one["neg"]) for one in found])


def explain_sentiment(text: str) -> pd.DataFrame:
    """Each `word` of a post with the `valence` it added, after negation, emphasis and "but"."""
    normal = _normalise(as_corpus([text]).texts)[0]
    valences = _analyser().polarity_scores(normal)["valences"]
    return pd.DataFrame({"word": normal.split(), "valence": np.array(valences, dtype=float)})
