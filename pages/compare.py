"""Compare: any two sets of posts, or a stored result."""

from typing import get_args

import streamlit as st

from pages.components import address, comparison, frame, jobs, verdict
from pages.components.address import BOUND
from tdd_core import subsets, views
from tdd_core.alignment.divergence import Measure, Vocabulary
from tdd_core.jobs.result_tasks import Compare
from tdd_core.results import open_result
from tdd_core.store.datasets import open_dataset

SPLITS = (subsets.ALL, *subsets.HALVES)
VOCABULARIES = ("The original's", "Either side's (union)", "Both sides' (intersection)")


def default_subsets(first: str, second: str) -> list[str]:
    """Two data sets whole; or within one, a pair of authors, two topics or files, or its halves."""
    if first != second:
        return [subsets.ALL] * 2
    pair = [st.query_params.get(side, "") for side in ("one", "other")]
    if "author" in open_dataset(first).corpus.posts and {*pair} <= {
        *views.values(first, "author").index
    }:
        return [f"author={name}" for name in pair]
    return views.two_topics(first) or list(subsets.HALVES)


def choose_measure(dataset: str) -> Measure:
    with st.container(horizontal=True):
        k = st.number_input("Top words (K)", 2, 5000, Measure.k, 10, key="k", **BOUND)
        n = st.number_input(
            "Words in a term", 1, 3, key="n", help="2 compares word pairs.", **BOUND
        )
        names = dict(zip(get_args(Vocabulary), VOCABULARIES, strict=True))
        whose = st.selectbox(
            "Whose top words", names, format_func=names.__getitem__, key="whose", **BOUND
        )
    stop_words = st.text_area(
        "Stop words",
        " ".join(open_dataset(dataset).corpus.counting.stop_list),
        key=address.scoped("stop", dataset),
        help="Words too common to be worth counting. Separate them by spaces.",
        **BOUND,
    )
    return Measure(k, n, whose, tuple(stop_words.split()))


def choose_task() -> Compare:
    left, right = st.columns(2, border=True)
    with left:
        first = address.dataset_picker("Original")
    with right:
        second = address.dataset_picker("Candidate", "with")
    defaults = default_subsets(first, second)
    with left, st.container(horizontal=True):
        original = address.subset_picker("Its posts", first, "original", defaults[0], more=SPLITS)
    with right, st.container(horizontal=True):
        candidate = address.subset_picker(
            "Its posts", second, "candidate", defaults[1], more=SPLITS
        )
    with st.expander("More settings"):
        measure, held_out = choose_measure(first), None
        seed = address.seed("deal")
        explanation = (
            "Real posts that the candidate's maker never saw. The verdict then rests on them."
        )
        if st.toggle("Test against held-out posts", key="test", help=explanation, **BOUND):
            with st.container(horizontal=True):
                third = address.dataset_picker("Held out", "unseen")
                held_out = address.subset_picker("Its posts", third, "held", more=SPLITS)
    return Compare(original, candidate, held_out, measure, seed)


with frame.page("Compare"):
    found = st.query_params.get("result")
    if found and st.button("Compare other posts", icon=":material/arrow_back:", type="tertiary"):
        address.switch_to(address.dataset_id())
    top = st.container()
    if found := found or jobs.outcome(choose_task()):
        result = open_result(found)
        verdict.headline(result, top)
        verdict.against_baselines(result.comparison)
        comparison.evidence(result)
        if "result" not in st.query_params:
            comparison.link(found)
