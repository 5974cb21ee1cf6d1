"""Help in choosing the number of topics, and a flat map of posts or words."""

import numpy as np
import pandas as pd

from tdd_core.corpus.corpus import Corpus
from tdd_core.errors import InputError
from tdd_core.learning.features import Rows
from tdd_core.learning.labels import drawn
from tdd_core.learning.vectors import WordVectors
from tdd_core.progress import Progress, Report, silent
from tdd_core.topics.methods import Grouping, Space
from tdd_core.topics.terms import key_terms

SIZES = (2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 30)
SAMPLED = 3000
MAPPED = 1500


def sample_of(corpus: Corpus, most: int, seed: int) -> tuple[Corpus, np.ndarray]:
    rows = drawn(len(corpus), most, np.random.default_rng(seed))
    return corpus.at(rows), rows


def try_sizes(
    corpus: Corpus, how: Grouping, progress: Report = silent, vectors: WordVectors | None = None
) -> pd.DataFrame:
    """For each `k`, on a sample: the mean cosine `silhouette`, and the mean `coherence`."""
    from sklearn.metrics import silhouette_score

    sample = sample_of(corpus, SAMPLED, how.seed)[0]
    sizes = [k for k in SIZES if len(how.seed_words) <= k <= len(sample) / 5]
    space, rows = Space(sample, how, silent, vectors), []
    for number, k in enumerate(sizes):
        progress(Progress(f"Trying {k} topics", number / len(sizes)))
        found, labels = np.unique(space.groups(k).labels, return_inverse=True)
        if len(found) > 1:
            silhouette = silhouette_score(space.points, labels, metric="cosine")
            coherences = pd.Series(key_terms(space.counts, space.vocabulary, labels)[1])
            rows.append({"k": k, "silhouette": silhouette, "coherence": coherences.mean()})
    if not rows:
        raise InputError("There are too few different posts to compare numbers of topics.")
    return pd.DataFrame(rows)


def flatten(points: Rows, seed: int) -> pd.DataFrame:
    """An `x` and a `y` for each point, by t-SNE on cosine distances."""
    from sklearn.manifold import TSNE
    from sklearn.metrics.pairwise import cosine_distances

    if points.shape[0] < 5:
        raise InputError("A map needs five points or more. Add posts.")
    perplexity = min(30, (points.shape[0] - 1) / 3)
    model = TSNE(
        metric="precomputed", perplexity=perplexity, max_iter=500, init="random", random_state=seed
    )
    return pd.DataFrame(model.fit_transform(cosine_distances(points)), columns=["x", "y"])
