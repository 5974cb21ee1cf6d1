"""The one tokeniser. Words become integers once, so that every later count is array arithmetic."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from tdd_core.text.clean import MENTION, URL, repair

Ints = NDArray[np.integer]

_PICTURE = r"[\p{Extended_Pictographic}--[©®™]][\p{Emoji_Modifier}\x{E0020}-\x{E007F}]*"
EMOJI = rf"\p{{Regional_Indicator}}{{2}}|{_PICTURE}(?:\x{{200D}}{_PICTURE})*"
_LETTER = r"[\p{L}\p{N}--\p{Han}]"
_WORD = rf"{_LETTER}[\p{{L}}\p{{N}}\p{{M}}_--\p{{Han}}]*"
# French and Italian join a short word to the next: l'hôpital, dell'ospedale.
_ELISION = r"\b([cdjlmnst]|qu|un|(?:d[ae]|ne|su|a)ll)'([aeiouyhàâéèêîô])"
_TOKEN = "|".join(
    [
        r"\d+(?:[.,:]\d+)+\p{Latin}*",  # 1,000  3.5m  9:30am
        r"(?:[a-z]\.){2,}[a-z]?\b|(?:[a-z]\.){2,}",  # u.s.
        r"\$[a-z][a-z0-9_]*",  # $aapl  $es_f
        r"#\p{Han}+|\p{Han}",  # Chinese has no spaces: a character is the nearest thing to a word
        rf"#?{_WORD}(?:'{_WORD}|&[a-z]\b|-19\b)*",  # #covid19  don't  s&p  covid-19
        EMOJI,
    ]
)


@dataclass(frozen=True, eq=False)
class Tokens:
    """The words of many posts, laid end to end.

    Attributes:
        ids: for each token, its place in `vocabulary`.
        posts: for each token, the number of its post.
        vocabulary: the distinct words, in alphabetical order.
        size: the number of posts, those without words included.
    """

    ids: Ints
    posts: Ints
    vocabulary: pl.Series
    size: int

    @cached_property
    def lengths(self) -> Ints:
        """The number of words in each post."""
        return np.bincount(self.posts, minlength=self.size)

    def without(self, words: Collection[str]) -> "Tokens":
        keep = ~self.vocabulary.is_in(list(words)).to_numpy()[self.ids]
        return replace(self, ids=self.ids[keep], posts=self.posts[keep])

    def of_posts(self, rows: Ints) -> "Tokens":
        """The posts at some rows, given in rising order, numbered afresh."""
        numbers = np.full(self.size, -1, dtype=np.int32)
        numbers[rows] = np.arange(len(rows))
        posts = numbers[self.posts]
        return Tokens(self.ids[posts >= 0], posts[posts >= 0], self.vocabulary, len(rows))

    def lists(self) -> list[list[str]]:
        """The words of each post."""
        words = self.vocabulary.gather(self.ids).to_list()
        ends = self.lengths.cumsum().tolist()
        return [words[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def tokenise(texts: Sequence[str] | pd.Series | pl.Series) -> Tokens:
    """Split posts into lower-case words, hashtags, cashtags and emoji; no links or mentions.

    >>> tokenise(["$AAPL don’t @ann", "update:prices up 👍🏽"]).lists()
    [['$aapl', "don't"], ['update', 'prices', 'up', '👍🏽']]
    """
    # Most of what stands between two spaces has been seen before, so the patterns, which are the
    # slow part, run on the distinct pieces alone.
    pieces = pc.ascii_split_whitespace(pl.Series(texts, dtype=pl.String).to_arrow())
    coded = pc.dictionary_encode(pieces.flatten())
    found = (
        repair(pl.Series(coded.dictionary))
        .str.replace_all(f"{MENTION}|{URL}", " ")
        .str.to_lowercase()
        .str.replace_many(["’", "ʼ", "\ufe0f", "\xad"], ["'", "'", "", ""])
        .str.normalize("NFC")
        .str.replace_all(_ELISION, "$1 $2")
        .str.extract_all(_TOKEN)
        .to_arrow()
    )
    vocabulary, ids = alphabetical(pl.Series(found.flatten()))
    of_pieces = pa.LargeListArray.from_arrays(found.offsets, pa.array(ids)).take(coded.indices)
    ends = of_pieces.offsets.to_numpy()[pieces.offsets.to_numpy()]
    posts = np.arange(len(pieces), dtype=np.int32).repeat(np.diff(ends))
    return Tokens(of_pieces.flatten().to_numpy(), posts, vocabulary, len(pieces))


def alphabetical(words: pl.Series) -> tuple[pl.Series, Ints]:
    """The distinct words in order, and the place of each given word among them."""
    vocabulary = words.unique().sort()
    return vocabulary, pc.index_in(words.to_arrow(), vocabulary.to_arrow()).to_numpy()
