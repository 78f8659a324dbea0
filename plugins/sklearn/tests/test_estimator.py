import pickle

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from tinyspam_sklearn import TinyspamClassifier

pytestmark = pytest.mark.filterwarnings("ignore:too little")

TEXTS = ["win a cash prize", "home for dinner"]


@pytest.mark.parametrize(("spam", "ham"), [("spam", "ham"), (1, 0), (True, False), ("Junk", "OK")])
def test_labels_come_back_as_given(spam, ham):
    classifier = TinyspamClassifier().fit(TEXTS, [spam, ham])
    assert classifier.predict(np.array(TEXTS)).tolist() == [spam, ham]
    probabilities = dict(zip(classifier.classes_, classifier.predict_proba(TEXTS)[0]))
    assert probabilities[spam] == classifier.model_.score(TEXTS[0]) == pytest.approx(1 - probabilities[ham])


def test_in_a_pipeline_under_cross_validation(labelled):
    join = FunctionTransformer(lambda documents: list(map(" ".join, documents)))
    scores = cross_val_score(make_pipeline(join, TinyspamClassifier()), *labelled, cv=3, scoring="roc_auc")
    assert scores.min() > 0.9


def test_in_a_grid_search(labelled):
    texts, spam = list(map(" ".join, labelled[0])), labelled[1]
    grid = {"vectorizer": ["keywords:size=1", "bag"], "classifier": ["multinomial", "sklearn-tree"]}
    search = GridSearchCV(TinyspamClassifier("classic"), grid, cv=3, error_score="raise").fit(texts, spam)
    assert search.best_params_["vectorizer"] == "bag"
    assert pickle.loads(pickle.dumps(search)).predict(TEXTS).tolist() == [True, False]


@pytest.mark.parametrize(
    ("texts", "labels", "error", "message"),
    [
        (TEXTS, ["a", "b"], ValueError, "one label for ham"),
        (TEXTS, [1, 1], ValueError, "one label for ham"),
        (TEXTS, [0, 1, 1], ValueError, "inconsistent"),
        ("ab", [0, 1], TypeError, "list"),
        (np.array([TEXTS, TEXTS]), [0, 1], TypeError, "one column"),
    ],
)
def test_bad_input(texts, labels, error, message):
    with pytest.raises(error, match=message):
        TinyspamClassifier().fit(texts, labels)


def test_it_must_be_fitted():
    with pytest.raises(NotFittedError):
        TinyspamClassifier().predict(TEXTS)
