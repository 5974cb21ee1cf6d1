"""Latent Dirichlet allocation by collapsed variational Bayes (CVB0; Asuncion et al., 2009).

Every word of every post is updated in one array operation. Libraries loop over posts, which is
slow for texts this short, and have no way to hold a seed word to its topic.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from tdd_core.learning.features import blocks
from tdd_core.models.embedding import Vectors
from tdd_core.progress import Progress, Report
from tdd_core.text.tokens import Ints

ALPHA = 0.1  # a post has few topics
BETA = 0.05
SWEEPS = 120
FOLD_IN_SWEEPS = 15
MAX_CELLS = 12_000_000  # distinct words of posts, times topics, held at once


def fit(
    counts: sparse.csr_array,
    k: int,
    seeds: Sequence[Ints],
    rng: np.random.Generator,
    progress: Report,
) -> Vectors:
    """(words, topics): each topic's distribution. The words `seeds[t]` belong to topic t alone."""
    cells = _Cells(counts)
    seeded = np.zeros((counts.shape[1], k), np.float32)
    for topic, words in enumerate(seeds):
        seeded[words, topic] = 1
    allowed = np.where(seeded.any(1, keepdims=True), seeded, 1)
    # All words of a post start with the same leanings, strongly to its seed words' topics.
    start = rng.dirichlet(np.ones(k), counts.shape[0]) + 10 * (counts @ seeded)
    mask = allowed[cells.words] if seeds else np.float32(1)
    shares = _normalised(start.astype(np.float32)[cells.posts] * mask)  # (cells, topics)
    for sweep in range(SWEEPS):
        progress(Progress("Finding topics", sweep / SWEEPS))
        of_words = cells.by_word @ shares
        odds = (of_words + BETA)[cells.words] - shares
        odds *= (cells.by_post @ shares + ALPHA)[cells.posts] - shares
        odds /= of_words.sum(0) + BETA * len(of_words) - shares
        shares = _normalised(odds * mask if seeds else odds)
    topics = (cells.by_word @ shares + BETA) * allowed
    return np.asarray(topics / topics.sum(0).clip(1e-12))


def main_topics(counts: sparse.csr_array, topics: Vectors) -> Ints:
    """For each post, the one of some fitted topics that most of it belongs to."""
    parts = []
    for part in blocks(counts, capacity(counts, topics.shape[1])):
        cells = _Cells(part)
        likely = topics[cells.words]
        shares = _normalised(likely.copy())
        for _ in range(FOLD_IN_SWEEPS):
            shares = _normalised(((cells.by_post @ shares + ALPHA)[cells.posts] - shares) * likely)
        parts.append((cells.by_post @ shares).argmax(1))
    return np.concatenate(parts)


def capacity(counts: sparse.csr_array, k: int) -> int:
    """How many such posts fit in memory together."""
    return max(k, int(MAX_CELLS * counts.shape[0] / (k * counts.nnz)))


class _Cells:
    """The cells of a table of counts that are not 0, and the sums over them."""

    def __init__(self, counts: sparse.csr_array) -> None:
        self.words = counts.indices
        self.posts = np.arange(counts.shape[0]).repeat(np.diff(counts.indptr))
        uses, cells = counts.data.astype(np.float32), np.arange(counts.nnz)
        self.by_post = sparse.csr_array((uses, (self.posts, cells)), (counts.shape[0], counts.nnz))
        self.by_word = sparse.csc_array((uses, (self.words, cells)), (counts.shape[1], counts.nnz))


def _normalised(rows: Vectors) -> Vectors:
    rows /= (rows @ np.ones(rows.shape[1], np.float32))[:, None]  # faster than a sum of short rows
    return rows
