"""The model file, which docs/model-file.md describes: plain lines of UTF-8, under a checksum."""

from __future__ import annotations

from zlib import crc32

from .. import limits
from ..errors import LimitError, ModelFileError, TinyspamError
from .corrections import Corrections
from .pipeline import Pipeline
from .recipe import STAGES, Recipe
from .trained import Trained

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any, Callable, TypeVar

    Value = TypeVar("Value")

MAGIC = b"tinyspam-model "
VERSION = 1
LONGEST = 1000
_FLAGS = ("mergeable", "pruned", "subwords")
_LARGEST = 2**53
_spell_pair = "%d %d".__mod__


def dump(trained: Trained, corrections: Corrections) -> bytes:
    pipeline = trained.pipeline
    settings: dict[str, Iterable[object]] = {
        "preset": [pipeline.recipe.preset],
        **{stage: [spec] for stage, spec in pipeline.recipe.stages.items()},
        "revision": [pipeline.revision],
        "messages": trained.messages,
        "repeats": [trained.repeats],
        "flags": ["binary"] * pipeline.binary + [flag for flag in _FLAGS if getattr(trained, flag)],
        "scale": [trained.scale],
        "bias": [trained.bias],
        "calibration": trained.calibration,
        "longest": [trained.longest],
        "cutoffs": trained.cutoffs,
        "stoplist": sorted(pipeline.stopwords),
        "common": sorted(trained.common),
    }
    if trained.scripts is not None:
        settings["scripts"] = sorted(trained.scripts)
    sections = {
        "settings": _lines(settings),
        "weights": _grouped(trained.weights, str),
        "counts": trained.counts
        if isinstance(trained.counts, bytes)
        else _grouped(trained.counts, _spell_pair),
        "vectorizer": _json(pipeline.vectorizer.state()),
        "classifier": _json([trained.opaque.state()] if trained.opaque else None),
        "corrections": _lines(
            {
                digest: [label, *(f"{step} {mask:x}" for step, mask in moves)]
                for digest, (label, moves) in sorted(corrections.remembered.items())
            }
        ),
        "changes": _grouped(corrections.changes, _spell_pair),
    }
    body = (
        b"\n\n".join(name.encode() + b"\n" + content for name, content in sections.items() if content) + b"\n"
    )
    if len(body) > limits.MODEL_BYTES:
        raise LimitError(f"the model takes {len(body):,} bytes, past the limit of {limits.MODEL_BYTES:,}.")
    return MAGIC + b"%d %d %08x\n" % (VERSION, len(body), crc32(body)) + body


def parse(data: bytes, name: str) -> tuple[Trained, Corrections]:
    """`name` is for error messages."""
    body = _verified(data, name)
    try:
        parts = (section.partition(b"\n") for section in body[:-1].split(b"\n\n"))
        sections = {title.decode(): content for title, _, content in parts}
        return _unpacked(sections), _corrections(sections)
    except TinyspamError as error:
        raise type(error)(f"{name}: {error}") from error
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise ModelFileError(
            f"{name}: not a valid model ({type(error).__name__}: {error!s:.200})."
        ) from error


def read(path: str) -> bytes:
    try:
        with open(path, "rb") as stream:
            data = stream.read(len(MAGIC))
            while data.startswith(MAGIC) and len(data) <= limits.MODEL_BYTES + 100:
                if not (more := stream.read(len(data) + 2**20)):
                    break
                data += more
    except OSError as error:
        raise ModelFileError(f"{path}: cannot read the model: {error.strerror}.") from error
    return data


def counts(trained: Trained) -> Mapping[str, tuple[int, int]]:
    if not isinstance(trained.counts, bytes):
        return trained.counts

    try:
        return _ungrouped(trained.counts, lambda text: _pair(text, _natural))
    except ValueError as error:
        raise ModelFileError("the model's counts are not valid.") from error


def _verified(data: bytes, name: str) -> bytes:
    if not data.startswith(MAGIC):
        cause = "the model is cut short" if data and MAGIC.startswith(data) else "not a tinyspam model"
        raise ModelFileError(f"{name}: {cause if data else 'an empty file, not a model'}.")
    if len(data) > limits.MODEL_BYTES + 100:
        raise LimitError(f"{name}: larger than the limit of {limits.MODEL_BYTES:,} bytes for a model.")
    header, newline, body = data.partition(b"\n")
    version, length, checksum = [*header[:100].split(b" ")[1:], b"", b"", b""][:3]
    if version.isdigit() and int(version) > VERSION:
        raise ModelFileError(
            f"{name}: in model format {int(version)}, from a newer tinyspam. Upgrade tinyspam."
        )
    if not newline or (length.isdigit() and len(body) < int(length) and b"%08x" % crc32(body) != checksum):
        raise ModelFileError(f"{name}: the model is cut short. Copy it again, or train it again.")
    if header != MAGIC + b"%d %d %08x" % (VERSION, len(body), crc32(body)):
        cause = "its line ends were converted" if header.endswith(b"\r") else "its checksum does not match"
        raise ModelFileError(f"{name}: the model is damaged: {cause}. Copy it again, as a binary file.")
    return body


