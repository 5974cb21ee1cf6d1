import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import tdd_core as tdd
from tdd_core.learning.classification import WITH, WITHOUT
from tdd_core.learning.classifiers import MODELS
from tdd_core.learning.curve import keyword_curve
from tdd_core.learning.experiment import Experiment, Predictor, Setup
from tdd_core.learning.keywords import Families
from tdd_core.learning.labels import encode, folds, near_twins, twins
from tdd_core.text.tokens import tokenise

PLAIN = {
    "svm": lambda: LinearSVC(random_state=0),
    "bernoulli": BernoulliNB,
    "logistic": lambda: LogisticRegression(max_iter=1000),
    "multinomial": MultinomialNB,
}


@pytest.mark.parametrize(
    ("features", "vectoriser"), [("counts", CountVectorizer), ("tfidf", TfidfVectorizer)]
)
@pytest.mark.parametrize("column", ["topic", "place"])
def test_predictions_equal_a_plain_pipeline_on_the_same_split(sample, features, vectoriser, column):
    posts = sample.posts[sample.posts[column].map(sample.posts[column].value_counts()) >= 5]
    texts, labels = posts["text"].tolist(), posts[column].to_numpy()
    found = tdd.classify(texts, labels, models=list(PLAIN), features=features)
    words = pd.Series(tokenise(texts).lists())
    train = np.setdiff1d(np.arange(len(texts)), found.rows)
    for trial in found.trials:
        gone = found.forms if trial.condition == WITHOUT else []
        counting = vectoriser(analyzer=lambda post, gone=gone: [w for w in post if w not in gone])
        plain = make_pipeline(counting, PLAIN[trial.model]()).fit(words[train], labels[train])
        predicted = plain.predict(words[found.rows])
        assert np.array(found.classes)[trial.predicted].tolist() == predicted.tolist()
        assert found.scores(trial.model, trial.condition).macro_f1 == pytest.approx(
            f1_score(labels[found.rows], predicted, average="macro")
        )


def test_extra_trees_match_scikit_learns(sample):
    found = tdd.classify(sample, sample.posts["topic"], models=["extra_trees"], keywords=[])
    words, labels = pd.Series(tokenise(sample.texts).lists()), sample.posts["topic"]
    plain = make_pipeline(CountVectorizer(analyzer=list), ExtraTreesClassifier(random_state=0))
    plain.fit(words.drop(found.rows), labels.drop(found.rows))
    assert found.scores("extra_trees").accuracy == plain.score(
        words[found.rows], labels[found.rows]
    )


def test_shuffled_labels_fall_to_chance_even_with_duplicates(real):
    posts = [*real("vaccine.csv")[:1500], *real("market.csv")[:1500]]
    labels = np.repeat(["vaccine", "market"], 1500)
    assert tdd.classify(posts, labels).scores("svm").macro_f1 > 0.95
    shuffled = np.random.default_rng(0).permutation(labels)
    again = [f"RT @ann: {post.upper()}!" if post.isascii() else post for post in posts]
    found = tdd.classify(posts + again, [*shuffled, *shuffled], cross_validate=True)
    assert found.table["accuracy"].between(0.46, 0.54).all()


@given(st.lists(st.tuples(st.integers(0, 40), st.integers(0, 2)), min_size=1), st.integers(0, 9))
def test_duplicates_share_a_fold(posts, seed):
    numbers, codes = np.array(posts).T
    texts = [f"post {n}" if row % 2 else f"@bob {n}, POST!" for row, n in enumerate(numbers)]
    dealt = folds(codes, twins(tokenise(texts)), seed)
    assert (pd.Series(dealt).groupby(numbers).nunique() == 1).all()


@given(st.lists(st.integers(0, 4), min_size=1, max_size=200), st.integers(0, 9))
def test_every_class_is_dealt_evenly(codes, seed):
    codes = np.array(codes)
    dealt = folds(codes, np.arange(len(codes)), seed)
    assert all(np.ptp(np.bincount(dealt[codes == c], minlength=5)) <= 1 for c in set(codes))


def test_a_cut_off_copy_is_a_duplicate_and_folds_are_even_in_posts():
    long = " ".join(f"w{n}" for n in range(20))
    texts = [long, f"RT @ann: {long[:55]}…", *["again"] * 20, *(f"post {n}" for n in range(78))]
    groups = near_twins(tokenise(texts))
    assert (groups[0] == groups[1], len(set(groups))) == (True, 80)
    assert np.bincount(folds(np.zeros(100, int), groups, 0)).tolist() == [20] * 5


def test_spellings_and_a_stray_label_change_no_score(sample):
    clean = sample.posts["topic"]
    typed = clean.where(np.arange(len(clean)) % 3 > 0, " " + clean.str.upper())
    assert tdd.classify(sample, typed).table.equals(tdd.classify(sample, clean).table)
    stray = clean.where(np.arange(len(clean)) > 0, "misc")
    assert tdd.classify(sample, stray, balance_by=stray).posts > 1000
    assert encode([10, 2, 2.0, 2, "very  good", "very good", "very good"], 7)[0] == [
        "2",
        "10",
        "very good",
    ]


