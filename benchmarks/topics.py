"""How well each method finds known topics, given only their number; and LDA beside its peers.

python -m benchmarks.topics
"""

import numpy as np
from gensim.matutils import Sparse2Corpus
from gensim.models import LdaModel
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer

import tdd_core as tdd
from benchmarks.common import DATA, real_posts, timed
from tdd_core.topics.agreement import agreement
from tdd_core.topics.methods import METHODS

SEEDS = 5  # of the default method; the others run once


def corpora():
    vaccine, market = real_posts("vaccine.csv"), real_posts("market.csv")
    n = len(vaccine) // 3
    yield "vaccine + market", vaccine[: 3 * n] + market[:n], [0] * 3 * n + [1] * n
    for name, labels in (("Tweet", "Tweet_LABEL"), ("SearchSnippets", "SearchSnippets_label")):
        yield name, *((DATA / f"topics/{f}.txt").read_text().splitlines() for f in (name, labels))
    # This one played no part in development.
    accounts = sorted((DATA / "authors").glob("*.json"))
    parts = [real_posts(f"authors/{account.name}")[:1000] for account in accounts]
    parts.append(real_posts("healthtweets.zip")[:3000])
    labels = [number for number, part in enumerate(parts) for _ in part]
    yield "four accounts + health news", [post for part in parts for post in part], labels


def peers_of_lda(posts, k):
    counts = CountVectorizer(stop_words="english", min_df=2).fit_transform(posts)

    def gensim():
        corpus = list(Sparse2Corpus(counts, documents_columns=False))
        return LdaModel(corpus, k, random_state=0).inference(corpus)[0]

    def scikit_learn():
        return LatentDirichletAllocation(k, random_state=0).fit_transform(counts)

    return gensim, scikit_learn


if __name__ == "__main__":
    for name, posts, labels in corpora():
        k = len(set(labels))
        print(f"{name}: {len(posts):,} posts, k = {k}")
        tdd.embed(posts)
        for method in METHODS:
            runs = [
                timed(lambda: tdd.cluster(posts, k, method=method, seed=seed))  # noqa: B023
                for seed in range(SEEDS if method == "embeddings" else 1)
            ]
            scores = [found.score(labels) for _, found in runs]
            accuracies = [score.accuracy for score in scores]
            print(
                f"  {method}: {np.median(accuracies):.3f} ({min(accuracies):.3f} to "
                f"{max(accuracies):.3f}), majority {scores[0].majority:.3f}, {runs[0][0]:.1f} s"
            )
        for peer in peers_of_lda(posts, k) if name == "SearchSnippets" else ():
            seconds, mixtures = timed(peer)
            accuracy = agreement(mixtures.argmax(1), labels).accuracy
            print(f"  LDA by {peer.__name__}: {accuracy:.3f}, {seconds:.1f} s")
