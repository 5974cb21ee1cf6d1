"""Sentiment: how positive or negative the posts are, when and where, and by whose measure."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from pages.components import address, context, frame, jobs, posts, scoring, teaching
from pages.components.address import BOUND
from pages.components.counts import LISTED, choose_n, counted, panel, ranking_or_cloud
from pages.components.opinion import Opinion, keywords
from pages.components.tables import clickable, downloads, figure, table
from pages.components.text import aside, lead, notice
from tdd_core import subsets, views
from tdd_core.charts import sentiment as charts
from tdd_core.charts.theme import MOODS
from tdd_core.errors import InputError
from tdd_core.exploring.shape import by_score
from tdd_core.exploring.words import CLEAR_Z, keyness
from tdd_core.jobs.sentiment_tasks import Explain, Score
from tdd_core.sentiment import groups, vader
from tdd_core.store.datasets import open_dataset
from tdd_core.text.wording import plural

STRONGEST = 200
HOW = r"""
**VADER** looks each word up in a list of about 7,500 that people rated from −4 to 4. It then
adjusts for negation ("not good"), emphasis ("very", capitals, "!") and "but". The sum $s$ becomes
the score $s / \sqrt{s^2 + 15}$, between −1 and 1. TDD Studio adds model-labelled ratings for common
emoji. It knows English only, misses sarcasm, and does not know your subject: "tested positive"
scores as good news. Read the strongest posts before you trust a figure.

**A model** reads the whole post. Its score is the chance of positive less the chance of negative,
and its label is the likeliest one. A model of **strengths** gives a post both a positive strength
(1 to 5) and a negative one (−1 to −5); their sum over 4 is the score.

**Training** uses 70% of your labelled posts, 10% to check on it, and 20% for the test. For
strengths, the $n_b$ test posts of each true strength $b$ have a mean squared error $e_b$.
**Log-bin MSE** is $\sum w_b e_b / \sum w_b$, with $w_b = \ln(1 + 0.005\,n_b)$.
"""


def spread() -> None:
    bins = by_score(scores[rows])
    behind = context.of_bins(bins, rows, opinion.shown)
    chart = charts.distribution(bins, scored["label"].iloc[rows])
    clickable(chart, "Posts by score", "scores", behind, "name")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Click a bar to read its posts. Every post with its score:", width="content")
        downloads(partial(opinion.shown, rows), "sentiment", "scores")
    if "positive" in scored:
        means = scored[["positive", "negative"]].iloc[rows].mean()
        aside(
            "The mean strengths are {:+.2f} and {:+.2f}. The download has each post's.".format(
                *means
            )
        )


def by_group() -> None:
    columns = subsets.group_columns(stored.corpus)
    if not columns:
        return lead("These posts have no column to group by. Define topics on the Data page.")
    column = st.selectbox(
        "Group by", columns, key=address.scoped("group", dataset), width=280, **BOUND
    )
    names = groups.group_names(stored.corpus.posts[column].iloc[rows])
    found = groups.by_group(scored.iloc[rows], names)

    def behind(name: str) -> None:
        opinion.browse(name, rows[(names == name).to_numpy()])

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
            top = top[scored["label"].iloc[top] == label]
            posts.browse(opinion.shown(top), label, size=5)


def class_words() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        n, draw = choose_n("size"), ranking_or_cloud("drawn", 15)
        about = "Leaves out terms that the other posts use about as much (keyness under 1.96)."
        typical = st.toggle("Only typical terms", key="typical", help=about, **BOUND)
    if not counted(dataset, n):
        return
    terms = views.terms(dataset, n)
    for column, (label, colour) in zip(st.columns(3, gap="medium"), MOODS.items(), strict=True):
        members = chosen & (scored["label"] == label).to_numpy()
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
    if not text.strip() or not (found := jobs.calculated(Explain(stored.scorer, text))):
        return
    words = found.rows
    if words.empty:
        return lead("There is nothing in it to score.")
    whole = words.iloc[0]
    if stored.scores is None:
        whole = vader.labelled(words["compound"].to_numpy(), *thresholds).iloc[0]
    both = " Its strengths are {positive:+.1f} and {negative:+.1f}." * ("positive" in whole)
    lead(("It scores {compound:+.2f}, which is {label}." + both).format_map(whole))
    if not words["valence"].any():
        return aside("None of its words moves the score.")
    figure(charts.valences(words), "What each word added to the score")
    if stored.scores is not None:
        st.caption("How far the score falls when that word is left out.")


def on_all_posts(show: Callable[[str], None]) -> None:
    if not chosen.all() or any(abs(limit) != vader.NEUTRAL_BAND for limit in thresholds):
        notice("This tab uses all posts and the usual thresholds, whatever is chosen above.")
    show(dataset)


def choose_thresholds() -> tuple[float, float]:
    with st.popover("Thresholds"):
        about = "VADER's authors suggest ±0.05. The KL-TDC paper used ±0.4."
        band = vader.NEUTRAL_BAND
        positive = st.slider("Positive from", 0.01, 1.0, band, key="above", help=about, **BOUND)
        return st.slider("Negative up to", -1.0, -0.01, -band, key="below", **BOUND), positive


with frame.page("Sentiment"):
    jobs.follow_to_dataset()
    dataset = address.dataset_id()
    stored = open_dataset(dataset)
    answer = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom", width=820):
        selection = address.subset_picker("Posts", dataset, "among")
        with st.popover("Change the scorer"), frame.plain_errors():
            scoring.choose(dataset)
        thresholds = choose_thresholds() if stored.scores is None else ()
    if jobs.outcome(Score(dataset)):
        scored, chosen = views.scored(dataset, *thresholds), selection.members()
        scores, rows = scored["compound"].to_numpy(), np.flatnonzero(chosen)
        if not len(rows):
            raise InputError("No post is in this subset. Choose another.")
        opinion = Opinion(dataset, scored, rows)
        shares = (
            scored["label"].iloc[rows].value_counts(normalize=True).reindex([*MOODS], fill_value=0)
        )
        with answer:
            lead(
                f"Of {plural(len(rows), 'post')}, {shares['positive']:.0%} are positive, "
                f"{shares['neutral']:.0%} neutral and {shares['negative']:.0%} negative, by "
                f"{stored.scorer_name}."
            )
        tabs: dict[str, Callable[[], None]] = {
            "Scores": spread,
            "Over time": opinion.over_time,
            "Map": opinion.by_country,
            "By group": by_group,
            "Strongest posts": strongest,
            "Words": class_words,
            "Keywords": partial(on_all_posts, keywords),
            "Try a sentence": try_it,
            "Scorers": partial(on_all_posts, scoring.compare),
            "Train": partial(on_all_posts, teaching.show),
        }
        frame.tabs(tabs, "look", HOW)
