"""Runs of characters, which show how a post is spelt and punctuated."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from tdd_core.errors import InputError

LONGEST = 5
BITS = 20  # runs share 2**20 columns, by a hash
MAX_CHARACTERS = 8_000_000  # a linear model takes 150 bytes for each

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_BLOCK = 2000  # posts


def character_counts(texts: Sequence[str]) -> sparse.csr_array:
    """(posts, columns): how often each run of 1 to 5 characters occurs, case and all.

    A post's start and its end count as a character.
    """
    if (total := sum(map(len, texts))) > MAX_CHARACTERS:
        raise InputError(
            f"Character n-grams take at most {MAX_CHARACTERS:,} characters, and these posts have "
            f"{total:,}. Take a random sample on the Data page, or choose other features."
        )
    blocks = [_counts(texts[start : start + _BLOCK]) for start in range(0, len(texts), _BLOCK)]
    return sparse.vstack(blocks, format="csr")


def _counts(texts: Sequence[str]) -> sparse.csr_array:
    joined = "".join(f"\x02{text}\x03" for text in texts).encode("utf-32-le")
    letters = np.frombuffer(joined, np.uint32).astype(np.uint64)
    posts = np.arange(len(texts), dtype=np.uint32).repeat([len(text) + 2 for text in texts])
    hashes, cells = np.zeros_like(letters), []
    for back in range(LONGEST):
        ends = letters[back:]
        hashes = (hashes[: len(ends)] + ends + np.uint64(1)) * _MULTIPLIER
        own = posts[: len(ends)]
        found = own << BITS | (hashes >> np.uint64(64 - BITS)).astype(np.uint32)
        cells.append(found[own == posts[back:]])
    found, uses = np.unique(np.concatenate(cells), return_counts=True)
    starts = np.searchsorted(found >> BITS, np.arange(len(texts) + 1)).astype(np.int32)
    columns = (found & (2**BITS - 1)).astype(np.int32)
    return sparse.csr_array((uses.astype(np.float32), columns, starts), (len(texts), 2**BITS))
