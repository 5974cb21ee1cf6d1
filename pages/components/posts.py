"""The one way to show posts."""

import re
from collections.abc import Callable, Iterable
from html import escape

import pandas as pd
import streamlit as st

from pages.components.tables import downloads, pager
from pages.components.text import aside
from tdd_core.charts import theme

_COLOURS = {
    "original": theme.ORIGINAL,
    "held_out": theme.ORIGINAL,
    "candidate": theme.CANDIDATE,
    "styled": theme.CANDIDATE,
}
_SIDES = {"original": "Original", "held_out": "Held out", "candidate": "Candidate"}
_DETAILS = ("author", "place", "topic", "file")


def cards(posts: pd.DataFrame, highlight: Iterable[str] = ()) -> None:
    """Uses `text`, and any of `side`, `machine_written`, `time`, `note` and a few details.

    A column `marked_words` holds further words to highlight in each post.
    """
    html = "".join(_card(post.dropna(), list(highlight)) for _, post in posts.iterrows())
    st.html(f'<div class="posts">{html}</div>')


def browse(posts: pd.DataFrame, key: str, highlight: Iterable[str] = (), size: int = 8) -> None:
    """Posts a page at a time, and all of them to download."""
    paged(posts, key, lambda page: cards(page, highlight), size)


def paged(rows: pd.DataFrame, key: str, show: Callable[[pd.DataFrame], None], size: int) -> None:
    if rows.empty:
        return aside("No posts.")
    shown = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        page = pager(len(rows), size, key)
        downloads(rows, "posts", key)
    with shown:
        show(rows.iloc[page])


def _pattern(highlight: list[str]) -> re.Pattern[str]:
    words = [re.escape(word).replace("'", "['’]") for word in sorted(highlight, key=len)[::-1]]
    # An emoji needs no boundary; a word must not be part of a longer word or a hashtag.
    bounded = [rf"(?<![\w#$@]){word}(?!\w)" if word[-1].isalnum() else word for word in words]
    return re.compile(f"({'|'.join(bounded) or '(?!)'})", re.IGNORECASE)


def _card(post: pd.Series, highlight: list[str]) -> str:
    pattern = _pattern(highlight + str(post.get("marked_words", "")).split())
    parts = pattern.split(post["text"])  # matches stand at the odd places
    text = "".join(f"<mark>{escape(p)}</mark>" if i % 2 else escape(p) for i, p in enumerate(parts))
    side, time = str(post.get("side")), post.get("time")
    details = [
        _SIDES.get(side),
        "machine-written" if str(post.get("machine_written")).lower() == "true" else None,
        f"score {score:+.2f}" if isinstance(score := post.get("compound"), float) else None,
        post.get("note"),
        *(post.get(column) for column in _DETAILS),
        f"{time.day} {time:%b %Y}" if isinstance(time, pd.Timestamp) else None,
    ]
    line = escape(" · ".join(dict.fromkeys(str(detail) for detail in details if detail)))
    style = f' style="--side: {_COLOURS[side]}"' if side in _COLOURS else ""
    return f'<article class="post"{style}><p dir="auto">{text}</p><small>{line}</small></article>'
