"""Training a sentiment model on the user's labels, and how well it does."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from pages.components import address, jobs, posts, scoring, word_vectors
from pages.components.address import BOUND
from pages.components.tables import clickable, figure, scores
from pages.components.text import aside, lead, notice
from tdd_core import hosting
from tdd_core.charts import scorers as charts
from tdd_core.charts.theme import MOODS
from tdd_core.jobs.sentiment_tasks import FillGrid, MapTuning, TrainScorer, TryLayers
from tdd_core.ratings import Ratings
from tdd_core.sentiment.metrics import ERRORS
from tdd_core.sentiment.moods import LABELS
from tdd_core.sentiment.recipe import BASES, MAX_LAYERS, METHODS, Recipe
from tdd_core.sentiment.scorers import TRAINED
from tdd_core.sentiment.split import CONSTANT
from tdd_core.sentiment.targets import STRENGTHS
from tdd_core.sentiment.trained import mapped_places
from tdd_core.store.datasets import open_dataset
from tdd_core.text.wording import plural

ABOUT = {
    "encoder": "RoBERTa knows English already, and its last layers learn your labels. It downloads "
    "once (500 MB).",
    "words": "A linear model of the posts' words. It is less accurate, and needs no download.",
}
BINS = (
    "MSE is the mean squared error. Mean-bin MSE counts each true strength alike, however rare. "
    "Log-bin MSE lies between the two."
)


def show(dataset: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        ratings = scoring.choose_ratings(dataset)
        recipe = _choose_recipe() if ratings else Recipe()
    if not ratings:
        lead("To train a model of your own, bring posts with a column of sentiment labels.")
        return aside(
            "Labels can be words (negative, neutral, positive), numbers (−1, 0, 1, or 1 to 5 "
            "stars), or two strengths such as “2 -1”. On the Data page, the public set of stock "
            "market tweets has some to try."
        )
    views = {"Scores": _scores}
    if recipe.method == "encoder":
        views |= {"By layers": _layers, "Before and after": _maps}
    if not ratings.targets().classes:
        views["Other models"] = _grid
    view = (
        address.switch("View", views, address.scoped("of", *views)) if len(views) > 1 else "Scores"
    )
    views[view](ratings, recipe)


def _choose_recipe() -> Recipe:
    methods = list(METHODS) if hosting.offered("encoder", BASES) else ["words"]
    method = st.segmented_control(
        "Model",
        methods,
        default=methods[0],
        required=True,
        format_func=METHODS.__getitem__,
        key="learner",
        **BOUND,
    )
    with st.popover("More settings"):
        recipe = Recipe(method, seed=address.seed("parting"))
        if method == "words":
            return recipe
        about = "The rest stay frozen. With 0, only a linear layer on top is trained."
        layers = st.slider(
            "Layers to fine-tune", 0, MAX_LAYERS, recipe.layers, key="layers", help=about, **BOUND
        )
        model = address.model_picker("Encoder", "encoder", BASES, "BERT, RoBERTa or DistilBERT")
    return replace(recipe, model=model, layers=layers)


def _trained(ratings: Ratings, recipe: Recipe) -> str | None:
    task, top = TrainScorer(ratings, recipe), st.container()
    if not (found := jobs.when_asked(task, always=task.needs_model())):
        with top:
            lead(f"Teach a model with your {plural(len(ratings.targets().rows), 'labelled post')}.")
            aside(ABOUT[recipe.method])
    return found


def _scores(ratings: Ratings, recipe: Recipe) -> None:
    if not (model := _trained(ratings, recipe)):
        return
    course = TrainScorer.open(model)
    parts, table = course.split, course.scores
    lead(f"On {plural(len(parts.test), 'post')} that it never saw, {_verdict(table)}.")
    error = "log_bin_mse" if parts.classes else _choose_error()
    figure(charts.standings(table, error), "The model beside its baselines")
    sizes = f"It learnt from {len(parts.training):,} posts; {len(parts.validation):,} checked it."
    explained = f"{scoring.RECALL} {parts.in_words()}" if parts.classes else BINS
    aside(" ".join([sizes, *parts.notes, explained]))
    scores(table, "sentiment-model")
    with st.container(horizontal=True, vertical_alignment="center"):
        scoring.offer(ratings.dataset, TRAINED + model, "Score all posts with it")


def _main_score(table: pd.DataFrame, by: str) -> tuple[str, pd.Series]:
    groups = table.groupby(by, sort=False)
    if "strength" in table:
        return "mean error (log-bin MSE)", groups["log_bin_mse"].mean()
    return "macro recall", groups["macro_recall"].mean()


def _verdict(table: pd.DataFrame) -> str:
    what, means = _main_score(table, "model")
    vader = f"VADER's is {means['VADER']:.2f}, and " if "VADER" in means else ""
    return (
        f"the model's {what} is {means.iloc[0]:.2f}; {vader}a constant guess's "
        f"{'' if vader else 'is '}{means[CONSTANT]:.2f}"
    )


def _layers(ratings: Ratings, recipe: Recipe) -> None:
    task = TryLayers(ratings, recipe)
    if not jobs.is_finished(task):
        lead("Train with ever fewer layers, and see what each one adds.")
    if not (found := jobs.calculated(task, always_ask=True)):
        return
    what, means = _main_score(found.rows, "layers")
    lead(
        f"With no layer fine-tuned, the {what} is "
        f"{means.iloc[0]:.2f}. With {means.index[-1]} it is {means.iloc[-1]:.2f}."
    )
    figure(charts.by_layers(found.rows), "The score against the number of fine-tuned layers")
    st.caption("Each point is one run, on the same test posts. Small steps can be chance.")
    scores(found.rows, "by-layers")


def _maps(ratings: Ratings, recipe: Recipe) -> None:
    if not (model := _trained(ratings, recipe)) or not (found := jobs.calculated(MapTuning(model))):
        return
    course = TrainScorer.open(model)
    places, moods = course.split.test[mapped_places(course.split)], course.split.moods()
    assert moods is not None
    rows, labels = course.split.rows[places], np.array(LABELS)[moods[places]]
    shown = open_dataset(ratings.dataset).shown(rows).reset_index(drop=True)

    def behind(row: str) -> None:
        posts.cards(shown.iloc[[int(row)]].assign(note=f"labelled {labels[int(row)]}"))

    lead("How the encoder places the test posts. Fine-tuning should draw like labels together.")
    stages = found.rows.groupby("stage", sort=False)
    for column, (stage, points) in zip(st.columns(2, gap="large"), stages, strict=True):
        with column:
            st.subheader(f"{str(stage).capitalize()} fine-tuning", anchor=False)
            texts = shown["text"].str.slice(0, 300).array
            said = [f"{row + 1}. {text[:80]}" for row, text in enumerate(texts)]
            points = points.assign(row=shown.index, label=labels, text=texts, said=said)
            chart = charts.embedding_map(points)
            clickable(chart, f"A map of posts {stage} fine-tuning", str(stage), behind, "row")
    st.caption("By t-SNE, coloured by your labels. Near posts look alike to the model.")


def _grid(ratings: Ratings, recipe: Recipe) -> None:
    top = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        error = _choose_error()
        about = "Without a file, the sentence model gives each word a vector."
        has_file = st.toggle("Pretrained vectors from a file", key="file", help=about, **BOUND)
    vectors = word_vectors.from_file() if has_file else ""
    if vectors is None:
        return
    task = FillGrid(ratings, recipe.seed, vectors)
    if not (grid := jobs.calculated(task, always_ask=True)):
        with top:
            return lead("Try twelve kinds of features with three regressors each.")
    errors = grid.table.set_index(["features", "model", "strength"])[error].sort_index()
    with top:
        lead(
            "The best on the validation posts is “{}” with “{}”. Below is each one's error on "
            "{}.".format(*grid.best, plural(grid.tested, "test post"))
        )
    for note in grid.notes:
        notice(note)
    for column, strength in zip(st.columns(2, gap="large"), STRENGTHS, strict=True):
        with column:
            st.subheader(f"{strength.capitalize()} strength", anchor=False)
            own = grid.table[grid.table["strength"] == strength]
            figure(charts.grid(own, error, MOODS[strength]), f"Errors of the {strength} strength")
            vader, constant = (errors["", name, strength] for name in ("VADER", CONSTANT))
            aside(f"VADER gets {vader:.2f}, and a constant guess {constant:.2f}. Lower is better.")
    with st.expander("The table"):
        scores(grid.table, "grid")


def _choose_error() -> str:
    columns = {name: column for column, name in ERRORS.items()}
    return columns[address.switch("Error", columns, "error")]
