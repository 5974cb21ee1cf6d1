"""One stored item in a list, with what its owner can do to it."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from html import escape

import streamlit as st

from pages.components import address, frame, jobs
from pages.components.text import aside, lead, notice, size
from tdd_core.jobs.records import JOBS, Job
from tdd_core.library import deleting
from tdd_core.library.entries import MAX_NAME, Entry, entries, rename
from tdd_core.library.family import Family
from tdd_core.store.claims import HOST
from tdd_core.store.datasets import HEADINGS
from tdd_core.text.wording import plural

SAID = "library-said"  # in the session: what the last action did


def row(entry: Entry) -> None:
    heading = HEADINGS.peek(entry.id) if entry.shelf == "datasets" else None
    details = [
        plural(heading.size, "post") if heading else entry.kind,
        entry.source and f"from {entry.source}",
        f"{_day(entry.made)}, {_local(entry.made):%H:%M}",
        size(entry.bytes),
        f"kept until {_day(end)}" if (end := entry.expires) else None,
    ]
    line = escape(" · ".join(filter(None, details)))
    with st.container(
        border=True, horizontal=True, vertical_alignment="center", key=f"item-{entry.id}"
    ):
        st.html(f'<div class="item"><b>{escape(entry.name)}</b><small>{line}</small></div>')
        with st.container(horizontal=True, vertical_alignment="center", width="content"):
            if place := _place(entry):
                page, parameters = place
                st.page_link(
                    frame.file_of(page),
                    label="Open",
                    icon=":material/arrow_forward:",
                    query_params=parameters,
                )
            for label, icon, ask in (("Rename", "edit", _rename), ("Delete", "delete", _delete)):
                key = f"{label}-{entry.id}"
                if st.button(label, key, icon=f":material/{icon}:", type="tertiary"):
                    ask(entry)


def unfinished(job: Job) -> None:
    request = JOBS.load(job.id)
    names = [f"“{found.name}”" for one in sorted(request.sources) if (found := HEADINGS.peek(one))]
    work = "Training a model" if request.trains else "Working" if names else "Reading files"
    aside(f"{work}{' on ' * bool(names)}{' and '.join(names)}:")
    jobs.is_done(job)


def _place(entry: Entry) -> tuple[str, dict[str, str]] | None:
    if entry.shelf == "datasets":
        return "Data", {"data": entry.id}
    if entry.shelf == "studies":
        return "Study", {"study": entry.id}
    if entry.shelf != "results":
        return None
    sources = entry.family.datasets_behind(entry.id)
    if sources and (request := JOBS.peek(entry.id)) and request.kind == "Generate":
        return "Generate", {"data": sources.pop(), "job": entry.id}
    return "Compare", {"result": entry.id}


@st.dialog("Rename")
def _rename(entry: Entry) -> None:
    with frame.plain_errors(), st.form("rename", border=False):
        name = st.text_input("New name", entry.name[:MAX_NAME], MAX_NAME)
        st.caption("Results and copies that were made earlier keep the old name in their titles.")
        if st.form_submit_button("Save the name", type="primary"):
            rename(entry.id, entry.visitor, name)
            st.rerun()


@st.dialog("Delete")
def _delete(entry: Entry) -> None:
    with frame.plain_errors():
        family, top = Family(), st.container()
        plan, spare = deleting.foresee(family, entry.id, entry.visitor), False
        if plan.copies:
            label = f"Keep the {plural(len(plan.copies), 'data set')} that you made from it"
            if spare := st.checkbox(label, help="A prepared copy still holds the raw posts."):
                plan = deleting.foresee(family, entry.id, entry.visitor, spare)
        with top:
            lead(f"Delete “{entry.name}”?")
            _consequences(entry, plan, family)
        if st.button("Delete for good" if plan.gone else "Take it off my list", type="primary"):
            deleting.delete(entry.id, entry.visitor, spare)
            address.leave_deleted()
            done = "was deleted" if plan.gone else "has left your list"
            st.session_state[SAID] = f"“{entry.name}” {done}."
            st.rerun()


def _consequences(entry: Entry, plan: deleting.Deletion, family: Family) -> None:
    if not plan.gone:
        return notice("Someone else has asked for exactly the same, so it stays stored for them.")
    lost = Counter(
        other.group.lower()[:-1]
        for other in entries(entry.visitor, family)
        if other.id in plan.gone - {entry.id}
    )
    if lost:
        kinds = ", ".join(plural(count, kind) for kind, count in lost.items())
        notice(f"What you made from it goes too: {kinds}.", "problem")
    others = " All that others made from it goes too." * (entry.visitor != HOST)
    aside(f"Its links stop working.{others} This cannot be undone.")


def _local(moment: float) -> datetime:
    return datetime.fromtimestamp(moment, UTC) - timedelta(minutes=st.context.timezone_offset or 0)


def _day(moment: float) -> str:
    return "{0.day} {0:%b %Y}".format(_local(moment))
