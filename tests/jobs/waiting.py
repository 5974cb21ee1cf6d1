import time

from tdd_core.generation.settings import Sampling, Training
from tdd_core.jobs.result_tasks import Generate
from tdd_core.store.datasets import sample_id
from tdd_core.views import Selection


def task(method="lstm", epochs=0.3, count=60, **settings):
    return Generate(
        Selection(sample_id()), Training(method, epochs=epochs, **settings), Sampling(count)
    )


def until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)


def ending(job):
    until(lambda: job.status().is_over)
    return job.status()
