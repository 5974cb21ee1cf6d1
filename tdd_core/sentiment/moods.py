"""Negative, neutral and positive: from the names of classes, their chances, or two strengths."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tdd_core.corpus.corpus import beside
from tdd_core.corpus.spelling import plain
from tdd_core.errors import InputError
from tdd_core.text.tokens import Ints

LABELS = ("negative", "neutral", "positive")
STRONG = 0.4  # the KL-TDC paper's threshold for its positive and negative scenarios

_NAMED = re.compile(r"(?:(?:very|extremely|strongly|somewhat|slightly|weakly)[ _-]?)?(\w+)")
_WORDS = (
    ("negative", "neg", "bearish", "bad"),
    ("neutral", "neu", "neut", "mixed", "objective"),
    ("positive", "pos", "bullish", "good"),
)
_NUMBER = re.compile(r"([-+]?\d+)(?: stars?)?")
# The scales on which numbers can be read. Each has its middle, or the gap there, at neutral.
_SCALES = ({0, 1}, {-1, 1}, {0, 4}, {-1, 0, 1}, {0, 1, 2}, {1, 2, 3}, {0, 2, 4})
_LONG_SCALES = ({0, 1, 2, 3, 4}, {1, 2, 3, 4, 5}, {-2, -1, 0, 1, 2})


def moods_of(classes: Sequence[str]) -> Ints | None:
    """The place in `LABELS` of each class, or None unless that is plain for all.

    >>> moods_of(["Very negative", "POS"]).tolist(), moods_of(["4", "0", "2"]).tolist()
    ([0, 2], [2, 0, 1])
    >>> moods_of(["1", "2"]) is moods_of(["LABEL_0", "LABEL_1"]) is None
    True
    """
    names = [re.sub("[−–]", "-", plain(name)) for name in classes]
    numbers = [int(match[1]) for name in names if (match := _NUMBER.fullmatch(name))]
    if len(numbers) == len(names):
        if set(numbers) not in _SCALES + _LONG_SCALES:
            return None
        return np.array([np.sign(2 * n - min(numbers) - max(numbers)) + 1 for n in numbers])
    words = [match[1] if (match := _NAMED.fullmatch(name)) else "" for name in names]
    moods = [mood for word in words for mood, known in enumerate(_WORDS) if word in known]
    return np.array(moods) if len(moods) == len(names) and len(set(moods)) > 1 else None


def require_moods(classes: Sequence[str]) -> Ints:
    if (moods := moods_of(classes)) is None:
        raise InputError(
            f"The model's classes ({', '.join(classes[:5])}) cannot be read as negative, neutral "
            "and positive. Use a model whose labels have those names."
        )
    return moods


def from_chances(chances: NDArray[np.floating], moods: Ints) -> pd.DataFrame:
    """The score is the chance of positive less that of negative; the label is the likeliest."""
    of_moods = chances.astype(float) @ (moods[:, None] == np.arange(len(LABELS)))
    return table((of_moods[:, 2] - of_moods[:, 0]).clip(-1, 1), of_moods.argmax(1))


def from_strengths(strengths: NDArray[np.floating]) -> pd.DataFrame:
    """The score is their sum over 4. A post is neutral unless one leads by half a point."""
    positive, negative = strengths.astype(float).T
    lead = positive + negative
    codes = 1 + (lead >= 0.5).astype(int) - (lead <= -0.5)
    return table(lead / 4, codes).assign(positive=positive, negative=negative)


def table(scores: NDArray[np.float64], codes: Ints) -> pd.DataFrame:
    labels = pd.array(LABELS, dtype="str").take(codes)
    return pd.DataFrame({"compound": scores, "label": labels})


def with_scores(posts: pd.DataFrame, scored: pd.DataFrame, by_vader: bool) -> pd.DataFrame:
    """For a page or an export, under names that a user's own labels are unlikely to have."""
    label = "vader_label" if by_vader else "model_label"
    names = {"label": label, "positive": "positive_strength", "negative": "negative_strength"}
    return beside(posts, **{names.get(str(c), str(c)): scored[c].array for c in scored})


def is_clearly(mood: str, scores: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Which scores reach the KL-TDC paper's threshold for `positive`, or for `negative`."""
    return scores * (1 if mood == "positive" else -1) >= STRONG
