import pytest

import tdd_core as tdd
from tdd_core import hosting
from tdd_core.corpus.reading import Upload
from tdd_core.jobs import quotas
from tdd_core.jobs.author_tasks import NameAuthors, Profile
from tdd_core.jobs.data_tasks import Count
from tdd_core.jobs.queue import submit
from tdd_core.jobs.records import JOBS
from tdd_core.library.deleting import delete
from tdd_core.store.datasets import sample_id
from tests.jobs.waiting import task
from tests.library.work import ANN, BEN


def test_a_visitor_trains_one_model_at_a_time_but_may_join_anothers():
    first = submit(task(), ANN)
    with pytest.raises(tdd.InputError, match="one at a time"):
        submit(task(seed=1), ANN)
    assert submit(Profile(sample_id()), ANN).lane() == "short"
    theirs = submit(task(seed=2), BEN)
    assert submit(task(seed=2), ANN) == theirs
    assert not any(quotas.may_cancel(theirs, who) for who in (ANN, BEN))
    first.cancel()
    assert submit(task(seed=1), ANN).lane() == "long"


def test_waiting_jobs_and_their_length_are_limited_for_visitors_alone(monkeypatch):
    monkeypatch.setenv("TDD_QUOTA_JOBS", "2")
    asked = [NameAuthors(sample_id(), sentence) for sentence in "abc"]
    jobs = [submit(one, ANN) for one in asked[:2]]
    with pytest.raises(tdd.InputError, match="2 jobs waiting"):
        submit(asked[2], ANN)
    assert [JOBS.load(job.id).minutes for job in (*jobs, submit(asked[2]))] == [60, 60, None]
    monkeypatch.setenv("TDD_JOB_MINUTES", "1")
    with pytest.raises(tdd.InputError, match="a job here may take 1"):
        submit(task("gpt2", epochs=100), BEN)


def test_a_full_quota_refuses_more_until_something_is_deleted(monkeypatch):
    monkeypatch.setenv("TDD_QUOTA_MB", "0.1")
    files = [Upload("a.txt", b"x" * 60_000)]
    first = quotas.accept(files, ANN)
    with pytest.raises(tdd.InputError, match=r"may store 0\.1 MB"):
        quotas.accept(files, ANN)
    quotas.accept(files, BEN), quotas.accept(files * 3)
    submit(task("markov"), ANN)
    with pytest.raises(tdd.InputError, match="Library"):
        submit(task("markov", count=61), ANN)
    assert submit(Count(sample_id()), ANN).status().state == "done"
    monkeypatch.setenv("TDD_QUOTA_MB", str(quotas.megabytes_used(ANN) + 0.01))
    delete(first, ANN)
    quotas.accept(files, ANN)


def test_only_listed_models_are_offered_or_loaded(monkeypatch, tiny_model, sample):
    usual = ["distilbert/distilgpt2", "openai-community/gpt2"]
    monkeypatch.setenv("TDD_MODELS", f"writer = own/model, {usual[1]}, scorer=own/other")
    assert hosting.offered("writer", usual) == ["own/model", usual[1]]
    with pytest.raises(tdd.InputError, match="does not offer"):
        tdd.train_generator(sample, model=tiny_model())
    with pytest.raises(tdd.InputError, match="does not offer"):
        tdd.score_sentiment(["good"], "pretrained")


@pytest.mark.parametrize("given", ["0", "-1", "nan", "a week"])
def test_a_mistaken_limit_is_named(monkeypatch, given):
    monkeypatch.setenv("TDD_KEEP_DAYS", given)
    with pytest.raises(tdd.InputError, match="TDD_KEEP_DAYS"):
        hosting.limits(for_visitor=True)
