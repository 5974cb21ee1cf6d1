from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline

import tdd_core as tdd
from tdd_core.alignment import copying
from tdd_core.alignment.verdict import Evidence
from tdd_core.text.tokens import tokenise

posts = st.lists(st.lists(st.sampled_from("ab"), max_size=12).map(" ".join), min_size=1, max_size=6)


def copies(post, source):
    words = post.split()
    n = min(8, len(words))
    runs = (" ".join(words[i : i + n]) for i in range(len(words) - n + 1))
    return n > 0 and any(run in source for run in runs)


@given(posts, posts)
def test_copying_agrees_with_a_plain_search(originals, candidates):
    everything = originals + candidates
    for row, source in enumerate(copying.sources(tokenise(everything), len(originals))):
        plain = [
            i for i, other in enumerate(originals) if i != row and copies(everything[row], other)
        ]
        assert source in (plain or [-1])


def test_copies_stand_beside_their_sources():
    source = "one two three four five six seven eight nine"
    result = tdd.compare(
        ["other words", source],
        ["So: two three four five six seven eight NINE!", "one two three four five six seven ten"],
    )
    assert (result.copy_rate, result.natural_copy_rate) == (0.5, 0)
    assert result.copied_posts["original"].tolist() == [source]


@pytest.mark.parametrize("many_posts", [0, 100_000])
def test_auc_equals_a_plain_scikit_learn_pipeline(sample, monkeypatch, many_posts):
    monkeypatch.setattr("tdd_core.alignment.discriminator._MANY_POSTS", many_posts)
    first, second = sample.texts[:300], sample.texts[300:550]
    words = [" ".join(post) for post in tokenise(first + second).lists()]
    pipeline = make_pipeline(
        TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 2)),
        LogisticRegression(solver="liblinear"),
    )
    folds = StratifiedKFold(5, shuffle=True, random_state=3)
    plain = cross_val_score(pipeline, words, [0] * 300 + [1] * 250, cv=folds, scoring="roc_auc")
    assert tdd.compare(first, second, seed=3).auc == pytest.approx(plain.mean(), abs=2e-3)


def test_p_value_agrees_with_the_exact_test_of_a_small_case():
    # Of the 70 ways to deal these, only the given one and its mirror image differ as much.
    result = tdd.compare(["cat cat cat dog"] * 4, ["dog dog dog cat"] * 4)
    assert result.p_value == pytest.approx(2 / 70, abs=0.02)
    assert result.p_value == (1 + np.sum(result.deals >= result.kl_tdc - 1e-12)) / 500


MATCH = Evidence(2000, 2000, 1000, 0.03, 0.028, 0.4, 0.02, 0.02, 0.51)


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ({}, "aligned"),
        ({"p_value": 0.05, "auc": 0.55}, "aligned"),
        ({"candidates": 49, "copy_rate": 1}, "too_little_data"),
        ({"real": 100, "candidates": 100}, "too_little_data"),
        ({"real": 100, "candidates": 100, "auc": 0.9}, "different"),
        ({"copy_rate": 0.13}, "copied"),
        ({"copy_rate": 0.11}, "aligned"),
        ({"copy_rate": 0.15, "candidates": 50, "p_value": 0.01}, "close"),
        ({"auc": 0.56}, "close"),
        ({"auc": 0.63}, "different"),
        ({"p_value": 0.002, "tested_kl_tdc": 0.077}, "close"),
        ({"p_value": 0.002, "tested_kl_tdc": 0.079}, "different"),
        ({"p_value": 0.002, "tested_kl_tdc": 0.19, "deal_median": 0.1}, "close"),
    ],
)
def test_verdict_rules(change, verdict):
    evidence = replace(MATCH, **change)
    assert evidence.verdict == verdict
    assert evidence.sentence.lower().startswith(verdict.replace("_", " "))
