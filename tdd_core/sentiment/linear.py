"""Logistic regression for classes and ridge regression for strengths."""

from collections.abc import Sequence
from typing import Any

from tdd_core.learning.classifiers import fitting
from tdd_core.learning.features import Rows
from tdd_core.sentiment.split import Outputs, Split

PENALTIES = (0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)


def fit_linear(rows: Rows, split: Split, penalties: Sequence[float] = PENALTIES) -> Any:
    """On the training posts, with the penalty that does best on the validation posts."""
    from sklearn.linear_model import LogisticRegression, Ridge

    seen, known = rows[split.training], split.values[split.training]
    models = [
        LogisticRegression(C=1 / penalty, max_iter=300) if split.classes else Ridge(penalty)
        for penalty in penalties
    ]
    with fitting():
        for model in models:
            model.fit(seen, known, sample_weight=split.post_weights)
    return min(models, key=lambda m: split.validation_loss(outputs(m, rows[split.validation])))


def outputs(model: Any, rows: Rows) -> Outputs:
    found: Outputs = getattr(model, "predict_proba", model.predict)(rows)
    return found
