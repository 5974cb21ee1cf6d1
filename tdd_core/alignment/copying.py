"""Which posts share a long run of words with an original post."""

from collections.abc import Iterator
from difflib import SequenceMatcher

import numpy as np
from numpy.typing import NDArray

from tdd_core.exploring.concordance import concordance
from tdd_core.text.counting import AS_WRITTEN
from tdd_core.text.terms import run_starts
from tdd_core.text.tokens import Ints, Tokens, tokenise

RUN = 8
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # odd, and 2**64 over the golden ratio: it mixes well


def sources(tokens: Tokens, originals: int) -> Ints:
    """For each post, another post among the first `originals` that it copies, or -1.

    A post copies another if they share a run of 8 words, or if it is shorter and the other holds
    all its words in a row.
    """
    source = np.full(tokens.size, -1)
    for posts, owners, first, end in _shared(tokens, np.arange(originals)):
        earliest, latest = owners[first], owners[end - 1]
        other = np.where(earliest != posts, earliest, latest)
        source[posts[other != posts]] = other[other != posts]
    return source


def rarity(tokens: Tokens, kin: Ints, common: int) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which posts copy another, and which copy a run that under `common` different originals hold.

    `kin` has a number for each original, the same for duplicates.
    """
    copies, rare = np.zeros((2, tokens.size), dtype=bool)
    for posts, owners, first, end in _shared(tokens, np.argsort(kin, kind="stable")):
        copies[posts[(owners[first] != posts) | (owners[end - 1] != posts)]] = True
        changes = np.append(0, np.diff(kin[owners]) != 0).cumsum()
        rare[posts[changes[end - 1] - changes[first] + 1 < common]] = True
    return copies, rare


def _shared(tokens: Tokens, originals: Ints) -> Iterator[tuple[Ints, Ints, Ints, Ints]]:
    """For each length: `posts[i]` has a run that the originals `owners[first[i]:end[i]]` hold.

    The owners of a run stand in the order of `originals`. Runs are compared by a 64-bit hash.
    """
    needed, rank = np.minimum(tokens.lengths, RUN), np.argsort(originals)
    keys = np.random.default_rng(0).integers(2**64, size=len(tokens.vocabulary), dtype=np.uint64)
    words = keys[tokens.ids]
    rolling, bits = np.zeros_like(words), min(len(words).bit_length() + 1, 24)
    for n in range(1, RUN + 1):
        rolling = rolling[: len(words[n - 1 :])] * _MULTIPLIER + words[n - 1 :]
        starts = run_starts(tokens, n)
        runs, posts = rolling[starts], tokens.posts[starts]
        asking, known = needed[posts] == n, posts < len(originals)
        if not asking.any() or not known.any():
            continue
        asked = np.zeros(2**bits, dtype=bool)  # a sieve, which spares most of the sorting
        asked[runs[asking] >> (64 - bits)] = True
        known &= asked[runs >> (64 - bits)]
        order = np.argsort(runs[known])
        known_runs, ranks = runs[known][order], rank[posts[known][order]]
        groups = np.cumsum(np.diff(known_runs, prepend=known_runs[:1]) != 0)
        owners = originals[np.sort(groups << 32 | ranks) & (2**32 - 1)]
        runs, posts = runs[asking], posts[asking]
        order, (first, end) = np.argsort(runs), np.empty((2, len(runs)), dtype=int)
        first[order] = np.searchsorted(known_runs, runs[order])  # in order, it is far faster
        end[order] = np.searchsorted(known_runs, runs[order], "right")
        found = first < end
        yield posts[found], owners, first[found], end[found]


def shared_runs(first: str, second: str) -> list[str]:
    """The longest run of words that two posts share, as each of them writes it."""
    one, other = tokenise([first, second]).lists()
    run = SequenceMatcher(None, one, other, autojunk=False).find_longest_match()
    term = " ".join(one[run.a : run.a + run.size])
    return concordance([first, second], term, AS_WRITTEN)["match"].tolist()
