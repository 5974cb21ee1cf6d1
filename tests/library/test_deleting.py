import os
import shutil
import time
from dataclasses import replace
from pathlib import Path

import pytest

import tdd_core as tdd
from tdd_core.jobs import quotas
from tdd_core.jobs.data_tasks import Count, Import, LeaveOut, Prepare
from tdd_core.jobs.learning_tasks import Classify
from tdd_core.jobs.queue import submit
from tdd_core.jobs.records import JOBS, Job
from tdd_core.jobs.result_tasks import Compare, Generate, RunStudy
from tdd_core.jobs.topic_tasks import Cluster
from tdd_core.lessons import Lesson
from tdd_core.library import deleting
from tdd_core.library.entries import rename
from tdd_core.results import RESULTS, open_result
from tdd_core.scenario import GENERATORS
from tdd_core.store import claims
from tdd_core.store.claims import HOST
from tdd_core.store.datasets import DATASETS, open_dataset, sample_id
from tdd_core.store.workspace import inventory
from tdd_core.study import Plan
from tdd_core.topics.methods import Grouping
from tdd_core.views import Selection
from tests.library.work import ANN, BEN, done, files_with_secret, listed, markov, uploaded


def stored():
    return set().union(*inventory().values())


def test_deleting_leaves_no_word_of_a_data_set_and_all_else_as_it_was(sample, workspace):
    other = uploaded(sample, BEN, "harmless")
    done(markov(other), BEN), done(Count(other), BEN), sample_id()
    before = stored()
    dataset = uploaded(sample)
    copy = done(LeaveOut(dataset, ("author",)))
    reading = replace(open_dataset(dataset).reading, day_first=True)
    result = done(markov(dataset))
    for task in (
        Count(copy, 2),
        Prepare(dataset, tdd.Preparation(min_words=3)),
        Import("again", reading, tdd.Preparation(), again=dataset),
        Classify(Lesson(dataset, "topic=")),
        Cluster(copy, Grouping(2, "lda")),
        Compare(Selection(other), Selection(Generate.posts_id(result))),
        RunStudy(Plan(dataset, "markov", 60)),
    ):
        done(task, BEN)  # who has the link
    assert len(files_with_secret(workspace)) > 20
    open_result(result)

    deleting.delete(dataset, ANN)
    assert files_with_secret(workspace) == []
    assert stored() == before
    assert (claims.held_by(ANN), claims.held_by(BEN) <= before) == (set(), True)
    for reopen, item in ((open_dataset, dataset), (open_dataset, copy), (open_result, result)):
        with pytest.raises(tdd.InputError, match="deleted"):
            reopen(item)


def test_a_link_gives_no_right_to_list_rename_delete_or_cancel(sample):
    dataset = uploaded(sample)
    done(Count(dataset), BEN)
    assert (list(listed(ANN)), listed(BEN)) == ([dataset], {})
    with pytest.raises(tdd.InputError, match="not yours"):
        deleting.delete(dataset, BEN)
    with pytest.raises(tdd.InputError, match="not yours"):
        rename(dataset, BEN, "ours")
    assert [quotas.may_cancel(Job(dataset), who) for who in (ANN, BEN)] == [True, False]
    with pytest.raises(tdd.InputError, match="not yours"):
        deleting.delete(sample_id(), HOST)


def test_a_shared_run_stays_until_the_last_who_asked_deletes_it():
    result = done(markov(sample_id()))
    assert done(markov(sample_id()), BEN) == result
    (generator,) = GENERATORS.ids()
    rename(result, ANN, "Homework")
    assert [listed(who)[result].name[:8] for who in (ANN, BEN)] == ["Homework", "Generate"]
    deleting.delete(generator, ANN), deleting.delete(result, ANN)
    posts = Generate.posts_id(result)
    assert (list(listed(ANN)), result in RESULTS, generator in GENERATORS) == ([posts], True, True)
    deleting.delete(result, BEN)
    assert (result in RESULTS, posts in DATASETS, result in JOBS) == (False, False, False)


def test_a_result_on_ones_own_data_is_ones_own_though_others_have_opened_its_view(sample):
    result = done(markov(dataset := uploaded(sample)))
    done(markov(dataset), BEN)
    assert [quotas.may_cancel(Job(result), who) for who in (ANN, BEN)] == [True, False]
    assert listed(BEN)[result].expires == listed(ANN)[dataset].expires
    assert Generate.posts_id(result) not in RESULTS
    deleting.delete(result, ANN)
    assert result not in RESULTS


