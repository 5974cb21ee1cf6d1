"""The form that changes a data set's preparation."""

from dataclasses import replace
from typing import Any

import streamlit as st

from pages.components import jobs
from tdd_core import subsets, views
from tdd_core.corpus.preparation import Preparation
from tdd_core.errors import InputError
from tdd_core.jobs.data_tasks import Prepare
from tdd_core.store.datasets import DataSet
from tdd_core.text.counting import Counting
from tdd_core.text.rewrite import ABUSIVE_WORDS, MASK
from tdd_core.text.stop_words import LANGUAGES, for_language

EDITS = {
    "repair": (
        "Repair entities and escapes",
        "Turns `&amp;` back into &, and R's escapes into emoji.",
    ),
    "remove_links": ("Remove links", "The post stays."),
    "remove_retweet_prefixes": ("Remove retweet prefixes", "The `RT @name:` at a post's start."),
    "mask_mentions": ("Mask mentions as @user", "Keeps real handles out of generated posts."),
    "expand_contractions": ("Expand contractions", "Don't becomes do not. English only."),
    "shorten_repeats": ("Shorten repeated letters", "Soooo becomes soo."),
    "strip_invisible": ("Strip invisible characters", "Such as zero-width spaces."),
}
DROPS = {
    "drop_duplicates": ("Duplicates", "Posts with the same text after the edits. The first stays."),
    "drop_with_links": ("Posts with links", "These are often adverts or headlines."),
    "drop_replies": ("Replies", "Posts that start with a mention, or that the file calls replies."),
    "drop_retweets": ("Retweets", "Posts that start with `RT @`, or that the file calls retweets."),
}
FORMS = {
    "words": "Words as written",
    "lemmas": "Lemmas: doses → dose",
    "stems": "Stems: vaccinated → vaccin",
}
KEYWORDS = "Separate them by commas. A star stands for any letters, as in `vaccin*`."

Changes = dict[str, Any]


def form(dataset_id: str, dataset: DataSet) -> None:
    old = dataset.preparation
    changes: Changes = {}
    columns = subsets.group_columns(dataset.raw)
    # A key for each data set, so that the widgets start from its own settings.
    key = f"{dataset_id}-{{}}".format
    clean, keep, topics, words = st.tabs(
        ["Clean", "Filter and sample", "Topics", "Stop words and stems"]
    )
    with clean:
        left, right = st.columns(2)
        for column, title, switches in ((left, "Edit the text", EDITS), (right, "Drop", DROPS)):
            column.markdown(f"**{title}**")
            for name, (label, about) in switches.items():
                changes[name] = column.checkbox(label, getattr(old, name), key(name), about)
        changes["min_words"] = right.number_input(
            "Posts with fewer words than", 0, 100, old.min_words, key=key("short"), width=220
        )
        changes["masked_words"] = ()
        if left.checkbox(
            "Mask abusive words", bool(old.masked_words), key("mask"), f"Each becomes `{MASK}`."
        ):
            listed = ", ".join(old.masked_words or ABUSIVE_WORDS)
            changes["masked_words"] = _split(
                left.popover("Edit the list of words").text_area(
                    "Words to mask", listed, key=key("masked"), help=KEYWORDS
                )
            )
    with keep:
        changes |= _filters(dataset_id, dataset, columns)
    with topics:
        lines = "\n".join(f"{name}: {', '.join(keywords)}" for name, keywords in old.topics)
        lines = st.text_area(
            "By keywords: a line for each topic",
            lines,
            key=key("topics"),
            placeholder="vaccine: vaccin*, jab, dose\nmarket: stock*, shares",
            help="Posts with no keyword become “other”, and those of two topics “several”.",
        )
        changes["topic_column"] = _optional(
            "Or by a column", columns, old.topic_column, key("topic")
        )
    with words:
        changes["counting"] = _counting(dataset_id, old.counting)
    if st.button(
        "Apply", type="primary", help="Makes a new data set. Links to this one still work."
    ):
        changes["topics"] = _topics(lines)
        if changes["topics"]:
            changes["topic_column"] = None
        if (new := replace(old, **changes)) != old:
            jobs.start(Prepare(dataset_id, new))
            st.rerun()


