"""Generate: train a generator on some posts, write new ones, and see the verdict."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.components import (
    address,
    classroom,
    comparison,
    frame,
    generating,
    jobs,
    posts,
    verdict,
    visitor,
)
from pages.components.address import BOUND
from pages.components.tables import figure
from pages.components.text import aside, duration, lead
from tdd_core.charts.training import loss_curve
from tdd_core.generation.methods import MIN_POSTS, require_enough
from tdd_core.generation.settings import (
    EFFORTS,
    MAX_COUNT,
    MAX_PROMPT,
    MAX_WORDS,
    WRITERS,
    Sampling,
    Training,
)
from tdd_core.jobs.result_tasks import Generate
from tdd_core.results import Result, marked, open_result
from tdd_core.text.wording import plural
from tdd_core.views import Selection

ABOUT = {
    "gpt2": "GPT-2 knows English already, and is tuned to your posts. It downloads once (350 MB).",
    "lstm": "A small neural network that learns from your posts alone.",
    "markov": "Each word is drawn from those that followed the last one in your posts.",
}
HOW = """
A generator learns from four fifths of the posts; the rest are held out, to judge it by. **Plain
sampling** draws each next word by the model's own odds. **Aligning** writes spare drafts, nudges
those odds until words come as often as in the training posts, drops repeats, copies and contact
details, and keeps each remaining draft by a chance that grows with how real it looks. It does not
remove names, and it does not make the posts true. Then the new posts are compared:
"""


def choose_training(method: str, effort: str) -> Training:
    if method == "markov":
        explanation = "More context reads better, and copies more."
        order = st.number_input("Words of context", 1, 3, key="order", help=explanation, **BOUND)
        return Training(method, order=order, effort=effort)
    epochs = st.number_input(
        "Most passes over the posts",
        0.1,
        100.0,
        None,
        1.0,
        key="passes",
        placeholder="By the number of posts",
        help="Training stops earlier once it no longer improves on posts kept for checking.",
        **BOUND,
    )
    if method == "lstm":
        return Training(method, epochs=epochs, effort=effort)
    model = address.model_picker("Model", "writer", WRITERS, "causal model")
    return Training(method, model, epochs, effort=effort)


def choose_task(dataset: str, top: DeltaGenerator, row: DeltaGenerator) -> Generate:
    with top:
        source = address.subset_picker("Learn from", dataset, "from")
        method = generating.method("method")
        effort = generating.effort("effort")
        count = st.number_input(
            "Posts to write", 1, MAX_COUNT, 1000, 100, key="count", width=130, **BOUND
        )
    with row:
        aligned = generating.is_aligned("aligned")
        with st.popover("More settings"):
            seed_words = st.text_input(
                "Start each post with",
                max_chars=MAX_PROMPT,
                key="start",
                help="The paper calls these seed words.",
                **BOUND,
            )
            max_words = st.number_input(
                "Most words in a post",
                1,
                MAX_WORDS,
                None,
                key="length",
                placeholder="As in the real posts",
                **BOUND,
            )
            explanation = "Under 1 is tamer, over 1 wilder. At 1 the model's own odds are used."
            temperature = st.slider(
                "Temperature", 0.1, 2.0, 1.0, 0.05, key="temperature", help=explanation, **BOUND
            )
            explanation = "The same seed writes the same posts. Another seed needs no new training."
            seed = address.seed("seed", explanation)
            training = choose_training(method, effort)
    sampling = Sampling(count, seed_words, max_words, temperature, seed, aligned, effort)
    return Generate(source, training, sampling)


def offer(task: Generate, slot: DeltaGenerator) -> None:
    """The button, and what it will cost."""
    size = int(task.source.members().sum())
    require_enough(size)
    if slot.button("Generate", type="primary", icon=":material/play_arrow:"):
        jobs.start(task)
    if jobs.is_finished(task):
        st.caption(f"{ABOUT[task.training.method]} This run is stored, and **opens at once**.")
        return
    work = "is trained already" if task.is_trained() else f"works from {plural(size, 'post')}"
    time = duration(task.seconds())
    times = {effort: duration(task.at(effort).seconds()) for effort in EFFORTS}
    others = "; ".join(f"{effort}: {other}" for effort, other in times.items() if other != time)
    st.caption(
        f"{ABOUT[task.training.method]} It {work}, and takes **{time}**"
        f"{f' ({others})' if others else ''}."
    )


def new_posts(result: Result) -> None:
    assert result.generation
    written = marked(result.generation.posts)
    posts.paged(written, "generated", lambda page: posts.cards(page.assign(side="candidate")), 10)

    if examples := result.generation.plain_examples:
        with st.expander("For comparison: a few posts by plain sampling"):
            posts.cards(marked(list(examples)).assign(note="plain"))


def training(result: Result) -> None:
    assert result.generation
    curve, settings = result.generation.curve, result.generation.training
    if curve:
        best = min(curve, key=lambda check: check.validation_loss)
        lead(f"The model was kept as it stood at its best, after {best.epoch:.1f} passes.")
        figure(loss_curve(curve), "The loss as training went on")
        st.caption("Loss is the model's surprise at each next piece of a post. Lower is better.")
    else:
        lead(
            f"Nothing was trained: the chain counts what follows {plural(settings.order, 'word')}."
        )
    if settings.method == "gpt2" and visitor.is_host():
        aside(f"Model: {settings.model}")


def show(result_id: str, task: Generate) -> None:
    result = open_result(result_id)
    verdict.headline(result)
    verdict.against_baselines(result.comparison)
    own: dict[str, comparison.Tab] = {
        "New posts": new_posts,
        "Quiz": lambda _: classroom.quiz(result_id),
        "Next word": partial(classroom.next_word, task),
        "Scoreboard": lambda _: generating.scoreboard(task),
        "Training": training,
    }
    comparison.evidence(result, own, HOW)
    comparison.link(result_id)


with frame.page("Generate"):
    dataset = address.dataset_id()
    with st.container(border=True), frame.plain_errors():
        top = st.container(horizontal=True, vertical_alignment="bottom")
        row = st.container(horizontal=True, vertical_alignment="center", gap="medium")
        slot = row.container(width="content")
        task = choose_task(dataset, top, row)
        if jobs.can_select(task.source):
            offer(task, slot)
    if job := jobs.latest("latest", Generate, dataset):
        if jobs.is_done(job):
            address.note_visit(Generate.posts_id(job.id))
            done = job.task()
            assert isinstance(done, Generate)
            show(job.id, done)
    else:
        taste = Generate(Selection(dataset), Training("markov"), Sampling(), example=True)
        if taste.is_quick() and taste.source.members().sum() >= MIN_POSTS:
            st.header("Until then: an instant run with Markov, sampled plainly", anchor=False)
            if found := jobs.outcome(taste):
                show(found, taste)
