"""Sentences that may hold users' text. They are escaped, so they stay text."""

import re
from html import escape

import streamlit as st

from tdd_core.text.wording import plural


def lead(sentence: str) -> None:
    """A page's answer."""
    st.html(f'<p class="lead">{escape(sentence)}</p>')


def heading(words: str) -> None:
    st.header(re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", words), anchor=False)  # every sign escaped


def aside(sentence: str) -> None:
    st.html(f'<p class="aside">{escape(sentence)}</p>')


def notice(sentence: str, tone: str = "") -> None:
    role = "alert" if tone == "problem" else "status"
    st.html(f'<div class="notice {tone}" role="{role}">{escape(sentence)}</div>')


def banner(sentence: str, tone: str) -> None:
    """A verdict: what stands before the colon is set in bold."""
    word, _, reason = map(escape, sentence.partition(":"))
    st.html(f'<div class="notice lead {tone}" role="status"><b>{word}:</b>{reason}</div>')


def size(count: float) -> str:
    """Of so many bytes."""
    return f"{count / 1e6:,.1f} MB" if count >= 1e5 else f"{count / 1e3:.0f} kB"


def duration(seconds: float) -> str:
    if seconds < 8:
        return "a few seconds"
    if seconds < 55:
        return f"about {round(seconds / 5) * 5} seconds"
    if seconds < 100 * 60:
        return f"about {plural(round(seconds / 60), 'minute')}"
    return f"about {round(seconds / 3600)} hours"
