"""Which drafts may be shown: no repeat, no copy of a rare post, no contact details, no slur."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
import polars as pl
from numpy.typing import NDArray

from tdd_core.alignment import copying
from tdd_core.learning.labels import near_twins, twins
from tdd_core.sentiment.moods import is_clearly
from tdd_core.sentiment.vader import compounds
from tdd_core.text.clean import mask_mentions
from tdd_core.text.tokens import Ints, Tokens, tokenise

COMMON = 3  # different training posts that hold a run of words, from which it is a stock phrase
MOOD_SAMPLE = 2000

# An email address, or a handle in a form that masking does not know.
_ADDRESS = r"[\w.+-]@\w[\w.-]{2}|＠\w|(?i:(?:twitter|x|instagram|facebook)\.com|t\.me)/\w"
_PHONE = "|".join(
    shape.replace("_", r"[\s().\p{Pd}]").replace(r"\b", r"(?-u:\b)")  # Chinese has no spaces
    for shape in [
        r"\+\d(?:_{0,2}\d){7,}",  # +44 20 7946 0000
        r"\d{3}_{0,2}\d{3}_\d{4}\b|\b\d{3}_{1,2}\d{7}\b",  # (202) 555-0100
        r"\b\d{3}\p{Pd}\d{4}\b|\b\d{5}[\s-]\d{4,5}\b",  # 555-0100  98765 43210
        r"\b\d{3,4}[\s-]\d{3,4}[\s-]\d{3,4}\b",  # 612 345 678
        r"(?:^|[^\d.,])0\d(?:[\s./)-]{0,2}\d){7,}",  # 020 7946 0000
        r"(?:^|[^\d.,])\d{9,}",
        r"(?i)\b1?-?8(?:00|33|44|55|66|77|88)(?:-[\da-z-]{7,}|[a-z]{7,})",  # 800-FLY-AWAY
    ]
)


@dataclass(frozen=True)
class Demand:
    """What every draft must be, such as `clearly positive`, by the word of some `judge`."""

    name: str
    judge: str
    holds: Callable[[list[str]], NDArray[np.bool_]]


def mood(
    name: str, scorer: str = "VADER", scores: Callable[[list[str]], NDArray[np.float64]] = compounds
) -> Demand:
    return Demand(f"clearly {name}", scorer, lambda posts: is_clearly(name, scores(posts)))


def shared_mood(posts: list[str]) -> Demand | None:
    """What all the posts clearly are by VADER, if anything."""
    for demand in (mood("positive"), mood("negative")):
        if demand.holds(posts[:20]).all() and demand.holds(posts[:MOOD_SAMPLE]).all():
            return demand
    return None


class Screen:
    """Gathers in `passed` the drafts to choose from. `start` is what the user typed."""

    def __init__(self, real: list[str], start: str = "", demand: Demand | None = None) -> None:
        self.real, self.start, self.demand = real, start, demand
        self.passed: list[str] = []
        self._has_stock_phrase = np.empty(0, dtype=bool)
        self._natural_rate = 0.0

    def add(self, drafts: list[str]) -> None:
        # A handle is masked, and not refused: in some corpora every post has one.
        whole = pl.Series(drafts, dtype=pl.String)
        starts = pl.Series([self.start * d.startswith(self.start) for d in drafts], dtype=pl.String)
        ends = mask_mentions(whole.str.strip_prefix(self.start))
        new = (starts + ends).filter(~ends.str.contains(f"{_ADDRESS}|{_PHONE}"))
        if self.demand:
            new = new.filter(self.demand.holds(new.to_list()))
        posts, known = self.passed + new.to_list(), len(self.real)
        tokens = tokenise(self.real + posts)
        copies, rare = copying.rarity(tokens, near_twins(tokens)[:known], COMMON)
        fit = (tokens.lengths > 0) & ~rare & ~_brings_rudeness(tokens, known)
        rows = np.sort(np.unique(twins(tokens)[known:], return_index=True)[1])
        rows = rows[fit[known + rows]]
        self.passed = [posts[row] for row in rows]
        self._has_stock_phrase, self._natural_rate = copies[known + rows], copies[:known].mean()

    @property
    def usable(self) -> int:
        """How many of `passed` make a set that copies no more often than the real posts do."""
        fresh = int((~self._has_stock_phrase).sum())
        return min(len(self.passed), int(fresh / max(1 - self._natural_rate, 1e-9)))

    def first(self, count: int, order: Ints) -> list[str]:
        """At most `count` of `passed`, preferring those whose rows come early in `order`."""
        count = min(count, self.usable)
        stock = self._has_stock_phrase[order]
        allowed = ~stock | (stock.cumsum() <= count * self._natural_rate + 1e-9)
        return [self.passed[row] for row in np.sort(order[allowed][:count])]


def _brings_rudeness(tokens: Tokens, known: int) -> NDArray[np.bool_]:
    """Which posts hold a slur or a swear word that none of the first `known` posts has.

    A pretrained model brings such words from the web, even to the mildest corpus.
    """
    rude = tokens.vocabulary.str.strip_prefix("#").is_in(_rude_words()).to_numpy(writable=True)
    rude[tokens.ids[tokens.posts < known]] = False
    return np.bincount(tokens.posts[rude[tokens.ids]], minlength=tokens.size) > 0


@cache
def _rude_words() -> list[str]:
    return (files("better_profanity") / "profanity_wordlist.txt").read_text("utf-8").splitlines()