def _filters(key: str, dataset: DataSet, columns: list[str]) -> Changes:
    old: Preparation = dataset.preparation
    keywords = st.text_input(
        "Keep posts with any of these keywords",
        ", ".join(old.keywords),
        key=f"{key}-keywords",
        help=KEYWORDS,
    )
    changes: Changes = {"keywords": _split(keywords)}
    times = dataset.raw.posts.get("time")
    if times is not None and times.notna().any():
        first, last = times.min().date(), times.max().date()
        with st.container(horizontal=True):
            for name, label in (("since", "From"), ("until", "Up to and including")):
                day = getattr(old, name)
                low, high = min(first, day or first), max(last, day or last)
                changes[name] = st.date_input(
                    label, day, low, high, f"{key}-{name}", format="YYYY-MM-DD"
                )
    kept = dict(old.values)
    names = st.multiselect(
        "Filter by place, author or any column", columns, list(kept), key=f"{key}-filters"
    )
    values = []
    for name in names:
        st.text(name)
        options = list(
            dict.fromkeys([*kept.get(name, ()), *views.values(key, name, raw=True).index])
        )
        chosen = st.multiselect(
            "Values to keep",
            options,
            kept.get(name),
            key=f"{key}-values-{name}",
            accept_new_options=True,
            label_visibility="collapsed",
        )
        values += [(name, tuple(chosen))] if chosen else []
    changes["values"] = tuple(values)
    with st.container(horizontal=True):
        changes["sample"] = st.number_input(
            "A random sample of",
            1,
            None,
            old.sample,
            100,
            key=f"{key}-sample",
            placeholder="All posts",
        )
        balanced = list(dict.fromkeys([*subsets.group_columns(dataset.corpus), *columns]))
        changes["balance_by"] = _optional(
            "Equally many posts for each", balanced, old.balance_by, f"{key}-balance"
        )
        changes["seed"] = st.number_input("Random seed", 0, 2**32 - 1, old.seed, key=f"{key}-seed")
    return changes


def _counting(key: str, old: Counting) -> Counting:
    st.caption("These bear on word counts. Sentiment and the generators get the natural text.")
    with st.container(horizontal=True):
        language = st.selectbox(
            "Language", LANGUAGES, list(LANGUAGES).index(old.language), str.title, f"{key}-language"
        )
        forms = st.selectbox(
            "Count",
            FORMS,
            list(FORMS).index(old.forms),
            FORMS.__getitem__,
            f"{key}-forms",
            "A lemma is a word's dictionary form. A stem is what is left once its ending is cut.",
        )
    listed = old.stop_list if language == old.language else for_language(language)
    typed = st.text_area(
        "Stop words",
        " ".join(listed),
        height=170,
        key=f"{key}-stop-{language}",
        help="Words too common to be worth counting. Separate them by spaces.",
    )
    words = tuple(typed.split())
    return Counting(language, None if words == for_language(language) else words, forms)  # type: ignore[arg-type]


def _optional(label: str, options: list[str], current: str | None, key: str) -> str | None:
    choices = [None, *options]
    index = choices.index(current) if current in choices else 0
    return st.selectbox(label, choices, index, lambda name: name or "(none)", key)


def _split(keywords: str) -> tuple[str, ...]:
    return tuple(filter(None, (word.strip() for word in keywords.replace("\n", ",").split(","))))


def _topics(lines: str) -> tuple[tuple[str, tuple[str, ...]], ...]:
    topics = []
    for line in filter(str.strip, lines.splitlines()):
        name, _, keywords = line.partition(":")
        if not name.strip() or not _split(keywords):
            raise InputError(f"The topic line “{line}” needs a name, a colon and keywords.")
        topics.append((name.strip(), _split(keywords)))
    return tuple(topics)
