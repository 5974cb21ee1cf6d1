"""Explore: the words, groups and shape of a set of posts."""

from functools import partial

import numpy as np
import streamlit as st

from pages.components import address, context, frame, jobs
from pages.components.address import BOUND
from pages.components.counts import LISTED, choose_n, counted, panel, ranking_or_cloud
from pages.components.tables import clickable, table
from pages.components.text import aside, lead
from tdd_core import subsets, views
from tdd_core.charts import theme
from tdd_core.charts import words as charts
from tdd_core.errors import InputError
from tdd_core.exploring import shape, words
from tdd_core.store.datasets import open_dataset
from tdd_core.text.wording import plural

TOP = 20
HOW = r"""
- An **n-gram** is a run of $n$ words. Prepared counts leave stop words out first, so "got my
  first" counts as "got first". Raw counts use the posts as read, with stop words and duplicates.
  Links and mentions are never words.
- **Keyness** is $z = \delta / \sigma$, with
  $\delta = \ln\frac{y_1 + a}{n_1 + 500 - y_1 - a} - \ln\frac{y_2 + a}{n_2 + 500 - y_2 - a}$ and
  $\sigma^2 = \frac{1}{y_1 + a} + \frac{1}{y_2 + a}$. Here $y$ counts the term in a group of $n$
  terms, and the prior $a$ is its count in 500 words of both groups. Among thousands of terms some
  pass $|z| = 2$ by luck, so read it as a ranking.
- **Zipf's law** says that a word's count is proportional to $1 / \text{rank}$: a slope of −1 when
  both axes are logarithmic. The line is fitted by least squares to the top 1,000 words.
"""


def top_terms() -> None:
    answer = st.container()
    with st.container(horizontal=True):
        n = choose_n("n")
        draw = ranking_or_cloud("as", TOP)
    if not counted(dataset, n):
        return
    sides = {
        "Prepared": (False, chosen, theme.ORIGINAL),
        "Raw": (True, selection.raw_members(), theme.BASELINE),
    }
    for column, title in zip(st.columns(2, gap="large"), sides, strict=True):
        raw, posts, colour = sides[title]
        terms = views.terms(dataset, n, raw)
        ranking = terms.ranking(terms.counts(posts), LISTED)
        behind = partial(context.keyword, dataset, posts, raw=raw)
        with column:
            panel(
                f"{title}: {plural(posts.sum(), 'post')}",
                ranking,
                partial(draw, colour=colour),
                behind,
            )
        if len(ranking) and not raw:
            term, count = ranking.iloc[0]
            with answer:
                lead(
                    f"The most used term is “{term}”, {plural(count, 'time')}. "
                    "Click any term to read it in context."
                )


def find() -> None:
    terms = views.terms(dataset, 1)
    example = next(iter(terms.ranking(terms.counts(chosen), 1)["term"]), "")
    typed = st.text_input(
        "A word or phrase", placeholder="The top word", key="find", width=400, **BOUND
    )
    context.keyword(dataset, chosen, typed.strip() or example, key="found")


def two_groups() -> None:
    answer = st.container()
    defaults = views.two_topics(dataset) or list(subsets.BY_SENTIMENT)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first = address.subset_picker("First group", dataset, "first", defaults[0])
        second = address.subset_picker("Second group", dataset, "second", defaults[1])
        n = choose_n("keyn")
    if not (jobs.can_select(first) and jobs.can_select(second) and counted(dataset, n)):
        return
    one, other = first.members() & chosen, second.members() & chosen
    names = [subsets.describe(side.subset) for side in (first, second)]
    if second.subset == subsets.ALL:
        other, names[1] = other & ~one, "The other posts"
    elif first.subset == subsets.ALL:
        one, names[0] = one & ~other, "The other posts"
    shared, terms = one & other, views.terms(dataset, n)
    one, other = one & ~shared, other & ~shared
    keyness = words.keyness(terms, terms.counts(one), terms.counts(other))
    with answer:
        lead(
            f"“{keyness['term'].iloc[0]}” is most typical of the first group, "
            f"and “{keyness['term'].iloc[-1]}” of the second."
        )
    behind = partial(context.keyword, dataset, one | other)
    left, right = st.columns(2, gap="large")
    with left:
        clickable(charts.key_terms(keyness, (names[0], names[1])), "Key terms", "key", behind)
    with right:
        clickable(
            charts.term_scatter(keyness, (names[0], names[1])),
            "Terms in both groups",
            "scatter",
            behind,
        )
    st.caption(
        f"{one.sum():,} against {other.sum():,} posts. Keyness weighs how lopsided a "
        "term is by how much evidence there is."
        + (f" Posts in both groups are left out: {shared.sum():,}." if shared.any() else "")
    )
    with st.expander("The table"):
        table(keyness, "keyness", 2)


