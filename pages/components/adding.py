"""The three ways to bring posts in: upload, paste, or pick from a list."""

from dataclasses import replace

import streamlit as st

from pages.components import jobs
from pages.components.text import aside
from tdd_core.corpus import public
from tdd_core.corpus.reading import Upload
from tdd_core.jobs.data_tasks import Download, Import
from tdd_core.jobs.records import Job


def add_posts() -> None:
    upload, paste, listed = st.tabs(["Upload files", "Paste posts", "Public data sets"])
    with upload, st.form("upload", border=False, clear_on_submit=True):
        files = st.file_uploader(
            "A table, a text file, or an export from X, Bluesky, Mastodon, Messenger or WhatsApp",
            accept_multiple_files=True,
            help="CSV, TSV, Excel, Parquet, JSON, JSON Lines or text, also in zip, gz or bz2. "
            "Several files become one data set, with each file as a topic.",
        )
        if st.form_submit_button("Read the files", type="primary"):
            _import([Upload(file.name, file.getvalue()) for file in files])
    with paste, st.form("paste", border=False):
        text = st.text_area("One post on each line", height=110)
        if st.form_submit_button("Read the posts", type="primary"):
            _import([Upload("pasted.txt", text.encode())], "Pasted posts")
    with listed:
        _public()


def ask_for_text_column(job: Job) -> None:
    """After an import has failed for want of one."""
    task = job.task()
    if isinstance(task, Import) and "column" in job.status().message:
        with st.form("text-column", border=False):
            name = st.text_input("The name of the column that holds the posts", width=400)
            if st.form_submit_button("Read again") and name:
                columns = {**task.reading.columns, "text": name}
                jobs.start(replace(task, reading=replace(task.reading, columns=columns)))
                st.rerun()


def _import(uploads: list[Upload], name: str = "") -> None:
    names = [upload.name for upload in uploads]
    name = name or " + ".join(names[:2]) + (f" + {len(names) - 2} more" if len(names) > 2 else "")
    jobs.start(Import.of(name, uploads))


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
