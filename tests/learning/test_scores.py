import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics

from tdd_core.learning.scores import Scores, gain

CLASSES = ["a", "b", "c"]


def drawn(rng, size, right):
    true = rng.choice(3, size, p=[0.6, 0.3, 0.1])
    return true, np.where(rng.random(size) < right, true, rng.integers(3, size=size))


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=60))
def test_scores_equal_scikit_learns_and_lie_in_their_intervals(pairs):
    true, predicted = np.array(pairs).T
    scores = Scores(CLASSES, true, predicted)
    theirs = metrics.precision_recall_fscore_support(true, predicted, zero_division=0)
    table = scores.by_class
    for name, values in zip(("precision", "recall", "f1", "posts"), theirs, strict=True):
        assert table[name].tolist() == pytest.approx(values)
    assert (scores.confusion == metrics.confusion_matrix(true, predicted, labels=range(3))).all()
    assert table["f1"].between(table["f1_low"], table["f1_high"]).all()
    assert 0 <= scores.macro_f1_range[0] <= scores.macro_f1 <= scores.macro_f1_range[1] <= 1


def test_recall_has_wilsons_interval():
    row = Scores(CLASSES, np.zeros(50, int), np.repeat([0, 1], [41, 9])).by_class.iloc[0]
    interval = binomtest(41, 50).proportion_ci(method="wilson")
    assert (row["recall_low"], row["recall_high"]) == pytest.approx(tuple(interval))


def test_intervals_cover_the_truth_about_95_times_in_100():
    rng = np.random.default_rng(0)
    truth = Scores(CLASSES, *drawn(rng, 500_000, 0.7))
    macro = rare = 0
    for _ in range(200):
        scores = Scores(CLASSES, *drawn(rng, 300, 0.7))
        macro += scores.macro_f1_range[0] <= truth.macro_f1 <= scores.macro_f1_range[1]
        row = scores.by_class.iloc[2]
        rare += row["f1_low"] <= truth.by_class["f1"].iloc[2] <= row["f1_high"]
    assert 180 <= macro <= 198
    assert 180 <= rare <= 198


@pytest.mark.parametrize("sizes", [(200, 200, 3, 3), (5,) * 30])
def test_intervals_hold_with_tiny_classes(sizes):
    rng, classes = np.random.default_rng(0), list(map(str, range(len(sizes))))

    def scored(times):
        true = np.arange(len(sizes)).repeat(np.array(sizes) * times)
        wrong = rng.choice(true, len(true))
        return Scores(classes, true, np.where(rng.random(len(true)) < 0.85, true, wrong))

    truth = scored(500).macro_f1
    assert (
        sum(low <= truth <= high for low, high in (scored(1).macro_f1_range for _ in range(100)))
        >= 85
    )


def test_duplicates_do_not_narrow_an_interval():
    true, predicted = drawn(np.random.default_rng(0), 100, 0.7)
    once = Scores(CLASSES, true, predicted)
    tenfold = Scores(CLASSES, true.repeat(10), predicted.repeat(10), np.arange(100).repeat(10))
    assert tenfold.macro_f1_range == pytest.approx(once.macro_f1_range)
    assert tenfold.by_class["f1_low"].tolist() == pytest.approx(once.by_class["f1_low"].tolist())


def test_a_perfect_score_on_few_posts_is_still_uncertain():
    assert Scores(CLASSES, np.arange(6) % 2, np.arange(6) % 2).macro_f1_range[0] < 0.75


def test_a_paired_gain_sees_what_overlapping_intervals_hide():
    true, before = drawn(np.random.default_rng(0), 1000, 0.6)
    after = before.copy()
    mended = np.flatnonzero(before != true)[:15]
    after[mended] = true[mended]
    assert Scores(CLASSES, true, after).macro_f1_range[0] < Scores(CLASSES, true, before).macro_f1
    assert gain(true, [before], [after])[0] > 0
    assert gain(true, [before], [before]) == (0, 0)
