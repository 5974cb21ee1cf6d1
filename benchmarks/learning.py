"""How fast classifying and embedding are, beside the plain ways.

python -m benchmarks.learning
"""

import random
import re

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import tdd_core as tdd
from benchmarks.common import real_posts, timed
from tdd_core.models.embedding import DEFAULT_ENCODER

EMBEDDED = 1500  # posts of each file, in each of two rounds


def labelled(size):
    """Vaccine and market tweets; beyond their number, posts made of the halves of two."""
    pools, rng = [real_posts("vaccine.csv"), real_posts("market.csv")], random.Random(0)
    posts = [(text, label) for label, pool in enumerate(pools) for text in pool]
    rng.shuffle(posts)
    while len(posts) < size:
        label = rng.choice(posts[:1000])[1]
        one, other = (text.split() for text in rng.sample(pools[label], 2))
        posts.append((" ".join(one[: len(one) // 2] + other[len(other) // 2 :]), label))
    texts, labels = zip(*posts[:size], strict=True)
    return np.array(texts, dtype=object), np.array(labels)


def plain(texts, labels, test, keywords):
    """A pipeline for each model, on the posts as they are and with the keywords cut out."""
    train = np.setdiff1d(np.arange(len(texts)), test)
    pattern = re.compile(rf"(?i)#?\b(?:{'|'.join(keywords)})s?\b")
    scores = []
    for posts in (texts, np.array([pattern.sub("", text) for text in texts], dtype=object)):
        for model in (LinearSVC(), BernoulliNB(), LogisticRegression(max_iter=1000)):
            pipeline = make_pipeline(CountVectorizer(), model).fit(posts[train], labels[train])
            scores.append(f1_score(labels[test], pipeline.predict(posts[test]), average="macro"))
    return scores


def classifying(size):
    texts, labels = labelled(size)

    def ours():
        found = tdd.classify(texts, labels)
        return found, found.table

    seconds, (found, table) = timed(ours, 3)
    peer, scores = timed(lambda: plain(texts, labels, found.rows, found.keywords), 3)
    print(
        f"{size:,} posts: {seconds:.2f} s, plain {peer:.2f} s: {peer / seconds:.1f}x. Mean macro "
        f"F1 {table['macro_f1'][:-1].mean():.3f}, plain {np.mean(scores):.3f}"
    )


def embedding():
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(DEFAULT_ENCODER, device="cpu")
    model.encode(["loaded"]), tdd.embed(["loaded"])
    for name in ("vaccine.csv", "healthtweets.zip"):
        ours = peer = 0
        posts, cosines = real_posts(name), []
        for start in (0, EMBEDDED):  # in turns, and on new posts, which cannot be remembered
            part = posts[start : start + EMBEDDED]
            seconds, theirs = timed(lambda part=part: model.encode(part))
            peer += seconds
            seconds, vectors = timed(lambda part=part: tdd.embed(part))
            ours += seconds
            cosines.extend((vectors * theirs).sum(1))
        print(
            f"{name}: {2 * EMBEDDED / ours:.0f} posts a second, encode {2 * EMBEDDED / peer:.0f}: "
            f"{peer / ours:.2f}x. Mean cosine with its vectors {np.mean(cosines):.4f}"
        )


if __name__ == "__main__":
    classifying(12_000)
    classifying(120_000)
    embedding()
