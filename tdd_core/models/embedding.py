"""Sentence embeddings. torch loads when a post is met whose vector is not known yet."""

import os
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tdd_core import hosting
from tdd_core.errors import InputError
from tdd_core.progress import Progress, Report, silent

if TYPE_CHECKING:
    from tdd_core.models.encoder import Encoder

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MAX_EMBEDDED = 200_000  # posts; their vectors take 300 MB

Vectors = NDArray[np.float32]


def encoder_name() -> str:
    return os.environ.get("TDD_ENCODER") or DEFAULT_ENCODER


def embed(texts: Sequence[str], progress: Report = silent) -> Vectors:
    """(posts, width), each of length 1, of the posts without their links and handles.

    The latest posts' vectors stay in memory for reuse.
    """
    require_few_enough(len(texts))
    known = _known(encoder_name())
    found = {text: known[text] for text in texts if text in known}
    if new := [text for text in dict.fromkeys(texts) if text not in found]:
        progress(Progress("Loading the sentence model"))
        from tdd_core.models.encoder import sentence_vectors

        stage = "Reading the posts' meaning"
        rows = _encoder(encoder_name()).rows(new, sentence_vectors, progress, stage)
        found.update(zip(new, rows, strict=True))
    vectors = np.array([found[text] for text in texts])
    keep(texts, vectors)
    return vectors


def keep(texts: Sequence[str], vectors: Vectors) -> None:
    """Note vectors that were worked out earlier."""
    known = _known(encoder_name())
    known.update((text, row.copy()) for text, row in zip(texts, vectors, strict=True))
    for text in list(islice(known, max(0, len(known) - MAX_EMBEDDED))):
        del known[text]


def can_embed(posts: int) -> bool:
    return posts <= MAX_EMBEDDED and hosting.is_allowed(encoder_name())


def require_few_enough(posts: int) -> None:
    if posts > MAX_EMBEDDED:
        raise InputError(
            f"Sentence embeddings take at most {MAX_EMBEDDED:,} posts, and these are {posts:,}. "
            "Take a random sample on the Data page, or choose a method that works on words."
        )


def seconds(characters: float) -> float:
    """A guess at the time to load the model and embed this much text, on two laptop cores."""
    return 6 + characters / 38_000


@lru_cache(maxsize=1)
def _known(name: str) -> dict[str, Vectors]:
    return {}


@lru_cache(maxsize=1)
def _encoder(name: str) -> "Encoder":
    from tdd_core.models.encoder import Encoder

    return Encoder(name)
