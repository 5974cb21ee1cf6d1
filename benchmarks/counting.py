"""Counting n-grams beside NLTK and scikit-learn, and loading and exploring at scale.

python -m benchmarks.counting
"""

import os
import random
import resource
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path

import pandas as pd
from nltk.tokenize import TweetTokenizer
from sklearn.feature_extraction.text import CountVectorizer

import tdd_core as tdd
from benchmarks.common import DATA, timed
from tdd_core import views
from tdd_core.corpus.reading import Upload
from tdd_core.exploring import shape, words
from tdd_core.jobs.data_tasks import Count, Import
from tdd_core.progress import silent
from tdd_core.store.datasets import Reading, open_dataset
from tdd_core.store.uploads import save_uploads
from tdd_core.store.workspace import new_id
from tdd_core.text.counting import AS_WRITTEN

FILES = ("vaccine.csv", "market.csv", "airline.csv", "healthtweets.zip")


def distinct_posts(count):
    """The first half of one raw post joined to the second half of another."""
    real = [text.split() for name in FILES for text in tdd.read(DATA / name).texts]
    rng, posts = random.Random(0), {}
    while len(posts) < count:
        first, second = rng.choices(real, k=2)
        posts[" ".join(first[: len(first) // 2] + second[len(second) // 2 :])] = None
    return list(posts)


def with_nltk(posts):
    split, singles, pairs = TweetTokenizer(preserve_case=False).tokenize, Counter(), Counter()
    for tokens in map(split, posts):
        singles.update(tokens)
        pairs.update(pairwise(tokens))
    return singles.most_common(100), pairs.most_common(100)


def speed(posts):
    # Two calls, so ours tokenises twice; stop words are kept, as the peers keep them.
    ours, _ = timed(lambda: [tdd.count_ngrams(posts, n, counting=AS_WRITTEN) for n in (1, 2)], 3)
    print(f"count_ngrams {ours:.2f} s")
    peers = {
        "CountVectorizer": lambda: CountVectorizer(ngram_range=(1, 2)).fit_transform(posts).sum(0),
        "TweetTokenizer": lambda: with_nltk(posts),
    }
    for name, work in peers.items():
        seconds, _ = timed(work, 2)
        print(f"{name} {seconds:.2f} s: {seconds / ours:.1f}x")


def load_and_explore(path):
    """What the Data and Explore pages ask for, all in one process."""
    reading = Reading(save_uploads([Upload(path.name, path.read_bytes())]))
    Import("posts", reading, tdd.Preparation()).run(dataset := new_id(), silent)
    first, second = (views.Selection(dataset, f"topic={name}").members() for name in "ab")
    for n in (1, 2, 3):
        Count(dataset, n).run(new_id(), silent)
        for raw in (True, False):
            terms = views.terms(dataset, n, raw)
            terms.ranking(terms.counts(), 1000)
        words.keyness(terms, terms.counts(first), terms.counts(second))
    terms = views.terms(dataset, 1, True)
    words.zipf(terms, terms.counts())
    shape.by_length(views.tokens(dataset).lengths)
    shape.by_time(open_dataset(dataset).corpus.posts["time"])
    views.find(dataset, first, "vaccine")


def measured(path):
    seconds, _ = timed(lambda: load_and_explore(path))
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def scale(posts, folder):
    times = pd.date_range("2021-01-01", periods=len(posts), freq="30s")
    table = pd.DataFrame({"text": posts, "date": times, "topic": ["a", "b"] * (len(posts) // 2)})
    table.to_csv(path := folder / f"{len(posts)}.csv", index=False)
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        seconds, gigabytes = fresh.submit(measured, path).result()
    print(f"{len(posts):,} posts: load and explore {seconds:.1f} s, peak {gigabytes:.2f} GB")


if __name__ == "__main__":
    million = distinct_posts(1_000_000)
    speed(million[:100_000])
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TDD_HOME"] = scratch
        for size in (100_000, 1_000_000):
            scale(million[:size], Path(scratch))
