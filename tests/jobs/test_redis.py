"""Workers on a real Redis, which each test starts on a port of its own."""

import shutil
import socket
import subprocess

import psutil
import pytest
import redis

from tdd_core.jobs.children import Child
from tdd_core.jobs.queue import place, submit
from tdd_core.jobs.worker import is_served
from tdd_core.results import RESULTS
from tests.jobs.waiting import ending, task, until


class Redis:
    def __init__(self, folder):
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self.port = free.getsockname()[1]
        self.folder, self.url = folder, f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(["redis-server", *options], cwd=self.folder)
        until(self.answers)

    def answers(self):
        try:
            return redis.from_url(self.url).ping()
        except redis.ConnectionError:
            return False

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def server(tmp_path, monkeypatch):
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not on the PATH")
    started = Redis(tmp_path)
    monkeypatch.setenv("TDD_REDIS", started.url)
    yield started
    started.stop()


@pytest.fixture
def workers():
    children = [Child("tdd_core.jobs.worker") for _ in range(2)]
    yield children
    for child in children:
        child.stop()


def test_two_workers_share_the_queue_and_match_the_embedded_one(
    server, workers, monkeypatch, tmp_path
):
    def written():
        jobs = [submit(task(seed=seed)) for seed in (1, 2)]
        assert [ending(job).state for job in jobs] == ["done", "done"]
        return [RESULTS.load(job.id).generation.posts for job in jobs]

    assert not is_served()
    processes = [psutil.Process(worker.start().pid) for worker in workers]
    shared = written()
    assert is_served()
    assert [len(process.children()) for process in processes] == [1, 1]

    monkeypatch.delenv("TDD_REDIS")
    monkeypatch.setenv("TDD_HOME", str(tmp_path / "alone"))
    workers[0].stop()
    workers[0].start()
    assert written() == shared


def test_jobs_outlive_redis_whether_running_queued_or_new(server, workers):
    workers[0].start()
    running, queued = submit(task()), submit(task(count=61))
    until(lambda: running.status().state == "running")
    server.stop()
    new = submit(task(count=62))
    assert place(new) is None
    assert (ending(running).state, queued.status().state) == ("done", "queued")
    server.start()
    assert [ending(job).state for job in (queued, new)] == ["done", "done"]
