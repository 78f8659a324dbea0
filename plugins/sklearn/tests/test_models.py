import shutil
import subprocess
import sys

import pytest

import tinyspam
from tinyspam import registry
from tinyspam.conformance import check_stage

pytestmark = pytest.mark.filterwarnings("ignore:too little")

TEXTS = ["win a free prize claim cash", "sorry mum home later for dinner"]
LINEAR = ["bernoulli-nb", "multinomial-nb", "logistic", "sgd", "svc:kernel=linear"]
OPAQUE = ["gaussian-nb", "svc", "tree", "forest:n_estimators=10", "gbdt:n_estimators=30"]
STAGES = [
    (kind, name)
    for kind in registry.BUILT_IN
    for name, provider in registry.providers(kind).items()
    if provider == "tinyspam-sklearn"
]


@pytest.fixture(scope="module")
def examples(labelled):
    return [("spam" if spam else "ham", " ".join(document)) for document, spam in zip(*labelled)]


def score_without_packages(path):
    """With -S the interpreter finds no installed package: neither scikit-learn nor this plugin."""
    code = "import sys; sys.path.insert(0, sys.argv[1]); import tinyspam; "
    code += "print(tinyspam.load(sys.argv[2]).score(sys.argv[3]))"
    command = [sys.executable, "-I", "-S", "-c", code, str(path.parent), str(path), TEXTS[0]]
    shutil.copytree(tinyspam.__path__[0], path.parent / "tinyspam")
    return subprocess.run(command, capture_output=True, text=True)


def test_every_stage_conforms():
    assert len(STAGES) == 11
    for kind, spec in [*STAGES, ("classifiers", "sklearn-svc:kernel=linear")]:
        check_stage(kind, spec)


@pytest.mark.parametrize("name", LINEAR + OPAQUE)
def test_train_save_and_load(examples, tmp_path, name):
    stages = {"stopwords": "sklearn-english", "vectorizer": "sklearn-tfidf", "classifier": f"sklearn-{name}"}
    model = tinyspam.train(examples, preset="classic", **stages)
    model.save(tmp_path / "model")
    loaded = tinyspam.load(tmp_path / "model")
    assert list(loaded.score_many(TEXTS)) == [model.score(text) for text in TEXTS]
    assert [loaded.classify(text).label for text in TEXTS] == ["spam", "ham"]


@pytest.mark.parametrize("name", LINEAR + OPAQUE)
def test_messages_without_a_token(name):
    model = tinyspam.train(
        [("ham", "1"), ("ham", "2"), ("spam", "3")], "classic", classifier=f"sklearn-{name}"
    )
    assert model.classify("4").label != "spam"


@pytest.mark.parametrize("name", LINEAR)
def test_a_linear_model_runs_without_scikit_learn(examples, tmp_path, name):
    model = tinyspam.train(examples, stopwords="sklearn-english", classifier=f"sklearn-{name}")
    model.save(tmp_path / "model")
    assert float(score_without_packages(tmp_path / "model").stdout) == model.score(TEXTS[0]) > 0.5


def test_any_other_says_what_to_install(examples, tmp_path):
    tinyspam.train(examples, classifier="sklearn-tree").save(tmp_path / "model")
    assert "Install tinyspam-sklearn" in score_without_packages(tmp_path / "model").stderr


def test_a_model_without_weights_says_what_it_cannot_do(examples):
    with pytest.raises(tinyspam.TinyspamError, match="sklearn-tree"):
        tinyspam.train(examples, classifier="sklearn-tree").explain(TEXTS[0])
