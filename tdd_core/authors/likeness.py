"""Who writes alike: Hellinger distances between samples of equal size."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import polars as pl
from numpy.typing import NDArray

from tdd_core.authors.roster import Roster, roster
from tdd_core.corpus.corpus import Corpus, Posts, as_corpus
from tdd_core.errors import InputError, check_seed
from tdd_core.learning.labels import Labels
from tdd_core.progress import Progress, Report, silent
from tdd_core.text.terms import most_frequent
from tdd_core.text.tokens import Tokens, tokenise
from tdd_core.topics.clustering import Clustering, cluster

Floats = NDArray[np.float64]

WORDS = 500  # the commonest count one by one, and all the rest as one
DRAWS = 20
SAMPLED_POSTS = 4000  # of an author
TOPIC_POSTS = 16_000  # in all
MOST_TERMS = 20_000  # in a sample
SHARED = 0.6  # of the authors, in effect, for a topic to be everyone's


@dataclass(frozen=True, eq=False)
class Likeness:
    """`distances` is (authors, authors). Its diagonal is between two samples of one author.

    Attributes:
        size: the words, or for topics the posts, in each sample.
        shares: (authors, terms): how much of each author's posts each of `terms` makes up.
    """

    authors: list[str]
    distances: Floats
    size: int
    terms: list[str]
    shares: Floats

    @property
    def table(self) -> pd.DataFrame:
        """Each author's nearest and farthest, beside the distance that chance alone gives."""
        others = np.where(np.eye(len(self.authors)), np.nan, self.distances)
        names = np.array(self.authors, dtype=object)
        return pd.DataFrame(
            {
                "author": names,
                "nearest": names[np.nanargmin(others, 1)],
                "nearest_distance": np.nanmin(others, 1),
                "farthest": names[np.nanargmax(others, 1)],
                "farthest_distance": np.nanmax(others, 1),
                "distance_from_self": self.distances.diagonal(),
            }
        )

    def order(self) -> list[int]:
        """The authors as the leaves of a tree by average linkage, so that like stands by like."""
        from scipy.cluster.hierarchy import leaves_list, linkage

        pairs = self.distances[np.triu_indices(len(self.authors), 1)]
        return [*map(int, leaves_list(linkage(pairs, "average", optimal_ordering=True)))]

    def between(self, first: int, second: int) -> pd.DataFrame:
        """Each `term`'s part of the squared distance, as `apart`: above 0 if the first's is more.

        `together` is how far both use it beyond the mean author.
        """
        one, other = np.sqrt(self.shares[[first, second]])
        table = {
            "term": self.terms,
            "apart": (one - other) * np.abs(one - other) / 2,
            "together": np.minimum(one, other) - np.sqrt(self.shares.mean(0)),
        }
        return pd.DataFrame(table)

    def reach(self) -> pd.DataFrame:
        """For each term: in effect how many `authors` use it, and who `leads`."""
        of_term = self.shares / self.shares.sum(0).clip(1e-12)
        authors = 1 / (of_term**2).sum(0).clip(1e-12)  # Simpson's effective number
        shared = authors >= max(SHARED * len(self.authors), 1.6)
        leads = np.array(self.authors, dtype=object)[of_term.argmax(0)]
        table = {"topic": self.terms, "authors": authors, "shared": shared, "leads": leads}
        return pd.DataFrame(table)


def hellinger(p: Floats, q: Floats) -> Floats:
    """Between each row of p and each row of q: 0 if equal, 1 if they have nothing in common.

    >>> hellinger(np.array([[0.36, 0.64]]), np.array([[0.64, 0.36], [1, 0]])).round(4).tolist()
    [[0.2, 0.6325]]
    """
    return np.asarray(np.sqrt((1 - np.sqrt(p) @ np.sqrt(q).T).clip(0)))


def compare_authors(
    posts: Posts, authors: Labels, *, by: str = "words", seed: int = 0, progress: Report = silent
) -> Likeness:
    """By their `words`, stop words included, or by their `topics`."""
    corpus = as_corpus(posts)
    who = roster(authors, len(corpus))
    if by == "topics":
        return by_topics(corpus, who, check_seed(seed), progress)[0]
    if by != "words":
        raise InputError(f"Authors are compared by words or by topics, not by {by!r}.")
    progress(Progress("Counting words"))
    rows = who.sample(SAMPLED_POSTS, check_seed(seed))
    tokens = tokenise(corpus.posts["text"].iloc[rows])
    return _likeness(tokens, replace(who, codes=who.codes[rows]), seed)


def by_topics(
    corpus: Corpus, who: Roster, seed: int, progress: Report
) -> tuple[Likeness, Clustering, NDArray[np.integer]]:
    """Also the LDA topics, and the rows of the posts that they were found in."""
    rows = who.sample(TOPIC_POSTS // len(who.names), seed)
    k = int(np.clip(round(len(rows) ** 0.5 / 4), 3, 16))
    found = cluster(corpus.at(rows), k, method="lda", seed=seed, progress=progress)
    topics = Tokens(found.labels, np.arange(len(rows)), pl.Series(found.topics["name"]), len(rows))
    return _likeness(topics, replace(who, codes=who.codes[rows]), seed), found, rows


def _likeness(terms: Tokens, who: Roster, seed: int) -> Likeness:
    """Each draw shuffles an author's posts, and takes a sample from either end."""
    rng, width = np.random.default_rng(seed), len(terms.vocabulary)
    own = [np.flatnonzero(who.codes[terms.posts] == code) for code in range(len(who.names))]
    if not (size := min(min(map(len, own)) // 2, MOST_TERMS)):
        silent_one = who.names[np.argmin([len(places) for places in own])]
        raise InputError(f"The posts of “{silent_one}” hold no words. Leave that author out.")
    distances = np.zeros((len(own), len(own)))
    for _ in range(DRAWS):
        turns = rng.permutation(terms.size).astype(np.int32)
        shuffled = [terms.ids[p[np.argsort(turns[terms.posts[p]], kind="stable")]] for p in own]
        samples = np.array(
            [
                np.bincount(ids[end], minlength=width) / size
                for end in (slice(size), slice(-size, None))
                for ids in shuffled
            ]
        )
        # Chosen in the equal samples, or a quiet author's rare words would count and others' not.
        top = samples[:, most_frequent(samples.sum(0), WORDS)]
        lumped = np.column_stack([top, (1 - top.sum(1)).clip(0)])
        distances += hellinger(*np.split(lumped, 2)) / DRAWS
    shares = np.array([np.bincount(terms.ids[p], minlength=width) / len(p) for p in own])
    kept = np.sort(most_frequent(shares.sum(0), WORDS))
    names = terms.vocabulary.gather(kept).to_list()
    return Likeness(who.names, (distances + distances.T) / 2, size, names, shares[:, kept])