def test_cross_validation_tests_each_post_once(sample):
    found = tdd.classify(sample, sample.posts["topic"], models=["bernoulli"], cross_validate=True)
    assert sorted(found.rows) == list(range(len(sample)))


@pytest.mark.parametrize(
    ("keyword", "forms"),
    [
        ("Stocks", ["#stock", "stock", "stock's", "stocks"]),
        ("#virus", ["virus", "viruses"]),
        ("company", ["companies"]),
        ("new", ["new"]),
        ("dose", ["dose", "doses"]),
        ("absent", []),
    ],
)
def test_a_keyword_takes_its_forms_along(keyword, forms):
    words = "#stock companies dos dose doses new news stock stock's stocking stocks virus viruses"
    assert Families(words.split()).forms([keyword]) == forms


def test_default_keywords_come_from_the_training_posts_alone():
    texts = [f"{word} n{n}" for word in ("cat", "dog") for n in range(20)]
    labels = ["a"] * 20 + ["b"] * 20
    experiment = Experiment(texts, labels, Setup())
    training, test = next(experiment.splits())
    experiment.documents = type(experiment.documents)(
        [text + " leak" * 50 * int(row == test[0]) for row, text in enumerate(texts)]
    )
    assert experiment.keywords(training) == ["cat", "dog"]


@pytest.mark.parametrize("features", ["counts", "embeddings"])
def test_every_model_learns(sample, features):
    few = sample.where(np.arange(len(sample)) % 3 == 0)
    found = tdd.classify(few, few.posts["topic"], models=list(MODELS), features=features)
    assert min(found.scores(model, WITH).accuracy for model in MODELS) > 0.65  # chance is 0.5
    assert found.trial("svm").telling.empty == (features == "embeddings")


def test_telling_words_point_to_their_class(sample):
    found = tdd.classify(sample, sample.posts["topic"], models=list(PLAIN))
    for model in PLAIN:
        words = found.trial(model).telling.groupby("code")["term"].agg(set)
        assert {"stocks", "market"} & words[found.classes.index("market")]
        assert not set(found.forms) & set(found.trial(model, WITHOUT).telling["term"])


def test_balancing_evens_the_groups_within_the_same_split(sample):
    uneven = sample.where((sample.posts["topic"] == "market") | (np.arange(len(sample)) % 4 == 0))
    topics = uneven.posts["topic"]
    whole, even = (tdd.classify(uneven, topics, balance_by=by) for by in (None, topics))
    assert even.posts == 2 * topics.value_counts().min()
    assert set(even.rows) < set(whole.rows)


def test_the_curve_starts_at_the_scores_and_falls(sample):
    curve = keyword_curve(Experiment(sample, sample.posts["topic"], Setup(("bernoulli",))))
    found = tdd.classify(sample, sample.posts["topic"], models=["bernoulli"])
    assert curve.table["macro_f1"][:2].tolist() == found.table["macro_f1"][:2].tolist()
    assert curve.table["macro_f1"].iloc[-1] < curve.table["macro_f1"].iloc[0] - 0.1


def test_a_predictor_reads_posts_with_other_words(sample):
    predictor = Predictor(Experiment(sample, sample.posts["topic"], Setup(features="tfidf")))
    posts = ["aardvark stocks earnings zebra", "my second vaccine dose", "qqqq"]
    assert predictor.predict(posts)[:2] == ["market", "vaccine"]
    assert len(predictor.predict([""])) == 1


def test_missing_and_rare_labels_are_left_out_and_named():
    texts = [f"word{n % 2} n{n}" for n in range(24)]
    found = tdd.classify(texts, [1, 2] * 10 + [None, np.nan, " ", 3])
    assert (found.classes, found.posts) == (["1", "2"], 20)
    assert [note[-2] for note in found.notes] == ["3", "1"]
    assert encode(pd.Categorical(["b", None, "a"]), 3)[1].tolist() == [1, -1, 0]


@pytest.mark.parametrize(
    ("labels", "settings", "cause"),
    [
        (["a", "b"], {}, "2 labels for 20 posts"),
        (["a"] * 20, {}, "two classes"),
        ("topic", {}, "as a list"),
        (["a", "b"] * 10, {"models": ["oracle"]}, "svm"),
        (["a", "b"] * 10, {"keywords": "cat"}, "one string"),
        (["a", "b"] * 10, {"keywords": [f"w{n}" for n in range(20)]}, "No word is left"),
    ],
)
def test_bad_input_names_its_cause(labels, settings, cause):
    with pytest.raises(tdd.InputError, match=cause):
        tdd.classify([f"w{n}" for n in range(20)], labels, **settings)
