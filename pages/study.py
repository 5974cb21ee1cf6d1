"""Study: the paper's whole experiment in one click, and its report."""

from functools import partial

import streamlit as st

from pages.components import address, frame, generating, jobs
from pages.components.address import BOUND
from pages.components.tables import figure, scores
from pages.components.text import aside, duration, heading, lead
from tdd_core import hosting
from tdd_core.charts.report import CAPTIONS, html_report, zipped_tables
from tdd_core.charts.scores import of_study_table
from tdd_core.generation.settings import MAX_COUNT, WRITERS
from tdd_core.jobs.records import Job
from tdd_core.jobs.result_tasks import RunStudy
from tdd_core.jobs.sentiment_tasks import Score
from tdd_core.sections import Section
from tdd_core.study import STUDIES, Plan, Study


def choose_plan(dataset: str) -> Plan:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        method = generating.method("mode")
        with st.popover("More settings"):
            label = "Posts to write for each scenario"
            count = st.number_input(label, 50, MAX_COUNT, Plan.count, 100, key="each", **BOUND)
            seed = address.seed("chance")
            effort, aligned = generating.effort("care"), generating.is_aligned("tuned")
    model = hosting.offered("writer", WRITERS)[0] if method == "gpt2" else Plan.model
    return Plan(dataset, method, count, seed, model, effort=effort, aligned=aligned)


def offer(task: RunStudy) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Run the study", type="primary", icon=":material/play_arrow:"):
            jobs.start(task)
        st.caption(
            "Classifiers, clusters and a generator for each of four scenarios. It takes "
            f"**{duration(task.seconds())}**, and if stopped goes on from where it was."
        )


def follow(job: Job) -> None:
    """The finished study, or its progress above the sections that are ready."""
    task = job.task()
    assert isinstance(task, RunStudy)
    ready = task.plan.steps_done()
    if jobs.is_done(job, lambda: task.plan.steps_done() != ready, "Resume"):
        whole(job.id)
    else:
        for part in task.plan.so_far().sections:
            section(part)


def whole(study_id: str) -> None:
    study = STUDIES.load(study_id)
    lead(study.headline)
    aside(
        f"A study of {study.name}.{' All these posts are machine-written.' * study.machine_written}"
    )
    exports(study, study_id)
    for part in study.sections:
        section(part)
    st.header("Methods", anchor=False)
    aside(study.methods)
    for facts in (study.settings, study.versions):
        aside(" · ".join(f"{name}: {value}" for name, value in facts.items()))


def exports(study: Study, study_id: str) -> None:
    files = {
        "The report, as one HTML file": (html_report, "study.html"),
        "The tables, as CSV": (zipped_tables, "study-tables.zip"),
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        for label, (write, name) in files.items():
            st.download_button(
                label, partial(write, study), name, icon=":material/download:", on_click="ignore"
            )
        if "study" not in st.query_params:
            st.page_link(
                frame.file_of("Study"),
                label="Open this study alone, to share it",
                icon=":material/link:",
                query_params={"study": study_id},
                help="That address shows the study and the compared posts, and no other column.",
            )


def section(part: Section) -> None:
    heading(part.title)
    lead(part.sentence)
    for note in part.notes:
        aside(note)
    for name, table in part.tables.items():
        if (chart := of_study_table(name, table)) is not None:
            figure(chart, CAPTIONS[name])
    folded = dict(part.tables)
    if part.results:
        scores(folded.pop("table-8"), "table-8")
        with st.container(horizontal=True):
            for number, result in enumerate(part.results.values(), start=1):
                st.page_link(
                    frame.file_of("Compare"),
                    label=f"The posts and evidence of row {number}",
                    icon=":material/arrow_forward:",
                    query_params={"result": result},
                )
    if folded:
        with st.expander("The tables"):
            for name, table in folded.items():
                st.caption(CAPTIONS[name])
                scores(table, name)


with frame.page("Study"):
    if shared := st.query_params.get("study"):
        if st.button("Run another study", icon=":material/arrow_back:", type="tertiary"):
            address.switch_to(address.dataset_id())
        whole(shared)
    elif jobs.outcome(Score(dataset := address.dataset_id())):
        with st.container(border=True), frame.plain_errors():
            offer(RunStudy(choose_plan(dataset)))
        if job := jobs.latest("study", RunStudy, dataset):
            follow(job)
        elif (quick := RunStudy(Plan(dataset, "markov"))).seconds() < jobs.UNASKED_SECONDS:
            st.header("Until then: the quick study, with Markov", anchor=False)
            follow(jobs.ask(quick))
