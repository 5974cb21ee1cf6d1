"""Classifiers with and without keywords, tested on posts that they never saw."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from tdd_core.corpus.corpus import Posts
from tdd_core.errors import InputError
from tdd_core.learning.classifiers import MODELS, PAPER_MODELS, TREES, tree_posts
from tdd_core.learning.experiment import Experiment, Setup
from tdd_core.learning.features import MAX_WEIGHTS, OF_WORDS
from tdd_core.learning.labels import Labels
from tdd_core.learning.scores import Scores
from tdd_core.progress import Progress, Report, silent, span
from tdd_core.text.tokens import Ints

WITH, WITHOUT = "with keywords", "without keywords"
BASELINE = "Always the largest class"


@dataclass(frozen=True, eq=False)
class Trial:
    """One model under one `condition`. `telling` has its strongest words, where it has any."""

    model: str
    condition: str
    predicted: Ints
    telling: pd.DataFrame


@dataclass(frozen=True, eq=False, repr=False)
class Classification:
    """The result of `classify`.

    Attributes:
        posts: how many had a usable label.
        keywords, forms: the words that were removed, and every spelling of them in the posts.
        rows, true, twins: for each tested post its row, its class, and a number that its
            duplicates share.
        majority: for each tested post, the largest class of the training posts.
    """

    setup: Setup
    classes: list[str]
    posts: int
    keywords: list[str]
    forms: list[str]
    rows: Ints
    true: Ints
    twins: Ints
    majority: Ints
    trials: list[Trial]
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return f"Classification({len(self.classes)} classes)\n{self.table.round(3)}"

    def trial(self, model: str, condition: str = WITH) -> Trial:
        for trial in self.trials:
            if (trial.model, trial.condition) == (model, condition):
                return trial
        raise InputError(f"The model {model!r} was not tried {condition}.")

    def scores(self, model: str, condition: str = WITH) -> Scores:
        return self._of_trials[self.trial(model, condition).model, condition]

    @cached_property
    def baseline(self) -> Scores:
        return self._scores(self.majority)

    @cached_property
    def table(self) -> pd.DataFrame:
        """Macro F1 with its 95% interval, and accuracy: a row for each trial and the baseline."""
        return pd.DataFrame([{**names, **scores.summary()} for names, scores in self._all])

    @cached_property
    def by_class(self) -> pd.DataFrame:
        """Precision, recall and F1 with 95% intervals: a row for each trial and class."""
        tables = [scores.by_class.assign(**names) for names, scores in self._all]
        first = ["model", "condition"]
        return pd.concat(tables).set_index(first).reset_index()

    @cached_property
    def confusions(self) -> pd.DataFrame:
        """The cells of every confusion matrix that hold a post."""
        rows = [
            {**names, "true": self.classes[true], "predicted": self.classes[said], "posts": posts}
            for names, scores in self._all[:-1]
            for (true, said), posts in np.ndenumerate(scores.confusion)
            if posts
        ]
        return pd.DataFrame(rows)

    @cached_property
    def _of_trials(self) -> dict[tuple[str, str], Scores]:
        return {(t.model, t.condition): self._scores(t.predicted) for t in self.trials}

    @cached_property
    def _all(self) -> list[tuple[dict[str, str], Scores]]:
        scored = [
            ({"model": MODELS[model], "condition": condition}, scores)
            for (model, condition), scores in self._of_trials.items()
        ]
        return [*scored, ({"model": BASELINE, "condition": "baseline"}, self.baseline)]

    def _scores(self, predicted: Ints) -> Scores:
        return Scores(self.classes, self.true, predicted, self.twins)


def classify(
    posts: Posts,
    labels: Labels,
    *,
    models: Sequence[str] = PAPER_MODELS,
    features: str = Setup.features,
    keywords: Sequence[str] | None = None,
    cross_validate: bool = False,
    balance_by: Labels | None = None,
    seed: int = 0,
    progress: Report = silent,
) -> Classification:
    """Train on four fifths of the posts and test on the rest; see `Setup` and docs/classifying.md.

    >>> posts = [f"{word} {number}" for word in ("cats", "dogs") for number in range(20)]
    >>> result = classify(posts, ["a"] * 20 + ["b"] * 20)
    >>> result.keywords, result.scores("svm").accuracy
    (['cats', 'dogs'], 1.0)
    """
    if isinstance(models, str) or isinstance(keywords, str):
        raise InputError("Give models and keywords as a list of strings, not as one string.")
    words = None if keywords is None else tuple(keywords)
    setup = Setup(tuple(dict.fromkeys(models)), features, words, cross_validate, seed)
    progress(Progress("Counting words"))
    return run(Experiment(posts, labels, setup, balance_by), progress)


def side_by_side(results: Mapping[str, Classification], table: str = "table") -> pd.DataFrame:
    """One table of each of several results, whose names become the `condition`."""
    parts = [getattr(result, table).assign(condition=name) for name, result in results.items()]
    return pd.DataFrame(pd.concat(parts, ignore_index=True))


def run(experiment: Experiment, progress: Report = silent) -> Classification:
    setup, splits = experiment.setup, list(experiment.splits())
    predicted: dict[tuple[str, str], list[Ints]] = defaultdict(list)
    telling, removed, majority = {}, [], []
    for fold, (training, test) in enumerate(splits):
        keywords = experiment.keywords(training)
        removed += keywords
        majority.append(experiment.majority(training, test))
        conditions = {WITH: [], WITHOUT: keywords} if setup.keywords != () else {WITH: []}
        for number, (condition, words) in enumerate(conditions.items(), fold * len(conditions)):
            steps = len(splits) * len(conditions)
            part = span(progress, number / steps, (number + 1) / steps)
            part(Progress(f"Training {condition}"))
            for classifier, guesses, columns in experiment.trial(training, test, words, part):
                key = (classifier.name, condition)
                predicted[key].append(guesses)
                if key not in telling:
                    telling[key] = classifier.telling(columns)
    rows = np.concatenate([test for _, test in splits])
    notes = list(experiment.notes)
    classes = len(experiment.classes)
    if setup.features in OF_WORDS and experiment.documents.counts.shape[1] * classes > MAX_WEIGHTS:
        notes.append(f"At most the {MAX_WEIGHTS // classes:,} commonest words were used.")
    if set(setup.models) & set(TREES) and len(splits[0][0]) > tree_posts(classes):
        notes.append(
            f"The trees learnt from a random {tree_posts(classes):,} of the training posts."
        )
    order = sorted(predicted, key=lambda key: setup.models.index(key[0]))
    return Classification(
        setup,
        experiment.classes,
        len(experiment.rows),
        list(dict.fromkeys(removed)),
        experiment.documents.families.forms(removed),
        rows,
        experiment.codes[rows],
        experiment.twins[rows],
        np.concatenate(majority),
        [Trial(*key, np.concatenate(predicted[key]), telling[key]) for key in order],
        tuple(notes),
    )
