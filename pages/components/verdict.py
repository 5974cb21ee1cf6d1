"""The top of a comparison: the verdict, its four figures, and the candidate against chance."""

import math

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.components.tables import figure
from pages.components.text import aside, banner, notice
from tdd_core.alignment.baselines import sample_size
from tdd_core.alignment.comparison import Comparison
from tdd_core.alignment.verdict import ALPHA
from tdd_core.charts.comparison import against_chance
from tdd_core.results import Result


def headline(result: Result, top: DeltaGenerator | None = None) -> None:
    """The verdict goes into `top`, where a page has kept room above its settings."""
    found = result.comparison
    with top or st.container():
        banner(found.sentence, found.verdict)
    held_out = f", and {found.real:,} more held out for the test" if found.has_held_out else ""
    aside(
        f"Candidate: {result.candidate} ({found.candidates:,} posts). "
        f"Original: {result.original} ({found.originals:,} posts{held_out})."
    )
    for note in result.notes:
        notice(note)
    with st.container(horizontal=True):
        _metric(
            "KL-TDC",
            f"{found.kl_tdc:.3f}",
            f"Baseline {found.baseline:.3f} · B:G {_number(found.b_to_g)}",
            "How far the candidate's word frequencies lie from the original's; 0 is identical. The "
            "baseline is what a tenth of the original itself gets. B:G is baseline ÷ KL-TDC.",
        )
        _metric(
            "p-value",
            f"{found.p_value:.3f}",
            "Within chance" if found.p_value >= ALPHA else f"Beyond chance (under {ALPHA})",
            "How often posts dealt at random into two sets differ at least this much.",
        )
        _metric(
            "Copy rate",
            f"{found.copy_rate:.1%}",
            f"Original posts: {found.natural_copy_rate:.1%}",
            "The share of candidate posts that have 8 words in a row from an original post. Real "
            "posts repeat each other a little too.",
        )
        _metric(
            "Classifier AUC",
            _number(found.auc),
            f"Guessing: 0.50, up to {min(found.auc_limit, 1):.2f}",
            "Shown one post of each kind, how often a trained classifier picks the candidate.",
        )
    if result.generation and (plain := result.generation.plain_beside):
        st.caption(
            "These posts were tuned and screened. **Plain sampling** from the same generator, as "
            f"in the paper, gets KL-TDC **{plain.kl_tdc:.3f}**, p-value **{plain.p_value:.3f}**, "
            f"copy rate **{plain.copy_rate:.1%}** and AUC **{_number(plain.auc)}**. "
            f"Its verdict: **{plain.verdict.replace('_', ' ')}**."
        )


def against_baselines(found: Comparison) -> None:
    test, paper = st.columns(2, gap="large")
    with test:
        st.subheader("The size-matched test", anchor=False)
        chart = against_chance(found.deals, found.tested_kl_tdc, "Random deals")
        figure(chart, "The candidate's KL-TDC among those of random deals")
        real = "held-out" if found.has_held_out else "original"
        st.caption(
            f"Each dot shuffles the {found.real:,} {real} and {found.candidates:,} candidate posts "
            f"together and deals them out again. The line is the candidate against the {real} "
            "posts. If it lies right of the dots, it is beyond chance. This test counts towards "
            "the verdict."
        )
    with paper:
        st.subheader("The paper's baseline", anchor=False)
        chart = against_chance(found.samples, found.kl_tdc, "10% samples")
        figure(chart, "The candidate's KL-TDC among those of samples of the original")
        low, high = found.baseline_range
        st.caption(
            f"Each dot is {sample_size(found.originals):,} posts drawn from the original; 95% lie "
            f"between {low:.3f} and {high:.3f}. Smaller samples always score worse, so this is a "
            "yardstick and no test."
        )


def _metric(label: str, value: str, yardstick: str, explanation: str) -> None:
    st.metric(label, value, yardstick, "off", help=explanation, delta_arrow="off", border=True)


def _number(value: float) -> str:
    return f"{value:.2f}" if math.isfinite(value) else "–"
