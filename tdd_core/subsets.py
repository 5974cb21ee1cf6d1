"""Parts of a corpus, by a name that fits in an address or a command.

`all`; `positive` and `negative` (a score at or beyond 0.4); `half-1` and `half-2` (a fixed random
split); or `column=value`, in any case and spacing.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from tdd_core.corpus.corpus import Corpus
from tdd_core.corpus.spelling import is_among
from tdd_core.errors import InputError
from tdd_core.sentiment.moods import is_clearly
from tdd_core.sentiment.vader import compounds

ALL = "all"
BY_SENTIMENT = {"positive": "Clearly positive", "negative": "Clearly negative"}
HALVES = {"half-1": "A random half", "half-2": "The other half"}

_FIRST_COLUMNS = ("topic", "file", "label", "author", "place")
_NO_GROUPS = ("text", "id", "time", "machine_written")


def group_columns(corpus: Corpus) -> list[str]:
    """The columns that could sort posts into groups, the likeliest first."""
    others = [str(name) for name in corpus.posts if name not in (*_FIRST_COLUMNS, *_NO_GROUPS)]
    return [name for name in _FIRST_COLUMNS if name in corpus.posts] + others


def describe(subset: str) -> str:
    return {ALL: "All posts", **BY_SENTIMENT, **HALVES}.get(subset, subset.replace("=", ": ", 1))


def members(
    corpus: Corpus, subset: str, scores: Callable[[], NDArray[np.float64]] | None = None
) -> NDArray[np.bool_]:
    """Which posts belong to the subset. `scores` gives their sentiment, where that is known."""
    if subset == ALL:
        return np.ones(len(corpus), dtype=bool)
    if subset in BY_SENTIMENT:
        return is_clearly(subset, scores() if scores else compounds(corpus.posts["text"]))
    if subset in HALVES:
        first = np.random.default_rng(0).permutation(len(corpus)) < len(corpus) / 2
        return first if subset == "half-1" else ~first
    for name, column in corpus.columns.items():
        if subset.startswith(prefix := f"{name}="):
            return is_among(corpus.posts[column], [subset.removeprefix(prefix)])
    raise InputError(
        f"There is no subset {subset!r}. Use all, positive, negative, half-1, half-2, or "
        "column=value with a column of these posts."
    )
