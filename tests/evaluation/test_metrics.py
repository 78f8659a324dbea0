from fractions import Fraction
from math import comb

import pytest

from tinyspam.evaluation import Evaluation, Row
from tinyspam.evaluation.binomial import interval, upper_bound
from tinyspam.evaluation.metrics import measure


def rows(**counts):
    cells = [name.split("_") for name, count in counts.items() for _ in range(count)]
    return [Row(label, "x" * at, 0.5, verdict) for at, (label, verdict) in enumerate(cells, 1)]


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (0, 299), (1, 10), (7, 200), (9, 10), (250, 400)])
def test_the_bound_is_where_so_few_hits_have_a_chance_of_five_percent(hits, trials):
    rate = Fraction(upper_bound(hits, trials, 0.95))
    chance = sum(comb(trials, k) * rate**k * (1 - rate) ** (trials - k) for k in range(hits + 1))
    assert float(chance) == pytest.approx(0.05, abs=1e-6)


@pytest.mark.parametrize(
    ("hits", "trials", "expected"),
    [
        (0, 10, (0, 0.30850)),
        (10, 10, (0.69150, 1)),
        (5, 10, (0.18709, 0.81291)),
        (10**5, 10**6, (0.09941, 0.10059)),
    ],
)
def test_intervals(hits, trials, expected):
    assert interval(hits, trials) == pytest.approx(expected, abs=1e-5)


def test_unsure_counts_as_let_through():
    found = measure(rows(ham_ham=80, ham_unsure=8, ham_spam=2, spam_ham=1, spam_unsure=3, spam_spam=6))
    assert found.pop("confusion")["spam"] == {"ham": 1, "unsure": 3, "spam": 6}
    assert found.pop("false_alarm_interval") == list(interval(2, 90))
    assert found == pytest.approx(
        {
            "messages": 100,
            "accuracy": 0.94,
            "precision": 6 / 8,
            "recall": 6 / 10,
            "f1": 2 / 3,
            "mcc": (6 * 88 - 2 * 4) / (8 * 10 * 90 * 92) ** 0.5,
            "false_alarms": 2,
            "false_alarm_rate": 2 / 90,
            "unsure_share": 0.11,
        }
    )


@pytest.mark.parametrize(
    ("counts", "undefined"),
    [
        ({"ham_ham": 3}, {"precision", "recall", "f1", "mcc"}),
        ({"spam_spam": 3}, {"mcc", "false_alarm_rate", "false_alarm_interval"}),
    ],
)
def test_no_figure_is_made_up(counts, undefined):
    assert {name for name, value in measure(rows(**counts)).items() if value is None} == undefined


def test_repeats_do_not_narrow_the_interval():
    once = rows(ham_ham=9, ham_spam=1)
    assert measure(once * 100)["false_alarm_interval"] == measure(once)["false_alarm_interval"]
    skewed = measure(once + once[-1:] * 90)
    assert skewed["false_alarm_interval"][1] == skewed["false_alarm_rate"] == 0.91


def test_the_worst_mistakes_come_first_and_once():
    tested = [
        Row("ham", "a", 0.9, "spam"),
        Row("ham", "b", 0.99, "spam"),
        Row("ham", "B!", 0.95, "spam"),
        Row("ham", "c", 0.5, "unsure"),
        Row("spam", "d", 0.5, "unsure"),
        Row("spam", "e", 0.1, "ham"),
    ]
    result = Evaluation("default", "", (0.2, 0.8), measure(tested), tested)
    assert [[row.text for row in result.mistakes(label)] for label in ("ham", "spam")] == [
        ["b", "a"],
        ["e", "d"],
    ]
