"""The choice of scorer, and scorers side by side."""

import numpy as np
import pandas as pd
import streamlit as st

from pages.components import address, jobs, posts, visitor
from pages.components.address import BOUND
from pages.components.tables import clickable, figure, scores
from pages.components.text import aside, duration, lead
from tdd_core import hosting
from tdd_core.charts.scorers import standings
from tdd_core.charts.scores import confusion
from tdd_core.corpus.corpus import beside
from tdd_core.jobs.sentiment_tasks import Panel, Rescore, ScorePanel
from tdd_core.ratings import Ratings, ratings_in
from tdd_core.sentiment import agreement
from tdd_core.sentiment.moods import LABELS
from tdd_core.sentiment.scorers import (
    COVERS,
    DEFAULT_PRETRAINED,
    PRETRAINED,
    TRAINED,
    VADER,
    name_of,
)
from tdd_core.store.datasets import open_dataset
from tdd_core.text.wording import plural

RECALL = (
    "Recall is the share of a label's posts that were found. Macro recall is its mean over the "
    "labels, so that a rare label counts as much as a common one."
)
_ABOUT = {
    VADER: "A list of rated words. Instant, and needs no download.",
    DEFAULT_PRETRAINED: "A transformer trained on tweets. It downloads once (500 MB).",
    [*PRETRAINED][1]: "A transformer trained on film reviews, which knows no neutral. It "
    "downloads once (270 MB).",
}


def names(dataset: str) -> dict[str, str]:
    """The scorers that this visitor may use."""
    offered = {name: name_of(name) for name in hosting.offered("scorer", PRETRAINED)}
    own = address.own(COVERS)
    trained = {TRAINED + one: cover.name for one in own if (cover := COVERS.peek(one))}
    stored = open_dataset(dataset)
    return {VADER: "VADER", **offered, **trained, stored.scorer: stored.scorer_name}


def choose(dataset: str) -> None:
    # Not bound to the address: opening someone's link must not choose a model to download.
    known, current = names(dataset), open_dataset(dataset).scorer
    about = "Or type the name of another sentiment model on the Hugging Face Hub, or its folder."
    chosen = st.selectbox(
        "Scorer",
        known,
        list(known).index(current),
        lambda name: known.get(name, name),
        key=f"scorer-{dataset}",
        accept_new_options=visitor.is_host(),
        help=about if visitor.is_host() else None,
    )
    if chosen in _ABOUT:
        st.caption(_ABOUT[chosen])
    if chosen and chosen != current and (chosen in known or visitor.is_host()):
        offer(dataset, chosen, "Score with it")


def offer(dataset: str, scorer: str, label: str) -> None:
    task = Rescore(scorer, dataset)
    time = duration(task.seconds())
    if st.button(label, type="primary", icon=":material/play_arrow:"):
        jobs.start(task)
        st.rerun()
    st.caption(f"This takes **{time}**, and makes a copy of the data set that every page can use.")


def choose_ratings(dataset: str) -> Ratings | None:
    if not (found := {ratings.name: ratings for ratings in ratings_in(dataset)}):
        return None
    key = address.scoped("labels", dataset)
    about = "A column of classes, one of strengths such as “2 -1”, or two columns of strengths."
    return found[st.selectbox("Your labels", found, key=key, help=about, width=300, **BOUND)]


def compare(dataset: str) -> None:
    known, top = names(dataset), st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first = dict.fromkeys([VADER, open_dataset(dataset).scorer, *known])
        key = address.scoped("scorers", dataset)
        chosen = st.multiselect(
            "Scorers", known, list(first)[:2], known.__getitem__, key=key, **BOUND
        )
        ratings = choose_ratings(dataset)
    panel = Panel(dataset, ratings, tuple(one for one in chosen if one.startswith(TRAINED)))
    scored = {}
    for scorer in chosen:
        task = ScorePanel(scorer, panel)
        if task.needs_model() and not jobs.is_finished(task):
            aside(f"{known[scorer]}: {_ABOUT.get(scorer, 'it has yet to read these posts.')}")
        if table := jobs.calculated(task, always_ask=task.needs_model()):
            scored[known[scorer]] = table.rows
    rows = panel.rows()
    unseen = ", none of which a model trained here has learnt from" * bool(panel.models)
    if ratings and scored:
        _against_labels(scored, ratings, rows, unseen)
    elif len(scored) < 2:
        with top:
            lead("Set two scorers side by side, and read the posts on which they disagree.")
    if len(scored) > 1:
        _disagreements(dataset, scored, rows)


def _against_labels(
    scored: dict[str, pd.DataFrame], ratings: Ratings, rows: np.ndarray, unseen: str
) -> None:
    targets = ratings.targets()
    moods = targets.moods()
    assert moods is not None
    table = agreement.with_labels(scored, moods[np.searchsorted(targets.rows, rows)])
    best = table.iloc[table["macro_recall"].argmax()]
    lead(
        f"{best['model']} agrees {'best ' * (len(table) > 1)}with your labels, on "
        f"{best['accuracy']:.0%} of the posts. Its macro recall is {best['macro_recall']:.2f}."
    )
    figure(standings(table), "Each scorer's macro recall")
    aside(f"On {plural(len(rows), 'labelled post')}{unseen}. {RECALL} {targets.in_words()}")
    scores(table, "agreement")


def _disagreements(dataset: str, scored: dict[str, pd.DataFrame], rows: np.ndarray) -> None:
    one, other = list(scored)[:2]
    if len(scored) > 2:
        with st.container(horizontal=True, width=600):
            one = st.selectbox("Compare", scored)
            other = st.selectbox("with", [name for name in scored if name != one])
    first, second = scored[one], scored[other]
    counts, kappa = agreement.between(first, second)
    lead(
        f"{one} and {other} give the same label to {counts.trace() / counts.sum():.0%} of "
        f"{plural(len(rows), 'post')}."
    )
    gap = (first["compound"] - second["compound"]).abs()
    note = f"{one}: " + first["label"] + f" · {other}: " + second["label"]
    shown = beside(open_dataset(dataset).shown(rows), note=note.array)
    order = np.argsort(-gap.to_numpy(), kind="stable")
    cells = (agreement.codes(first) * len(LABELS) + agreement.codes(second))[order]

    def behind(cell: str) -> None:
        row, column = map(int, cell.split())
        lead(f"{LABELS[row].capitalize()} by {one}, and {LABELS[column]} by {other}.")
        posts.browse(shown.iloc[order[cells == row * len(LABELS) + column]], "cell")

    left, right = st.columns([2, 3], gap="large")
    with left:
        chart = confusion(counts, list(LABELS), list(LABELS), other, one)
        clickable(chart, "The posts for each pair of labels", "agree", behind, "cell")
        kappa_said = f"Cohen's kappa is {kappa:.2f}, where 0 is chance and 1 is full agreement. "
        st.caption(f"{kappa_said * bool(np.isfinite(kappa))}Click a cell to read its posts.")
    with right:
        st.subheader("Where they differ most", anchor=False)
        posts.browse(shown.iloc[order[cells % (len(LABELS) + 1) != 0]], "differ", size=4)
