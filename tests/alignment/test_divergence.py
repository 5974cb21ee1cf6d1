from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy

import tdd_core as tdd
from tdd_core.alignment.divergence import Measure

posts = st.lists(
    st.lists(
        st.sampled_from(["cat", "dog", "owl", "bee", "elk", "fox"]), min_size=1, max_size=6
    ).map(" ".join),
    min_size=1,
    max_size=4,
)


@pytest.mark.parametrize(
    ("original", "candidate", "value"),
    [
        ("cat cat dog dog", "cat cat cat owl", 0.413339),
        ("cat " * 6 + "dog " * 3 + "owl", "cat cat dog dog", 0.048175),
        ("The CAT, and a dog! @ann https://example.org/owl", "cat dog", 0),
    ],
)
def test_worked_values(original, candidate, value):
    assert tdd.compare([original], [candidate]).kl_tdc == pytest.approx(value, abs=1e-6)


@given(posts, posts, st.integers(2, 7))
def test_agrees_with_scipy_on_plainly_counted_words(original, candidate, k):
    first, second = (Counter(" ".join(side).split()) for side in (original, candidate))
    top = sorted(first, key=lambda word: (-first[word], word))[:k]
    result = tdd.compare(original, candidate, k=k)
    assert result.contributions["term"].tolist() == top
    assert result.kl_tdc == pytest.approx(
        entropy([first[w] + 0.5 for w in top], [second[w] + 0.5 for w in top]), abs=1e-12
    )
    assert result.coverage[0] == pytest.approx(sum(first[w] for w in top) / first.total())


@pytest.mark.parametrize(
    ("vocabulary", "terms"), [("original", [0, 1]), ("union", [0, 1, 2]), ("intersection", [1])]
)
def test_vocabularies(vocabulary, terms):
    measure = Measure(k=2, vocabulary=vocabulary)
    assert measure.terms(np.array([5, 3, 1, 0]), np.array([0, 4, 6, 1])).tolist() == terms


def test_ngram_size_and_stop_words_can_be_changed():
    result = tdd.compare(["The big cat", "the big dog"], ["the big cat"], n=2, stop_words=["Dog"])
    assert result.contributions["term"].tolist() == ["the big", "big cat"]


def test_the_softmax_is_fooled_by_a_parrot_and_kl_tdc_is_not():
    original = ["cat " * 60 + "dog " * 30 + "owl " * 10]
    parrot = tdd.compare(original, ["cat dog"]).softmax_exhibit().iloc[1]
    assert parrot["With the softmax"] < 1e-9
    assert parrot["KL-TDC"] > 1
