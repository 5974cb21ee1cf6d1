import numpy as np
import pytest
from scipy.special import beta

import tdd_core as tdd
from tdd_core.alignment.quiz import questions
from tdd_core.alignment.scorecard import frontier_area


def test_the_frontier_of_equal_and_of_disjoint_histograms():
    p, q = np.array([0.3, 0.7, 0, 0]), np.array([0, 0, 0.5, 0.5])
    assert frontier_area(p, p) == pytest.approx(1)
    # Apart, the curve is ((1 - t)^5, t^5), with the area 5 B(6, 5).
    assert frontier_area(p, q) == pytest.approx(5 * beta(6, 5), rel=0.01)
    near, far = (frontier_area(p, (1 - t) * p + t * q) for t in (0.1, 0.5))
    assert 1 > near > far > frontier_area(q, p)


def test_a_worked_scorecard():
    card = tdd.scorecard(["cat dog"], ["cat cat dog dog"], ["cat cat cat owl", "cat dog"])
    assert card["kl_tdc"] == pytest.approx(0.5 * np.log(0.5 / 0.75) + 0.5 * np.log(0.5 / 0.25))
    assert card["copy_rate"] == 0.5
    assert card["type_token_ratio"] == pytest.approx(3 / 6)
    assert card["distinct_pairs"] == pytest.approx(3 / 4)
    assert card["new_words"] == pytest.approx(1 / 6)
    assert (card["length_gap"], card["sentiment_gap"]) == (1, 0)


@pytest.mark.parametrize(("other", "low", "high"), [("vaccine", 0.38, 0.62), ("market", 0.8, 1)])
def test_the_quiz_is_even_and_its_classifier_has_not_seen_the_answers(sample, other, low, high):
    topics = sample.posts.sample(frac=1, random_state=0).groupby("topic")["text"].agg(list)
    real = topics["vaccine"]
    asked = questions(tdd.compare(real[:100], topics[other][300:], held_out=real[100:250]))
    assert asked["generated"].value_counts().tolist() == [150, 150]
    assert low <= (asked["generated"] == asked["suspected"]).mean() <= high


def test_posts_that_use_none_of_the_top_pairs_get_no_pair_score(real):
    posts, other = real("vaccine.csv"), real("airline.csv")[:400]
    assert np.isnan(tdd.scorecard(posts[:50], posts[50:450], other)["kl_tdc_pairs"])
    assert tdd.scorecard(posts[:50], posts[50:450], posts[450:850])["kl_tdc_pairs"] > 0
