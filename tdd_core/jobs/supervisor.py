"""Watching over a job. Huey cannot stop a running task, so the work happens in a child process."""

import time

from tdd_core.jobs.children import Child
from tdd_core.jobs.records import JOBS, LANES, LOST, Job, Request
from tdd_core.store.workspace import remove

RUNNERS = {lane: Child("tdd_core.jobs.runner", lane) for lane in LANES}
_PULSE = 0.2
_KEPT = 0.5  # of the limit on memory


def supervise(job_id: str) -> None:
    job = Job(job_id)
    if not job.claim():
        return
    request = JOBS.load(job_id)
    runner, start = RUNNERS[job.lane()], time.monotonic()
    if request.gigabytes and runner.is_alive() and runner.gigabytes() > request.gigabytes * _KEPT:
        runner.stop()  # what earlier jobs left in memory would count against this one
    runner.send(job_id)
    while True:
        job.beat()
        alive, status = runner.is_alive(), job.status()
        if status.state == "cancelled":
            runner.stop()
            if job_id not in JOBS:  # deleted: the runner may have stored something since
                remove([job_id])
        if status.is_over:
            return
        if not alive:
            return job.fail(LOST)
        if excess := _excess(request, time.monotonic() - start, runner.gigabytes()):
            runner.stop()
            return job.fail(
                f"This job was stopped at this app's limit of {excess}. Nothing stored is lost. "
                "Try fewer posts, or a quicker method."
            )
        time.sleep(_PULSE)


def _excess(request: Request, seconds: float, gigabytes: float) -> str:
    if request.minutes and seconds > 60 * request.minutes:
        return f"{request.minutes:g} minutes"
    if request.gigabytes and gigabytes > request.gigabytes:
        return f"{request.gigabytes:g} GB of memory"
    return ""
