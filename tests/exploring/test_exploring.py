from math import log, sqrt

import numpy as np
import pandas as pd
import pytest

import tdd_core as tdd
from tdd_core import views
from tdd_core.charts.cloud import cloud
from tdd_core.exploring import shape, words
from tdd_core.store.datasets import DATASETS, make_dataset
from tdd_core.text.terms import ngrams
from tdd_core.text.tokens import tokenise


def unigrams(*texts):
    return ngrams(tokenise(texts), 1)


@pytest.mark.parametrize("exponent", [0.7, 1.0])
def test_zipf_recovers_a_known_slope(exponent):
    terms = unigrams(" ".join(f"w{rank}" for rank in range(2000)))
    fit = words.zipf(terms, (1e6 / np.arange(1, 2001) ** exponent).astype(int))
    assert (fit.slope, fit.r_squared) == pytest.approx((-exponent, 1), abs=1e-3)


def test_keyness_has_the_worked_value_and_is_antisymmetric():
    terms, first, second = unigrams("cat dog"), np.array([30, 70]), np.array([10, 90])
    cat = words.keyness(terms, first, second).iloc[0]
    delta = log(130 / 470) - log(110 / 490)  # the prior adds 100 cats and 400 dogs
    assert (cat["term"], cat["z"]) == ("cat", pytest.approx(delta / sqrt(1 / 130 + 1 / 110)))
    assert words.keyness(terms, second, first)["z"].iloc[-1] == pytest.approx(-cat["z"])


def test_marks():
    terms = unigrams("#a #a $b 😀 word #c")
    found = [words.marks(terms, terms.counts(), kind, 5)["term"].tolist() for kind in words.MARKS]
    assert found == [["#a", "#c"], ["$b"], ["😀"]]


def test_time_bins_keep_empty_periods_and_skip_missing_dates():
    bins = shape.by_time(pd.Series(pd.to_datetime(["2021-03-01 23:59", None, "2021-03-08 00:00"])))
    assert (bins.unit, bins.table["posts"].tolist()) == ("day", [1, 0, 0, 0, 0, 0, 0, 1])
    assert bins.of_post.tolist() == [0, -1, 7]


def test_every_length_and_score_falls_inside_its_bin():
    for binned, values in (
        (shape.by_length, np.arange(500)),
        (shape.by_score, np.linspace(-1, 1, 78)),
    ):
        bins = binned(values)
        rows = bins.table.iloc[bins.of_post]
        assert ((rows["start"] <= values) & (values <= rows["end"])).all()


def test_a_cloud_shows_the_given_counts_once_in_any_script():
    counts = pd.DataFrame({"term": ["first dose", "💉", "😀", "疫"], "count": [9, 5, 5, 2]})
    placed = cloud(counts).data
    assert placed["term"].tolist() == counts["term"].tolist()
    assert placed["size"].is_monotonic_decreasing


def test_a_changed_filter_tokenises_nothing_again(sample, monkeypatch):
    def store(**switches):
        return DATASETS.save(make_dataset("x", sample, tdd.Preparation(**switches), origin="same"))

    views.terms(store(), 1)
    monkeypatch.setattr(views, "tokenise", lambda texts: pytest.fail("tokenised again"))
    filtered = store(keywords=("dose",), min_words=12)
    terms, subset = views.terms(filtered, 2), views.Selection(filtered, "topic=vaccine")
    counts = terms.ranking(terms.counts(subset.members()), 50)
    pd.testing.assert_frame_equal(counts, tdd.count_ngrams(subset.corpus(), 2, 50))


@pytest.mark.parametrize(
    ("typed", "uses"), [("vaccin", 3), ("Vaccines", 3), ("the vaccine", 1), ("zebra", 0)]
)
def test_finding_a_term_or_typed_words(typed, uses):
    how = tdd.Preparation(counting=tdd.Counting(forms="stems"))
    corpus = tdd.prepare(["the vaccine", "vaccinated with vaccines"])
    found = views.find(DATASETS.save(make_dataset("x", corpus, how)), np.ones(2, bool), typed)
    assert found.uses == len(found.lines(found.posts)) == uses


def test_stop_words_and_stems_are_steps_with_examples():
    how = tdd.Preparation(counting=tdd.Counting(forms="stems"))
    dataset = DATASETS.save(make_dataset("x", tdd.prepare(["jab", "the jab", "the doses"]), how))
    found = [(step.changed, step.before, step.after) for step in views.counting_steps(dataset)]
    assert found == [(2, "the jab", "jab"), (1, "doses", "dose")]
