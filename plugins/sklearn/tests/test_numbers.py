"""The core's stages and this plugin's give the numbers that scikit-learn gives."""

import json

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from scipy.special import expit
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.naive_bayes import BernoulliNB, GaussianNB, MultinomialNB
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from tinyspam import registry
from tinyspam.errors import RecipeError

TRAINING = 160
TFIDF_OPTIONS = [
    {},
    {"sublinear_tf": True, "min_df": 2, "norm": "l1"},
    {"binary": True, "smooth_idf": False, "norm": None},
    {"use_idf": False, "max_features": 10, "max_df": 0.3},
]


@pytest.mark.parametrize(("name", "options"), [("tfidf", {})] + [("sklearn-tfidf", o) for o in TFIDF_OPTIONS])
def test_tfidf(labelled, name, options):
    documents, spam = labelled
    ours = registry.load("vectorizers", name)(**options)
    ours.fit(documents[:TRAINING], spam[:TRAINING])
    theirs = TfidfVectorizer(analyzer=list, **options).fit(documents[:TRAINING])
    names = theirs.get_feature_names_out()
    for document, row in zip(documents, theirs.transform(documents)):
        assert ours.transform(document) == pytest.approx(dict(zip(names[row.indices], row.data)))


@pytest.mark.parametrize("vectorizer", ["bag", "tfidf"])
@pytest.mark.parametrize(
    ("name", "kind", "parameters"),
    [
        ("multinomial", MultinomialNB, {"alpha": 1}),
        ("multinomial", MultinomialNB, {"alpha": 0.1}),
        ("bernoulli", BernoulliNB, {}),
        ("bernoulli", BernoulliNB, {"alpha": 0.3}),
        ("sklearn-multinomial-nb", MultinomialNB, {"fit_prior": False}),
        ("sklearn-bernoulli-nb", BernoulliNB, {"alpha": 0.5}),
        ("sklearn-gaussian-nb", GaussianNB, {}),
        ("sklearn-gaussian-nb", GaussianNB, {"var_smoothing": 0.1}),
        ("sklearn-logistic", LogisticRegression, {"class_weight": "balanced"}),
        ("sklearn-logistic", LogisticRegression, {"fit_intercept": False}),
        ("sklearn-sgd", SGDClassifier, {}),
        ("sklearn-svc", SVC, {}),
        ("sklearn-svc", SVC, {"kernel": "linear"}),
        ("sklearn-svc", SVC, {"kernel": "poly", "degree": 2, "coef0": 1}),
        ("sklearn-svc", SVC, {"kernel": "sigmoid", "gamma": 0.1}),
        ("sklearn-tree", DecisionTreeClassifier, {"max_depth": 4, "class_weight": "balanced"}),
        ("sklearn-forest", RandomForestClassifier, {"n_estimators": 10}),
        ("sklearn-gbdt", GradientBoostingClassifier, {"n_estimators": 10}),
        ("sklearn-gbdt", GradientBoostingClassifier, {"n_estimators": 10, "loss": "exponential"}),
    ],
)
def test_classifiers(labelled, vectorizer, name, kind, parameters):
    documents, spam = labelled
    stage = registry.load("vectorizers", vectorizer)()
    stage.fit(documents, spam)
    vectors = list(map(stage.transform, documents))
    factory = registry.load("classifiers", name)
    ours = factory(**parameters)
    if getattr(ours, "binary", False):
        vectors = [dict.fromkeys(vector, 1) for vector in vectors]
    ours.fit(vectors[:TRAINING], spam[:TRAINING])
    if hasattr(ours, "log_odds"):
        restored = factory(**parameters)
        restored.restore(json.loads(json.dumps(ours.state())))
        scores = np.array(restored.log_odds(vectors))
    else:
        scores = ours.bias + np.array([sum(ours.weights.get(t, 0) * v[t] for t in v) for v in vectors])

    matrix = DictVectorizer(sparse=False).fit(vectors[:TRAINING]).transform(vectors)
    if kind is not GaussianNB:
        matrix = csr_matrix(matrix)
    theirs = kind(**parameters)
    theirs.random_state = 0
    theirs.fit(matrix[:TRAINING], spam[:TRAINING])
    assert list(scores >= 0) == list(theirs.predict(matrix))
    if hasattr(theirs, "predict_joint_log_proba"):
        expected = np.diff(theirs.predict_joint_log_proba(matrix))[:, 0]
        assert scores.clip(-700, 700) == pytest.approx(expected.clip(-700, 700), abs=1e-6)
    elif kind in (SVC, SGDClassifier, LogisticRegression):
        assert scores == pytest.approx(theirs.decision_function(matrix))
    else:
        assert expit(scores) == pytest.approx(theirs.predict_proba(matrix)[:, 1], abs=1.1e-4)


def test_stop_words():
    assert registry.load("stopwords", "sklearn-english")() == ENGLISH_STOP_WORDS


@pytest.mark.parametrize(
    ("kind", "name", "parameters", "message"),
    [
        ("classifiers", "sklearn-forest", {"trees": 3}, "'trees'.*n_estimators"),
        ("classifiers", "sklearn-forest", {"n_estimators": "many"}, "n_estimators.*'many'"),
        ("classifiers", "sklearn-svc", {"kernel": "precomputed"}, "kernel"),
        ("classifiers", "sklearn-bernoulli-nb", {"binarize": 2}, "'binarize'"),
        ("vectorizers", "sklearn-tfidf", {"input": "filename"}, "'input'"),
    ],
)
def test_a_bad_parameter_is_named(kind, name, parameters, message):
    with pytest.raises(ValueError, match=message):
        registry.load(kind, name)(**parameters)


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("sklearn-forest", {"bootstrap": False, "oob_score": True}, "bootstrap"),
        ("sklearn-multinomial-nb", {"alpha": 0}, "alpha"),
    ],
)
def test_what_fails_in_training_is_a_recipe_error(name, parameters, message):
    with pytest.raises(RecipeError, match=message):
        registry.load("classifiers", name)(**parameters).fit([{"a": 1}, {"b": 1}], [True, False])
