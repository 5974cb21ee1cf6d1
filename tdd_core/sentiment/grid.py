"""Every kind of features with every regressor, for the two strengths."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from tdd_core.corpus.corpus import Corpus, Posts, as_corpus
from tdd_core.errors import InputError, MissingModel
from tdd_core.learning.classifiers import fitting
from tdd_core.learning.features import FEATURES, Documents, Features, Rows
from tdd_core.learning.vectors import POOLINGS, WordVectors, embed_words, train_word_vectors
from tdd_core.progress import Progress, Report, silent
from tdd_core.sentiment.linear import fit_linear
from tdd_core.sentiment.split import Split, split
from tdd_core.sentiment.targets import Given, read_targets
from tdd_core.text.counting import AS_WRITTEN
from tdd_core.text.terms import most_frequent

REGRESSORS = ("Linear", "Random forest", "MLP")
MOST_POSTS = 6000
MOST_WORDS = 2000  # that a forest or an MLP learns from
_KINDS = 12  # of features


@dataclass(frozen=True, eq=False)
class Grid:
    """`table` has the test errors of each `features`, `model` and `strength`, baselines included.

    `best` names the features and the regressor with the least error on the validation posts.
    """

    table: pd.DataFrame
    best: tuple[str, str]
    tested: int
    notes: tuple[str, ...]


def strength_grid(
    posts: Posts,
    labels: Given,
    *,
    vectors: WordVectors | None = None,
    seed: int = 0,
    progress: Report = silent,
) -> Grid:
    """`vectors` are the pretrained ones; by default the sentence model's, of single words."""
    texts = as_corpus(posts).texts
    parts = split(texts, read_targets(labels, len(texts)), seed, MOST_POSTS, 2)
    if parts.classes:
        raise InputError('The grid needs strengths: two columns, or one that reads like "2 -1".')
    tables, losses, notes = [], {}, list(parts.notes)
    progress(Progress("Counting words"))
    try:
        for number, (features, rows) in enumerate(_features(parts, vectors, seed)):
            progress(Progress(f"Learning from {features}", number / _KINDS))
            tested = {}
            for name, (model, seen) in zip(REGRESSORS, _fitted(rows, parts, seed), strict=True):
                losses[features, name] = parts.validation_loss(
                    model.predict(seen[parts.validation])
                )
                tested[name] = model.predict(seen[parts.test])
            tables.append(parts.scores(tested, baselines=False).assign(features=features))
    except MissingModel as error:
        notes.append(f"The features that need the sentence model are left out. {error}")
    table = pd.concat([*tables, parts.scores({}).assign(features="")])
    best = min(losses, key=losses.__getitem__)
    return Grid(table.set_index("features").reset_index(), best, len(parts.test), tuple(notes))


def _features(parts: Split, given: WordVectors | None, seed: int) -> Iterator[tuple[str, Rows]]:
    """Whatever is learnt here is learnt from the training posts alone."""
    documents, every = Documents(parts.texts), np.arange(len(parts.texts))
    vocabulary = documents.tokens.vocabulary

    def plain(kind: str) -> tuple[str, Rows]:
        return FEATURES[kind], Features(kind, documents, parts.training, 2).of(documents, every)

    def pooled(name: str, vectors: WordVectors) -> Iterator[tuple[str, Rows]]:
        for how in POOLINGS:
            yield f"{name}, {how}", vectors.pooled(documents.counts, vocabulary, how)

    yield plain("counts")
    yield plain("tfidf")
    training: Corpus = replace(as_corpus(parts.at(parts.training)), counting=AS_WRITTEN)
    for name, algorithm in {"word2vec": "skipgram", "fastText": "fasttext"}.items():
        yield from pooled(name, train_word_vectors(training, algorithm, seed=seed))
    yield from pooled("Pretrained vectors", given or embed_words(vocabulary))
    yield plain("embeddings")


def _fitted(rows: Rows, parts: Split, seed: int) -> Iterator[tuple[Any, Rows]]:
    """Each of `REGRESSORS`, with the rows as it takes them."""
    from sklearn.ensemble import RandomForestRegressor
    from sklearn.neural_network import MLPRegressor

    training = parts.training
    if isinstance(rows, np.ndarray):  # to a mean length of 1, like TF-IDF's
        rows = rows - rows[training].mean(0)
        rows = rows / max(np.linalg.norm(rows[training], axis=1).mean(), 1e-9)
    yield fit_linear(rows, parts), rows
    if not isinstance(rows, np.ndarray):
        rows = rows[:, np.sort(most_frequent((rows[training] > 0).sum(0), MOST_WORDS))]
    forest = RandomForestRegressor(
        60, min_samples_leaf=3, max_features="sqrt", n_jobs=-1, random_state=seed
    )
    network = MLPRegressor(
        hidden_layer_sizes=(20, 20),  # as in the report
        alpha=0.1,
        learning_rate_init=0.005,
        early_stopping=True,
        n_iter_no_change=5,
        random_state=seed,
    )
    for model in (forest, network):
        with fitting():
            model.fit(rows[training], parts.values[training], sample_weight=parts.post_weights)
        yield model, rows
