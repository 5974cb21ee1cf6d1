import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tdd_core as tdd
from tdd_core.ratings import ratings_in
from tdd_core.sentiment.split import split
from tdd_core.sentiment.targets import read_targets
from tdd_core.store.datasets import DATASETS, make_dataset


@pytest.mark.parametrize(
    "labels",
    [
        ["2 -1", "1 -4"],
        [" +2, −1", "1;-4"],
        ["-1 2", "-4/1"],
        ["2 1", "1-4"],
        [(2, -1), (1, -4)],
        np.array([[2, 1], [1, 4]]),
        pd.DataFrame({"Neg": ["1", "4"], "Pos": ["2,0", "1.0"]}),
        pd.DataFrame({"a": [-1, -4], "b": [2, 1]}, index=[7, 3]),
    ],
)
def test_strengths_as_people_write_them(labels):
    assert read_targets(labels, 2).values.tolist() == [[2, -1], [1, -4]]


def test_ratings_and_decimals_are_no_strengths():
    assert read_targets(["4/5", "5/5", "4,5"], 3).classes == ["4,5", "4/5", "5/5"]


@pytest.mark.parametrize("odd", ["2 -7", "0 0", "-2 -3", "n/a"])
def test_a_strength_out_of_range_is_named(odd):
    with pytest.raises(tdd.InputError, match="Post 3 has"):
        read_targets(["2 -1", "1 -1", odd], 3)


@pytest.mark.parametrize(
    ("labels", "moods"),
    [
        (["Positive", "neg", "NEUTRAL "], [2, 0, 1]),
        ([-1.0, 1.0, 0.0], [0, 2, 1]),
        (["–1", "1"], [0, 2]),
        ([5, 4, 3, 2, 1], [2, 2, 1, 0, 0]),
        (["joy", "anger"], None),
        ([1, 2], None),
    ],
)
def test_classes_are_read_as_moods_only_where_that_is_plain(labels, moods):
    found = read_targets(labels, len(labels)).moods()
    assert (found if found is None else found.tolist()) == moods


@given(st.integers(0, 1000), st.integers(2, 4))
def test_the_split_is_70_10_20_in_every_class_and_keeps_duplicates_together(seed, classes):
    texts = [f"post w{number % 100} c{number // 200}" for number in range(200 * classes)]
    labels = [number // 200 for number in range(len(texts))]
    parts = split(texts, read_targets(labels, len(texts)), seed, 10_000, 1)
    sides = (parts.training, parts.validation, parts.test)
    for side, size in zip(sides, (140, 20, 40), strict=True):
        assert np.bincount(parts.values[side].astype(int)).tolist() == [size] * classes
    assert sum(len(set(parts.at(side))) for side in sides) == len(set(texts))


def test_past_the_limit_a_random_part_is_used_and_noted():
    texts = [f"post w{number}" for number in range(400)]
    parts = split(texts, read_targets([0, 1] * 200, 400), 0, 100, 1)
    assert parts.notes == ("A random 100 of the 400 labelled posts are used.",)
    assert parts.texts == [texts[row] for row in parts.rows]


def test_columns_of_ratings_are_recognised():
    columns = {
        "text": ["a", "b", "c"],
        "retweets": ["0", "1", "2"],
        "label": ["0", "2", "4"],
        "both": ["1 -1", "2 -1", ""],
        "round": ["1", "2", "2"],
        "negativity": ["1", "3", "2"],
        "positivity": ["1", "1", "4"],
    }
    corpus = tdd.Corpus(pd.DataFrame(columns, dtype="str"))
    found = ratings_in(DATASETS.save(make_dataset("x", corpus, tdd.Preparation())))
    assert [one.columns for one in found] == [("both",), ("positivity", "negativity"), ("label",)]
