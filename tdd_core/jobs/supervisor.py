"""Watching over a job. Huey cannot stop a running task, so the work happens in a child process."""

import time

from tdd_core.jobs.children import Child
from tdd_core.jobs.records import LOST, Job
from tdd_core.jobs.settings import LANES, limits

RUNNERS = {lane: Child("tdd_core.jobs.runner", lane) for lane in LANES}
_PULSE = 0.2


def supervise(job_id: str) -> None:
    job = Job(job_id)
    if not job.claim():
        return
    runner, start = RUNNERS[job.lane()], time.monotonic()
    runner.send(job_id)
    while True:
        job.beat()
        alive, status = runner.is_alive(), job.status()
        if status.state == "cancelled":
            runner.stop()
        if status.is_over:
            return
        if not alive:
            return job.fail(LOST)
        if excess := _excess(time.monotonic() - start, runner.gigabytes()):
            runner.stop()
            return job.fail(
                f"This job was stopped at this app's limit of {excess}. Nothing stored is lost. "
                "Try fewer posts, or a quicker method."
            )
        time.sleep(_PULSE)


def _excess(seconds: float, gigabytes: float) -> str:
    most_minutes, most_gigabytes = limits()
    if seconds > 60 * most_minutes:
        return f"{most_minutes:g} minutes"
    return f"{most_gigabytes:g} GB of memory" if gigabytes > most_gigabytes else ""
