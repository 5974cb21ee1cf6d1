"""Submitting work, and the Huey queues that carry it to a worker: one short and one long."""

import logging
import sqlite3
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from huey import RedisHuey, SqliteHuey
from huey.api import TaskWrapper
from huey.serializer import JSONSerializer
from redis import RedisError

from tdd_core.errors import InputError
from tdd_core.jobs.records import JOBS, Job
from tdd_core.jobs.settings import LANES, redis_url
from tdd_core.jobs.supervisor import supervise
from tdd_core.jobs.task import Task
from tdd_core.models.embedding import encoder_name
from tdd_core.store.workspace import fingerprint, home, recall, remember

_SUBMITTING = threading.Lock()
_UNREACHABLE = (RedisError, sqlite3.OperationalError)


def submit(task: Task, *, retry: bool = False) -> Job:
    """The same task gets the same job, unless that job failed and `retry` is set."""
    job = known(task)
    if job and not (retry and job.status().state in ("failed", "cancelled")):
        return job
    quick = task.is_quick()
    with _SUBMITTING:  # a whole class may ask for the same thing in the same moment
        if (latest := known(task)) and latest != job:
            return latest
        job = Job.create(task)
        remember(_key(task), job.id)
    if not quick:
        with suppress(*_UNREACHABLE):  # a worker will find the job's record, and queue it
            entrance(job.lane())(job.id)
    elif job.claim():
        job.run()
    return job


def known(task: Task) -> Job | None:
    """The task's latest job, unless what that made has been deleted."""
    job = Job(recall(_key(task)))
    if job.id in JOBS and (job.status().state != "done" or task.is_stored(job.id)):
        return job
    return None


def place(job: Job) -> int | None:
    """How many jobs wait ahead of this one; None while the queue cannot be reached."""
    try:
        waiting = _waiting(job.lane())
    except _UNREACHABLE:
        return None
    ahead = waiting[: waiting.index(job.id)] if job.id in waiting else []
    return sum(Job(other).status().state == "queued" for other in set(ahead))


def requeue_strays() -> None:
    """Put back the jobs that the queue has lost. One that is queued twice still runs once."""
    try:
        waiting = {job_id for lane in LANES for job_id in _waiting(lane)}
        for job in map(Job, reversed(JOBS.ids())):
            with suppress(InputError):  # a damaged record must not hold up the others
                if job.id not in waiting and job.is_unclaimed():
                    entrance(job.lane())(job.id)
    except _UNREACHABLE as error:
        logging.getLogger(__name__).warning("The job queue cannot be reached: %s", error)


def entrance(lane: str) -> TaskWrapper:
    """Call it with a job's id to queue that job."""
    return _entrance(home(), redis_url(), lane)


def _waiting(lane: str) -> list[str]:
    return [task.args[0] for task in entrance(lane).huey.pending()]


def _key(task: Task) -> str:
    return fingerprint(type(task).__name__, task, *[encoder_name()] * task.needs_model())


@cache
def _entrance(workspace: Path, url: str, lane: str) -> TaskWrapper:
    name, shared = f"tdd_studio_{lane}", {"results": False, "serializer": JSONSerializer()}
    if not url:
        huey = SqliteHuey(name, filename=str(workspace / "queue.db"), **shared)
    elif url.startswith(("redis://", "rediss://", "unix://")):
        huey = RedisHuey(name, url=url, blocking=False, **shared)
    else:
        raise InputError("TDD_REDIS must be an address such as redis://host:6379/0.")
    return huey.task(name="job")(supervise)
