"""Authors: who wrote how much and how, who writes alike, and who wrote this."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from pages.components import address, context, frame, jobs, posts
from pages.components.address import BOUND
from pages.components.attributing import Attributing
from pages.components.counts import counted
from pages.components.likeness import Alike
from pages.components.tables import clickable, scores, table
from pages.components.text import aside, lead
from tdd_core import views
from tdd_core.authors.profiles import MEASURES, WEEKDAYS, hours_of_week, signature
from tdd_core.authors.pseudonyms import LABEL
from tdd_core.charts import authors as charts
from tdd_core.charts.scores import weights
from tdd_core.charts.theme import series
from tdd_core.jobs.author_tasks import HideNames, Profile
from tdd_core.restyling import authors_of
from tdd_core.store.datasets import open_dataset
from tdd_core.text.wording import plural

SIGNATURE, LISTED = 12, 100  # words in a chart, and in the table
SIDE_BY_SIDE = 6  # authors
HOW = r"""
**Signature words** are ranked by $p \ln(p / q)$, where $p$ is a word's share in the author's
posts and $q$ in everyone's.

The **Hellinger distance** of two authors whose words have the shares $p$ and $q$ is
$\sqrt{1 - \sum \sqrt{p\,q}}$: 0 if they are equal, and 1 if they have no word in common. Small
samples differ by chance, so every sample here has the same size. The diagonal shows how far two
samples of one and the same author lie apart.

**Attribution** learns from four fifths of the posts and is tested on the rest. An author's
$F_1 = 2PR / (P + R)$ is high when their posts are both found ($R$) and seldom given to them wrongly
($P$). Weighted F1 is its mean, with each author counted by their number of posts.
"""


def posts_of(name: str) -> None:
    rows = np.flatnonzero(who.codes == who.names.index(name))
    lead(f"{name}: {plural(len(rows), 'post')}.")
    posts.browse(stored.shown(rows), "author")


def activity() -> None:
    left, right = st.columns([2, 3], gap="large")
    sizes = pd.DataFrame({"term": who.names, "posts": who.sizes})
    with left:
        clickable(weights(sizes, "posts", "Posts", form=",d"), "Posts by author", "sizes", posts_of)
        with st.expander("The table"):
            table(sizes.rename(columns={"term": "author"}), "authors")
    with right:
        times = stored.corpus.posts.get("time")
        if times is None or times.isna().all():
            return aside("These posts have no dates. Choose a time column on the Data page.")
        key = address.scoped("when", dataset)
        name = st.selectbox("When they post", who.names, None, key=key, placeholder="All", **BOUND)
        chosen = who.codes == who.names.index(name) if name else who.codes >= 0
        hours = np.where(chosen, hours_of_week(times), -1)

        def behind(cell: str) -> None:
            rows, (day, hour) = np.flatnonzero(hours == int(cell)), divmod(int(cell), 24)
            lead(f"{WEEKDAYS[day]}s from {hour}:00: {plural(len(rows), 'post')}.")
            posts.browse(stored.shown(rows), "hour")

        clickable(charts.week(hours), "Posts by weekday and hour", "week", behind, "cell")
        st.caption("Bluer is more. Times are as the file gives them, which is often UTC.")


def signatures() -> None:
    if not counted(dataset, 1):
        return
    shown, terms = who.names, views.terms(dataset, 1)
    if len(shown) > SIDE_BY_SIDE:
        key = address.scoped("whose", dataset)
        shown = st.multiselect("Authors", shown, shown[:3], key=key, **BOUND)
    columns, found = st.columns(2 if len(shown) in (2, 4) else 3, gap="large"), []
    everyone = terms.counts(who.codes >= 0)
    for number, name in enumerate(shown):
        own = who.codes == who.names.index(name)
        words = signature(terms, terms.counts(own), everyone, LISTED)
        found.append(words.assign(author=name))
        with columns[number % len(columns)]:
            lead(name)
            chart = weights(
                words.head(SIGNATURE), "weight", "Weight", series(who.names.index(name)), ".3f"
            )
            behind = partial(context.keyword, dataset, own)
            clickable(chart, "An author's signature words", f"signature-{number}", behind)
    st.caption("The words that each uses most above the others. Click one to read it in context.")
    if found:
        with st.expander("The table"):
            table(pd.concat(found), "signature-words")


def style() -> None:
    top = st.container()
    measure = st.selectbox("Measure", MEASURES, key="measure", width=260, **BOUND)
    if not (found := jobs.calculated(Profile(dataset))):
        return
    rows = found.rows[found.rows["measure"] == measure].sort_values("mean", ascending=False)
    most, least = rows.iloc[0], rows.iloc[-1]
    with top:
        lead(
            f"On average {most['author']} has {most['mean']:.1f} {MEASURES[measure]}, and "
            f"{least['author']} {least['mean']:.1f}."
        )
    chart = charts.boxes(rows, MEASURES[measure].capitalize())
    clickable(chart, f"{measure} by author", "style", posts_of, "author")
    st.caption(
        "A box holds the middle half of an author's posts, and its line nine in ten. The bar is "
        "the median, and the diamond the mean. Parts of speech are for English."
    )
    with st.expander("All measures"):
        scores(found.rows, "style")


def hide_names() -> None:
    is_hidden = bool(pd.Series(who.names).str.fullmatch(LABEL).all())
    about = (
        "Makes a copy of the data set in which the authors are numbered, in the posts too, and "
        "other columns are gone. Share the copy's link. What people say can still give them away."
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        switch, also = st.container(width="content"), ""
        if not is_hidden:
            with st.popover("Nicknames to hide too", type="tertiary"):
                also = st.text_input("Separated by commas", max_chars=2000)
    task = HideNames(dataset, tuple(filter(None, map(str.strip, also.split(",")))))
    start = partial(jobs.start, task)
    switch.toggle("Hide the names", is_hidden, f"hide-{dataset}", about, start, disabled=is_hidden)


with frame.page("Authors"):
    jobs.follow_to_dataset("Authors")  # afresh, since the address may hold names
    dataset = address.dataset_id()
    stored, who = open_dataset(dataset), authors_of(dataset)
    lead(
        f"{len(who.names)} authors wrote {plural(who.sizes.sum(), 'post')}. The busiest is "
        f"{who.names[0]}, with {who.sizes[0] / who.sizes.sum():.0%} of them."
    )
    for note in who.notes:
        aside(note)
    hide_names()
    alike, attributing = Alike(dataset, who), Attributing(dataset, who)
    tabs = {
        "Who writes alike": alike.distances,
        "Activity": activity,
        "Signature words": signatures,
        "Style": style,
        "Topics": alike.topics,
        "Telling them apart": attributing.table,
        "Attention": attributing.attention,
        "Who wrote this?": attributing.unnamed,
    }
    frame.tabs(tabs, "about", HOW)
