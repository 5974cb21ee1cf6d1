"""Topics: sort posts into groups without labels, and see what each is about."""

from dataclasses import replace
from functools import partial

import streamlit as st

from pages.components import address, frame, jobs, word_vectors
from pages.components.address import BOUND
from pages.components.clustering import Views
from pages.components.counts import counted
from pages.components.text import aside, lead
from tdd_core import lessons, views
from tdd_core.jobs.topic_tasks import Cluster
from tdd_core.text.counting import as_tokens
from tdd_core.text.wording import plural
from tdd_core.topics.methods import MAX_K, METHODS, Grouping

HOW = r"""
**By meaning** turns each post into 384 numbers with a sentence model, draws it towards its ten
nearest neighbours, and groups what lies close. **TF-IDF** describes a post by its words, with rare
words weighed up; the KL-TDC paper ran **k-means** and **hierarchical** clustering on that, and
**ICA**, which looks for independent directions, before the latter. **LDA** takes each post as a
mixture of topics; a post is shown under its largest.

A topic's key terms are those with the greatest $p \ln(p/q)$, where $p$ is the term's share of the
topic's words and $q$ its share of all words. Coherence is the mean, over pairs of key terms, of
$\ln\frac{P(a,b)}{P(a)P(b)} \,/\, {-\ln P(a,b)}$.
"""


def choose_grouping(dataset: str) -> Grouping:
    first = lessons.first_grouping(dataset)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        method = st.selectbox(
            "Method",
            METHODS,
            list(METHODS).index(first.method),
            format_func=METHODS.__getitem__,
            key=address.scoped("by", dataset),
            help="By meaning finds the best topics, and downloads a model once (90 MB).",
            width=320,
            **BOUND,
        )
        key = address.scoped("k", dataset)
        k = st.number_input("Number of topics", 2, MAX_K, first.k, key=key, width=150, **BOUND)
        with st.popover("More settings"):
            seed = address.seed("draw")
    typed = ""
    if method == "lda":
        typed = st.text_input(
            "Seed words, to guide the topics",
            max_chars=2000,
            placeholder="dose, arm, sore; stock, price",
            key=address.scoped("guide", dataset),
            help="A semicolon starts the next topic. Topics without seed words form freely.",
            **BOUND,
        )
    seed_words = tuple(filter(None, (as_tokens((part,)) for part in typed.split(";"))))
    return Grouping(max(k, len(seed_words)), method, seed_words, seed)


def words(dataset: str, vectors: str = "") -> None:
    if (chosen := vectors or word_vectors.choose(dataset)) and counted(dataset, 1):
        terms = views.terms(dataset, 1)
        word_vectors.explore(dataset, chosen, terms.ranking(terms.counts(), 2000)["term"].tolist())


def answer(shown: Views) -> None:
    topics = shown.found.topics
    largest = topics.iloc[topics["posts"].argmax()]
    about = largest["name"].partition(" ")[2]
    lead(
        f"{plural(len(shown.found.labels), 'post')} fall into {plural(len(topics), 'topic')}. The "
        f"largest, with {largest['share']:.0%} of them, is about {about}."
    )
    for note in shown.found.notes:
        aside(note)


with frame.page("Topics"):
    dataset, top = address.dataset_id(), st.container()
    how = choose_grouping(dataset)
    vectors = word_vectors.choose(dataset) if how.method == "word_vectors" else ""
    task = Cluster(dataset, how, vectors or "")
    found = None if vectors is None else jobs.when_asked(task)
    if not found and how.method == "embeddings":
        task = Cluster(dataset, replace(how, method="lda"))
        if task.is_quick():
            st.header("Until then: the topics by LDA", anchor=False)
            top, found = st.container(), jobs.outcome(task)
    if found:
        shown = Views(task, found)
        with top:
            answer(shown)
        frame.tabs(
            {**shown.tabs(), "Word vectors": partial(words, dataset, task.vectors)}, "see", HOW
        )
