"""From labelled examples to what a model is made of."""

from __future__ import annotations

from collections import Counter
from itertools import chain, compress, filterfalse
from math import fsum, isfinite
from operator import not_
from zlib import crc32

from .. import registry
from ..classifiers import calibration, emphasis
from ..errors import RecipeError, TinyspamError
from ..text import rules
from . import file
from .examples import checked_batches
from .pipeline import Pipeline
from .tally import Tally, fingerprint
from .trained import Trained

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Mapping, Sequence
    from typing import Any

    from ..contracts import Vector
    from .examples import Batches
    from .recipe import Recipe

CUTOFFS = (0.2, 0.8)
_TEXTBOOK_SCALE = 2**24
_LONGEST_TOKEN = 60  # Anything longer is someone's text, not a word.
_TELLING = 3000
_CORE_VECTORIZERS = registry.BUILT_IN["vectorizers"]
_FOLDS = 3
_FEW = 20


def train(examples: Iterable[tuple[str, str]], recipe: Recipe) -> Trained:
    trained = Trained(Pipeline(recipe))
    classifier = recipe.build("classifier")
    trained.pipeline.binary = bool(getattr(classifier, "binary", False))
    if not recipe.textbook:
        trained.cutoffs = CUTOFFS
    if streams(recipe):
        _train_by_counting(trained, checked_batches(examples), classifier.alpha or emphasis.ALPHA)
    else:
        _train_in_memory(trained, checked_batches(examples), classifier)
    return trained


def streams(recipe: Recipe) -> bool:
    """Whether the recipe is the refined naive Bayes, which needs counts but not the messages."""
    return not recipe.textbook and (recipe.name("vectorizer"), recipe.name("classifier")) == (
        "set",
        "multinomial",
    )


def shortage(messages: tuple[int, int]) -> str | None:
    """A warning, where a model has seen too little of one label to be trusted."""
    scarce = [f"{label} ({count})" for label, count in zip(("ham", "spam"), messages) if count < _FEW]
    if scarce:
        return f"too little {' and '.join(scarce)} for a reliable model; aim for 100 different ones of each."
    return None


def set_counted_weights(
    trained: Trained, weights: dict[str, int], counts: dict[str, tuple[int, int]]
) -> None:
    trained.scale, trained.weights = emphasis.UNIT, _safeguarded(weights)
    trained.counts, trained.mergeable = counts, True


def set_linear_weights(trained: Trained, classifier: Any) -> None:
    weights, textbook = classifier.weights, trained.pipeline.recipe.textbook
    if not all(map(isfinite, chain(weights.values(), [classifier.bias]))):
        raise RecipeError(f"{trained.pipeline.recipe.name('classifier')} gave weights that are not finite.")
    scale = trained.scale = _TEXTBOOK_SCALE if textbook else emphasis.UNIT
    trained.bias = round(classifier.bias * scale)
    trained.weights = {token: round(weight * scale) for token, weight in weights.items()}
    if not textbook:
        _safeguarded(trained.weights)
    trained.subwords = bool(getattr(classifier, "subwords", False))
    # Counts add up only where both models turn a message into the same vector.
    if hasattr(classifier, "fit_counts") and trained.pipeline.vectorizer.state() is None:
        trained.counts = classifier.counts
        trained.mergeable = True


def _note_frequencies(trained: Trained, vectors: Sequence[Vector], spam: Sequence[bool]) -> None:
    """Corrections, ranking words and pruning them for export need to know how often each was seen."""
    seen = Counter(chain.from_iterable(vectors))
    trained.common = _common(seen, len(vectors))
    if not trained.mergeable:
        in_spam, weight = Counter(chain.from_iterable(compress(vectors, spam))), trained.weights.get
        ranked = sorted([(-abs(weight(token, 0)) * count, token) for token, count in seen.items()])
        telling = [token for usefulness, token in ranked[:_TELLING] if usefulness]
        trained.counts = {token: (seen[token] - in_spam[token], in_spam[token]) for token in telling}


