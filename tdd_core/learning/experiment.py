"""Labelled posts, split, and the classifiers that learn from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import polars as pl

from tdd_core.corpus.corpus import Posts, as_corpus
from tdd_core.corpus.filters import chosen_at_random
from tdd_core.errors import InputError, check_seed
from tdd_core.learning.classifiers import MODELS, PAPER_MODELS, Classifier, fitted
from tdd_core.learning.features import FEATURES, OF_WORDS, Documents, Features
from tdd_core.learning.labels import FOLDS, NONE, Labels, encode, folds, near_twins
from tdd_core.learning.scores import Scores
from tdd_core.progress import Report, silent
from tdd_core.text.counting import as_tokens
from tdd_core.text.tokens import Ints

MIN_CLASS = FOLDS  # distinct posts, so that each fold gets one


@dataclass(frozen=True)
class Setup:
    """How classifiers are trained and tested.

    Attributes:
        models: names from `MODELS`.
        features: a name from `FEATURES`.
        keywords: the words to do without; by default each class's top word.
        cross_validate: test every post, over five folds, and not only one fifth of them.
    """

    models: tuple[str, ...] = PAPER_MODELS
    features: str = "counts"
    keywords: tuple[str, ...] | None = None
    cross_validate: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        if not self.models or not set(self.models) <= set(MODELS):
            raise InputError(f"Choose one or more of the models {', '.join(MODELS)}.")
        if self.features not in FEATURES:
            raise InputError(
                f"The features are one of {', '.join(FEATURES)}, not {self.features!r}."
            )
        check_seed(self.seed)


class Experiment:
    """The posts that have a usable label, each with its class and its fold.

    With `balance_by`, every value of it keeps as many posts as the rarest. That comes after the
    split, so a balanced experiment never tests a post that the unbalanced one trains on.

    Attributes:
        rows: for each post, its row in the given corpus.
    """

    def __init__(
        self, posts: Posts, labels: Labels, setup: Setup, balance_by: Labels | None = None
    ) -> None:
        corpus = as_corpus(posts)
        names, codes = encode(labels, len(corpus))
        self.setup, self.stop_words = setup, as_tokens(corpus.counting.stop_list)
        self.documents = Documents(corpus.texts)
        self.twins = near_twins(self.documents.tokens)
        self.folds = folds(codes, self.twins, setup.seed)
        self.notes: list[str] = []
        if unlabelled := int((codes == NONE).sum()):
            self.notes.append(f"Posts without a label, and so left out: {unlabelled:,}.")
        if balance_by is not None:
            groups = encode(balance_by, len(corpus))[1]
            grouped = np.flatnonzero(np.isin(groups, self._large(groups, "Groups")))
            chosen = chosen_at_random(pd.Series(groups[grouped]), None, setup.seed).to_numpy()
            codes = np.where(np.isin(np.arange(len(codes)), grouped[chosen]), codes, NONE)
        kept = self._large(codes, "Classes")
        if len(kept) < 2:
            raise InputError(
                f"A classifier needs two classes with {MIN_CLASS} different posts each, and these "
                f"labels have {len(kept)}. Choose other labels, or add posts."
            )
        self.classes = [names[code] for code in kept]
        self.rows = np.flatnonzero(np.isin(codes, kept))
        self.codes = np.where(np.isin(codes, kept), np.searchsorted(kept, codes), NONE)

    def splits(self) -> Iterator[tuple[Ints, Ints]]:
        """The rows to train on and the rows to test."""
        for fold in range(FOLDS if self.setup.cross_validate else 1):
            tested = self.folds[self.rows] == fold
            if not tested.any() or len(np.unique(self.codes[self.rows[~tested]])) < 2:
                raise InputError("Too few different posts to train and test on. Add some.")
            yield self.rows[~tested], self.rows[tested]

    def majority(self, training: Ints, test: Ints) -> Ints:
        """The baseline's predictions: always the largest class of the training posts."""
        return np.full(len(test), np.bincount(self.codes[training]).argmax())

    def scores(self, test: Ints, predicted: Ints) -> Scores:
        return Scores(self.classes, self.codes[test], predicted, self.twins[test])

    def top_words(self, training: Ints, most: int) -> list[list[str]]:
        counts = self.documents.counts[training]
        return self.documents.families.top(counts, self.codes[training], self.stop_words, most)

    def keywords(self, training: Ints) -> list[str]:
        if self.setup.keywords is not None:
            return list(self.setup.keywords)
        return list(dict.fromkeys(word for words in self.top_words(training, 1) for word in words))

    def trial(
        self, training: Ints, test: Ints, keywords: Sequence[str] = (), progress: Report = silent
    ) -> Iterator[tuple[Classifier, Ints, pl.Series | None]]:
        """Each model, fitted, with its predictions for `test` and the words of its columns."""
        features = Features(
            self.setup.features, self.documents, training, len(self.classes), keywords
        )
        seen = features.of(self.documents, training, progress)
        unseen = features.of(self.documents, test)
        words = features.words if self.setup.features in OF_WORDS else None
        for classifier in fitted(self.setup.models, seen, self.codes[training], self.setup.seed):
            yield classifier, classifier.predict(unseen), words

    def _large(self, codes: Ints, noun: str) -> Ints:
        """The codes with enough different posts. The number of the others is noted."""
        distinct = pd.Series(self.twins).groupby(codes).nunique().drop(NONE, errors="ignore")
        if rare := int((distinct < MIN_CLASS).sum()):
            self.notes.append(f"{noun} left out for having under {MIN_CLASS} posts: {rare:,}.")
        return np.asarray(distinct.index[distinct >= MIN_CLASS])


class Predictor:
    """The setup's first model, trained on all labelled posts."""

    def __init__(self, experiment: Experiment) -> None:
        setup, documents, rows = experiment.setup, experiment.documents, experiment.rows
        self.classes = np.array(experiment.classes)
        self.features = Features(setup.features, documents, rows, len(self.classes))
        seen = self.features.of(documents, rows)
        self.classifier = Classifier(setup.models[0], seen, experiment.codes[rows], setup.seed)

    def predict(self, posts: Posts, progress: Report = silent) -> list[str]:
        documents = Documents(as_corpus(posts).texts)
        if not documents.texts:
            return []
        rows = self.features.of(documents, np.arange(len(documents.texts)), progress)
        return [str(name) for name in self.classes[self.classifier.predict(rows)]]
