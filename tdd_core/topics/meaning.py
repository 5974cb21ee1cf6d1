"""The default way to cluster, on sentence embeddings.

K-means alone cuts a large topic in two to keep the sizes even, and average linkage alone spends
clusters on outliers. So each post is first drawn towards its neighbours, which pulls the outliers
in; average linkage then says where the clusters lie, and k-means steps settle their borders.
"""

import numpy as np
from scipy import sparse

from tdd_core.learning.labels import drawn
from tdd_core.learning.vectors import unit
from tdd_core.models.embedding import Vectors
from tdd_core.text.tokens import Ints
from tdd_core.topics.geometry import Tree, centres, cut, distances, nearest

CENTRING = 0.4  # of the mean vector: what all posts share says little, but not nothing
NEIGHBOURS = 10
ROUNDS = 4
ANCHORS = 15_000  # neighbours are sought among this many posts, so that time grows linearly
LINKED = 2500
SAMPLES = 15
STEPS = 30
SMALLEST = 0.035  # of the mean size; a smaller branch is a knot of spam more often than a topic

_BLOCK = 1000


def centred(vectors: Vectors) -> Vectors:
    return unit(vectors - np.float32(CENTRING) * vectors.mean(0))


class Web:
    """Posts, each drawn towards its nearest neighbours."""

    def __init__(self, points: Vectors, rng: np.random.Generator) -> None:
        anchors = drawn(len(points), ANCHORS, rng)
        among = points[anchors].T
        n = min(NEIGHBOURS, max(1, len(points) // 50))  # in a tiny corpus, ten would span topics
        found = np.concatenate(
            [
                anchors[np.argpartition(points[start : start + _BLOCK] @ among, -n)[:, -n:]]
                for start in range(0, len(points), _BLOCK)
            ]
        )
        ties = sparse.csr_array(
            (np.ones(found.size, np.float32), found.ravel(), np.arange(0, found.size + 1, n)),
            shape=(len(points), len(points)),
        )
        for _ in range(ROUNDS):
            points = unit(ties @ points)
        self.points = points
        self._trees = [self._tree(rng) for _ in range(SAMPLES if len(points) > LINKED else 1)]
        self._settled_on = points[anchors]

    def groups(self, k: int) -> Ints:
        """Of several starts, each from a sample, the one that agrees best with the others."""
        from sklearn.metrics import adjusted_rand_score as alike

        tries = [self._settle(self._start(rows, tree, k)) for rows, tree in self._trees]
        judged = [labels[self._trees[0][0]] for labels in tries]
        return tries[int(np.argmax([sum(alike(a, b) for b in judged) for a in judged]))]

    def _tree(self, rng: np.random.Generator) -> tuple[Ints, Tree]:
        from scipy.cluster.hierarchy import linkage

        rows = drawn(len(self.points), LINKED, rng)
        return rows, linkage(distances(self.points[rows]) ** 2, "average")  # 2 x cosine distance

    def _start(self, rows: Ints, tree: Tree, k: int) -> Vectors:
        """The centres of k branches, from a cut so deep that none of them is tiny."""
        sizes = np.append(np.ones(len(rows)), tree[:, 3])
        smaller = sizes[tree[::-1, :2].astype(int)].min(1)  # of each merge, the last one first
        splits = np.flatnonzero(smaller >= SMALLEST * len(rows) / k)
        labels = cut(tree, splits[k - 2] + 2 if len(splits) > k - 2 else k)
        return centres(self.points[rows], labels)[np.argsort(-np.bincount(labels))[:k]]

    def _settle(self, middles: Vectors) -> Ints:
        for _ in range(STEPS):
            before, labels = middles, nearest(self._settled_on, unit(middles))
            middles = centres(self._settled_on, labels)
            if np.array_equal(before, middles):
                break
        return nearest(self.points, unit(middles))
