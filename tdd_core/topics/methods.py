"""The ways to sort posts into k groups."""

import warnings
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from tdd_core.corpus.corpus import Corpus
from tdd_core.errors import InputError, check_range, check_seed
from tdd_core.learning.features import Rows, fit_tfidf
from tdd_core.learning.keywords import Families
from tdd_core.learning.labels import drawn
from tdd_core.learning.vectors import WordVectors, train_word_vectors, unit
from tdd_core.models.embedding import embed
from tdd_core.progress import Progress, Report
from tdd_core.text.terms import ngrams
from tdd_core.text.tokens import Ints, tokenise
from tdd_core.topics import lda, meaning
from tdd_core.topics.geometry import Tree, centres, cut, distances, nearest

METHODS = {
    "embeddings": "By meaning (sentence embeddings)",
    "kmeans": "K-means on TF-IDF",
    "hierarchical": "Hierarchical on TF-IDF",
    "ica": "ICA, then hierarchical",
    "word_vectors": "K-means on word vectors",
    "lda": "LDA",
}
PAPER_METHODS = ("hierarchical", "kmeans", "ica")
MAX_K = 200
MAX_LINKED = 5000  # posts in a tree; their distances take 100 MB
MAX_FITTED = 50_000  # posts that k-means and ICA learn from
MAX_POOLED = 500_000  # posts as mean word vectors: 600 MB at a width of 300
MAX_WORDS = 50_000  # so that k centres stay small
COMPONENTS = 20  # independent ones, or k where that is more


@dataclass(frozen=True)
class Grouping:
    """How posts are sorted.

    Attributes:
        seed_words: for `lda`, some words for each of the first topics to gather around.
    """

    k: int = 2
    method: str = "embeddings"
    seed_words: tuple[tuple[str, ...], ...] = ()
    seed: int = 0

    def __post_init__(self) -> None:
        check_range("The number of topics", self.k, max(2, len(self.seed_words)), MAX_K)
        if self.method not in METHODS:
            raise InputError(f"The method is one of {', '.join(METHODS)}, not {self.method!r}.")
        if self.seed_words and self.method != "lda":
            raise InputError("Only the method lda takes seed words.")
        check_seed(self.seed)


def seconds(how: Grouping, posts: int) -> float:
    """A guess at the time to cluster on two laptop cores, once any embeddings are known."""
    fitted, rate = {"embeddings": (posts, 2500), "lda": (100_000, 12_000)}.get(
        how.method, (MAX_FITTED, 9000)
    )
    growth = 1 if how.method == "embeddings" else 1 + how.k / 15
    return posts / 60_000 + min(posts, fitted) / rate * growth


@dataclass(frozen=True, eq=False)
class Groups:
    """`fitted` are the rows that shaped the groups."""

    labels: Ints
    fitted: Ints
    tree: Tree | None = None


class Space:
    """Posts as one method sees them. It is worked out once, and serves every k."""

    def __init__(
        self, corpus: Corpus, how: Grouping, progress: Report, vectors: WordVectors | None = None
    ) -> None:
        self.corpus, self.how, self.progress, self.vectors = corpus, how, progress, vectors
        if len(corpus) <= how.k:
            raise InputError(
                f"{len(corpus):,} posts are too few for {how.k} topics. Ask for fewer."
            )
        progress(Progress("Counting words"))
        words = ngrams(corpus.counting.apply(tokenise(corpus.posts["text"])), 1)
        counts = words.matrix()
        # A word of one post alone links it to no other.
        posts = np.bincount(counts.indices, minlength=counts.shape[1])
        kept = np.sort(np.argsort(-posts, kind="stable")[: min(MAX_WORDS, (posts > 1).sum())])
        self.counts, self.vocabulary = counts[:, kept], words.vocabulary.gather(kept)
        if len(kept) < 3 and how.method != "embeddings":
            raise InputError("These posts share too few words to find topics in. Add posts.")

    @cached_property
    def points(self) -> Rows:
        if self.how.method == "embeddings":
            return meaning.centred(embed(self.corpus.texts, self.progress))
        if self.how.method == "word_vectors":
            check_range("For word vectors, the number of posts", len(self.corpus), 1, MAX_POOLED)
            vectors = self.vectors or train_word_vectors(
                self.corpus, seed=self.how.seed, progress=self.progress
            )
            means = vectors.pooled(self.counts, self.vocabulary)
            if not means.any():
                raise InputError("None of the posts' words has a vector. Choose other vectors.")
            return unit(means)
        return sparse.csr_array(fit_tfidf(self.counts).transform(self.counts), dtype=np.float32)

    def groups(self, k: int) -> Groups:
        from sklearn.exceptions import ConvergenceWarning

        points = self.points
        self.progress(Progress("Sorting the posts", 1))
        if self.how.method == "embeddings":
            labels = self._web.groups(k)
            return Groups(labels, np.arange(len(labels)))
        if self.how.method == "lda":
            return self._lda(k)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            if self.how.method in ("hierarchical", "ica"):
                return self._ward(self._ica(k) if self.how.method == "ica" else points, k)
            return self._kmeans(k)

    @cached_property
    def _web(self) -> meaning.Web:
        return meaning.Web(np.asarray(self.points), self._rng())

    def _kmeans(self, k: int) -> Groups:
        from sklearn.cluster import KMeans

        rows = self._sample(MAX_FITTED)
        model = KMeans(k, n_init=10 if k <= 20 else 2, random_state=self.how.seed)
        return Groups(model.fit(self.points[rows]).predict(self.points), rows)

    def _ward(self, points: Rows, k: int) -> Groups:
        """Posts outside the sample join the cluster whose centre is nearest."""
        from scipy.cluster.hierarchy import linkage

        rows = self._sample(MAX_LINKED)
        tree = linkage(distances(points[rows]), "ward")
        linked = cut(tree, k)
        labels = nearest(points, centres(points[rows], linked))
        labels[rows] = linked
        return Groups(labels, rows, tree)

    def _ica(self, k: int) -> Rows:
        from sklearn.decomposition import FastICA, TruncatedSVD

        fitted = self.points[self._sample(MAX_FITTED)]
        width = min(max(COMPONENTS, k), min(fitted.shape) - 1)
        reduce = TruncatedSVD(width, random_state=self.how.seed).fit(fitted)
        reduced = reduce.transform(fitted)
        # Whitening divides by each direction's spread, so those without any must go.
        if not (rank := np.linalg.matrix_rank(reduced - reduced.mean(0), tol=1e-3)):
            raise InputError("These posts are too much alike for ICA. Choose another method.")
        with np.errstate(divide="ignore", invalid="ignore"):
            unmix = FastICA(rank, random_state=self.how.seed).fit(reduced)
        return np.asarray(unmix.transform(reduce.transform(self.points)), dtype=np.float32)

    def _lda(self, k: int) -> Groups:
        families, seeds = Families(self.vocabulary.to_list()), []
        for words in self.how.seed_words:
            seeds.append(families.columns(words))
            if not len(seeds[-1]):
                raise InputError(
                    f"None of the seed words “{', '.join(words)}” is counted in two posts or "
                    "more. Choose words that the posts use."
                )
        rows = self._sample(lda.capacity(self.counts, k))
        topics = lda.fit(self.counts[rows], k, seeds, self._rng(), self.progress)
        return Groups(lda.main_topics(self.counts, topics), rows)

    def _sample(self, most: int) -> Ints:
        return drawn(len(self.corpus), most, self._rng())

    def _rng(self) -> np.random.Generator:
        return np.random.default_rng(self.how.seed)
