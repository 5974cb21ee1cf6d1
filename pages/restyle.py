"""Restyle: say it as one of the authors would, or have them post something new."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from pages.components import address, frame, jobs, posts
from pages.components.address import BOUND
from pages.components.tables import figure, scores
from pages.components.text import aside, lead, notice
from tdd_core.authors.stylist import MAX_CHARACTERS, MAX_COUNT, METHODS, MIN_POSTS
from tdd_core.charts.generators import standings
from tdd_core.charts.report import column_title
from tdd_core.jobs.style_tasks import CompareMimics, Rewrite, TrainMimic, WriteAs
from tdd_core.restyling import Mimic, authors_of
from tdd_core.results import marked
from tdd_core.text.wording import plural

EXAMPLE = "I went for a long walk this morning and felt much better afterwards."
ABOUT = {
    "gpt2": "One GPT-2 learns to rebuild each author's posts from their key words. It downloads "
    "once (350 MB).",
    "vae": "A small network squeezes a post into 32 numbers, and unfolds them as another author. "
    "On a few thousand posts, little of the meaning survives.",
    "lstm": "A small network for each author. It cannot read your sentence: it only goes on from "
    "its first words.",
}
MEASURES = {
    "style_of_new_posts": "The share of new posts that a classifier gives to the intended author.",
    "style_of_rewrites": "The share of rewrites that a classifier gives to the intended author.",
    "kept_meaning": "How alike a rewrite and its input are in meaning, from about 0 to 1.",
    "perplexity": "How surprised plain GPT-2 is by the new posts. Lower is more fluent.",
    "type_token_ratio": "The share of distinct words in a stretch of 400.",
    "sentiment_error": "How far the new posts' mean VADER score lies from the author's own.",
    "copy_rate": "The share of new posts with 8 words in a row from a training post.",
}
HOW = """
Each training post is shown to GPT-2 beneath its key words and a letter for its author, so it learns
to put the author's own way of writing back around them. To **rewrite**, it gets your sentence's key
words and another letter, and writes 40 drafts. They are ranked by how much they sound like the
author, and by how much of your meaning they keep. **New posts** start from no key words, and are
aligned with the author's real ones, as on the Generate page.

Nobody said these things. Do not pass them off as a real person's words.
"""


def trained(show: Callable[[Mimic, str], None]) -> None:
    top = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = address.scoped("as", dataset)
        author = st.selectbox("In the style of", who.names, key=key, width=280, **BOUND)
        method = st.selectbox(
            "Method", METHODS, format_func=METHODS.__getitem__, key="model", width=240, **BOUND
        )
    mimic = Mimic(dataset, method)
    if not mimic.is_trained():
        with top:
            aside(ABOUT[method])
        if not jobs.when_asked(TrainMimic(mimic), always=True):
            return
    elif method != "gpt2":
        aside(ABOUT[method])
    show(mimic, author)


def cards(page: pd.DataFrame) -> None:
    posts.cards(page.assign(side="styled"))


def another(label: str) -> int:
    """A button that moves the seed on, in the address."""
    given = st.query_params.get("draw", "")[:9]
    seed = int(given) if given.isdecimal() else 0
    if st.button(label, icon=":material/casino:"):
        st.query_params["draw"] = str(seed := seed + 1)
    return seed


def rewrite(mimic: Mimic, author: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        text = st.text_input("Your sentence", EXAMPLE, MAX_CHARACTERS, key="say", **BOUND)
        seed = another("Try again")
    if not text.strip() or not (found := jobs.calculated(Rewrite(mimic, text, author, seed))):
        return
    best = found.rows.head(6)
    notes = [f"in the style of {author}"] * len(best)
    if "style" in best:
        notes = [
            f"style {s:.0%} · meaning {m:.2f}" for s, m in best[["style", "meaning"]].to_numpy()
        ]
    lead(f"As {author} might put it{', the best first' * ('style' in best)}:")
    shown = marked(best["text"].tolist()).assign(in_the_style_of=author, note=notes)
    posts.paged(shown, "rewrites", cards, 6)
    if "style" in best:
        st.caption(
            "Style is a classifier's confidence in this author. Meaning is the likeness to your "
            "sentence, from about 0 to 1."
        )


def new_posts(mimic: Mimic, author: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        count = st.number_input("Posts", 1, MAX_COUNT, 10, 10, key="many", width=140, **BOUND)
        seed = another("Write others")
    if found := jobs.calculated(WriteAs(mimic, author, count, seed)):
        lead(f"{plural(len(found.posts), 'new post')} in the style of {author}.")
        for note in found.notes:
            notice(note)
        shown = marked(found.posts).assign(in_the_style_of=author)
        posts.paged(shown, "styled", cards, 10)


def contest() -> None:
    top = st.container()
    if not (found := jobs.calculated(CompareMimics(dataset), always_ask=True)):
        with top:
            return lead("Train all three models, and judge them on posts that none has seen.")
    table = found.table.rename(columns={"model": "method"})
    new = table.set_index("method")["style_of_new_posts"].dropna()
    lead(
        f"A classifier gives {new.iloc[0]:.0%} of {new.index[0]}'s new posts to the intended "
        f"author, and {new.iloc[-1]:.0%} of real ones."
    )
    names = {column: column_title(column) for column in MEASURES if column in table}
    column = st.selectbox(
        "Measure", names, format_func=names.__getitem__, key="rank", width=260, **BOUND
    )
    figure(
        standings(table.dropna(subset=column), column, names[column], zero=True),
        "Each model's score",
    )
    aside(
        f"{MEASURES[column]} Each model wrote {found.new_posts} posts for each author, and "
        f"rewrote {len(found.rewrites) // len(METHODS)}. The classifier had no part in that. Small "
        "gaps can be chance."
    )
    scores(found.table[["model", *names]], "stylists")
    with st.expander("The rewrites"):
        rewrites = found.rewrites.assign(machine_written=True).sort_values("source", kind="stable")
        scores(rewrites.rename(columns={"author": "in_the_style_of"}), "rewrites")


with frame.page("Restyle"):
    dataset = address.dataset_id()
    who = authors_of(dataset, MIN_POSTS)
    lead(f"Have a model write like one of these {len(who.names)} authors.")
    for note in who.notes:
        aside(note)
    tabs: dict[str, Callable[[], None]] = {
        "Rewrite a sentence": partial(trained, rewrite),
        "New posts": partial(trained, new_posts),
        "Compare the models": contest,
    }
    frame.tabs(tabs, "do", HOW)
