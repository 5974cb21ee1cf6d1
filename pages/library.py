"""Library: one's own data sets, models and results, to open, rename, delete or save as a file."""

import math
from functools import partial

import streamlit as st

from pages.components import address, frame, jobs, shelving, visitor
from pages.components.tables import pager
from pages.components.text import aside, lead, notice, size
from tdd_core.corpus.reading import MAX_UPLOAD_BYTES
from tdd_core.jobs import quotas
from tdd_core.library import saved_file
from tdd_core.library.entries import Entry, entries
from tdd_core.library.family import Family
from tdd_core.store.datasets import HEADINGS
from tdd_core.text.wording import plural

GROUPS = {
    "Data sets": ("data set", "Bring some posts on the Data page."),
    "Models": ("model", "Train one on the Generate, Restyle or Sentiment page."),
    "Results": ("result", "The Generate, Compare and Study pages keep theirs here."),
}
ROWS = 8
HOW = """
Your **link** to a data set lets others read it and work with it. It never lets them see this list,
or rename or delete anything of yours.

**Deleting** removes all that was made from the item too, also by those who had its link, and ends
those links. The exception is work on posts that are not yours alone, such as your teacher's: if
someone else has asked for exactly the same, you share one copy, and it only leaves your list.

A **saved file** holds a data set, with the posts that preparation dropped, and the copies, results
and studies that you made from it alone. Upload it on the Data page of any TDD Studio. It holds no
trained model and not the uploaded files.
"""


def listed(found: list[Entry], group: str) -> None:
    noun, hint = GROUPS[group]
    if not found:
        return aside(f"You have no {noun}s yet. {hint}")
    shown = st.container(gap="small")
    page = pager(len(found), ROWS, noun)
    with shown:
        for entry in found[page]:
            shelving.row(entry)


def save_as_file() -> None:
    with st.container(width=520):
        dataset = address.dataset_picker("Data set to save")
    name, chosen = HEADINGS.load(dataset).name, saved_file.contents(dataset, me, family)
    aside(
        f"The file holds “{name}”, with every column and the posts that preparation dropped, and "
        f"{plural(len(chosen.items) - 1, 'other item')} made from it: {size(chosen.bytes)}. To "
        "open it, here or in another TDD Studio, upload it on the Data page."
    )
    if chosen.bytes > MAX_UPLOAD_BYTES:
        notice("That is too large to upload again. Delete some copies or results first.")
    st.download_button(
        "Save as one file",
        partial(saved_file.pack, chosen),
        f"{name}{saved_file.SUFFIX}",
        type="primary",
        icon=":material/download:",
        on_click="ignore",
    )


def terms() -> None:
    limits = visitor.limits()
    room = f" of your {limits.megabytes:g} MB" * math.isfinite(limits.megabytes)
    by = "your login" if st.user.get("is_logged_in") else "this browser"
    aside(
        f"You use {size(quotas.megabytes_used(me) * 1e6)}{room}. Only {by} can see this list. "
        f"{jobs.limits_in_words()}"
    )


def leave() -> None:
    if st.user.get("is_logged_in"):
        st.button("Log out", icon=":material/logout:", type="tertiary", on_click=visitor.leave)
        return
    with st.popover("Leave this computer", icon=":material/logout:", type="tertiary"):
        st.markdown(
            "The next person here starts with an empty list. You can no longer rename or delete "
            "your work, so first save what you want to keep, and delete the rest."
        )
        st.button("Forget me", on_click=visitor.leave)


with frame.page("Library"):
    me, family = visitor.current(), Family()
    own = entries(me, family)
    groups = {group: [entry for entry in own if entry.group == group] for group in GROUPS}
    counts = [plural(len(found), GROUPS[group][0]) for group, found in groups.items()]
    lead("You have {}, {} and {}.".format(*counts))
    if not visitor.is_host():
        terms()
    if said := st.session_state.pop(shelving.SAID, ""):
        notice(said)
    for job in quotas.unfinished(me):
        shelving.unfinished(job)
    tabs = {group: partial(listed, found, group) for group, found in groups.items()}
    frame.tabs({**tabs, "Save as a file": save_as_file}, "list", HOW)
    if not visitor.is_host():
        leave()
