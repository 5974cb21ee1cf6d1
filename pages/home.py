"""Home: a live result on the sample, and three steps to follow."""

import pandas as pd
import streamlit as st

from pages.components import frame, jobs, posts, verdict
from pages.components.text import lead
from tdd_core.generation.settings import Sampling, Training
from tdd_core.jobs.result_tasks import Generate
from tdd_core.results import open_result
from tdd_core.store.datasets import sample_id
from tdd_core.views import Selection

STEPS = {
    "Data": ("1. Bring posts", "Upload a file or paste text, and see what is cleaned away."),
    "Generate": ("2. Generate more", "Train Markov, LSTM or GPT-2 on them, and have it write."),
    "Compare": ("3. Compare", "Check any two sets of posts, and see which words differ."),
}

with frame.page("Do generated posts match the real ones?"):
    lead("Teach a model to write like your posts, and get an honest verdict on the result.")
    for column, (name, (title, text)) in zip(
        st.columns(3, border=True), STEPS.items(), strict=True
    ):
        column.page_link(
            frame.file_of(name),
            label=f"**{title}**",
            icon=":material/arrow_forward:",
            icon_position="right",
        )
        column.caption(text)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.header("A live example", anchor=False)
        if st.button("Write new posts", icon=":material/casino:"):
            st.session_state["example"] = st.session_state.get("example", 0) + 1
    st.markdown(
        "A Markov chain, the simplest generator, has just learnt from the built-in sample and "
        "written 500 posts, sampled plainly. It gets the words right. Does that make a match?"
    )
    sampling = Sampling(500, seed=st.session_state.get("example", 0))
    if found := jobs.outcome(
        Generate(Selection(sample_id()), Training("markov"), sampling, example=True)
    ):
        result = open_result(found)
        verdict.headline(result)
        sides = result.comparison.posts.query("side != 'held_out'").groupby("side").head(2)
        posts.cards(pd.DataFrame(sides.iloc[[0, 2, 1, 3]]).assign(machine_written=True))
        verdict.against_baselines(result.comparison)
        st.page_link(
            frame.file_of("Compare"),
            label="See the words behind this verdict",
            icon=":material/arrow_forward:",
            query_params={"result": found},
        )
