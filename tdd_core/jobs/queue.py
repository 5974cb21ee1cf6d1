"""Submitting work, and the Huey queue that carries it to a worker."""

from functools import cache
from pathlib import Path

from huey import SqliteHuey
from huey.api import TaskWrapper
from huey.serializer import JSONSerializer

from tdd_core.jobs.records import JOBS, Job
from tdd_core.jobs.supervisor import supervise
from tdd_core.jobs.task import Task
from tdd_core.models.embedding import encoder_name
from tdd_core.store.workspace import fingerprint, home, recall, remember


def submit(task: Task, *, retry: bool = False) -> Job:
    """The same task gets the same job, unless that job failed and `retry` is set."""
    job = known(task)
    if job and not (retry and job.status().state in ("failed", "cancelled")):
        return job
    quick = task.is_quick()
    job = Job.create(task)
    remember(_key(task), job.id)
    if not quick:
        entrance()(job.id)
    elif job.claim():
        job.run()
    return job


def known(task: Task) -> Job | None:
    """The task's latest job, unless what that made has been deleted."""
    job = Job(recall(_key(task)))
    if job.id in JOBS and (job.status().state != "done" or task.is_stored(job.id)):
        return job
    return None


def place(job: Job) -> int:
    """How many jobs wait ahead of this one."""
    waiting = [task.args[0] for task in entrance().huey.pending()]
    ahead = waiting[: waiting.index(job.id)] if job.id in waiting else []
    return sum(Job(other).status().state == "queued" for other in ahead)


def requeue_strays() -> None:
    """Put back the jobs that a crash took off the queue before they began."""
    waiting = {task.args[0] for task in entrance().huey.pending()}
    for job_id in reversed(JOBS.ids()):
        if job_id not in waiting and Job(job_id).status().state == "queued":
            entrance()(job_id)


def entrance() -> TaskWrapper:
    """Call it with a job's id to queue that job."""
    return _entrance(home())


def _key(task: Task) -> str:
    return fingerprint(type(task).__name__, task, *[encoder_name()] * task.needs_model())


@cache
def _entrance(workspace: Path) -> TaskWrapper:
    huey = SqliteHuey(
        "tdd-studio",
        filename=str(workspace / "queue.db"),
        results=False,
        serializer=JSONSerializer(),
    )
    return huey.task(name="job")(supervise)
