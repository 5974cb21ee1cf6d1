"""The parts of a study. Each works something out, and gives a sentence and some tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import pandas as pd

from tdd_core import lessons, paper
from tdd_core.augmentation import augment
from tdd_core.errors import InputError
from tdd_core.learning import classification
from tdd_core.learning.classification import WITH, WITHOUT
from tdd_core.learning.classifiers import MODELS, PAPER_MODELS
from tdd_core.learning.curve import keyword_curve
from tdd_core.learning.experiment import Setup
from tdd_core.lessons import BALANCES, Lesson
from tdd_core.progress import Progress, Report, silent, span
from tdd_core.results import RESULTS
from tdd_core.scenario import Scenario
from tdd_core.store.datasets import open_dataset
from tdd_core.topics.clustering import cluster
from tdd_core.topics.methods import METHODS, Grouping

_AS = {
    "Unbalanced": "on all posts",
    "Equal topics": "with equal topics",
    "Equal classes": "with equal classes",
}


@dataclass(frozen=True, eq=False)
class Section:
    """The first of `tables` is the main one. `results` has the id of each scenario's result."""

    title: str
    sentence: str
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    results: dict[str, str] = field(default_factory=dict)


def preparation(dataset_id: str) -> Section:
    dataset = open_dataset(dataset_id)
    steps = [(step.name, step.changed, step.dropped) for step in dataset.corpus.steps]
    return Section(
        "Preparation",
        f"Of {len(dataset.raw):,} posts read, {len(dataset.corpus):,} are left after preparation.",
        {"preparation": pd.DataFrame(steps, columns=["step", "changed", "dropped"])},
        dataset.corpus.notes,
    )


def topic_classifiers(title: str, lesson: Lesson, progress: Report) -> Section:
    experiment = lesson.experiment(silent)
    found = classification.run(experiment, span(progress, 0, 0.2))
    curve = keyword_curve(experiment, span(progress, 0.2, 1))
    means = found.table.groupby("condition")["macro_f1"].mean()
    most = curve.table["removed"].max()
    last = curve.table.query("removed == @most")["macro_f1"].mean()
    tables = {
        "topic-scores": _beside_paper(found.table),
        "topic-keyword-curve": curve.table,
        "topic-classes": found.by_class,
        "topic-confusion": found.confusions,
    }
    sentence = (
        f"The mean macro F1 is {means[WITH]:.3f} with keywords and {means[WITHOUT]:.3f} without "
        f"({', '.join(found.keywords)}). With each topic's top {most} words gone it is {last:.3f}."
    )
    return Section(title, sentence, tables, found.notes)


def sentiment_classifiers(title: str, lesson: Lesson, progress: Report) -> Section:
    kinds = [kind for kind in BALANCES if kind != "topic" or lessons.topic_column(lesson.dataset)]
    found: dict[str, classification.Classification] = {}
    scorer = open_dataset(lesson.dataset).scorer_name
    notes = [f"The labels are by {scorer}, less the neutral posts: this scores agreement with it."]
    for number, kind in enumerate(kinds):
        progress(Progress("Classifying by sentiment", number / len(kinds)))
        balanced = replace(lesson, balance=kind, setup=replace(lesson.setup, keywords=()))
        try:
            found[BALANCES[kind]] = classification.run(balanced.experiment(silent))
        except InputError as error:
            if not found:
                raise
            notes.append(f"{BALANCES[kind]}: left out. {error}")
    scores = classification.side_by_side(found)
    means = scores.query("model != @classification.BASELINE").groupby("condition", sort=False)
    said = ", ".join(f"{f1:.3f} {_AS[str(name)]}" for name, f1 in means["macro_f1"].mean().items())
    tables = {
        "sentiment-scores": _beside_paper(scores),
        "sentiment-classes": classification.side_by_side(found, "by_class"),
        "sentiment-confusion": classification.side_by_side(found, "confusions"),
    }
    return Section(title, f"The mean macro F1 is {said}.", tables, tuple(notes))


