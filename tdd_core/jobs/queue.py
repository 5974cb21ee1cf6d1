"""Submitting work, and the Huey queues that carry it to a worker: one short and one long."""

import logging
import sqlite3
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from huey import RedisHuey, SqliteHuey
from huey.api import TaskWrapper
from huey.serializer import JSONSerializer
from redis import RedisError

from tdd_core import hosting
from tdd_core.errors import InputError
from tdd_core.jobs import quotas
from tdd_core.jobs.records import JOBS, LANES, Job, Request
from tdd_core.jobs.supervisor import supervise
from tdd_core.jobs.task import Task
from tdd_core.models.embedding import encoder_name
from tdd_core.progress import Report
from tdd_core.store import claims
from tdd_core.store.claims import HOST, Claim
from tdd_core.store.workspace import fingerprint, given_name, home, recall, remember

_SUBMITTING = threading.Lock()
_UNREACHABLE = (RedisError, sqlite3.OperationalError)


def submit(task: Task, visitor: str = HOST, *, retry: bool = False) -> Job:
    """The same task gets the same job, unless that job failed and `retry` is set."""
    job, is_new = _job_for(task, visitor, retry)
    if is_new and not task.is_quick():
        with suppress(*_UNREACHABLE):  # a worker will find the job's record, and queue it
            entrance(job.lane())(job.id)
    elif is_new and job.claim():
        job.run()
    return job


def do_now(task: Task, progress: Report) -> Job:
    """Have a task done when this returns: in this process, unless a worker has begun it."""
    job, _ = _job_for(task, HOST, retry=True)
    if job.claim():
        job.run(progress)
    while not (status := job.status()).is_over:
        progress(status.progress)
        time.sleep(0.5)
    if status.state != "done":
        raise InputError(status.message or "The job was cancelled.")
    return job


def known(task: Task, visitor: str = HOST) -> Job | None:
    """The task's latest job, unless what that made has been deleted, or renamed by another."""
    job = Job(recall(_key(task)))
    if job.id not in JOBS or (job.status().state == "done" and not task.is_stored(job.id)):
        return None
    is_private = visitor != HOST and given_name(JOBS.folder(job.id))
    return None if is_private and not claims.holds(job.id, visitor) else job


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
    return _entrance(home(), hosting.redis_url(), lane)


def _job_for(task: Task, visitor: str, retry: bool) -> tuple[Job, bool]:
    """The job, which the visitor now holds, and whether it is new."""
    limits = hosting.limits(for_visitor=visitor != HOST)
    claim = Claim.for_days(limits.days)
    job = known(task, visitor)
    if not job or (retry and job.status().state in ("failed", "cancelled")):
        request = Request.of(task, limits)
        with _SUBMITTING:  # a whole class may ask for the same thing in the same moment
            if not (latest := known(task, visitor)) or latest == job:
                if visitor != HOST:
                    quotas.require_turn(task, request, visitor)
                job = Job(JOBS.save(request))
                for item in task.items(job.id):
                    claims.hold(item, visitor, claim)
                remember(_key(task), job.id)
                return job, True
        job = latest
    if retry or not claims.holds(job.id, visitor):
        with suppress(InputError):  # on a full disk, what is stored can still be read
            for item in task.items(job.id):
                claims.extend(item, visitor, claim)
    return job, False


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
