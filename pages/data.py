"""Data: bring posts in, check how they were read, and prepare them."""

from dataclasses import replace

import streamlit as st

from pages.components import adding, address, frame, jobs, posts, preparing
from pages.components.counts import counted
from pages.components.steps import show_steps
from pages.components.tables import table
from pages.components.text import aside, lead, notice
from tdd_core import views
from tdd_core.jobs.data_tasks import Import
from tdd_core.store.datasets import DataSet, Reading, open_dataset
from tdd_core.text.wording import plural

ROLES = {"text": "Text", "time": "Time", "author": "Author", "place": "Place", "label": "Label"}
DATES = {None: "As the dates show", True: "Day first: 1 February", False: "Month first: 2 January"}
NOTES = 8


def choose_columns(dataset_id: str, dataset: DataSet, reading: Reading) -> None:
    roles = dataset.raw.roles
    others = [str(name) for name in dataset.raw.posts if name not in (*roles, "file")]
    names = list(dict.fromkeys([*roles.values(), *others]))
    with st.form(f"columns-{dataset_id}", border=False):
        columns = dict(reading.columns)
        with st.container(horizontal=True):
            for role, label in ROLES.items():
                options = names if role == "text" else ["", *names]
                current = roles.get(role, "")
                chosen = st.selectbox(
                    label, options, options.index(current), lambda name: name or "(none)"
                )
                if chosen != current:  # the rest stay guessed, as they may differ from file to file
                    columns[role] = chosen
        day_first = st.selectbox(
            "01/02/2024 means",
            DATES,
            list(DATES).index(reading.day_first),
            DATES.__getitem__,
            width=260,
        )
        if st.form_submit_button("Read again"):
            again = replace(reading, columns=columns, day_first=day_first)
            # Steps that name columns would now mean something else, so preparation starts afresh.
            fresh = Import.of(dataset.name, reading.upload)
            jobs.start(replace(fresh, reading=again, again=dataset_id))
            st.rerun()
    st.caption("Reading again makes a new data set, with the default preparation.")
    table(dataset.shown(slice(8), raw=True), "first-rows", headings=False)


def summary(dataset: DataSet) -> None:
    read, kept = len(dataset.raw), dataset.size
    if read == kept:
        lead(f"{dataset.name} holds {plural(kept, 'post')}, ready to use.")
    else:
        lead(f"{dataset.name} holds {plural(kept, 'post')} after preparation, of {read:,} read.")
    for note in dataset.raw.notes[:NOTES]:
        (notice if "Choose" in note else aside)(note)
    if rest := dataset.raw.notes[NOTES:]:
        with st.expander(f"{plural(len(rest), 'more note')}"):
            st.text("\n".join(rest))
    with st.container(horizontal=True):
        for name in ("Explore", "Sentiment", "Generate"):
            st.page_link(
                frame.file_of(name), icon=":material/arrow_forward:", icon_position="right"
            )


with frame.page("Data"):
    top = st.container()
    with st.container(border=True), frame.plain_errors():
        adding.add_posts()
    with top:
        if job := jobs.follow_to_dataset():
            adding.ask_for_text_column(job)
        dataset_id = address.dataset_id()
        dataset = open_dataset(dataset_id)
        summary(dataset)

    if dataset.reading:
        with st.expander("Columns: check or change what was guessed"):
            choose_columns(dataset_id, dataset, dataset.reading)
    st.header("What preparation did", anchor=False)
    listed = st.container()
    for_counts = views.counting_steps(dataset_id) if counted(dataset_id, 1) else ()
    with listed:
        show_steps((*dataset.corpus.steps, *for_counts))
    with st.expander("Change the preparation"), frame.plain_errors():
        preparing.form(dataset_id, dataset)
    st.header("The posts", anchor=False)
    posts.browse(dataset.shown(slice(None)), "prepared")
