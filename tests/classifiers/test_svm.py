import pytest

from tinyspam.classifiers.svm import LinearSvm


def test_the_margin_is_where_the_objective_puts_it():
    # With x = ±1, the least of ½w² + 2 × cost × (1 − w)² over two separate weights is at w = 2c / (1 + 2c).
    svm = LinearSvm(cost=1, blend=0, subwords=False)
    svm.fit([{"win": 1}, {"hello": 1}], [True, False])
    assert svm.weights == pytest.approx({"win": 5 * 2 / 3, "hello": -5 * 2 / 3}, abs=0.03)
    assert svm.bias == pytest.approx(0, abs=0.03)


def test_a_word_s_weight_holds_its_parts():
    svm = LinearSvm()
    svm.fit([{"prize": 1}, {"hello": 1}], [True, False])
    parts = [
        weight for token, weight in svm.weights.items() if token in ("~ _pri", "~ priz", "~ rize", "~ ize_")
    ]
    assert len(parts) == 4
    assert 0 < sum(parts) < svm.weights["prize"]


def test_held_out_scores_know_nothing_of_their_own_row():
    svm = LinearSvm(subwords=False)
    rows = [{"win": 1}] * 5 + [{"alone": 1}] + [{"hello": 1}] * 5 + [{"lonely": 1}]
    svm.fit(rows, [True] * 6 + [False] * 6)
    assert svm.held_out[0] > 2
    assert abs(svm.held_out[5]) < 0.5 < svm.weights["alone"]
