"""A link and a QR code for the view that is open, and what they reveal."""

from contextlib import suppress
from urllib.parse import urlsplit

import segno
import streamlit as st

from pages.components import frame, jobs, visitor
from pages.components.text import aside, notice
from tdd_core.jobs.data_tasks import LeaveOut
from tdd_core.jobs.records import JOBS, Job
from tdd_core.results import RESULTS
from tdd_core.store.datasets import DATASETS, HEADINGS, open_dataset

_DATASETS = ("data", "with", "unseen")  # the parameters that name one


def show() -> None:
    """Call it after the page has run, when the address is complete."""
    with st.popover(
        "Share this view", icon=":material/share:", width="stretch", key="share", on_change="rerun"
    ) as box:
        if not box.open:
            return
        # The id of a job that makes a data set will open that data set, which this view is not of.
        job = st.query_params.get("job", "")
        is_private = job in JOBS and Job(job).task().shelf == DATASETS
        page = urlsplit(st.context.url or "")
        query = visitor.query_string(without="job" * is_private)
        link = page._replace(path=page.path or "/", query=query).geturl()
        left, right = st.columns([3, 2])
        with left:
            st.code(link, None, wrap_lines=True)
            aside(_reveals())
            if visitor.is_host():
                notice("This app runs for this computer alone, so the link opens only here.")
        with right, suppress(segno.DataOverflowError):  # a very long link has no code
            picture = segno.make_qr(link).png_data_uri(scale=6)
            st.html(f'<img class="qr" src="{picture}" alt="The link as a QR code">')
        if st.query_params.get("data", "") in HEADINGS:
            _leave_out(st.query_params["data"])


def _reveals() -> str:
    ids = dict.fromkeys(st.query_params.get(name, "") for name in _DATASETS)
    if names := [f"“{heading.name}”" for one in ids if (heading := HEADINGS.peek(one))]:
        # In 0.1.0, generated posts share their id with a result.
        names += ["the posts that those were generated from"] * any(one in RESULTS for one in ids)
        return (
            f"Whoever has this link can read every post and column of {' and '.join(names)}, "
            "with the posts that preparation dropped, and can work with them. They cannot change "
            "or delete anything, or see your other work."
        )
    return "Whoever has this link can read the posts that were compared here, and no other column."


def _leave_out(dataset: str) -> None:
    columns = [str(name) for name in open_dataset(dataset).corpus.posts]
    columns = [name for name in columns if name not in LeaveOut.ALWAYS_KEPT]
    about = (
        "The copy holds the prepared posts with the other columns, and not the raw posts or the "
        "upload. Names within the posts stay: the Authors page can hide those."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.multiselect("Leave out columns first", columns, help=about)
        if st.button("Make a copy"):
            job = jobs.ask(LeaveOut(dataset, tuple(chosen)), retry=True)
            st.switch_page(frame.file_of("Data"), query_params={"data": dataset, "job": job.id})
