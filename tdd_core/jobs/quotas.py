"""What one visitor may store and ask for, so that a class shares a server fairly."""

from collections.abc import Sequence

from tdd_core import hosting
from tdd_core.corpus.reading import Upload
from tdd_core.errors import InputError
from tdd_core.jobs.records import JOBS, Job, Request
from tdd_core.jobs.task import Task
from tdd_core.store import claims
from tdd_core.store.claims import HOST, Claim
from tdd_core.store.datasets import DATASETS
from tdd_core.store.uploads import save_uploads
from tdd_core.store.workspace import CACHE, bytes_of, inventory


def megabytes_used(visitor: str) -> float:
    return bytes_of(claims.held_by(visitor), inventory()) / 1e6


def unfinished(visitor: str) -> list[Job]:
    jobs = (Job(item) for item in sorted(claims.held_by(visitor)) if item in JOBS)
    return [job for job in jobs if not job.status().is_over]


def may_cancel(job: Job, visitor: str) -> bool:
    """One's own job; if others wait for it too, only where it works on one's own data."""
    if visitor == HOST:
        return True
    request = JOBS.peek(job.id)
    datasets = [one for one in request.sources if one in DATASETS] if request else []
    return claims.holds(job.id, visitor) and claims.rules(job.id, visitor, datasets)


def accept(uploads: Sequence[Upload], visitor: str = HOST) -> str:
    """Store a visitor's files, if there is room for them."""
    if visitor != HOST:
        _require_room(visitor, sum(len(upload.data) for upload in uploads) / 1e6)
    upload_id, limits = save_uploads(uploads), hosting.limits(for_visitor=visitor != HOST)
    claims.hold(upload_id, visitor, Claim.for_days(limits.days))
    return upload_id


def require_turn(task: Task, request: Request, visitor: str) -> None:
    """Before a new job. To join one that another has started costs nothing."""
    limits = hosting.limits(for_visitor=True)
    if request.seconds > 60 * limits.minutes:
        raise InputError(
            f"This would take about {request.seconds / 60:.0f} minutes, and a job here may take "
            f"{limits.minutes:g}. Use fewer posts or a quicker method."
        )
    waiting = [job for job in unfinished(visitor) if may_cancel(job, visitor)]
    if request.trains and any(JOBS.load(job.id).trains for job in waiting):
        raise InputError(
            "You have a model in training already, and each visitor trains one at a time. Wait "
            "for it, or cancel it on the Library page."
        )
    if len(waiting) >= limits.jobs:
        raise InputError(
            f"You have {len(waiting)} jobs waiting, which is the most here. Wait for them, or "
            "cancel some on the Library page."
        )
    stores = task.shelf and not task.shelf.name.startswith(CACHE)
    if request.trains or (stores and not request.is_example):
        _require_room(visitor, 0)


def _require_room(visitor: str, megabytes: float) -> None:
    most, used = hosting.limits(for_visitor=True).megabytes, megabytes_used(visitor)
    if used + megabytes > most:
        more = f", and these files have {megabytes:,.1f} MB" * bool(megabytes)
        raise InputError(
            f"You may store {most:g} MB here. You use {used:,.1f} MB{more}. Delete something on "
            "the Library page, or use less data."
        )
