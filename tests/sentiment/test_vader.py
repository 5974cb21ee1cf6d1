import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import recall_score
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import tdd_core as tdd
from tdd_core.sentiment import groups, moods, vader

PLAIN = SentimentIntensityAnalyzer()
WORDS = "good BAD not no never so very kind of but at least the shit bomb yeah right table ! :) nor"


def scores(*texts):
    return tdd.score_sentiment(texts)["compound"].tolist()


@given(st.lists(st.sampled_from(WORDS.split()), max_size=14).map(" ".join))
def test_plain_text_scores_exactly_as_in_vader(text):
    assert scores(text) == [PLAIN.polarity_scores(text)["compound"]]


def test_the_awkward_inputs(expected):
    for pair in expected["same_sentiment"]:
        first, second = scores(*pair)
        assert first == second != 0
    labels = tdd.score_sentiment(list(expected["sentiment_sign"]))["label"]
    for label, wanted in zip(labels, expected["sentiment_sign"].values(), strict=True):
        assert label != "negative" if wanted == "not negative" else label == wanted


def test_emoji_count_in_every_form_and_are_not_negated():
    assert scores("👍🏽") == scores("👍") == scores("<U+0001F44D>") > [0]
    assert scores("not today 😢") < [0]
    assert scores("@love 💉 https://example.org/:)") == [0]


def test_thresholds_include_their_ends():
    labels = vader.labelled(np.array([-0.4, -0.39, 0.39, 0.4]), -0.4, 0.4)["label"]
    assert labels.tolist() == ["negative", "neutral", "neutral", "positive"]
    with pytest.raises(tdd.InputError, match="must lie below"):
        tdd.score_sentiment(["x"], negative=0.5, positive=0.1)


def test_the_words_add_up_to_the_score():
    text = "It isn’t good, but I LOVE it ❤️"
    words = vader.explain_sentiment(text).query("valence != 0")
    total = words["valence"].sum()
    assert words["word"].tolist() == ["good,", "LOVE", "❤"]
    assert total / np.sqrt(total**2 + 15) == pytest.approx(scores(text)[0], abs=1e-4)


def test_group_intervals_equal_scipys():
    values = np.random.default_rng(0).uniform(-1, 1, 30)
    names = groups.group_names(pd.Series(["a"] * 20 + [None] * 10))
    found = groups.by_group(vader.labelled(values), names).set_index("group")
    interval = stats.ttest_1samp(values[20:], 0).confidence_interval()
    assert found.loc["(none)", ["low", "high"]].tolist() == pytest.approx(list(interval))
    assert found.loc["a", "positive"] == np.mean(values[:20] >= 0.05)


def test_agreement_with_people_holds(public_data):
    rated = tdd.read(public_data / "tweets_GroundTruth.txt")
    ratings = rated.posts["column 2"].astype(float)
    assert np.corrcoef(tdd.score_sentiment(rated)["compound"], ratings)[0, 1] >= 0.87
    codes = (public_data / "tweeteval/test_labels.txt").read_text().split()
    guesses = tdd.score_sentiment(tdd.read(public_data / "tweeteval/test_text.txt"))["label"]
    assert recall_score([moods.LABELS[int(c)] for c in codes], guesses, average="macro") >= 0.57
