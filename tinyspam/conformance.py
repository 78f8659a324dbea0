"""One check that a stage keeps its contract, for the tests of a plugin."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping
from typing import Any, Callable

from .errors import PluginError, RecipeError
from .model.recipe import build

_New = Callable[[], Any]

_TEXTS = (
    "",
    " \t\n",
    "Win £500, don't wait!",
    "恭喜中奖 Ваш приз 🎁",
    "\0",
    "a \ud800 b",
    "y" * 5000,
    "winning",
)
_HAM = "see you at home for dinner later tonight"
_SPAM = "win a free prize claim your cash now"
_DOCUMENTS = tuple(
    (*words[:skip], *words[skip + 1 :], words[0], "please")
    for skip in (*range(8), *range(8))
    for words in (_HAM.split(), _SPAM.split())
)
_LABELS = (False, True) * 16
_UNSEEN = ((), ("unknown",), ("win", "win", "home", "unknown"))
_MALFORMED: tuple[Any, ...] = (7, "text", [[]], {"key": None})


def check_stage(kind: str, spec: str) -> None:
    """Raise `PluginError`, with the reason, unless the stage `NAME[:key=value,…]` keeps its contract.

    `kind` is "tokenizers", "stemmers", "stopwords", "vectorizers" or "classifiers".
    """
    if kind not in _CHECKS:
        raise RecipeError(f"no kind of stage {kind!r}; there are {', '.join(_CHECKS)}")
    stage = build(kind, spec)
    try:
        _CHECKS[kind](stage, lambda: build(kind, spec))
    except Exception as error:
        reason = error if isinstance(error, AssertionError) else f"it raised {error!r}"
        raise PluginError(f"{spec} breaks the contract of {kind}: {reason}") from error


def _tokenizer(stage: Any, new: _New) -> None:
    _require(type(getattr(stage, "revision", 1)) is int, "revision must be an integer")
    results = _repeatable(stage, new())
    _require(all(isinstance(tokens, list) and _words(tokens) for tokens in results), "give a list of tokens")
    _require(any(results), "it finds no token in any text")


def _stemmer(stage: Any, new: _New) -> None:
    stems = _repeatable(stage, new())
    _require(_words(stem for text, stem in zip(_TEXTS, stems) if text), "give a string that is not empty")


def _stop_words(stage: Any, new: _New) -> None:
    _require(isinstance(stage, (set, frozenset)) and _words(stage), "give a set of words")
    _require(stage == new(), "give the same words every time")


def _vectorizer(stage: Any, new: _New) -> None:
    def apply(vectorizer: Any) -> list[Any]:
        return [vectorizer.transform(list(tokens)) for tokens in _DOCUMENTS + _UNSEEN]

    twin = new()
    for each in stage, twin:
        each.fit(list(map(list, _DOCUMENTS)), list(_LABELS))
    vectors = apply(stage)
    _require(all(map(_is_vector, vectors)), "transform must map tokens to finite numbers")
    _require(any(vectors), "every vector is empty")
    _require(vectors == apply(twin), "two fits to the same messages must agree")
    _require(vectors == apply(_restored(stage, new)), "restore must bring back what fit learned")


def _classifier(stage: Any, new: _New) -> None:
    vectors = [dict.fromkeys(tokens, 1) for tokens in _DOCUMENTS + _UNSEEN]
    twin = new()
    for each in stage, twin:
        each.fit(vectors[: len(_LABELS)], list(_LABELS))
    scores = _scores(stage, vectors)
    _require(len(scores) == len(vectors) and _finite(scores), "give a finite score for each vector")
    _require(all((score > 0) == spam for score, spam in zip(scores, _LABELS)), "score spam alone above 0")
    _require(_close(scores, _scores(twin, vectors)), "two fits to the same messages must agree")
    if hasattr(stage, "log_odds"):
        singly = [score for vector in vectors for score in stage.log_odds([vector])]
        _require(_close(scores, singly), "a score must not depend on the rest of its batch")
        restored = _restored(stage, new)
        _require(_close(scores, restored.log_odds(vectors)), "restore must bring back what fit learned")


def _repeatable(stage: Any, twin: Any) -> list[Any]:
    results = list(map(stage, _TEXTS))
    _require(results[::-1] == list(map(twin, _TEXTS[::-1])), "the same input must give the same result")
    return results


def _restored(stage: Any, new: _New) -> Any:
    for state in _MALFORMED:
        try:
            new().restore(state)
        except (ValueError, TypeError):
            continue
        raise AssertionError(f"restore({state!r}) must raise ValueError or TypeError")
    copy = new()
    copy.restore(json.loads(json.dumps(stage.state(), allow_nan=False)))
    return copy


def _scores(stage: Any, vectors: list[dict[str, int]]) -> list[float]:
    if hasattr(stage, "log_odds"):
        return list(stage.log_odds(vectors))
    _require(_is_vector(stage.weights), "weights must map tokens to finite numbers")
    return [stage.bias + sum(stage.weights.get(token, 0) for token in vector) for vector in vectors]


def _is_vector(vector: Any) -> bool:
    return isinstance(vector, Mapping) and _words(vector) and _finite(vector.values())


def _words(tokens: Iterable[Any]) -> bool:
    return all(isinstance(token, str) and token for token in tokens)


def _finite(numbers: Iterable[Any]) -> bool:
    return all(isinstance(number, (int, float)) and math.isfinite(number) for number in numbers)


def _close(these: list[float], those: list[float]) -> bool:
    return len(these) == len(those) and all(math.isclose(a, b, abs_tol=1e-6) for a, b in zip(these, those))


def _require(kept: bool, rule: str) -> None:
    if not kept:
        raise AssertionError(rule)


_CHECKS: dict[str, Callable[[Any, _New], None]] = {
    "tokenizers": _tokenizer,
    "stemmers": _stemmer,
    "stopwords": _stop_words,
    "vectorizers": _vectorizer,
    "classifiers": _classifier,
}