def _safeguarded(weights: dict[str, int]) -> dict[str, int]:
    for marker in rules.DISGUISED, rules.SPACED:  # A disguise may cost a message, but never help it.
        if marker in weights:
            weights[marker] = max(weights[marker], 0)
    return weights


def _need_both(messages: tuple[int, int]) -> None:
    if not any(messages):
        raise TinyspamError("there are no messages to train on.")
    if not all(messages):
        have, lack = ("ham", "spam") if messages[0] else ("spam", "ham")
        raise TinyspamError(f"every message is {have}; training needs {lack} too.")


def _train_by_counting(trained: Trained, batched: Batches, alpha: float) -> None:
    tally = Tally()
    for spam, texts in batched:
        for is_spam, chosen in (False, map(not_, spam)), (True, spam):
            part = list(compress(texts, chosen))
            tally.add(is_spam, part, trained.pipeline.tokens_many(part))
    ham, spam_rows = tally.finish()
    trained.messages = tally.messages[0], tally.messages[1]
    trained.repeats, trained.pruned = tally.repeats, tally.pruned
    _need_both(trained.messages)
    rows, spam = ham + spam_rows, [False] * len(ham) + [True] * len(spam_rows)
    stands_for = trained.messages[0] / len(ham), trained.messages[1] / len(spam_rows)
    trained.common = _common(Counter(chain.from_iterable(rows)), len(rows))
    lengths = _describe(trained, rows)
    lone = _lone_pairs(tally.counts[0] + tally.counts[1]) if _has_pairs(trained) else ()
    scores = emphasis.emphasise(tally.counts, rows, spam, lengths, alpha, stands_for=stands_for)
    trained.calibration = calibration.fit(scores, lengths, spam, stands_for)
    ham_counts, spam_counts = tally.counts
    for token in [*lone, *(token for token in chain(*tally.counts) if len(token) > _LONGEST_TOKEN)]:
        del ham_counts[token], spam_counts[token]
    counts = emphasis.paired(tally.counts)
    set_counted_weights(trained, emphasis.weights(tally.counts, alpha, counts), counts)


def _train_in_memory(trained: Trained, batched: Batches, classifier: Any) -> None:
    pipeline = trained.pipeline
    documents, spam = _documents(trained, batched)
    # Counting, by the core's stages, is the one way of fitting to which order is nothing.
    counting = hasattr(classifier, "fit_counts") and pipeline.recipe.name("vectorizer") in _CORE_VECTORIZERS
    if not (pipeline.recipe.textbook and counting):
        documents, spam = _in_fixed_order(documents, spam, distinct=not pipeline.recipe.textbook)
    trained.repeats = sum(trained.messages) - len(spam)
    trained.messages = len(spam) - sum(spam), sum(spam)
    whole = list(map(frozenset, documents)) if _has_pairs(trained) else None
    if whole:
        is_lone = _lone_pairs(Counter(chain.from_iterable(set(whole)))).__contains__
        documents = [list(filterfalse(is_lone, tokens)) for tokens in documents]
    pipeline.vectorizer.fit(documents, spam)
    vectors = list(map(pipeline.vector, documents))
    classifier.fit(vectors, spam)
    if hasattr(classifier, "log_odds"):
        trained.opaque = classifier
        trained.common = frozenset().union(*documents)
    else:
        set_linear_weights(trained, classifier)
        _note_frequencies(trained, vectors, spam)
    if pipeline.recipe.textbook:
        return
    lengths = _describe(
        trained, whole if whole and pipeline.recipe.name("vectorizer") in ("set", "bag") else vectors
    )
    if trained.opaque or any(value % 1 for vector in vectors[:100] for value in vector.values()):
        trained.longest, lengths = 1, [1] * len(vectors)  # Such scores already allow for length.
    scores = getattr(classifier, "held_out", None) or _cross_validated(pipeline.recipe, vectors, spam)
    if scores:
        trained.calibration = calibration.fit(scores, lengths, spam)


