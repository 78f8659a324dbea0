import json
import random
import shutil
import subprocess

import pytest

import tinyspam
from tinyspam.export import to_module

# Prints a verdict for each line, and at the end how much the heap grew after the first few hundred.
DRIVER = """
import gc, json, spam_filter
def used():
    gc.collect()
    return gc.mem_alloc()
def main():
    readings = []
    for count, line in enumerate(open("texts.jsonl")):
        print(*spam_filter.classify(json.loads(line)))
        if count % 100 == 99:
            line = None
            readings = readings[:4] + readings[4:][-2:] + [used()]
    # The collector is conservative, so a message's remains can swell any one reading.
    print(min(readings[-3:]) - min(readings[1:4]))
main()
"""
PIECES = [
    *[
        "claim",
        "prize",
        "see you",
        "WIN",
        "£500",
        "fr3e",
        "w i n c a s h",
        "п р и з",
        "bit.ly/x",
        "&amp;",
        "&#x41;",
    ],
    *[
        "’",
        "é",
        "e\u0301",
        "É",
        "\u200b",
        "\xa0",
        "€",
        "🎉",
        "ы",
        "Ваш",
        "frее",
        "ｆ",
        "恭喜",
        "เงิน",
        "\0",
        "\x1c",
    ],
    *[" ", " ", " ", " ", ".", "\n", "\u1112\u1161"],
]


@pytest.fixture(autouse=True)
def micropython(need):
    need("micropython", shutil.which("micropython") and shutil.which("mpy-cross"))


def assert_same_verdicts(folder, source, texts, heap="64k", compiled=False):
    (folder / "spam_filter.py").write_bytes(source)
    if compiled:
        subprocess.run(["mpy-cross", "spam_filter.py"], cwd=folder, check=True)
        (folder / "spam_filter.py").unlink()
    lines = [json.dumps(text, ensure_ascii=False) + "\n" for text in texts]
    (folder / "texts.jsonl").write_bytes("".join(lines).encode())
    command = ["micropython", "-X", f"heapsize={heap}", "-c", DRIVER]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-500:] + done.stderr
    *verdicts, growth = done.stdout.splitlines()
    names = {}
    exec(source, names)
    assert len(verdicts) == len(texts)
    for text, verdict in zip(texts, verdicts):
        label, probability = verdict.split()
        assert (label, pytest.approx(float(probability))) == names["classify"](text), text
    assert int(growth) < 2000  # MicroPython keeps each ASCII character that it has met.
    return {verdict.split()[0] for verdict in verdicts}


@pytest.mark.parametrize(("max_bytes", "heap"), [(20_000, "64k"), (None, "4m")])
def test_awkward_texts(tmp_path, sample, max_bytes, heap):
    draw = random.Random(0)
    texts = ["".join(draw.choices(PIECES, k=draw.randrange(8))) for _ in range(3000)]
    model = tinyspam.load()
    model.learn("spam", "€ ы")
    texts += ["\xa0€ ы\u2003", *(text for _, text in sample)]
    labels = assert_same_verdicts(tmp_path, to_module(model, max_bytes), texts, heap)
    assert labels == {"ham", "unsure", "spam"}


@pytest.mark.parametrize(
    ("preset", "compiled"), [("default", False), ("accurate", False), (None, False), (None, True)]
)
def test_all_of_uci_twice_in_a_heap_that_does_not_grow(tmp_path, corpora, preset, compiled):
    examples = list(tinyspam.read(corpora / "uci" / "SMSSpamCollection"))
    model = tinyspam.train(examples, preset) if preset else tinyspam.load()
    texts = [text for _, text in examples] + [text.swapcase() + " x" for _, text in examples]
    source = to_module(model, 20_000, plain=compiled)
    assert "spam" in assert_same_verdicts(tmp_path, source, texts, compiled=compiled)


@pytest.mark.parametrize(
    ("files", "labels", "longest"),
    [
        ("indonesian/*.csv", {"2": "spam"}, None),
        ("thai/*.txt", {"OTP": "ham"}, 200),
        ("telegram/*.txt", None, 600),
    ],
)
def test_other_languages(tmp_path, corpora, files, labels, longest):
    examples = []
    for path in sorted(corpora.glob(files)):
        label = None if labels else path.name.split("-")[0]
        examples += tinyspam.read(path, label=label, labels=labels)
    source = to_module(tinyspam.train(examples), 20_000)
    texts = [text for _, text in examples]
    assert {"ham", "spam"} <= assert_same_verdicts(tmp_path, source, [text[:longest] for text in texts])
    assert {"ham", "spam"} <= assert_same_verdicts(tmp_path, source, texts, "256k")


def test_ever_new_characters_leave_nothing_behind(tmp_path):
    with pytest.warns(UserWarning, match="too little"):
        model = tinyspam.train([("spam", "恭喜中奖 приз"), ("ham", "你好 ok")], "accurate")
    model.learn("ham", "ok")
    forms = "{0}{0} {0} {0} {0} a1b{0} &#{1}; {0}{0}{0}{0}", "{2}", "\u200b{0}aж"
    texts = [form.format(chr(c), c + 3000, chr(c + 20_000)) for c in range(0x4E00, 0x5800) for form in forms]
    assert_same_verdicts(tmp_path, to_module(model, 20_000), texts)
