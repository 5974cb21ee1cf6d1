"""What counts as a word: stop words, and lemmas or stems. The posts themselves never change."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, get_args

import polars as pl

from tdd_core.errors import InputError
from tdd_core.text.stop_words import LANGUAGES, for_language
from tdd_core.text.tokens import Tokens, alphabetical, tokenise

Forms = Literal["words", "lemmas", "stems"]


@dataclass(frozen=True)
class Counting:
    """`stop_words` replaces the language's own list; pass `()` to keep every word."""

    language: str = "english"
    stop_words: tuple[str, ...] | None = None
    forms: Forms = "words"

    def __post_init__(self) -> None:
        for_language(self.language)
        if self.forms not in get_args(Forms):
            raise InputError(f"Count words, lemmas or stems, not {self.forms!r}.")

    @property
    def stop_list(self) -> tuple[str, ...]:
        return for_language(self.language) if self.stop_words is None else self.stop_words

    def apply(self, tokens: Tokens) -> Tokens:
        tokens = tokens.without(as_tokens(self.stop_list))
        if self.forms == "words":
            return tokens
        shorten = self._shortener()
        forms = [
            shorten(word).lower() or word if word.isalpha() else word for word in tokens.vocabulary
        ]
        vocabulary, places = alphabetical(pl.Series(forms, dtype=pl.String))
        return replace(tokens, ids=places[tokens.ids], vocabulary=vocabulary)

    def _shortener(self) -> Callable[[str], str]:
        if self.forms == "lemmas":
            from simplemma import lemmatize

            # A lemma of several words would no longer be one token.
            return lambda word: lemmatize(word, LANGUAGES[self.language]).replace(" ", "_")
        from nltk.stem.snowball import SnowballStemmer

        stem: Callable[[str], str] = SnowballStemmer(self.language).stem
        return stem


AS_WRITTEN = Counting(stop_words=())


def as_tokens(words: tuple[str, ...]) -> tuple[str, ...]:
    """Words as people type them, in the tokeniser's spelling."""
    return tuple(tokenise(words).vocabulary)
