"""Which stages a model is made of."""

from __future__ import annotations

from .. import registry
from ..errors import RecipeError, TinyspamError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each stage, and its kind in the registry.
STAGES = {
    "tokenizer": "tokenizers",
    "stemmer": "stemmers",
    "stopwords": "stopwords",
    "vectorizer": "vectorizers",
    "classifier": "classifiers",
}
PRESETS = {
    "default": ("sms", "none", "none", "set", "multinomial"),
    "accurate": ("sms:context=true", "none", "none", "set", "svm"),
    "classic": ("classic", "suffix", "english", "set", "multinomial"),
    "keywords": ("letters", "none", "none", "keywords:size=300", "bernoulli"),
}
_TEXTBOOK = ("classic", "keywords")
_CONSTANTS = {"true": True, "false": False, "none": None}


class Recipe:
    """A preset, with any of its stages replaced by `NAME` or `NAME:key=value,…`."""

    def __init__(self, preset: str = "default", **stages: str | None) -> None:
        if preset not in PRESETS:
            raise RecipeError(f"no preset {preset!r}; choose from: {', '.join(PRESETS)}.")
        self.preset = preset
        self.stages = dict(zip(STAGES, PRESETS[preset]))
        for stage, spec in stages.items():
            if stage not in STAGES:
                raise TypeError(f"no stage {stage!r}; there are {', '.join(STAGES)}")
            if spec is not None:
                name, parameters = parse(spec)
                listed = ",".join(f"{key}={_spelled(value)}" for key, value in sorted(parameters.items()))
                self.stages[stage] = f"{name}:{listed}" if listed else name

    @property
    def textbook(self) -> bool:
        """Plain posteriors from every row, with no calibration and no unsure band."""
        return self.preset in _TEXTBOOK

    def name(self, stage: str) -> str:
        return self.stages[stage].partition(":")[0]

    def build(self, stage: str) -> Any:
        """A new instance of one stage; `None` for no stemmer or no stop words."""
        if stage in ("stemmer", "stopwords") and self.stages[stage] == "none":
            return None
        return build(STAGES[stage], self.stages[stage])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Recipe) and (self.textbook, self.stages) == (other.textbook, other.stages)

    def __str__(self) -> str:
        changed = zip(self.stages.items(), PRESETS[self.preset])
        return " ".join(
            [self.preset, *(f"{stage}={spec}" for (stage, spec), usual in changed if spec != usual)]
        )


def build(kind: str, spec: str) -> Any:
    """The stage that `spec` names, such as `build("classifiers", "svm:cost=2")`."""
    name, parameters = parse(spec)
    factory = registry.load(kind, name)
    try:
        return factory(**parameters)
    except TinyspamError:
        raise
    except Exception as error:
        raise RecipeError(f"{spec}: {error}") from error


def parse(spec: str) -> tuple[str, dict[str, Any]]:
    if not isinstance(spec, str):
        raise TypeError(
            f"name a stage by a string, not {spec!r}; give your own a name with tinyspam.register"
        )
    name, _, listed = spec.partition(":")
    parameters = {}
    for setting in filter(None, listed.split(",")):
        key, equals, value = map(str.strip, setting.partition("="))
        if not (key and equals and value) or key in parameters or not setting.isprintable():
            raise RecipeError(f"{spec!r}: write a stage as NAME:key=value,key=value, each key once.")
        parameters[key] = _value(value)
    return name.strip(), parameters


def _value(text: str) -> Any:
    for number in int, float:
        try:
            return number(text)
        except ValueError:
            pass
    return _CONSTANTS.get(text.lower(), text)


def _spelled(value: Any) -> str:
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
