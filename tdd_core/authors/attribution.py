"""Who wrote this? The classifiers of `learning`, on several kinds of features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import log_softmax, softmax

from tdd_core.authors.roster import Roster, roster
from tdd_core.corpus.corpus import Posts, as_corpus
from tdd_core.errors import InputError, MissingModel
from tdd_core.learning.classification import BASELINE
from tdd_core.learning.classifiers import MODELS, Classifier
from tdd_core.learning.experiment import Experiment, Setup
from tdd_core.learning.features import FEATURES, Documents, Features, blocks
from tdd_core.learning.labels import Labels
from tdd_core.progress import Progress, Report, silent
from tdd_core.text.tokens import Ints

DEFAULT_FEATURES = ("characters", "counts", "tfidf", "speech", "vectors")
DEFAULT_MODELS = ("svm", "multinomial")
MOST_POSTS, MOST_CHARACTERS = 40_000, 4_000_000


@dataclass(frozen=True, eq=False)
class Attribution:
    """`table` ranks every model by weighted F1. `predicted` is by the first of them.

    Attributes:
        rows, true, predicted: for each tested post its row, and places in `authors`.
    """

    table: pd.DataFrame
    authors: list[str]
    rows: Ints
    true: Ints
    predicted: Ints
    notes: tuple[str, ...]


class Case(Experiment):
    """The posts of a roster's authors, split 80:20. Of very many, the busiest authors lose some.

    Attributes:
        source: for each post, its row in the given corpus.
    """

    def __init__(self, texts: list[str], who: Roster, seed: int) -> None:
        lengths = np.array([len(text) for text in texts])[who.codes >= 0]
        most = min(MOST_POSTS, MOST_CHARACTERS / max(lengths.mean(), 1))
        each = int(who.sizes.max())
        while np.minimum(who.sizes, each).sum() > most:
            each = int(each * 0.95)
        self.source = who.sample(each, seed)
        names = np.array(who.names, dtype=object)[who.codes[self.source]]
        super().__init__([texts[row] for row in self.source], names, Setup(seed=seed))
        self.training, self.test = next(self.splits())
        if len(self.source) < len(lengths):
            self.notes.append(f"At most {each:,} random posts of each author are used.")

    def row(self, features: str, model: str, predicted: Ints) -> dict[str, object]:
        scores = self.scores(self.test, predicted)
        found = {"weighted_f1": scores.weighted_f1, **scores.summary()}
        return {"features": features, "model": model, **found}


def attribute(
    posts: Posts,
    authors: Labels,
    *,
    features: Sequence[str] = DEFAULT_FEATURES,
    models: Sequence[str] = DEFAULT_MODELS,
    seed: int = 0,
    progress: Report = silent,
) -> Attribution:
    """Try each of `models` on each of `features`, and test on a fifth of the posts."""
    if isinstance(features, str) or isinstance(models, str) or not features:
        raise InputError("Give the features and the models as lists, with one or more in each.")
    setups = [Setup(tuple(models), kind, seed=seed) for kind in dict.fromkeys(features)]
    texts = as_corpus(posts).texts
    who = roster(authors, len(texts))
    progress(Progress("Counting words"))
    case, rows, guesses = Case(texts, who, seed), [], []
    for number, case.setup in enumerate(setups):
        kind = FEATURES[case.setup.features]
        progress(Progress(f"Learning from: {kind}", number / len(setups)))
        try:
            for classifier, predicted, _ in case.trial(case.training, case.test):
                rows.append(case.row(kind, MODELS[classifier.name], predicted))
                guesses.append(predicted)
        except InputError as error:  # parts of speech, for one, know only English
            if not rows and case.setup is setups[-1]:
                raise
            cause = error if isinstance(error, MissingModel) else "These posts give too few."
            case.notes.append(f"{kind}: left out. {cause}")
    table = pd.DataFrame([*rows, case.row("", BASELINE, case.majority(case.training, case.test))])
    return Attribution(
        ranked(table),
        case.classes,
        case.source[case.test],
        case.codes[case.test],
        guesses[table["weighted_f1"].iloc[:-1].argmax()],
        (*who.notes, *case.notes),
    )


def ranked(table: pd.DataFrame) -> pd.DataFrame:
    return table.sort_values("weighted_f1", ascending=False, kind="stable", ignore_index=True)


class Attributor:
    """A linear SVM on character n-grams, whose margins become chances.

    Their scale is fitted to the fifth of the posts that the SVM never saw (Guo et al., 2017).
    """

    def __init__(self, texts: list[str], who: Roster, seed: int = 0) -> None:
        from scipy.optimize import minimize_scalar

        case = Case(texts, who, seed)
        self.authors, documents = case.classes, case.documents
        self._features = Features("characters", documents, case.training, len(self.authors))
        seen = self._features.of(documents, case.training)
        self._classifier = Classifier("svm", seen, case.codes[case.training], seed)
        margins = self._classifier.margins(self._features.of(documents, case.test))
        true = (np.arange(len(margins)), case.codes[case.test])
        self._scale = minimize_scalar(
            lambda scale: -log_softmax(scale * margins, 1)[true].mean(), bounds=(0.1, 8)
        ).x

    def chances(self, texts: list[str]) -> NDArray[np.float64]:
        """(posts, authors), given that one of them wrote it."""
        parts = [np.empty((0, len(self.authors)))]
        for rows in blocks(np.arange(len(texts)), 300):
            documents = Documents([texts[row] for row in rows])
            seen = self._features.of(documents, np.arange(len(rows)))
            parts.append(softmax(self._scale * self._classifier.margins(seen), 1))
        return np.concatenate(parts)

    def label(self, texts: list[str]) -> pd.DataFrame:
        """Each post's `likely_author`, and the `confidence` in that."""
        chances = self.chances(texts)
        names = pd.array(self.authors, dtype="str").take(chances.argmax(1))
        return pd.DataFrame({"likely_author": names, "confidence": chances.max(1)})
