"""How fast `compare` is, and how often it raises a false alarm.

python -m benchmarks.comparison
"""

import random
from collections import Counter

from sklearn.feature_extraction.text import CountVectorizer

import tdd_core as tdd
from benchmarks.common import real_posts, timed

FILES = ("vaccine.csv", "market.csv", "airline.csv", "healthtweets.zip")
SPLITS = 100  # of each file


def speed():
    posts = real_posts("healthtweets.zip")[:20_000]
    peer, _ = timed(lambda: CountVectorizer(ngram_range=(1, 2)).fit_transform(posts), 3)
    ours, _ = timed(lambda: tdd.compare(posts[:10_000], posts[10_000:]), 3)
    print(f"compare {ours:.2f} s, CountVectorizer {peer:.2f} s: {ours / peer:.1f}x")


def false_alarms():
    alarms, verdicts = 0, Counter()
    for name in FILES:
        posts = real_posts(name)
        for seed in range(SPLITS):
            drawn = random.Random(seed).sample(posts, 1200)
            result = tdd.compare(drawn[:800], drawn[800:], seed=seed)
            alarms += result.p_value <= 0.05
            verdicts[result.verdict] += 1
    print(
        f"{verdicts.total()} splits: p <= 0.05 in {alarms / verdicts.total():.1%}; {dict(verdicts)}"
    )


if __name__ == "__main__":
    speed()
    false_alarms()
