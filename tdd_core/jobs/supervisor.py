"""Watching over a job. Huey cannot stop a running task, so the work happens in a child process."""

import time

from tdd_core.jobs.children import Child
from tdd_core.jobs.records import LOST, Job

RUNNER = Child("tdd_core.jobs.runner")
_PULSE = 0.2


def supervise(job_id: str) -> None:
    job = Job(job_id)
    if not job.claim():
        return
    RUNNER.send(job_id)
    while True:
        job.beat()
        alive, status = RUNNER.is_alive(), job.status()
        if status.state == "cancelled":
            RUNNER.stop()
        if status.is_over:
            return
        if not alive:
            return job.fail(LOST)
        time.sleep(_PULSE)
