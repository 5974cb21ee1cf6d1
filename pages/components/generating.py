"""The settings of a generator that pages share, and the scoreboard."""

import streamlit as st

from pages.components import jobs
from pages.components.address import BOUND
from pages.components.tables import figure, scores
from pages.components.text import aside, lead, notice
from tdd_core import hosting
from tdd_core.charts.generators import standings
from tdd_core.generation.settings import EFFORTS, METHODS, WRITERS, Training
from tdd_core.jobs.generator_tasks import RunContest
from tdd_core.scenario import Scenario
from tdd_core.scoreboard import Contest

# For each column of the scoreboard: its name, and what it means.
MEASURES = {
    "auc": ("Classifier AUC", "How often a classifier picks the generated post out of a pair."),
    "kl_tdc": ("KL-TDC", "How far the frequencies of the top words lie from the real ones."),
    "kl_tdc_pairs": ("KL-TDC of word pairs", "The same for pairs; blank if too few repeat."),
    "meaning_overlap": (
        "Overlap in meaning",
        "1 if the posts are about the same things, 0 if not.",
    ),
    "copy_rate": ("Copy rate", "The share of posts with 8 words in a row from a training post."),
    "type_token_ratio": ("Type-token ratio", "The share of distinct words in a stretch of 1,000."),
    "distinct_pairs": ("Distinct word pairs", "Their share in a stretch of 1,000 pairs."),
    "distinct_triples": ("Distinct word triples", "Their share in a stretch of 1,000 triples."),
    "new_words": ("New words", "The share of words that no training post holds."),
    "length_gap": ("Gap in length", "By how many words the lengths would have to shift to match."),
    "sentiment_gap": ("Gap in sentiment", "How far VADER's scores would have to shift to match."),
    "seconds": ("Seconds", "To train, and to write 1,000 posts."),
}


def method(key: str) -> str:
    allowed = [name for name in METHODS if name != "gpt2" or hosting.offered("writer", WRITERS)]
    chosen: str = st.segmented_control(
        "Method",
        allowed,
        default=allowed[0],
        required=True,
        format_func=METHODS.__getitem__,
        key=key,
        **BOUND,
    )
    return chosen


def effort(key: str) -> str:
    chosen: str = st.segmented_control(
        "Effort",
        EFFORTS,
        default=Training.effort,
        required=True,
        format_func=str.capitalize,
        key=key,
        help="Quick trains for less long. More effort writes more drafts to choose from.",
        **BOUND,
    )
    return chosen


def is_aligned(key: str) -> bool:
    return st.toggle(
        "Align with the real posts",
        True,
        key=key,
        help="The generator tunes itself to the training posts, and keeps no repeat, no copy of a "
        "rare post and no contact details. Switch it off for the paper's plain sampling.",
        **BOUND,
    )


def scoreboard(run: Scenario) -> None:
    model = run.training.model
    contest = Contest(run.source, run.sampling.effort, model, run.training.seed)
    top = st.container()
    if not (board := jobs.calculated(RunContest(contest), always_ask=True)):
        with top:
            return lead(
                "Set every method, plain and aligned, beside real posts that none has seen."
            )
    lead(board.sentence)
    for note in board.notes:
        notice(note)
    column = st.selectbox(
        "Measure", MEASURES, format_func=lambda c: MEASURES[c][0], key="by", width=280, **BOUND
    )
    name, meaning = MEASURES[column]
    figure(standings(board.table, column, name), f"{name} of each method")
    aside(
        f"{meaning} The nearer to the real posts, the better. Each row is {board.posts:,} posts, "
        "judged against as many held-out ones; small gaps between rows can be chance."
    )
    scores(board.table, "scoreboard")
