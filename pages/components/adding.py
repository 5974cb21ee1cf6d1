"""The three ways to bring posts in: upload, paste, or pick from a list."""

import math
from dataclasses import replace

import streamlit as st

from pages.components import jobs, visitor
from pages.components.text import aside, notice
from tdd_core.corpus import public
from tdd_core.corpus.reading import Upload
from tdd_core.corpus.reading.roles import ASKS_FOR_TEXT
from tdd_core.jobs import quotas
from tdd_core.jobs.data_tasks import Download, Import, Restore
from tdd_core.jobs.records import Job
from tdd_core.library.saved_file import is_saved_file


def add_posts() -> None:
    upload, paste, listed = st.tabs(["Upload files", "Paste posts", "Public data sets"], key="add")
    with upload, st.form("upload", border=False, clear_on_submit=True):
        files = st.file_uploader(
            "A table, a text file, or an export from X, Bluesky, Mastodon, Messenger or WhatsApp",
            accept_multiple_files=True,
            help="CSV, TSV, Excel, Parquet, JSON, JSON Lines or text, also in zip, gz or bz2. "
            "Several files become one data set, with each file as a topic. A .tdd file from the "
            "Library page opens with its results.",
        )
        if st.form_submit_button("Read the files", type="primary"):
            _import([Upload(file.name, file.getvalue()) for file in files])
    with paste, st.form("paste", border=False):
        text = st.text_area("One post on each line", height=110)
        if st.form_submit_button("Read the posts", type="primary"):
            _import([Upload("pasted.txt", text.encode())], "Pasted posts")
    with listed:
        _public()
    if not visitor.is_host():
        aside(_terms())


def _terms() -> str:
    limits = visitor.limits()
    until = "until you delete it"
    if math.isfinite(limits.days):
        until = f"for {limits.days:g} {'day' if limits.days == 1 else 'days'}, and then deleted"
    room = f" You may store {limits.megabytes:g} MB." * math.isfinite(limits.megabytes)
    return (
        f"What you bring is kept on this server {until}. Only you, the server's host and those "
        f"who get its link can read it.{room}"
    )


def ask_for_text_column(job: Job) -> None:
    """After an import has failed for want of one."""
    task, message = job.task(), job.status().message
    if (
        isinstance(task, Import)
        and message
        and (ASKS_FOR_TEXT in message or "text" in task.reading.columns)
    ):
        with st.form("text-column", border=False):
            name = st.text_input("The name of the column that holds the posts", width=400)
            if st.form_submit_button("Read again") and name:
                columns = {**task.reading.columns, "text": name}
                jobs.start(replace(task, reading=replace(task.reading, columns=columns)))
                st.rerun()


def _import(uploads: list[Upload], name: str = "") -> None:
    if not uploads:
        return notice("Choose a file first, and wait until it has been uploaded.", "problem")
    names = [upload.name for upload in uploads]
    name = name or " + ".join(names[:2]) + (f" + {len(names) - 2} more" if len(names) > 2 else "")
    upload = quotas.accept(uploads, visitor.current())
    is_saved = len(uploads) == 1 and is_saved_file(uploads[0].name, uploads[0].data)
    jobs.start(Restore(upload) if is_saved else Import.of(name, upload))


def _public() -> None:
    offers = {"Vaccine + market": ("vaccine.csv", "market.csv")}
    offers |= {file.title: (name,) for name, file in public.PUBLIC.items()}  # type: ignore[misc]
    for title, names in offers.items():
        button, about = st.columns([1, 3], vertical_alignment="center")
        if button.button(title, icon=":material/download:", width="stretch"):
            jobs.start(Download(title, names))
        with about:
            file = public.PUBLIC[names[0]]
            st.caption(
                "The next two together, as two topics."
                if len(names) > 1
                else f"{file.about} Licence: {file.licence}. "
                f"From [{file.repository}](https://github.com/{file.repository})."
            )
    if hosted := public.hosted():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = st.selectbox("From this app's host", hosted, width=400)
            if st.button("Open"):
                _import([public.load_hosted(name)])
    aside("A download comes from GitHub, and is checked against its known checksum.")
