"""Can a classifier tell the two sets apart?"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from tdd_core.alignment.divergence import Floats
from tdd_core.learning.classifiers import fitting
from tdd_core.progress import Progress, Report, silent
from tdd_core.text.terms import ngrams
from tdd_core.text.tokens import Ints, Tokens

FOLDS = 5
TELLING_TERMS = 15
_MANY_POSTS = 100_000


class Discrimination(NamedTuple):
    """A positive weight or suspicion points to the candidate.

    Attributes:
        auc: the mean over the folds; NaN where a side has under five posts.
        telling_terms: those with the largest mean weight each way.
        suspicion: of each real and then each candidate post, by the fold that did not learn it.
    """

    auc: float
    telling_terms: pd.DataFrame
    suspicion: Floats


def discriminate(
    tokens: Tokens, real: Ints, candidate: Ints, seed: int, progress: Report = silent
) -> Discrimination:
    """Cross-validated logistic regression on TF-IDF of 1- and 2-grams, stop words kept."""
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import StratifiedKFold

    from tdd_core.learning.tall import TallLogistic

    suspicion = np.zeros(len(real) + len(candidate))
    if min(len(real), len(candidate)) < FOLDS:
        none = pd.DataFrame({"term": pd.Series(dtype="str"), "weight": np.empty(0)})
        return Discrimination(np.nan, none, suspicion)
    words, pairs = ngrams(tokens, 1), ngrams(tokens, 2)
    rows = np.concatenate([real, candidate])
    counts = sparse.hstack([words.matrix()[rows], pairs.matrix()[rows]], format="csr")
    sides = np.arange(len(rows)) >= len(real)
    scores, weights = [], np.zeros(counts.shape[1])
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(rows, sides)
    for fold, (train, test) in enumerate(folds):
        progress(Progress("Training a classifier to tell them apart", fold / FOLDS))
        training = counts[train]
        tfidf = TfidfTransformer().fit(training)
        tfidf.idf_ *= training.sum(0) > 0  # as a vectoriser would, ignore terms new to the fold
        # The dual form is the fast one where terms outnumber posts.
        dual = LogisticRegression(solver="liblinear", dual=True, random_state=seed)
        model = TallLogistic() if len(train) > _MANY_POSTS else dual
        with fitting():
            model.fit(tfidf.transform(training, copy=False), sides[train])
        suspicion[test] = model.decision_function(tfidf.transform(counts[test], copy=False))
        scores.append(roc_auc_score(sides[test], suspicion[test]))
        weights += model.coef_[0] / FOLDS

    order = np.argsort(weights)
    telling = np.union1d(order[:TELLING_TERMS], order[-TELLING_TERMS:])
    is_pair = telling >= len(words.words)
    names = words.names(telling[~is_pair]) + pairs.names(telling[is_pair] - len(words.words))
    table = pd.DataFrame({"term": names, "weight": weights[telling]}).query("weight != 0")
    table = table.sort_values("weight", ignore_index=True)
    return Discrimination(float(np.mean(scores)), table, suspicion)