def _has_pairs(trained: Trained) -> bool:
    return bool(getattr(trained.pipeline.tokenizer, "context", False))


def _lone_pairs(seen: Counter[str]) -> set[str]:
    """The pairs of words that one message alone holds. Chained, they would give that message away."""
    return {token for token, count in seen.items() if count == 1 and " " in token}


def _documents(trained: Trained, batched: Batches) -> tuple[list[Sequence[str]], list[bool]]:
    """Every message's tokens and label."""
    documents: list[Sequence[str]] = []
    spam: list[bool] = []
    known: dict[str, str] = {}
    one_copy = known.setdefault
    for labels, texts in batched:
        spam += labels
        documents += [tuple(map(one_copy, tokens, tokens)) for tokens in trained.pipeline.tokens_many(texts)]
    trained.messages = len(spam) - sum(spam), sum(spam)
    _need_both(trained.messages)
    if max(map(len, known), default=0) > _LONGEST_TOKEN:
        documents = [[token for token in tokens if len(token) <= _LONGEST_TOKEN] for tokens in documents]
    return documents, spam


def _in_fixed_order(
    documents: list[Sequence[str]], spam: list[bool], distinct: bool
) -> tuple[list[Sequence[str]], list[bool]]:
    """The rows, shuffled by their content alone; with `distinct`, without repeats."""
    checksums = [crc32(" ".join(tokens).encode(errors="surrogatepass")) for tokens in documents]
    rows = sorted(zip(checksums, spam, documents))
    if distinct:
        rows = list({(row[1], fingerprint(frozenset(row[2]))): row for row in rows}.values())
    return [tokens for _, _, tokens in rows], [is_spam for _, is_spam, _ in rows]


def _cross_validated(recipe: Recipe, vectors: Sequence[Vector], spam: Sequence[bool]) -> list[float]:
    """Each row's score from a classifier that has not seen it; none where there are too few rows."""
    if min(sum(spam), len(spam) - sum(spam)) < 2 * _FOLDS:
        return []
    dealt = [0, 0]
    folds = []
    for is_spam in spam:
        dealt[is_spam] += 1
        folds.append(dealt[is_spam] % _FOLDS)
    scores = []
    for fold in range(_FOLDS):
        classifier = recipe.build("classifier")
        training = [its != fold for its in folds]
        classifier.fit(list(compress(vectors, training)), list(compress(spam, training)))
        scores.append(iter(_log_odds(classifier, [v for v, its in zip(vectors, folds) if its == fold])))
    return [next(scores[fold]) for fold in folds]


def _log_odds(classifier: Any, vectors: Sequence[Vector]) -> list[float]:
    if hasattr(classifier, "log_odds"):
        return list(classifier.log_odds(vectors))
    weights: Mapping[str, float] = classifier.weights
    return [classifier.bias + fsum([weights.get(t, 0) * value for t, value in v.items()]) for v in vectors]


def _common(seen: Counter[str], rows: int) -> frozenset[str]:
    least = max(5, rows / 100)
    return frozenset(
        token for token, count in seen.items() if count >= least and len(token) <= _LONGEST_TOKEN
    )


def _describe(trained: Trained, rows: Sequence[Collection[str]]) -> list[int]:
    """Note the scripts and the lengths that training has seen. Returns each row's length, capped."""
    in_script: Counter[str | None] = Counter()
    for row in rows:
        letters = "".join(row)
        if letters.isascii():
            in_script["latin"] += letters != letters.upper()
        else:
            in_script.update(set(map(rules.beyond_ascii().script, row)))
    least = min(_FEW, len(rows) / 20)
    trained.scripts = frozenset(script for script, count in in_script.items() if script and count >= least)
    lengths = list(map(len, rows))
    longest = trained.longest = min(sorted(lengths)[len(rows) * 4 // 5] or 1, file.LONGEST)
    return [longest if length > longest else length or 1 for length in lengths]