def test_the_upload_can_go_while_a_copy_without_its_names_stays(sample):
    copy = done(LeaveOut(dataset := uploaded(sample), ("author",)))
    deleting.delete(dataset, ANN, spare_copies=True)
    assert stored() - {sample_id()} == {copy}


def test_deleting_a_generator_takes_what_it_wrote_and_not_its_posts(sample):
    dataset = uploaded(sample)
    done(markov(dataset)), done(markov(dataset, seed=1))
    deleting.delete(GENERATORS.ids()[0], ANN)
    assert list(listed(ANN)) == [dataset]


def test_what_the_host_made_is_never_a_visitors_to_delete():
    result = done(markov(sample_id()), HOST)
    claims.release(result, HOST)  # as in a workspace of 0.1.0
    deleting.delete(done(markov(sample_id())), ANN)
    assert result in RESULTS


def test_a_new_name_shows_through_links_but_not_to_who_asks_for_the_same(sample):
    dataset = uploaded(sample)
    copy = done(LeaveOut(dataset, ()))
    assert open_dataset(copy).name == "mine to share"
    rename(copy, ANN, "  Week   3 ")
    assert open_dataset(copy).name == Selection(copy).name == "Week 3"
    assert open_dataset(done(LeaveOut(dataset, ()), BEN)).name == "mine to share"
    with pytest.raises(tdd.InputError, match="characters"):
        rename(copy, ANN, " ")


def test_copies_can_be_spared_and_still_go_with_their_first_source(sample, workspace):
    first = uploaded(sample)
    second = done(Prepare(first, tdd.Preparation(min_words=3)))
    third = done(LeaveOut(second, ()))
    theirs = done(LeaveOut(second, ("author",)), BEN)
    deleting.delete(second, ANN, spare_copies=True)
    assert [item in DATASETS for item in (first, second, third, theirs)] == [1, 0, 1, 0]
    deleting.delete(first, ANN)
    assert files_with_secret(workspace) == []


def test_a_job_whose_data_is_deleted_under_it_leaves_nothing(sample, workspace, monkeypatch):
    dataset, save = uploaded(sample), Generate.result

    def result_and_then_deletion(task, progress):
        result = save(task, progress)
        deleting.delete(dataset, ANN)
        return result

    monkeypatch.setattr(Generate, "result", result_and_then_deletion)
    assert submit(markov(dataset), BEN).status().state == "cancelled"
    assert files_with_secret(workspace) == []


def test_files_that_could_not_be_read_can_be_deleted(workspace):
    upload = quotas.accept([tdd.corpus.reading.Upload("empty.csv", b"zyzzyva,\0\0")], ANN)
    assert submit(Import.of("empty", upload), ANN).status().state == "failed"
    assert listed(ANN)[upload].kind == "Files that were not read"
    deleting.delete(upload, ANN)
    assert stored() <= {sample_id()}


def test_work_expires_when_it_was_promised_to_and_the_hosts_never(sample, workspace, monkeypatch):
    monkeypatch.setenv("TDD_KEEP_DAYS", "7")
    brief, hosts = uploaded(sample), uploaded(sample, HOST, "harmless")
    monkeypatch.setenv("TDD_KEEP_DAYS", "30")
    longer, result = uploaded(sample, ANN, "harmless"), done(markov(brief))
    (draft := workspace / "datasets" / ".0.draft").mkdir()
    os.utime(draft, (0, 0))
    now = time.time()
    assert listed(ANN)[result].expires == pytest.approx(now + 7 * 86_400, abs=60)
    for days, left in (
        (6.9, {brief, longer, hosts, Generate.posts_id(result)}),
        (7.1, {longer, hosts}),
        (1e4, {hosts}),
    ):
        monkeypatch.setattr(deleting.time, "time", lambda days=days: now + days * 86_400)
        deleting.tidy()
        assert set(DATASETS.ids()) - {sample_id()} == left
    assert (files_with_secret(workspace), draft.exists()) == ([], False)


def test_a_released_workspace_is_listed_and_can_be_emptied(workspace):
    shutil.unpack_archive(Path(__file__).parents[1] / "store/workspace-0.1.0.zip", workspace)
    found = listed(HOST)
    assert {entry.kind for entry in found.values()} == {"Data set", "Generator", "Result"}
    assert not any("damaged" in entry.name for entry in found.values())
    for item, entry in found.items():
        if entry.kind == "Data set" and item in DATASETS:
            deleting.delete(item, HOST)
    assert GENERATORS.ids() == []
    for item in listed(HOST):
        deleting.delete(item, HOST)
    assert stored() == {sample_id()}
