import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score, mean_squared_error, recall_score

from tdd_core.sentiment import agreement, metrics, moods

POSTS = st.lists(st.tuples(st.integers(1, 5), st.floats(-9, 9)), min_size=1, max_size=40)


def test_a_worked_example():
    # 200 posts of strength 1 are off by 1, and 20 of strength 5 by 3.
    found = metrics.errors([1] * 200 + [5] * 20, [2] * 220)
    by_hand = (np.log(2) * 1 + np.log(1.1) * 9) / (np.log(2) + np.log(1.1))
    assert found == pytest.approx({"mse": 380 / 220, "mean_bin_mse": 5, "log_bin_mse": by_hand})
    assert by_hand == pytest.approx(1.96706, abs=1e-5)


@given(POSTS, st.data())
def test_no_error_is_negative_and_each_grows_with_any_one_miss(posts, data):
    true, said = np.array(posts).T
    found = metrics.errors(true, said)
    assert min(found.values()) >= 0
    assert found["mse"] == pytest.approx(mean_squared_error(true, said))
    row = data.draw(st.integers(0, len(true) - 1))
    said[row] += np.sign(said[row] - true[row]) or 1
    assert all(worse > found[name] for name, worse in metrics.errors(true, said).items())


@given(POSTS)
def test_training_weights_give_the_log_bin_error(posts):
    true, said = np.array(posts).T
    weighted = np.mean(metrics.post_weights(true, metrics.ALPHA) * (true - said) ** 2)
    assert weighted == pytest.approx(metrics.errors(true, said)["log_bin_mse"])


def test_kappa_and_macro_recall_equal_scikit_learns():
    one, other = np.random.default_rng(0).choice(3, (2, 200), p=[0.6, 0.3, 0.1])
    other[:70] = one[:70]
    first, second = (moods.table(codes - 1.0, codes) for codes in (one, other))
    assert agreement.between(first, second)[1] == pytest.approx(cohen_kappa_score(one, other))
    row = agreement.with_labels({"it": second}, one).iloc[0]
    assert row["low"] < row["macro_recall"] < row["high"]
    assert row["macro_recall"] == pytest.approx(recall_score(one, other, average="macro"))


def test_labels_without_neutral_are_met_by_the_sign_of_the_score():
    scored = pd.DataFrame({"compound": [0.01, -0.01], "label": "neutral"})
    assert agreement.with_labels({"it": scored}, np.array([2, 0]))["accuracy"].item() == 1