def marks() -> None:
    terms = views.terms(dataset, 1)
    counts = terms.counts(chosen)
    rankings = {kind: words.marks(terms, counts, kind, LISTED) for kind in words.MARKS}
    tops = [ranking["term"].iloc[0] for ranking in rankings.values() if len(ranking)]
    lead(
        f"Most used: {'  ·  '.join(tops)}"
        if tops
        else "These posts have no hashtags, cashtags or emoji."
    )
    behind = partial(context.keyword, dataset, chosen)
    for column, kind in zip(st.columns(3, gap="medium"), rankings, strict=True):
        with column:
            panel(kind, rankings[kind], lambda ranking: charts.ranking(ranking.head(15)), behind)


def over_time() -> None:
    if "time" not in stored.corpus.posts:
        return lead("These posts have no dates. Choose a time column on the Data page.")
    bins = shape.by_time(stored.corpus.posts["time"][chosen])
    peak = bins.table.iloc[bins.fullest]
    lead(f"The busiest {bins.unit} had {plural(peak['posts'], 'post')}: {peak['name']}.")
    histogram(bins, bins.unit.title(), "volume")
    if undated := int((bins.of_post < 0).sum()):
        aside(f"Posts without a date, left out here: {undated:,}.")


def lengths() -> None:
    counts = views.tokens(dataset).lengths[chosen]
    low, middle, high = np.percentile(counts, [25, 50, 75], method="nearest")
    lead(f"A typical post has {plural(middle, 'word')}; the middle half have {low} to {high}.")
    histogram(shape.by_length(counts), "Words in a post", "lengths")


def histogram(bins: shape.Bins, title: str, name: str) -> None:
    behind = context.of_bins(bins, np.flatnonzero(chosen), stored.shown)
    clickable(charts.histogram(bins, title), f"Posts by {title.lower()}", name, behind, "name")
    with st.expander("The table"):
        table(bins.table[["name", "posts"]], name)


def zipf() -> None:
    terms, posts = views.terms(dataset, 1, raw=True), selection.raw_members()
    fit = words.zipf(terms, terms.counts(posts))
    lead(f"Word counts fall with rank at a slope of {fit.slope:.2f}. Zipf's law has -1.")
    clickable(
        charts.zipf(fit),
        "Word counts by rank",
        "zipf",
        partial(context.keyword, dataset, posts, raw=True),
    )
    st.caption(
        f"Raw posts, stop words kept. The line fits the top {fit.fitted_ranks:,} words "
        f"(R² = {fit.r_squared:.2f}); beyond the first ranks, only some words are drawn."
    )
    with st.expander("The table"):
        table(fit.points, "zipf", 1)


with frame.page("Explore"):
    dataset = address.dataset_id()
    stored = open_dataset(dataset)
    with st.container(horizontal=True, width=560):
        selection = address.subset_picker("Posts", dataset, "posts")
    if jobs.can_select(selection) and counted(dataset, 1):
        chosen = selection.members()
        if not chosen.any():
            raise InputError("No post is in this subset. Choose another.")
        tabs = {
            "Top terms": top_terms,
            "Find a word": find,
            "Two groups": two_groups,
            "Tags and emoji": marks,
            "Over time": over_time,
            "Lengths": lengths,
            "Zipf's law": zipf,
        }
        frame.tabs(tabs, "show", HOW)
