"""Sentiment: how positive or negative the posts are, by VADER."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st
from numpy.typing import NDArray

from pages.components import address, context, frame, jobs, posts
from pages.components.address import BOUND
from pages.components.counts import LISTED, choose_n, counted, panel, ranking_or_cloud
from pages.components.tables import clickable, downloads, figure, table
from pages.components.text import aside, lead, plural
from tdd_core import subsets, views
from tdd_core.charts import sentiment as charts
from tdd_core.charts.theme import MOODS
from tdd_core.errors import InputError
from tdd_core.exploring.shape import by_score
from tdd_core.exploring.words import CLEAR_Z, keyness
from tdd_core.jobs.data_tasks import Score
from tdd_core.sentiment import groups, vader
from tdd_core.store.datasets import open_dataset

STRONGEST = 200
HOW = r"""
VADER looks each word up in a list of about 7,500 that people rated from −4 to 4. It then adjusts
for negation ("not good"), emphasis ("very", capitals, "!") and "but". The sum $s$ becomes the score
$s / \sqrt{s^2 + 15}$, between −1 and 1. TDD Studio adds model-labelled ratings for common emoji.

It knows English only, misses sarcasm, and does not know your subject: "tested positive" scores as
good news. Read the strongest posts before you trust a figure.
"""


def scored(rows: NDArray[np.intp]) -> pd.DataFrame:
    return stored.shown(rows).assign(compound=scores[rows], vader_label=labels[rows])


def spread() -> None:
    bins = by_score(scores[rows])
    behind = context.of_bins(bins, rows, scored)
    clickable(charts.distribution(bins, labels[rows]), "Posts by score", "scores", behind, "name")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Click a bar to read its posts. Every post with its score:", width="content")
        downloads(partial(scored, rows), "sentiment", "scores")


def by_group() -> None:
    columns = subsets.group_columns(stored.corpus)
    if not columns:
        return lead("These posts have no column to group by. Define topics on the Data page.")
    column = st.selectbox(
        "Group by", columns, key=address.scoped("group", dataset), width=280, **BOUND
    )
    names = groups.group_names(stored.corpus.posts[column].iloc[rows])
    found = groups.by_group(scores[rows], labels[rows], names)

    def behind(name: str) -> None:
        inside = rows[(names == name).to_numpy()]
        lead(f"{name}: {plural(len(inside), 'post')}.")
        posts.browse(scored(inside), "group")

    clickable(charts.shares(found), "Labels in each group", "groups", behind)
    st.caption(
        f"The {len(found)} largest groups, the most positive first. Low and high bound the mean "
        "score's 95% interval, taking posts as independent."
    )
    table(found, "sentiment-by-group", 2)


def strongest() -> None:
    order = rows[np.argsort(scores[rows], kind="stable")]
    for column, label, ranked in zip(
        st.columns(2), ("negative", "positive"), (order, order[::-1]), strict=True
    ):
        with column:
            st.subheader(f"Most {label}", anchor=False)
            top = ranked[:STRONGEST]
            posts.browse(scored(top[labels[top] == label]), label, size=5)


def class_words() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        n, draw = choose_n("size"), ranking_or_cloud("drawn", 15)
        about = "Leaves out terms that the other posts use about as much (keyness under 1.96)."
        typical = st.toggle("Only typical terms", key="typical", help=about, **BOUND)
    if not counted(dataset, n):
        return
    terms = views.terms(dataset, n)
    for column, (label, colour) in zip(st.columns(3, gap="medium"), MOODS.items(), strict=True):
        members = chosen & (labels == label)
        counts, others = terms.counts(members), terms.counts(chosen & ~members)
        ranking = terms.ranking(counts, LISTED)
        if typical and counts.any() and others.any():
            leaning = keyness(terms, counts, others).query(f"z > {CLEAR_Z}")
            ranking = ranking[ranking["term"].isin(leaning["term"])]
        title = f"{label.title()}: {plural(members.sum(), 'post')}"
        with column:
            panel(
                title,
                ranking,
                partial(draw, colour=colour),
                partial(context.keyword, dataset, members),
            )


def try_it() -> None:
    example = "My arm isn't happy, but I am SO relieved ❤️"
    text = st.text_input("Your sentence", example, max_chars=1000, key="sentence", **BOUND)
    score, label = vader.score_sentiment([text], negative=negative, positive=positive).iloc[0]
    lead(f"It scores {score:+.2f}, which is {label}.")
    words = vader.explain_sentiment(text)
    if words["valence"].any():
        figure(charts.valences(words), "What each word added to the score")
    else:
        aside("None of its words is in VADER's list.")


with frame.page("Sentiment"):
    dataset = address.dataset_id()
    stored = open_dataset(dataset)
    answer = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom", width=700):
        selection = address.subset_picker("Posts", dataset, "among")
        with st.popover("Thresholds"):
            about = "VADER's authors suggest ±0.05. The KL-TDC paper used ±0.4."
            band = vader.NEUTRAL_BAND
            positive = st.slider("Positive from", 0.01, 1.0, band, key="above", help=about, **BOUND)
            negative = st.slider("Negative up to", -1.0, -0.01, -band, key="below", **BOUND)
    if jobs.outcome(Score(dataset)):
        scores, chosen = views.sentiment(dataset), selection.members()
        labels, rows = vader.label(scores, negative, positive), np.flatnonzero(chosen)
        if not len(rows):
            raise InputError("No post is in this subset. Choose another.")
        shares = labels[rows].value_counts() / len(rows)
        with answer:
            lead(
                f"Of {plural(len(rows), 'post')}, {shares['positive']:.0%} are positive, "
                f"{shares['neutral']:.0%} neutral and {shares['negative']:.0%} negative."
            )
        tabs = {
            "Scores": spread,
            "By group": by_group,
            "Strongest posts": strongest,
            "Words": class_words,
            "Try a sentence": try_it,
        }
        frame.tabs(tabs, "look", HOW)
