import pytest

from tdd_core.jobs import queue
from tdd_core.jobs.records import Job


@pytest.fixture(autouse=True)
def _no_worker(monkeypatch):
    monkeypatch.setattr(
        queue, "entrance", lambda lane: lambda job: Job(job).claim() and Job(job).run()
    )
