import random

import pandas as pd
import pytest

import tdd_core as tdd


def shuffled(items, seed=0):
    return random.Random(seed).sample(items, len(items))


@pytest.mark.parametrize(
    ("name", "other"), [("vaccine.csv", "market.csv"), ("market.csv", "vaccine.csv")]
)
def test_copies_shuffles_and_other_topics_are_caught(real, name, other):
    posts = shuffled(real(name))
    original, fresh = posts[:2000], posts[2000:3000]
    scrambled = [" ".join(shuffled(post.split(), seed)) for seed, post in enumerate(fresh)]
    assert tdd.compare(original, original[:1000]).verdict == "copied"
    assert tdd.compare(original, scrambled).verdict == "different"
    assert tdd.compare(original, shuffled(real(other))[:1000]).verdict == "different"


def test_random_splits_are_mostly_aligned(sample):
    splits = (shuffled(sample.texts, seed) for seed in range(20))
    results = [tdd.compare(posts[:800], posts[800:]) for posts in splits]
    assert sum(result.verdict == "aligned" for result in results) >= 17
    assert 0.3 < sum(result.p_value for result in results) / 20 < 0.7


def test_held_out_posts_decide_the_test_but_not_kl_tdc_or_copying(sample):
    posts = shuffled(sample.texts)
    training, held_out, candidate = posts[:600], posts[600:900], posts[900:]
    both = tdd.compare(training, candidate, held_out=held_out)
    plain, against_held_out = tdd.compare(training, candidate), tdd.compare(held_out, candidate)
    assert (both.kl_tdc, both.copy_rate, both.baseline) == (
        plain.kl_tdc,
        plain.copy_rate,
        plain.baseline,
    )
    assert both.tested_kl_tdc == pytest.approx(against_held_out.kl_tdc)
    assert both.auc == pytest.approx(against_held_out.auc, abs=1e-3)
    assert both.b_to_g == both.baseline / both.kl_tdc
    assert (len(both.samples), both.real) == (200, 300)


def test_both_sides_are_cleaned_alike_and_no_post_is_dropped(sample):
    raw = [f"RT @ann: {text.replace('&', '&amp;')} https://t.co/x" for text in sample.texts[:60]]
    result = tdd.compare(pd.Series(raw * 2), sample.texts[:60] * 2)
    assert (result.kl_tdc, result.originals, result.natural_copy_rate) == (0, 120, 1)


def test_the_seed_fixes_the_result(sample):
    one, two, three = (
        tdd.compare(sample.texts[:90], sample.texts[90:170], seed=s) for s in (1, 1, 2)
    )
    assert one.summary() == two.summary() != three.summary()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"original": []}, "holds no posts"),
        ({"candidate": ["the", "and", "https://example.org/x"]}, "only stop words"),
        ({"original": "one string"}, "list of posts"),
        ({"original": ["cat", None]}, "Post 2"),
        ({"n": 3}, "no run of 3 words"),
        ({"n": 4}, "1 to 3"),
        ({"k": 0}, "at least 2"),
        ({"seed": -1}, "seed"),
        ({"vocabulary": "intersection"}, "intersection is empty"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    with pytest.raises(tdd.InputError, match=message):
        tdd.compare(**{"original": ["cat dog"], "candidate": ["owl elk"], **arguments})
