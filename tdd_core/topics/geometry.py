"""Arithmetic on posts as points, dense or sparse."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from tdd_core.learning.features import Rows, blocks
from tdd_core.models.embedding import Vectors
from tdd_core.text.tokens import Ints

Tree = NDArray[np.float64]  # SciPy's linkage matrix


def dense(points: Any) -> Any:
    return points.toarray() if sparse.issparse(points) else points


def centres(points: Rows, labels: Ints) -> Vectors:
    """The mean of each label that occurs, in order."""
    _, places, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    shares = (1 / sizes[places]).astype(np.float32)
    return np.asarray(dense(sparse.csr_array((shares, (places, np.arange(len(labels))))) @ points))


def nearest(points: Rows, middles: Vectors) -> Ints:
    halves = (middles**2).sum(1) / 2
    return np.concatenate([(part @ middles.T - halves).argmax(1) for part in blocks(points)])


def distances(points: Rows) -> NDArray[np.floating]:
    """Euclidean, between all pairs, in SciPy's condensed form."""
    from scipy.spatial.distance import squareform
    from sklearn.metrics import euclidean_distances

    return np.asarray(squareform(euclidean_distances(points), checks=False))


def cut(tree: Tree, k: int) -> Ints:
    """The k groups that are left when the last merges are undone, even where heights tie."""
    from scipy.cluster.hierarchy import fcluster

    by_order = tree.copy()
    by_order[:, 2] = np.arange(1, len(tree) + 1)
    return np.asarray(fcluster(by_order, k, "maxclust") - 1)
