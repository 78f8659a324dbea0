import math
import random

import pytest

from tinyspam.classifiers import calibration


def test_it_recovers_the_truth():
    draw = random.Random(0)
    truth = 0.7, 0.5, -2.0
    scores, lengths = [draw.gauss(0, 8) for _ in range(20000)], [draw.randint(1, 30) for _ in range(20000)]
    odds = [math.exp(calibration.log_odds(truth, score, length)) for score, length in zip(scores, lengths)]
    spam = [draw.random() < each / (1 + each) for each in odds]
    assert calibration.fit(scores, lengths, spam) == pytest.approx(truth, abs=0.12)


def test_a_sample_stands_for_its_class():
    _, per_length, intercept = calibration.fit([0, 0], [1, 1], [False, True], stands_for=(9000, 1000))
    assert per_length + intercept == pytest.approx(math.log(1 / 9), abs=0.01)


def test_inverted_scores_cannot_invert_it():
    assert calibration.fit([5, -5] * 50, [1] * 100, [False, True] * 50)[0] == 0.25


def test_separable_and_huge_scores_stay_finite():
    slope, *rest = calibration.fit([-1e6, 1e6, 3, -3], [1] * 4, [False, True, True, False])
    assert 0.25 <= slope < 10
    assert all(map(math.isfinite, rest))
