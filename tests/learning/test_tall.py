import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from tdd_core.learning.tall import TallLogistic, TallSVM


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("as_counts", [False, True])
def test_it_finds_liblinears_weights(classes, as_counts):
    rows, codes = make_classification(2000, n_informative=8, n_classes=classes, random_state=0)
    rows = sparse.csr_array(rows.clip(0).round()) if as_counts else rows.astype(np.float32)
    ours, theirs = TallSVM().fit(rows, codes + 3), LinearSVC(tol=1e-8).fit(rows, codes + 3)
    assert ours.decision_function(rows) == pytest.approx(theirs.decision_function(rows), abs=0.02)
    assert np.mean(ours.predict(rows) == theirs.predict(rows)) > 0.995


def test_the_logistic_regression_finds_liblinears_weights():
    rows, codes = make_classification(2000, weights=[0.8], random_state=0)
    rows = sparse.csr_matrix(rows.clip(0))
    ours, theirs = TallLogistic(), LogisticRegression(solver="liblinear", tol=1e-8)
    margins = [model.fit(rows, codes == 1).decision_function(rows) for model in (ours, theirs)]
    assert margins[0] == pytest.approx(margins[1], abs=0.02)
