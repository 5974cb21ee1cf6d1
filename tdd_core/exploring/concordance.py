"""Keyword in context."""

import re
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import pandas as pd

from tdd_core.text.counting import Counting
from tdd_core.text.terms import occurrences
from tdd_core.text.tokens import Tokens, tokenise

_PIECE = re.compile(r"\S+", re.ASCII)


def concordance(texts: Sequence[str], term: str, counting: Counting) -> pd.DataFrame:
    """A row for each use of a term: the `post`'s number, and the text `left`, `match` and `right`.

    The match is the stretch as written, so it shows the word behind a stem, and any stop words
    that an n-gram spans. It is found by the tokeniser, and so agrees with the counts.
    """
    pieces = [list(_PIECE.finditer(text)) for text in texts]
    flat = [piece for post in pieces for piece in post]
    by_piece = counting.apply(tokenise([piece[0] for piece in flat]))
    ends = list(accumulate(map(len, pieces)))
    posts = np.searchsorted(ends, by_piece.posts, side="right")
    rows = []
    for start in occurrences(Tokens(by_piece.ids, posts, by_piece.vocabulary, len(texts)), term):
        first = flat[by_piece.posts[start]].start()
        last = flat[by_piece.posts[start + len(term.split()) - 1]].end()
        text = texts[posts[start]]
        rows.append((posts[start], text[:first], text[first:last], text[last:]))
    return pd.DataFrame(rows, columns=["post", "left", "match", "right"])