def clusters(title: str, lesson: Lesson, methods: Sequence[str], progress: Report) -> Section:
    corpus, known = (
        open_dataset(lesson.dataset).corpus,
        lessons.labels(lesson.dataset, lesson.target),
    )
    k = lessons.labels_count(lesson.dataset, lesson.target)
    if "embeddings" in methods:
        lessons.load_embeddings(lesson.dataset, span(progress, 0, 0.8))
        progress = span(progress, 0.8, 1)
    rows, classes, notes = [], [], []
    for number, method in enumerate(methods):
        progress(Progress("Clustering", number / len(methods)))
        found = cluster(corpus, **vars(Grouping(k, method, seed=lesson.setup.seed)))
        scored, name = found.score(known), METHODS[method]
        reference = paper.ACCURACY.get(method, float("nan"))
        rows.append({"method": name, **scored.summary(), "paper_accuracy": reference})
        classes.append(scored.by_class.assign(method=name).set_index("method").reset_index())
        notes += [f"{name}: {note}" for note in found.notes if "random" in note]
    scores = pd.DataFrame(rows)
    best = scores.iloc[scores["accuracy"].argmax()]
    sentence = (
        f"The best clustering, “{best['method']}”, puts {best['accuracy']:.0%} of the posts with "
        f"their own topic. One cluster for all would score {best['majority']:.0%}."
    )
    tables = {"cluster-scores": scores, "cluster-classes": pd.concat(classes)}
    return Section(title, sentence, tables, tuple(notes))


def alignment(title: str, scenarios: dict[str, Scenario]) -> Section:
    """Table 8, from finished scenarios under the names of the paper's."""
    rows, results, notes = [], {}, []
    for theirs, scenario in scenarios.items():
        result = RESULTS.load(scenario.result_id)
        found, name = result.comparison, scenario.source.part
        results[name] = scenario.result_id
        notes += [f"{name}: {note}" for note in result.notes]
        assert result.generation
        plain = result.generation.figures.get("plain")
        posts, kl_tdc, baseline, b_to_g = paper.SCENARIOS[theirs]
        rows.append(
            {
                "scenario": name,
                "verdict": found.verdict.replace("_", " "),
                "kl_tdc": found.kl_tdc,
                "plain_kl_tdc": plain.kl_tdc if plain else float("nan"),
                "paper_kl_tdc": kl_tdc,
                "baseline": found.baseline,
                "paper_baseline": baseline,
                "b_to_g": found.b_to_g,
                "paper_b_to_g": b_to_g,
                "p_value": found.p_value,
                "auc": found.auc,
                "plain_auc": plain.auc if plain else float("nan"),
                "copy_rate": found.copy_rate,
                "natural_copy_rate": found.natural_copy_rate,
                "posts": found.originals + found.real,
                "paper_posts": posts,
                "paper_scenario": theirs,
            }
        )
    table = pd.DataFrame(rows)
    verdicts = "; ".join(f"{row['scenario']}, {row['verdict']}" for row in rows)
    return Section(title, f"The verdicts: {verdicts}.", {"table-8": table}, tuple(notes), results)


def generated_text(
    title: str, scenarios: Sequence[Scenario], methods: Sequence[str], progress: Report
) -> Section:
    posts = {s.source.part: RESULTS.load(s.result_id).comparison.posts for s in scenarios}
    dataset, seed = scenarios[0].source.dataset, scenarios[0].training.seed
    if "embeddings" in methods:
        lessons.load_embeddings(dataset, silent)
    counting = open_dataset(dataset).corpus.counting
    found = augment(posts, Setup(seed=seed), methods, counting, progress)
    tables = {"generated-classifiers": found.classifiers, "generated-clusters": found.clusters}
    return Section(title, found.sentence, tables, (f"Classes: {' and '.join(posts)}.", found.sizes))


def _beside_paper(scores: pd.DataFrame) -> pd.DataFrame:
    theirs = {
        (MODELS[model], condition): value
        for condition, values in paper.MACRO_F1.items()
        for model, value in zip(PAPER_MODELS, values, strict=True)
    }
    pairs = zip(scores["model"], scores["condition"], strict=True)
    return scores.assign(paper_macro_f1=[theirs.get(pair, float("nan")) for pair in pairs])
