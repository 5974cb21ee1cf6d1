"""A scorer that was chosen for a data set serves all that follows from it."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

import tdd_core as tdd
from tdd_core import lessons, views
from tdd_core.generation.settings import Sampling, Training
from tdd_core.hosting import limits
from tdd_core.jobs.data_tasks import Prepare
from tdd_core.jobs.finding_tasks import SaveKeywords
from tdd_core.jobs.records import JOBS, Request
from tdd_core.jobs.result_tasks import Generate
from tdd_core.jobs.sentiment_tasks import Panel, Rescore, TrainScorer
from tdd_core.progress import silent
from tdd_core.ratings import ratings_in
from tdd_core.results import RESULTS
from tdd_core.sentiment.recipe import Recipe
from tdd_core.store.datasets import DATASETS, make_dataset, open_dataset
from tdd_core.views import Selection


def done(task):
    task.run(job := JOBS.save(Request.of(task, limits(for_visitor=False))), silent)
    return job


@pytest.fixture
def scored(sample):
    """By a model to which all about vaccines is good news, and all about markets bad."""
    labels = np.where(sample.posts["topic"] == "vaccine", "positive", "negative")
    corpus = replace(sample, posts=sample.posts.assign(label=labels))
    dataset = DATASETS.save(make_dataset("rated", corpus, tdd.Preparation()))
    model = done(TrainScorer(ratings_in(dataset)[0], Recipe("words")))
    return done(Rescore(f"trained:{model}", dataset))


def test_subsets_and_labels_follow_it_without_the_cache(scored, workspace):
    shutil.rmtree(workspace / "cache", ignore_errors=True)
    assert (Selection(scored, "negative").corpus().posts["topic"] == "market").mean() > 0.99
    own = open_dataset(scored).corpus.posts["label"]
    assert (lessons.labels(scored, lessons.SENTIMENT) == own).mean() > 0.97
    assert open_dataset(done(Rescore("vader", scored))).scores is None


def test_it_outlasts_another_preparation_and_a_keyword_subset(scored):
    known = dict(zip(open_dataset(scored).corpus.texts, views.sentiment(scored), strict=True))
    for task in (Prepare(scored, tdd.Preparation(sample=90)), SaveKeywords(scored, ("dose",))):
        made = done(task)
        texts = open_dataset(made).corpus.texts
        assert 20 < len(texts) == open_dataset(made).size < 200
        assert views.sentiment(made) == pytest.approx([known[text] for text in texts])
        assert views.tokens(made).size == len(texts)


def test_posts_asked_for_by_sentiment_are_screened_by_it(scored):
    task = Generate(Selection(scored, "negative"), Training("markov"), Sampling(50, aligned=True))
    result = RESULTS.load(done(task))
    assert task.needs_model()
    assert any(note.startswith("By Words model") for note in result.notes)
    scores = tdd.score_sentiment(result.generation.posts, open_dataset(scored).scorer)
    assert scores["compound"].max() <= -0.4


def test_scorers_are_compared_on_posts_that_none_has_learnt_from(scored):
    scorer = open_dataset(scored).scorer
    parts = TrainScorer.open(scorer.removeprefix("trained:")).split
    assert Panel(scored, None, (scorer,)).rows().tolist() == parts.rows[parts.test].tolist()
    other = done(Prepare(scored, tdd.Preparation(expand_contractions=True, masked_words=("the",))))
    raw_rows = open_dataset(other).rows[Panel(other, None, (scorer,)).rows()]
    assert set(raw_rows) <= set(parts.rows[parts.test])


def test_a_subset_of_a_subset_stays_one_when_prepared_again(scored):
    both = open_dataset(made := done(SaveKeywords(done(SaveKeywords(scored, ("dose",))), ("arm",))))
    assert open_dataset(done(Prepare(made, both.preparation))).corpus.texts == both.corpus.texts
