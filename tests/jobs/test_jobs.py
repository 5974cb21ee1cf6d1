import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tdd_core.errors import InputError
from tdd_core.jobs import records
from tdd_core.jobs.author_tasks import Profile
from tdd_core.jobs.children import Child
from tdd_core.jobs.queue import entrance, known, place, submit
from tdd_core.results import RESULTS
from tdd_core.scenario import GENERATORS
from tdd_core.store.datasets import DATASETS, sample_id
from tests.jobs.waiting import ending, task, until


@pytest.fixture
def worker():
    child = Child("tdd_core.jobs.worker")
    yield child
    child.stop()


def test_quick_work_needs_no_worker_and_is_done_once():
    job = submit(task("markov"))
    assert job.status().state == "done"
    assert submit(task("markov")) == job
    assert DATASETS.load(job.task().posts_id(job.id)).corpus.posts["machine_written"].all()


def test_jobs_queue_in_order_and_share_a_trained_generator(worker):
    first, dropped, second = (submit(task(count=count)) for count in (60, 61, 70))
    assert (first.status().state, place(first), place(second)) == ("queued", 0, 2)
    dropped.cancel()
    entrance(first.lane()).huey.dequeue()  # as if a worker had crashed just after taking the first
    worker.start()
    assert [ending(job).state for job in (first, dropped, second)] == ["done", "cancelled", "done"]
    assert len(RESULTS.load(second.id).generation.posts) == 70
    assert len(GENERATORS.ids()) == 1


def test_cancelling_or_killing_a_job_ends_it_and_the_next_one_runs(worker):
    process = psutil.Process(worker.start().pid)
    job = submit(task(epochs=100))
    until(lambda: job.status().progress.curve)
    assert job.status().seconds_left > 0
    (runner,) = process.children()
    job.cancel()
    until(lambda: not runner.is_running())
    assert job.status().state == "cancelled"

    job = submit(task())
    until(process.children)
    process.children()[0].kill()
    assert ending(job).message == records.LOST
    assert submit(task()) == job
    assert ending(submit(task(), retry=True)).state == "done"


def test_a_killed_worker_takes_its_runner_along_and_its_job_shows_as_failed(worker, monkeypatch):
    process = psutil.Process(worker.start().pid)
    job = submit(task(epochs=100))
    until(lambda: job.status().progress.stage != "Starting")
    (runner,) = process.children()
    process.kill()
    until(lambda: not runner.is_running() or runner.status() == psutil.STATUS_ZOMBIE)
    monkeypatch.setattr(records, "SILENCE", 0.5)
    assert ending(job).message == records.LOST
    assert DATASETS.load(sample_id()).size == 1200


def test_a_short_job_never_waits_behind_a_long_one(worker):
    worker.start()
    long, short = submit(task(epochs=100)), submit(Profile(sample_id()))
    assert (long.lane(), short.lane()) == records.LANES[::-1]
    assert (ending(short).state, long.status().state) == ("done", "running")


def test_the_same_request_from_many_at_once_is_one_job():
    asked = task()
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(submit, [asked] * 16)) == {known(asked)}
    assert len(records.JOBS.ids()) == 1


@pytest.mark.parametrize(
    ("name", "limit", "said"),
    [("TDD_JOB_MINUTES", "0.02", "0.02 minutes"), ("TDD_JOB_GB", "0.05", "0.05 GB of memory")],
)
def test_a_job_is_stopped_at_a_stated_limit(worker, monkeypatch, name, limit, said):
    monkeypatch.setenv(name, limit)
    worker.start()
    assert f"limit of {said}" in ending(submit(task("gpt2", epochs=100))).message


def test_what_a_runner_still_holds_does_not_count_against_the_next_job(worker, monkeypatch):
    process = psutil.Process(worker.start().pid)
    assert ending(submit(task())).state == "done"
    (runner,) = process.children()
    monkeypatch.setenv("TDD_JOB_GB", str(1.9 * runner.memory_info().rss / 1e9))
    assert ending(submit(task(epochs=0.2))).state == "done"
    assert not runner.is_running()


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of files in Linux's way")
def test_a_disk_without_room_fails_the_job_and_leaves_no_trace(worker, workspace):
    process = psutil.Process(worker.start().pid)
    job = submit(task())
    until(process.children)
    (runner,) = process.children()
    _, hard = runner.rlimit(psutil.RLIMIT_FSIZE)
    runner.rlimit(psutil.RLIMIT_FSIZE, (500_000, hard))
    assert "Free some disk space" in ending(job).message
    assert (GENERATORS.ids(), list(workspace.rglob("*.draft"))) == ([], [])
    runner.rlimit(psutil.RLIMIT_FSIZE, (hard, hard))
    assert ending(submit(task(), retry=True)).state == "done"


@pytest.fixture
def small_disk(workspace):
    workspace.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=12m", "tmpfs", workspace]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("a small disk cannot be mounted here")
    yield workspace
    subprocess.run(["umount", "--lazy", workspace], check=True)


def test_a_disk_that_fills_in_mid_job_loses_nothing_and_recovers(small_disk, worker, monkeypatch):
    monkeypatch.setattr(records, "SILENCE", 3)
    stored, job = submit(task("markov")), submit(task())
    worker.start()
    until(lambda: job.status().progress.stage != "Starting")
    with pytest.raises(OSError, match="No space"):
        (small_disk / "filler").write_bytes(bytes(12 * 2**20))
    assert "disk space" in ending(job).message
    assert submit(task("markov"), "a new visitor") == stored
    assert len(RESULTS.load(stored.id).generation.posts) == 60
    with pytest.raises(InputError, match="Free some disk space"):
        submit(task(), retry=True)
    (small_disk / "filler").unlink()
    assert ending(submit(task(), retry=True)).state == "done"


def test_a_model_that_cannot_be_downloaded_is_explained(worker, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    worker.start()
    status = ending(submit(task("gpt2", model="nobody/no-model")))
    assert status.state == "failed"
    assert "'nobody/no-model' could not be found or downloaded" in status.message


def test_the_web_process_needs_no_torch():
    code = "import sys, tdd_core.cli, pages.components.jobs; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], env=os.environ).returncode == 0
