"""Classify: how well models tell the classes apart, with and without keywords."""

import streamlit as st

from pages.components import address, frame, jobs
from pages.components.address import BOUND
from pages.components.classifying import Views
from pages.components.text import aside, lead
from tdd_core import lessons
from tdd_core.jobs.learning_tasks import Classify
from tdd_core.jobs.sentiment_tasks import Score
from tdd_core.learning.classification import WITH, WITHOUT, Classification
from tdd_core.learning.classifiers import MODELS, PAPER_MODELS
from tdd_core.learning.experiment import Setup
from tdd_core.learning.features import FEATURES
from tdd_core.lessons import SENTIMENT, Lesson
from tdd_core.store.datasets import open_dataset
from tdd_core.text.counting import as_tokens
from tdd_core.text.wording import plural

LISTED = 12
HOW = r"""
Each model learns from four fifths of the posts, and is tested on the fifth that it never saw. Every
class is split in those proportions, and posts with the same words stay on one side.

For a class, **precision** $P$ is the share of the posts given to it that belong to it, and
**recall** $R$ the share of its posts that were found. $F_1 = 2PR / (P + R)$.

A class's **top word** is the one that its training posts use most above the other classes' posts.
Removing a word removes its hashtag, plural and possessive too. If the score holds up, the classes
differ in many words and not just in their names.
"""


def choose_lesson(dataset: str) -> Lesson:
    targets, scorer = lessons.targets(dataset), open_dataset(dataset).scorer_name
    with st.container(horizontal=True, vertical_alignment="bottom"):
        target = st.selectbox(
            "Predict",
            targets,
            targets.index(lessons.first_target(dataset)),
            format_func=lambda target: (
                f"Sentiment by {scorer}" if target == SENTIMENT else target[:-1]
            ),
            key=address.scoped("target", dataset),
            help="A column of your posts; or positive against negative, with neutral left out.",
            width=220,
            **BOUND,
        )
        typed = st.text_input(
            "Keywords to remove",
            max_chars=2000,
            placeholder="Each class's top word",
            key=address.scoped("keywords", dataset, target),
            help="Separate them with spaces or commas. Hashtags, plurals and capitals go too.",
            **BOUND,
        )
        with st.popover("More settings"):
            models = st.multiselect(
                "Models", MODELS, PAPER_MODELS, MODELS.__getitem__, key="models", **BOUND
            )
            features = st.selectbox(
                "Features",
                FEATURES,
                format_func=FEATURES.__getitem__,
                key="features",
                help="TF-IDF weighs rare words up. Embeddings capture meaning, and download a "
                "model once (90 MB).",
                **BOUND,
            )
            about = "Five splits in turn, so that every post is tested once."
            crossed = st.toggle("Cross-validate", key="cross", help=about, **BOUND)
            seed = address.seed("split")
    keywords = as_tokens((typed,)) or None
    return Lesson(dataset, target, Setup(tuple(models), features, keywords, crossed, seed))


def some(words: list[str]) -> str:
    return ", ".join(words[:LISTED]) + f" and {len(words) - LISTED} more" * (len(words) > LISTED)


def answer(found: Classification) -> None:
    best = max(found.setup.models, key=lambda model: found.scores(model, WITH).macro_f1)
    lead(
        f"{MODELS[best]} tells the {len(found.classes)} classes apart with a macro F1 of "
        f"{found.scores(best).macro_f1:.3f}, and {found.scores(best, WITHOUT).macro_f1:.3f} "
        f"without keywords. Always naming the largest class scores {found.baseline.macro_f1:.3f}."
    )
    removed = f"Removed: {some(found.forms)}." if found.forms else "No post has these keywords."
    neutral = "Neutral posts" if lesson.target == SENTIMENT else "Posts without a label"
    notes = " ".join(found.notes).replace("Posts without a label", neutral)
    aside(f"Tested on {len(found.rows):,} of {plural(found.posts, 'post')}. {removed} {notes}")


with frame.page("Classify"):
    top = st.container()
    lesson = choose_lesson(address.dataset_id())
    is_ready = lesson.target != SENTIMENT or jobs.outcome(Score(lesson.dataset))
    if is_ready and (found := jobs.calculated(Classify(lesson))):
        with top:
            answer(found)
        frame.tabs(Views(lesson, found).tabs(), "part", HOW)
