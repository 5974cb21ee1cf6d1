"""English parts of speech. Each word gets its commonest one, by TextBlob's lexicon and endings."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

# By the start of their Penn Treebank tags.
PARTS = {"NN": "nouns", "VB": "verbs", "JJ": "adjectives", "RB": "adverbs", "PR": "pronouns"}
CONTENT = ("nouns", "verbs", "adjectives", "adverbs")


def parts_of_speech(vocabulary: pl.Series) -> NDArray[np.str_]:
    """One of `PARTS`, or `other`, as numbers, hashtags and emoji are.

    >>> parts_of_speech(pl.Series(["i", "quickly", "ate", "#cake", "cakes"])).tolist()
    ['pronouns', 'adverbs', 'verbs', 'other', 'nouns']
    """
    from textblob.en import parser

    # The lexicon knows "I" and "don't" only in these spellings.
    words = vocabulary.str.replace(r"^i('|$)", "I$1").str.replace(r"'(s|m|d|ll|re|ve)$", "")
    parts = np.array([PARTS.get(tag[:2], "other") for _, tag in parser.find_tags(words.to_list())])
    return np.where(vocabulary.str.contains(r"^\p{Latin}").to_numpy(), parts, "other")


def is_ordinary(word: str) -> bool:
    """Whether English has it as a word in lower case, such as "health"."""
    from textblob.en import lexicon

    return word.lower() in lexicon
