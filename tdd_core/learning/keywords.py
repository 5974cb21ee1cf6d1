"""Each class's top words, and all the forms in which a word is written."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from tdd_core.text.counting import as_tokens
from tdd_core.text.stop_words import ENGLISH
from tdd_core.text.terms import most_frequent
from tdd_core.text.tokens import Ints

_NO_PLURALS = {"news", "means", "goods", "aids", *ENGLISH}
_ES = re.compile("(?:[sxzo]|[cs]h)es$")


class Families:
    """Words that differ by a #, a possessive or a regular English plural are one family.

    >>> Families(["#vaccines", "new", "news", "vaccine", "vaccine's"]).forms(["Vaccines"])
    ['#vaccines', 'vaccine', "vaccine's"]
    """

    def __init__(self, vocabulary: list[str]) -> None:
        self.vocabulary = vocabulary
        self._bare = set(map(_bare, vocabulary))

    def head(self, word: str) -> str:
        word = _bare(word)
        if not word.endswith("s") or word.endswith("ss") or word in _NO_PLURALS:
            return word
        singulars = (
            word[:-1],
            word[:-2] if _ES.search(word) else "",
            f"{word[:-3]}y" if word.endswith("ies") else "",
        )
        return next((one for one in singulars if len(one) > 2 and one in self._bare), word)

    @cached_property
    def _numbers(self) -> tuple[Ints, pd.Index]:
        return pd.factorize(pd.Series(list(map(self.head, self.vocabulary))), sort=True)

    def columns(self, keywords: Sequence[str]) -> Ints:
        """The places in the vocabulary of every form of some words."""
        of_word, heads = self._numbers
        words = [_bare(word) for word in as_tokens(tuple(keywords))]
        wanted = [self.head(form) for word in words for form in (word, *self._plurals(word))]
        return np.flatnonzero(heads.isin(wanted)[of_word])

    def forms(self, keywords: Sequence[str]) -> list[str]:
        return [self.vocabulary[column] for column in self.columns(keywords)]

    def top(
        self, counts: sparse.csr_array, codes: Ints, stop_words: Collection[str], most: int
    ) -> list[list[str]]:
        """For each class, the words whose uses a post lie furthest above the other classes'."""
        of_word, heads = self._numbers
        allowed = ~heads.isin(list(stop_words)) & ~heads.str.isdigit()
        everywhere = np.bincount(of_word, counts.sum(0), len(heads))
        ranked = []
        for code in np.unique(codes):
            inside = codes == code
            own = np.bincount(of_word, counts[inside].sum(0), len(heads))
            excess = own / inside.sum() - (everywhere - own) / max(1, (~inside).sum())
            ranked.append(heads[most_frequent(excess.clip(0) * allowed, most)].tolist())
        return ranked

    def _plurals(self, word: str) -> list[str]:
        """For a singular that no post uses, whose plurals therefore head their own families."""
        if word in self._bare or len(word) < 3:
            return []
        plurals = [f"{word}s", f"{word}es", re.sub("y$", "ies", word)]
        return [plural for plural in plurals if plural not in _NO_PLURALS]


def _bare(word: str) -> str:
    return word.removeprefix("#").removesuffix("'s")
