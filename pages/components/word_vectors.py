"""Word vectors: where they come from, and what lies near what."""

import time
from functools import partial

import numpy as np
import streamlit as st

from pages.components import address, context, frame, jobs, visitor
from pages.components.address import BOUND
from pages.components.tables import clickable, downloads, plot, table
from pages.components.text import aside, lead
from tdd_core.charts.scores import weights
from tdd_core.charts.topics import word_map
from tdd_core.corpus.reading import Upload
from tdd_core.errors import InputError
from tdd_core.jobs import quotas
from tdd_core.jobs.records import JOBS, Job
from tdd_core.jobs.topic_tasks import MapWords, ReadVectors, TrainVectors, open_vectors
from tdd_core.learning.vectors import ALGORITHMS, MAX_TRAINED_POSTS, SAMPLED, WordVectors
from tdd_core.store.datasets import open_dataset
from tdd_core.text.wording import plural

SOURCES = {**ALGORITHMS, "file": "Pretrained, from a file"}
MAPPED = 300


def choose(dataset: str) -> str | None:
    """The id of the chosen vectors, once they are ready."""
    source = st.selectbox(
        "Word vectors", SOURCES, format_func=SOURCES.__getitem__, key="kind", width=260, **BOUND
    )
    if source == "file":
        return from_file()
    if open_dataset(dataset).size > MAX_TRAINED_POSTS:
        aside(SAMPLED)
    return jobs.when_asked(TrainVectors(dataset, source))


def from_file() -> str | None:
    with (
        st.expander("The file", expanded="vectors" not in st.query_params),
        st.form("vectors", border=False),
    ):
        file = st.file_uploader("GloVe .txt, word2vec .txt or .bin, or fastText .vec or .bin")
        path = st.text_input("Or the path of a larger file") if visitor.is_host() else ""
        if st.form_submit_button("Read the vectors") and (file or path):
            files = [Upload(file.name, file.getvalue())] if file else []
            upload = quotas.accept(files, visitor.current()) if files else ""
            task = ReadVectors(upload, "" if file else path.strip().strip('"'), time.time())
            st.query_params["vectors"] = jobs.ask(task, retry=True).id
    job = Job(st.query_params.get("vectors", ""))
    is_vectors = job.id in JOBS and isinstance(job.task(), ReadVectors)
    return job.id if is_vectors and jobs.is_done(job) else None


def explore(dataset: str, vectors_id: str, common: list[str]) -> None:
    """`common` are the posts' own words, the commonest first."""
    vectors = open_vectors(vectors_id)
    known = set(vectors.words.to_list())
    words = [word for word in common if word in known]
    if len(words) < 5:
        raise InputError("Under five of the posts' words have a vector. Choose other vectors.")
    behind = partial(context.keyword, dataset, np.ones(open_dataset(dataset).size, dtype=bool))
    left, right = st.columns(2, gap="large")
    near: list[str] = []
    with left, frame.plain_errors():
        word = _word("Words nearest to", words[0], "near", dataset)
        found = vectors.nearest(word, 12)
        near = [word.lower(), *found["term"]]
        lead(f"“{word}” lies nearest to “{near[1]}”.")
        clickable(
            weights(found, "similarity", "Cosine similarity"), "Nearest words", "near", behind
        )
        downloads(found, "nearest-words", "nearest")
    with right, frame.plain_errors():
        _analogy(vectors, words, dataset)
    st.subheader("A map of the commonest words", anchor=False)
    if points := jobs.calculated(MapWords(dataset, vectors_id, tuple(words[:MAPPED]))):
        plot(word_map(points.rows, near), "A map of words", "word-map", behind)
        st.caption("By t-SNE. Near words are used alike; larger distances mean little.")
        downloads(points.rows, "word-map", "word-map")
    aside(f"{plural(len(vectors.words), 'word')} have a vector.")


def _analogy(vectors: WordVectors, words: list[str], dataset: str) -> None:
    with st.container(horizontal=True):
        labels = ("This word", "is to this", "as this is to …")
        a, b, c = (_word(label, words[n], f"like{n}", dataset) for n, label in enumerate(labels))
    found = vectors.analogy(a, b, c, 6)
    lead(f"“{a}” is to “{b}” as “{c}” is to “{found['term'].iloc[0]}”.")
    table(found, "analogy", 2)
    st.caption("Analogies need millions of words to learn from. Pretrained vectors do them best.")


def _word(label: str, default: str, key: str, dataset: str) -> str:
    key = address.scoped(key, dataset, default)
    return str(st.text_input(label, default, max_chars=100, key=key, **BOUND))
