"""Starting a job, and watching it."""

import math
from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from pages.components import address, visitor
from pages.components.tables import figure
from pages.components.text import duration, notice
from tdd_core.charts.training import loss_curve
from tdd_core.errors import InputError
from tdd_core.jobs import quotas
from tdd_core.jobs.queue import known, place, submit
from tdd_core.jobs.records import JOBS, Job
from tdd_core.jobs.sentiment_tasks import Score
from tdd_core.jobs.task import Calculation, T, Task
from tdd_core.jobs.worker import is_served
from tdd_core.store import claims
from tdd_core.store.workspace import fingerprint, recall, remember
from tdd_core.subsets import BY_SENTIMENT
from tdd_core.text.wording import plural
from tdd_core.views import Selection

UNASKED_SECONDS = 60


def ask(task: Task, retry: bool = False) -> Job:
    return submit(task, visitor.current(), retry=retry)


def limits_in_words() -> str:
    limits = visitor.limits()
    most = {
        f"{limits.minutes:g} minutes": limits.minutes,
        f"{limits.gigabytes:g} GB of memory": limits.gigabytes,
    }
    said = " and ".join(words for words, limit in most.items() if math.isfinite(limit))
    return f"A job may take {said}." * bool(said)


def start(task: Task) -> None:
    """Submit a task at the user's request, and put its job into the address."""
    with st.spinner("Working…"):
        st.query_params["job"] = ask(task, retry=True).id


def addressed() -> Job | None:
    """The job that the address names."""
    if job_id := st.query_params.get("job"):
        JOBS.load(job_id)
        return Job(job_id)
    return None


def latest(key_name: str, kind: type[Task], dataset: str) -> Job | None:
    """The job in the address; or else the last of its kind started on this data set."""
    me = visitor.current()
    key = fingerprint(key_name, dataset, *[me] * (me != claims.HOST))
    if (last := recall(key)) in JOBS and "job" not in st.query_params:
        st.query_params["job"] = last
    job = addressed()
    if job and not (isinstance(job.task(), kind) and dataset in JOBS.load(job.id).sources):
        raise InputError("This link belongs to another page or data set. Start afresh above.")
    if job and job.id != last:
        with suppress(InputError):  # a full disk
            remember(key, job.id)
    return job


def outcome(task: Task) -> str | None:
    """The id under which a task's outcome is stored; or None, with its progress shown."""
    with st.spinner("Working…"):
        job = ask(task)
    return job.id if is_done(job) else None


def calculated(task: Calculation[T], always_ask: bool = False) -> T | None:
    """The outcome itself; or None, with its progress or the offer to start it shown."""
    found = when_asked(task, always_ask)
    return task.open(found) if found else None


def when_asked(task: Task, always: bool = False) -> str | None:
    """As `outcome`, but long work waits for a click, since it holds up all that comes after."""
    if not known(task, visitor.current()) and (
        (seconds := task.seconds()) > UNASKED_SECONDS or always
    ):
        with st.container(horizontal=True, vertical_alignment="center"):
            key = f"start-{fingerprint(type(task).__name__, task)}"
            if st.button("Start", type="primary", icon=":material/play_arrow:", key=key):
                ask(task)
                st.rerun()
            st.caption(f"This takes **{duration(seconds)}**, once.")
        return None
    return outcome(task)


def is_finished(task: Task) -> bool:
    job = known(task, visitor.current())
    return job is not None and job.status().state == "done"


def follow_to_dataset(page: str = "") -> Job | None:
    """Watch one's own job in the address, and then switch to the data set that it has made."""
    job = addressed()
    if not job or not claims.may_change(job.id, visitor.current()):
        return None
    if is_done(job):
        address.switch_to(job.id, page)
    return job


def can_select(selection: Selection) -> bool:
    """A subset by sentiment may have to wait for the scores."""
    return selection.subset not in BY_SENTIMENT or bool(outcome(Score(selection.dataset)))


def is_done(job: Job, news: Callable[[], bool] = bool, retry: str = "Try again") -> bool:
    """If not, shows the job's progress, or why it ended. `news` says when to redraw the page."""
    status = job.status()
    if status.state == "done":
        return True
    if not status.is_over:
        _watch(job, news)
        return False
    if status.state == "failed":
        notice(status.message, "problem")
    else:
        notice("Cancelled. Nothing stored was changed.")
    if st.button(retry, icon=":material/refresh:", key=f"retry-{job.id}"):
        again = ask(job.task(), retry=True)
        if st.query_params.get("job") == job.id:
            st.query_params["job"] = again.id
        st.rerun()
    return False


@st.fragment(run_every=1)
def _watch(job: Job, news: Callable[[], bool]) -> None:
    has_worker = is_served()
    status = job.status()
    if status.is_over or news():
        st.rerun()
    text = status.progress.stage
    if status.state == "queued":
        ahead = place(job)
        text = f"Waiting behind {plural(ahead, 'other job')}" if ahead else "Next in the queue"
        if ahead is None or not has_worker:
            text = "No worker can be reached. The job starts when one can: tell the app's host"
    elif status.seconds_left is not None:
        text += f" · {duration(status.seconds_left)} left"
    with st.container(border=True):
        st.progress(min(status.progress.done, 1.0), text)
        with st.container(horizontal=True, vertical_alignment="center"):
            if not quotas.may_cancel(job, visitor.current()):
                st.caption("All who ask for this share one run.", width="content")
            elif st.button("Cancel", icon=":material/close:", key=f"cancel-{job.id}"):
                job.cancel()
                st.rerun()
            st.caption("You can refresh or close this tab. The work goes on while the app runs.")
        if status.progress.curve:
            figure(loss_curve(status.progress.curve), "The loss as training goes on")
