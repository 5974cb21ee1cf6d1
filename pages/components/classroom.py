"""Two things to try with a class: telling real posts from generated ones, and the next word."""

from functools import lru_cache

import numpy as np
import pandas as pd
import streamlit as st

from pages.components import address, jobs, posts
from pages.components.address import BOUND
from pages.components.tables import figure, scores
from pages.components.text import aside, lead, notice
from tdd_core.alignment.quiz import questions
from tdd_core.charts.generators import next_words
from tdd_core.generation.settings import MAX_PROMPT, Sampling
from tdd_core.jobs.generator_tasks import NextWords
from tdd_core.results import Result, open_result
from tdd_core.scenario import Scenario

_KINDS = {False: "real", True: "generated"}


@st.fragment
def _play(result_id: str) -> None:
    every = _questions(result_id)
    # Each visitor gets an order of their own, so that neighbours cannot copy.
    fresh: tuple[np.ndarray, list[bool]] = (np.random.default_rng().permutation(len(every)), [])
    order, answers = st.session_state.setdefault(f"quiz-{result_id}", fresh)
    asked = every.iloc[order[: len(answers)]]
    if len(answers) < len(every):
        lead("Is this post real, or generated?")
        posts.cards(every.iloc[order[len(answers) :][:1]][["text"]])
        with st.container(horizontal=True):
            for answer, kind in _KINDS.items():
                st.button(kind.capitalize(), on_click=answers.append, args=(answer,), width=130)
    else:
        lead("That was the last post.")
    if answers:
        right = asked["generated"] == answers, asked["generated"] == asked["suspected"]
        with st.container(horizontal=True):
            for name, marks in zip(("You", "The classifier"), right, strict=True):
                st.metric(name, f"{marks.sum()} of {len(marks)} right", border=True)
        last = asked.tail(1)
        notice(
            f"{'Right' if right[0].iloc[-1] else 'Wrong'}: the post below was "
            f"{_KINDS[last['generated'].item()]}. The classifier took it for "
            f"{_KINDS[last['suspected'].item()]}."
        )
        side = "candidate" if last["generated"].item() else "held_out"
        machine = side in open_result(result_id).machine_written
        posts.cards(last[["text"]].assign(side=side, machine_written=machine))


def quiz(result_id: str) -> None:
    _questions(result_id)  # here, where an error is shown as a sentence
    _play(result_id)
    aside("Half of the posts are machine-written. The rest are real ones that no generator saw.")
    if "held_out" in open_result(result_id).machine_written:
        aside("In this data set, the posts that count as real are machine-written too.")


def next_word(run: Scenario, result: Result) -> None:
    top = st.container()
    usual = _usual_start(result)
    key = address.scoped("prompt", usual)
    typed = st.text_input("The start of a post", usual, MAX_PROMPT, key, width=480, **BOUND)
    prompt = " ".join(typed.split())
    task = NextWords(Scenario(run.source, run.training, Sampling()), prompt)
    if not (found := jobs.calculated(task)):
        return
    has_spaces = task.needs_model() and bool(prompt)
    table = found.rows.assign(term=[_shown(term, has_spaces) for term in found.rows["term"]])
    table = table.groupby("term", sort=False, as_index=False).sum()
    best = table.iloc[table["after"].argmax()]
    before = f", up from {best['before']:.1%}" if best.get("before", 1) < best["after"] else ""
    before = before.replace("from 0.0%", "from under 0.1%")
    with top:
        lead(
            f"{f'After “{prompt}”' if prompt else 'At the start of a post'}, the likeliest is "
            f"“{best['term']}”, at {best['after']:.1%}{before}."
        )
    figure(next_words(table), "The likeliest next words")
    st.caption(
        "These are the model's own odds, before any aligning. A piece that starts with … joins "
        "on to the word before it."
    )
    with st.expander("The table"):
        scores(table, "next-word")


def _usual_start(result: Result) -> str:
    """The commonest plain first word of the training posts."""
    first = result.comparison.posts["text"].head(min(result.comparison.originals, 1000))
    words = first.str.extract(r"^([A-Za-z]+) ", expand=False).mode()
    return str(words.iloc[0]) if len(words) else ""


def _shown(piece: str, has_spaces: bool) -> str:
    if not piece:
        return "(the post ends)"
    if not piece.strip():
        return "(a space or line break)"
    if "\ufffd" in piece:
        return "(part of an emoji or sign)"
    if not any(map(str.isalnum, piece)):
        return f"( {piece.strip()} )"
    return f"…{piece}" if has_spaces and piece[0].isalnum() else piece.strip()


@lru_cache(maxsize=8)
def _questions(result_id: str) -> pd.DataFrame:
    return questions(open_result(result_id).comparison)
