"""The evidence behind a verdict, a tab for each kind."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from pages.components import frame, posts
from pages.components.address import BOUND
from pages.components.tables import clickable, figure, table
from pages.components.text import lead
from tdd_core.alignment.comparison import SUMMARY
from tdd_core.alignment.copying import shared_runs
from tdd_core.charts import comparison as charts
from tdd_core.results import Result
from tdd_core.text.wording import plural

Tab = Callable[[Result], None]

HOW = r"""
1. Both sets are split into lower-case words, without links, mentions or stop words.
2. The original's $K$ most frequent words are counted in each set. Adding 0.5 to each count and
   dividing by the sum gives shares $p$ (original) and $q$ (candidate).
3. $\text{KL-TDC} = \sum_w p_w \ln (p_w / q_w)$. Each word's term is its contribution.

KL-TDC cannot see word order, and a copier scores best of all. So the verdict also uses the **copy
rate** and a **classifier** (logistic regression on words and word pairs, tested on posts that it
was not trained on).

| Verdict | When |
|---|---|
| Too little data | a side has under 50 posts, or too few to show a match |
| Copied | the copy rate is over 10 points above that of the original's own posts, beyond chance |
| Aligned | the p-value is 0.05 or more, and the classifier does no better than guessing |
| Close | KL-TDC is not far above chance, and the AUC is about 0.62 or less |
| Different | anything else |
"""


def evidence(result: Result, first: dict[str, Tab] | None = None, how: str = "") -> None:
    """`first` holds a page's own tabs, and `how` its own explanation."""
    tabs = (first or {}) | {
        "Words": _words,
        "Copies": _copies,
        "Giveaways": _giveaways,
        "Sample size": _sample_size,
        "Why not softmax?": _softmax,
        "All figures": _figures,
    }
    views = {name: partial(show, result) for name, show in tabs.items()}
    frame.tabs(views, "view" if first else "evidence", how + HOW)


def link(result_id: str) -> None:
    st.page_link(
        frame.file_of("Compare"),
        label="Open this result alone, to share it",
        icon=":material/link:",
        query_params={"result": result_id},
        help="That address shows the compared posts and nothing else. This page's address opens "
        "the whole data set.",
    )


def _words(result: Result) -> None:
    found = result.comparison
    terms, behind = found.contributions, partial(_posts_behind, result, True)
    order = terms["contribution"].abs().sort_values(ascending=False).index
    top = terms.loc[order[0]]
    lead(
        f"“{top['term']}” matters most: it is {top['original_share']:.1%} of the compared words in "
        f"the original, and {top['candidate_share']:.1%} in the candidate."
        if found.kl_tdc
        else "Both sets use the compared words in just the same shares."
    )
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Where they differ most", anchor=False)
        clickable(charts.contributions(found), "Words by contribution", "differ", behind)
    with right:
        st.subheader("The top words", anchor=False)
        clickable(charts.frequencies(found), "Shares of the top words", "top", behind)
    st.caption(
        f"Click a bar to read its posts. The {len(terms):,} compared words cover "
        f"{found.coverage[0]:.0%} of the original's words "
        f"and {found.coverage[1]:.0%} of the candidate's, stop words aside."
    )
    with st.expander("The table, and the posts of any word"):
        table(terms, "contributions")
        if term := st.selectbox("Read the posts with", terms["term"], None, key="word", **BOUND):
            behind(term, "chosen")


def _copies(result: Result) -> None:
    found = result.comparison
    copies = found.copied_posts
    lead(
        f"{len(copies):,} of {found.candidates:,} candidate posts share 8 words in a row with an "
        "original post. A shorter post counts if all its words stand together in one."
    )
    machine = [side in result.machine_written for side in ("candidate", "original")]

    def pairs(page: pd.DataFrame) -> None:
        for pair in zip(page["candidate"], page["original"], strict=True):
            both = {"text": pair, "side": ("candidate", "original"), "machine_written": machine}
            posts.cards(pd.DataFrame(both), shared_runs(*pair))

    if len(copies):
        posts.paged(copies.assign(machine_written=machine[0]), "copies", pairs, size=5)


def _giveaways(result: Result) -> None:
    found = result.comparison
    if found.telling_terms.empty:
        return lead("The classifier needs at least five posts on each side.")
    lead(
        "These words and pairs tell the classifier which side a post comes from."
        if found.auc > found.auc_limit
        else "The classifier does no better than guessing, so these weights are mostly noise."
    )
    behind = partial(_posts_behind, result, False)
    clickable(charts.giveaways(found), "The classifier's strongest terms", "weights", behind)
    with st.expander("The table"):
        table(found.telling_terms, "giveaways")


def _sample_size(result: Result) -> None:
    lead("A small sample scores a high KL-TDC even when it is real. Compare the lines at one size.")
    figure(charts.by_size(result.comparison), "KL-TDC against the number of posts")
    st.caption(
        "Lines are medians of 40 samples, and bands hold 95% of them. The grey line falls to 0 "
        "because its largest sample is the original itself."
    )
    with st.expander("The table"):
        table(result.comparison.size_curve, "sample-size")


def _softmax(result: Result) -> None:
    found = result.comparison
    lead("Taken to the letter, the paper's formula sees little but the single most frequent word.")
    st.markdown(
        r"Its equation 20 turns counts $c$ into shares by a softmax, $e^{c_w} / \sum_v e^{c_v}$. A "
        "lead of ten in the count is then a 22,000-fold lead in the share, and a candidate that "
        "only repeats the top word can score a perfect 0. TDD Studio divides counts by their sum, "
        "which fits the baselines that the paper reports. The softmax never feeds a verdict."
    )
    table(found.softmax_exhibit(), "softmax")


def _figures(result: Result) -> None:
    summary = result.comparison.summary()
    rows = {
        "meaning": [SUMMARY[name] for name in summary],
        "value": [_spelt(value) for value in summary.values()],
        "figure": summary.keys(),
    }
    table(pd.DataFrame(rows), "figures")


def _spelt(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_spelt, value))
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def _posts_behind(result: Result, skip_stop_words: bool, term: str, key: str = "clicked") -> None:
    found = result.comparison.posts_with(term, skip_stop_words=skip_stop_words)
    found = found.loc[found["side"] != "held_out", ["text", "side"]]
    found["machine_written"] = found["side"].isin(result.machine_written)
    sizes = found["side"].value_counts()
    lead(
        f"“{term}” is in {plural(sizes.get('original', 0), 'original post')} and "
        f"{plural(sizes.get('candidate', 0), 'candidate post')}."
    )
    in_turn = found.groupby("side").cumcount().to_numpy().argsort(kind="stable")
    posts.browse(found.iloc[in_turn], key, term.split())
