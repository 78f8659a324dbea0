import os
import subprocess
import sys

import pytest

import tinyspam
from tinyspam import registry
from tinyspam.conformance import check_stage
from tinyspam.text.classic import ClassicTokenizer
from tinyspam.text.stemmer import SuffixStemmer

pytestmark = pytest.mark.filterwarnings("ignore:too little")

EXAMPLES = [
    ("spam", "You are winning the prizes, claim them"),
    ("spam", "Claiming your prize is free"),
    ("ham", "We are meeting at the station :)"),
    ("ham", "Meet me for dinner"),
]


@pytest.fixture
def _stop_words():
    """NLTK's data. Where NLTK_DATA names a folder, it must be there."""
    try:
        registry.load("stopwords", "nltk-english")()
    except tinyspam.TinyspamError as error:
        (pytest.fail if os.environ.get("NLTK_DATA") else pytest.skip)(str(error))


def without_data(code, *arguments):
    start = "import sys, nltk, tinyspam; nltk.data.path.clear(); "
    command = [sys.executable, "-c", start + code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("kind", "spec"),
    [
        ("tokenizers", "nltk-tweet"),
        ("stemmers", "nltk-snowball"),
        ("stemmers", "nltk-snowball:language=russian"),
        ("stemmers", "nltk-porter"),
    ],
)
def test_conforms(kind, spec):
    assert check_stage(kind, spec) is None


@pytest.mark.parametrize(
    ("kind", "name", "parameters", "given", "expected"),
    [
        ("tokenizers", "nltk-tweet", {}, "WIN :-) #cash", ["win", ":-)", "#cash"]),
        ("tokenizers", "nltk-tweet", {"preserve_case": True, "reduce_len": True}, "Soooooo", ["Sooo"]),
        ("tokenizers", "nltk-tweet", {}, "555 010 0199", ["555", "010", "0199"]),
        pytest.param("tokenizers", "nltk-tweet", {}, "prizes " * 200, ["prizes"] * 200, id="long"),
        ("stemmers", "nltk-snowball", {}, "generously", "generous"),
        ("stemmers", "nltk-snowball", {"language": "german"}, "gewinne", "gewinn"),
        ("stemmers", "nltk-porter", {}, "generously", "gener"),
    ],
)
def test_results(kind, name, parameters, given, expected):
    assert registry.load(kind, name)(**parameters)(given) == expected


@pytest.mark.parametrize(
    ("kind", "spec", "message"),
    [
        ("tokenizers", "nltk-tweet:reduce_len=3", "reduce_len"),
        ("stemmers", "nltk-snowball:language=elvish", "german.*'elvish'"),
        ("stemmers", "nltk-porter:mode=fast", "NLTK_EXTENSIONS"),
    ],
)
def test_a_bad_parameter_is_named(kind, spec, message):
    with pytest.raises(tinyspam.TinyspamError, match=message):
        check_stage(kind, spec)


@pytest.mark.usefixtures("_stop_words")
def test_a_model_holds_its_stop_words(tmp_path):
    check_stage("stopwords", "nltk-english")
    stages = {"tokenizer": "nltk-tweet", "stemmer": "nltk-snowball", "stopwords": "nltk-english"}
    model = tinyspam.train(EXAMPLES, preset="classic", **stages)
    model.save(tmp_path / "nltk.model")
    assert model.score("claimed them") == model.score("claims") > 0.5
    loaded = without_data("print(tinyspam.load(sys.argv[1]).score('claimed them'))", tmp_path / "nltk.model")
    assert float(loaded.stdout) == model.score("claimed them")


def test_missing_data_gives_the_command_that_fetches_it():
    failed = without_data(f"tinyspam.train({EXAMPLES!r}, stopwords='nltk-english')")
    assert failed.stderr.strip().endswith("python -m nltk.downloader stopwords")


def test_the_suffix_stemmer_mostly_agrees_with_snowball(corpora):
    texts = (text for _, text in tinyspam.read(corpora / "uci" / "SMSSpamCollection"))
    words = {word for text in texts for word in ClassicTokenizer()(text)}
    suffix, snowball = SuffixStemmer(), registry.load("stemmers", "nltk-snowball")()
    agreed = sum(suffix(word) == snowball(word) for word in words)
    print(f"{agreed} of {len(words)} words")
    assert agreed / len(words) > 0.975
