"""The score as ever more keywords go."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tdd_core.learning.classifiers import MODELS
from tdd_core.learning.experiment import Experiment
from tdd_core.progress import Progress, Report, silent

REMOVED = (0, 1, 2, 5, 10, 20, 50, 100, 200)


@dataclass(frozen=True, eq=False)
class Curve:
    """Each model's macro F1 as more of each class's top words go, and those words in order."""

    table: pd.DataFrame
    baseline: float
    words: pd.DataFrame


def keyword_curve(experiment: Experiment, progress: Report = silent) -> Curve:
    """On the 80:20 split, with the words ranked on its training part."""
    training, test = next(experiment.splits())
    ranked = experiment.top_words(training, REMOVED[-1])
    used = np.flatnonzero(experiment.documents.counts[training].sum(0))
    rows = []
    for step, most in enumerate(REMOVED):
        progress(Progress(f"Training without the top {most} words", step / len(REMOVED)))
        keywords = [word for words in ranked for word in words[:most]]
        if keywords and np.isin(used, experiment.documents.families.columns(keywords)).all():
            break
        for classifier, predicted, _ in experiment.trial(training, test, keywords):
            model = MODELS[classifier.name]
            rows.append(
                {"model": model, "removed": most, **experiment.scores(test, predicted).summary()}
            )
    present = [experiment.classes[code] for code in np.unique(experiment.codes[training])]
    words = [
        (name, rank, word)
        for name, top in zip(present, ranked, strict=True)
        for rank, word in enumerate(top, start=1)
    ]
    return Curve(
        pd.DataFrame(rows),
        experiment.scores(test, experiment.majority(training, test)).macro_f1,
        pd.DataFrame(words, columns=["class", "rank", "term"]),
    )