def _unpacked(sections: dict[str, bytes]) -> Trained:
    settings = _rows(sections["settings"])
    recipe = Recipe(settings["preset"][0], **{stage: settings[stage][0] for stage in STAGES})
    pipeline = Pipeline(recipe, settings["stoplist"])
    if (revision := _natural(*settings["revision"])) != pipeline.revision:
        raise ModelFileError(
            f"made with revision {revision} of the {recipe.name('tokenizer')} tokenizer, but revision "
            f"{pipeline.revision} is installed. Install that one, or train the model again."
        )
    pipeline.vectorizer.restore(_from_json(sections.get("vectorizer")))
    pipeline.binary = "binary" in settings["flags"]
    trained = Trained(pipeline)
    if "classifier" in sections:
        trained.opaque = opaque = recipe.build("classifier")
        opaque.restore(_from_json(sections["classifier"])[0])
    trained.weights = _ungrouped(sections.get("weights", b""), _whole)
    trained.counts = sections.get("counts", b"")
    for flag in _FLAGS:
        setattr(trained, flag, flag in settings["flags"])
    trained.common = frozenset(settings["common"])
    trained.scripts = frozenset(settings["scripts"]) if "scripts" in settings else None
    trained.repeats = _natural(*settings["repeats"])
    trained.bias = _whole(*settings["bias"])
    scale = trained.scale = _natural(*settings["scale"])
    longest = trained.longest = _natural(*settings["longest"])
    ham, spam = map(_natural, settings["messages"])
    low, high = map(float, settings["cutoffs"])
    slope, per_length, intercept = map(float, settings["calibration"])
    trained.messages, trained.cutoffs = (ham, spam), (low, high)
    trained.calibration = slope, per_length, intercept
    sound = 1e-6 < slope < 1e6 and abs(per_length) + abs(intercept) < 1e6 and 0 < low <= high <= 1
    if not (sound and ham and spam and scale and 0 < longest <= LONGEST):
        raise ValueError("a setting is out of range")
    return trained


def _corrections(sections: dict[str, bytes]) -> Corrections:
    corrections = Corrections()
    for digest, (label, *moves) in _rows(sections.get("corrections", b"")).items():
        steps = [(_whole(step), int(mask, 16)) for step, mask in map(str.split, moves)]
        corrections.remembered[digest] = {"ham": "ham", "spam": "spam"}[label], steps
    corrections.changes = _ungrouped(sections.get("changes", b""), _pair)
    if not all(count for _, count in corrections.changes.values()):
        raise ValueError("a change has no corrections")
    return corrections


def _pair(text: str, first: Callable[[str], int] | None = None) -> tuple[int, int]:
    one, other = text.split()
    return (first or _whole)(one), _natural(other)


def _whole(text: str) -> int:
    if len(text) > 20 or abs(number := int(text)) > _LARGEST:
        raise ValueError("a number is out of range")
    return number


def _natural(text: str) -> int:
    if (number := _whole(text)) < 0:
        raise ValueError("a count is negative")
    return number


def _lines(rows: Mapping[str, Iterable[object]]) -> bytes:
    lines = []
    for key, values in rows.items():
        cells = [key, *map(str, values)]
        lines.append("\t".join(cells))
        if "\n" in lines[-1] or lines[-1].count("\t") >= len(cells):
            raise ModelFileError("a token holds a tab or a line end, which a model file cannot.")
    return "\n".join(lines).encode(errors="surrogatepass")


def _rows(content: bytes) -> dict[str, list[str]]:
    lines = (line.split("\t") for line in content.decode(errors="surrogatepass").split("\n") if line)
    return {cells[0]: cells[1:] for cells in lines}


def _grouped(table: Mapping[str, Any], spelled: Callable[[Any], str]) -> bytes:
    """One line for each value, with its tokens. Loading then makes one number per line, not per token."""
    groups: dict[Any, list[str]] = {}
    for token, value in table.items():
        groups.setdefault(value, []).append(token)
    return _lines({spelled(value): sorted(groups[value]) for value in sorted(groups)})


def _ungrouped(content: bytes, convert: Callable[[str], Value]) -> dict[str, Value]:
    table: dict[str, Value] = {}
    # Line by line, since one emoji would make the whole text four times as large.
    for line in content.split(b"\n") if content else ():
        text, _, tokens = line.partition(b"\t")
        value = convert(text.decode())
        for token in tokens.decode("utf-8", "surrogatepass").split("\t"):
            table[token] = value
    return table


def _json(state: Any) -> bytes:
    if state is None:
        return b""
    import json

    return json.dumps(state, sort_keys=True, separators=(",", ":"), allow_nan=False).encode()


def _from_json(content: bytes | None) -> Any:
    if content is None:
        return None
    import json

    return json.loads(content)
