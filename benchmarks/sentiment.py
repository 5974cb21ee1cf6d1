"""Agreement with people's ratings, and speed, beside plain VADER.

python -m benchmarks.sentiment
"""

import numpy as np
from sklearn.metrics import recall_score
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import tdd_core as tdd
from benchmarks.common import DATA, timed
from tdd_core.sentiment.agreement import codes
from tdd_core.sentiment.vader import compounds, labelled

plain = SentimentIntensityAnalyzer().polarity_scores
SCORERS = {
    "plain VADER": lambda texts: np.array([plain(text)["compound"] for text in texts]),
    "TDD Studio": compounds,
}

if __name__ == "__main__":
    rated, test = (
        tdd.read(DATA / "tweets_GroundTruth.txt"),
        tdd.read(DATA / "tweeteval/test_text.txt").texts,
    )
    truth = np.loadtxt(DATA / "tweeteval/test_labels.txt")
    for name, score in SCORERS.items():
        r = np.corrcoef(score(rated.texts), rated.posts["column 2"].astype(float))[0, 1]
        seconds, scores = timed(lambda score=score: score(test), 3)
        recall = recall_score(truth, codes(labelled(scores)), average="macro")
        print(f"{name}: r {r:.3f}, macro recall {recall:.3f}, {len(test) / seconds:,.0f} posts/s")
