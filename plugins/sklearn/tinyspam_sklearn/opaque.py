"""What the classifiers without a table of weights share: how they are stored.

skops keeps code out of a file, but cannot tell whether an estimator's numbers are sound, and scikit-learn's
compiled code follows indices unchecked. So a model holds an estimator's fitted arrays and nothing else, and
they are checked before use. That also lets one version of scikit-learn load what another trained.
"""

from __future__ import annotations

import base64
import io
import json
import zipfile
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from tinyspam import limits
from tinyspam.contracts import Vector

from .adapter import Columns, configured

Arrays = dict[str, Any]

# skops by itself trusts every estimator.
_TRUSTED = {
    ("DictNode", "builtins", "dict"),
    ("ListNode", "builtins", "list"),
    ("TypeNode", "builtins", "str"),
    ("NdArrayNode", "numpy", "ndarray"),
}
_MOST_OBJECTS = 32
_SUREST = 700  # exp() overflows soon after.


class Opaque:
    kind: Any
    refused: Sequence[str] = ()

    def __init__(self, **parameters: Any) -> None:
        self.estimator = configured(self.kind, parameters, self.refused)

    def fit(self, vectors: Sequence[Vector], spam: Sequence[bool]) -> None:
        self.columns = Columns.of(vectors)
        self._arrays = self._train(self.columns.matrix(vectors), np.array(spam))
        self._prepare(self._arrays)

    def log_odds(self, vectors: Sequence[Vector]) -> list[float]:
        if not vectors:
            return []
        with np.errstate(all="ignore"):
            scores = self._score(self.columns.matrix(vectors))
        return list(np.nan_to_num(scores).clip(-_SUREST, _SUREST).tolist())

    def state(self) -> dict[str, Any]:
        import skops.io  # It imports all of scikit-learn, which training alone can do without.

        packed = skops.io.dumps(self._arrays, compression=zipfile.ZIP_DEFLATED)
        return {"tokens": self.columns.tokens, "skops": base64.b64encode(packed).decode()}

    def restore(self, state: Any) -> None:
        try:
            tokens = state["tokens"]
            require(isinstance(tokens, list) and all(isinstance(token, str) for token in tokens), "tokens")
            self.columns = Columns(tokens)
            self._arrays = _unpack(base64.b64decode(state["skops"], validate=True))
            self._prepare(self._arrays)
        except Exception as error:  # Damage shows as any error of zipfile, zlib, json, numpy or skops.
            raise ValueError(f"the state of {self.kind.__name__} is malformed: {error}") from error

    def _train(self, matrix: csr_matrix, spam: Any) -> Arrays:
        """Fit the estimator, and give the arrays that scoring needs."""
        raise NotImplementedError

    def _prepare(self, arrays: Arrays) -> None:
        """Check the arrays, and get ready to score with them."""
        raise NotImplementedError

    def _score(self, matrix: csr_matrix) -> Any:
        raise NotImplementedError


def require(sound: object, what: str) -> None:
    if not sound:
        raise ValueError(f"bad {what}")


def checked(arrays: Arrays, name: str, kind: type, length: int | None = None) -> Any:
    """The array called `name`, which must be a row of finite numbers of that kind, int or float."""
    array = arrays[name].astype(kind, casting="safe")
    require(array.ndim == 1 and length in (None, len(array)) and np.isfinite(array).all(), name)
    return array


def _unpack(packed: bytes) -> Arrays:
    import skops.io

    objects = []

    def audit(node: dict[str, Any]) -> dict[str, Any]:
        if "__loader__" in node:
            objects.append((node["__loader__"], node["__module__"], node["__class__"]))
            require(objects[-1] in _TRUSTED, f"type {node['__class__']!r}")
            require(len(objects) <= _MOST_OBJECTS, "number of arrays")
        return node

    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        require(sum(entry.file_size for entry in archive.infolist()) <= limits.MODEL_BYTES, "size")
        json.loads(archive.read("schema.json"), object_hook=audit)
    return dict(skops.io.loads(packed, trusted=[]))
