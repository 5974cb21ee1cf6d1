"""Optional edits to the wording of posts, and matching by keyword."""

import re
from collections.abc import Sequence
from functools import reduce
from operator import or_

import polars as pl

from tdd_core.text.clean import UNSPACED, substitute

MASK = "[bleep]"  # unlike "[abusive]", it has no sentiment of its own
ABUSIVE_WORDS = (
    "*fuck*", "fck*", "shit", "shits", "shitt*", "shithole*", "shithead*", "bullshit*", "bitch*",
    "cunt*", "ass", "asses", "asshole*", "arsehole*", "dumbass*", "jackass*", "bastard*",
    "dickhead*", "wanker*", "twat*", "whore*", "slut*", "piss*", "douche*", "faggot*", "nigger*",
    "nigga*", "retard", "retards", "retarded",
)  # fmt: skip

# The zero-width joiners and the tag characters stay: emoji and Persian are spelt with them.
_INVISIBLE = r"[\p{Cf}\p{Cc}--\s\x{200C}\x{200D}\x{E0020}-\x{E007F}]"
_IRREGULAR = {"can": "cannot", "won": "will not", "shan": "shall not", "let": "let us"}
_ENDINGS = {"n't": " not", "'re": " are", "'ve": " have", "'ll": " will", "'m": " am", "'s": " is"}
# 'd (would or had), ain't and a possessive 's are ambiguous, and stay.
_CONTRACTION = (
    r"(?i)\b(?:(can|won|shan)['’]t|(let)['’]s|(it|that|he|she|there|here|what|who|where|how)(['’]s)"
    r"|([a-z]+?)(n['’]t|['’](?:re|ve|ll|m)))\b"
)
_REPEATS = re.compile(r"(?:https?://|www\.|[@$])\S+|\b[A-Z]{3}\b|([^\W\d_])\1{2,}")
_KEYWORDS_A_PATTERN = 40  # each * takes much room, and a pattern's size is limited


def has_keyword(texts: pl.Series, keywords: Sequence[str]) -> pl.Series:
    """Keywords are whole words or phrases, in any case. `*` stands for any letters."""
    nothing = pl.repeat(False, len(texts), eager=True)
    return reduce(or_, map(texts.str.contains, _patterns(keywords)), nothing)


def mask_words(texts: pl.Series, words: Sequence[str], mask: str = MASK) -> pl.Series:
    for pattern in _patterns(words):
        texts = texts.str.replace_all(pattern, mask)
    return texts


def _patterns(keywords: Sequence[str]) -> list[str]:
    patterns = []
    for keyword in filter(None, (keyword.strip() for keyword in keywords)):
        pattern = r"\s+".join(pl.escape_regex(part) for part in keyword.replace("’", "'").split())
        pattern = pattern.replace(r"\*", r"\w*").replace("'", "['’]")
        # Chinese and Japanese have no spaces, and so no boundaries to look for.
        start, end = (
            r"\b" if re.match(rf"[^\W{UNSPACED}]|\*", keyword[i]) else "" for i in (0, -1)
        )
        patterns.append(start + pattern + end)
    starts = range(0, len(patterns), _KEYWORDS_A_PATTERN)
    return ["(?i)" + "|".join(patterns[start : start + _KEYWORDS_A_PATTERN]) for start in starts]


def strip_invisible(texts: pl.Series) -> pl.Series:
    return texts.str.replace_all(_INVISIBLE, "")


def expand_contractions(texts: pl.Series) -> pl.Series:
    return substitute(texts, _CONTRACTION, _expanded)


def shorten_repeats(texts: pl.Series) -> pl.Series:
    """Turns soooo into soo. Links, handles, cashtags and acronyms such as AAA stay."""
    shortened = [_REPEATS.sub(lambda m: m[1] * 2 if m[1] else m[0], text) for text in texts]
    return pl.Series(shortened, dtype=pl.String)


def _expanded(match: re.Match[str]) -> str:
    word, *ending = filter(None, match.groups())
    if match[0].lower()[:3] == "ain":
        return match[0]
    if ending:
        long = word + _ENDINGS.get(ending[0].lower().replace("’", "'"), ending[0])
    else:
        long = word[0] + _IRREGULAR.get(word.lower(), word)[1:]
    return long.upper() if match[0].isupper() else long
