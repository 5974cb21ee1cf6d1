from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.cluster import AgglomerativeClustering
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score

import tdd_core as tdd
from tdd_core.corpus.corpus import as_corpus
from tdd_core.progress import silent
from tdd_core.topics import lda, methods
from tdd_core.topics.agreement import agreement
from tdd_core.topics.overview import try_sizes
from tdd_core.topics.terms import coherence

THEMES = [
    "cat dog horse rabbit sheep goat mouse tiger",
    "bread cheese soup pasta butter salad rice honey",
    "guitar piano violin drums trumpet flute cello organ",
]
LABELS = np.repeat([0, 1, 2], [150, 90, 60])


@pytest.fixture(scope="module")
def planted():
    rng = np.random.default_rng(0)
    return [" ".join(rng.choice(THEMES[label].split(), 5, replace=False)) for label in LABELS]


@pytest.mark.parametrize("method", [name for name in methods.METHODS if name != "ica"])
def test_each_method_finds_planted_topics_and_repeats_itself(planted, method):
    found = tdd.cluster(planted, 3, method=method)
    assert found.labels.tolist() == LABELS.tolist()
    assert set(found.terms.query("topic == 1")["term"]) == set(THEMES[1].split())
    assert min(found.coherence) > 0.3
    assert (tdd.cluster(planted, 3, method=method).typicality == found.typicality).all()


def test_ica_finds_planted_topics_given_as_many_components(planted, monkeypatch):
    monkeypatch.setattr(methods, "COMPONENTS", 3)
    assert tdd.cluster(planted, 3, method="ica").score(LABELS).accuracy > 0.95


def test_the_default_meets_its_target_on_89_topics(public_data):
    texts, labels = (
        (public_data / "topics" / name).read_text().splitlines()
        for name in ("Tweet.txt", "Tweet_LABEL.txt")
    )
    assert tdd.cluster(texts, k=89).score(labels).accuracy >= 0.87


def test_the_tree_is_scikit_learns():
    rng = np.random.default_rng(1)
    texts = [" ".join(f"w{n}" for n in rng.zipf(1.3, 12) % 40) for _ in range(200)]
    points = TfidfVectorizer().fit_transform(texts).toarray()
    theirs = AgglomerativeClustering(4).fit_predict(points)
    assert adjusted_rand_score(tdd.cluster(texts, 4, method="hierarchical").labels, theirs) == 1


def test_a_sampled_tree_says_so_and_places_every_post(planted, monkeypatch):
    monkeypatch.setattr(methods, "MAX_LINKED", 100)
    found = tdd.cluster(planted, 3, method="hierarchical")
    assert "a random 100 of the 300" in found.notes[0]
    assert found.labels.tolist() == LABELS.tolist()
    ends = found.dendrogram.query("is_end")
    assert (len(ends), ends["posts"].sum(), set(ends["topic"])) == (30, 100, {0, 1, 2})


def test_lda_recovers_mixed_topics_as_scikit_learn_does():
    rng = np.random.default_rng(0)
    topics = rng.dirichlet(np.full(60, 0.1), 3)
    counts = np.array([rng.multinomial(30, mix @ topics) for mix in rng.dirichlet([0.1] * 3, 400)])
    ours = lda.fit(sparse.csr_array(counts), 3, [], rng, silent).T
    theirs = LatentDirichletAllocation(3, doc_topic_prior=0.1, random_state=0).fit(counts)
    for other in (topics, theirs.components_ / theirs.components_.sum(1, keepdims=True)):
        assert np.abs(ours[:, None] - other).sum(2).min(0).max() < 0.12


def test_seed_words_say_which_topic_is_which(planted):
    found = tdd.cluster(planted, 3, method="lda", seed_words=[["Pianos"], ["soup", "absent"]])
    assert found.labels.tolist() == (2 - LABELS).tolist()
    with pytest.raises(tdd.InputError, match="absent"):
        tdd.cluster(planted, 3, method="lda", seed_words=[["absent"]])


def test_the_silhouette_peaks_at_the_planted_number(planted):
    tried = try_sizes(as_corpus(planted), methods.Grouping(method="kmeans")).query("k <= 8")
    assert tried.set_index("k")["silhouette"].idxmax() == 3


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=2, max_size=40))
def test_matching_is_the_best_of_all_pairings(pairs):
    clusters, labels = np.array([*pairs, (0, 0), (0, 1)]).T
    best = max(np.mean(np.array(order)[clusters] == labels) for order in permutations(range(4)))
    found = agreement(clusters, labels)
    assert found.accuracy == pytest.approx(best)
    assert found.majority == np.bincount(labels).max() / len(labels)


def test_coherence_has_its_worked_values():
    together, apart = [[1, 1], [0, 0]], [[1, 0], [0, 1]]
    independent = [[1, 1], [1, 0], [0, 1], [0, 0]]
    assert [coherence(sparse.csc_array(t)) for t in (together, independent, apart)] == [1, 0, -1]


@pytest.mark.parametrize("method", methods.METHODS)
@pytest.mark.parametrize(
    "posts",
    [["same old words"] * 30, ["", "the", "🙂", "a b"], ["one"], ["x y z", "x y z w", ""] * 4],
)
def test_next_to_nothing_is_sorted_or_refused(method, posts):
    try:
        found = tdd.cluster(posts, 3, method=method)
    except tdd.InputError:
        assert method != "embeddings" or len(posts) <= 3
    else:
        assert found.topics["posts"].sum() == len(posts)
        assert found.topics["posts"].min() > 0
