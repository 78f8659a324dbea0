"""One source file from several: only what is used, and only what MicroPython can run."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Mapping
from typing import Any

from .. import resources

_SOURCES = ("limits.py", "text/tables.py", "text/scripts.py", "text/rules.py", "export/runtime.py")
_MISSING_METHODS = ("isascii", "translate")
# For a small heap: lists stay lazy, and an index into one of these strings becomes a slice (see runtime.py).
_STRINGS = ("text", "word", "token", "run", "part", "pair", "STARTS")
_FRUGAL = {"list": "iter", "chr": "_chr", "map(_flagged, plain)": "map(_flagged, _characters(plain))"}
_TIDY = """\
# The code is compiled piece by piece, which a small heap has room for.
tidy = gc.collect if hasattr(gc, "threshold") else lambda: None
tidy()"""
_LINE, _PIECE = 116, 2600


def link(values: Mapping[str, Any], rewrites: Mapping[str, str], in_pieces: bool) -> str:
    """`classify` and all that it needs. `values` replace constants, and `rewrites` replace expressions."""
    flags = {name: repr(bool(value)) for name, value in values.items() if isinstance(value, bool)}
    simplifier = _Simplifier({**_FRUGAL, **flags, **rewrites})
    definitions: dict[str, ast.stmt] = {}
    imports = {}
    for path in _SOURCES:
        for node in simplifier.visit(ast.parse(resources.read(*path.split("/")))).body:
            if isinstance(node, ast.ImportFrom) and not node.level:
                imports.update({a.name: f"from {node.module} import {a.name}" for a in node.names})
            if isinstance(node, ast.Import):
                imports[node.names[0].name] = ast.unparse(node)
            for name in _defined(node):
                definitions.pop(name, None)
                definitions[name] = node
    used, waiting = set(), ["classify"]
    while waiting:
        name = waiting.pop()
        if name not in used:
            used.add(name)
            if name in definitions and name not in values:
                waiting += _globals(definitions[name])
    code = [node for name, node in definitions.items() if name in used and name not in values]
    functions = [node for node in code if not isinstance(node, ast.Assign)]
    sources = list(map(_source, functions))
    # Functions come before the constants, some of which call them.
    blocks = [
        "\n".join(line for name, line in imports.items() if name in used),
        *(_pieces(sources) if in_pieces else sources),
        "\n".join(f"{name} = {_literal(value)}" for name, value in values.items() if name in used),
        "\n".join(_source(node) for node in code if node not in functions),
    ]
    return "\n\n".join(blocks) + "\n"


def _pieces(functions: list[str]) -> list[str]:
    """MicroPython parses a whole file at once, into a tree of several times its size."""
    pieces = [""]
    for source in functions:
        if len(pieces[-1]) + len(source) > _PIECE:
            pieces.append("")
        pieces[-1] += f"\n{source}\n"
    return [_TIDY + "".join(f"\nexec(r'''{piece}''')\ntidy()" for piece in pieces)]


def _defined(node: ast.stmt) -> list[str]:
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return [node.name]
    return [n for target in node.targets for n in _names(target)] if isinstance(node, ast.Assign) else []


def _names(node: ast.AST, context: type = ast.Store) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def _globals(node: ast.stmt) -> Iterable[str]:
    return _names(node, ast.Load) - _names(node) - {n.arg for n in ast.walk(node) if isinstance(n, ast.arg)}


def _source(node: ast.stmt) -> str:
    """Indented by tabs, which leaves more room for weights."""
    lines = filter(None, ast.unparse(ast.fix_missing_locations(node)).split("\n"))
    return "\n".join("\t" * ((len(line) - len(line.lstrip())) // 4) + line.lstrip() for line in lines)


def _literal(value: Any) -> str:
    if not isinstance(value, (str, bytes)):
        return repr(value)
    prefix, text = ("b", value.decode()) if isinstance(value, bytes) else ("", value)
    lines = [text[at : at + _LINE] for at in range(0, len(text), _LINE)]
    escaped = ("".join('\\"' if char == '"' else repr(char)[1:-1] for char in line) for line in lines)
    return prefix + '"' + "\\\n".join(escaped) + '"'


class _Simplifier(ast.NodeTransformer):
    """Drops annotations, decorators, docstrings, and the branches that the rewrites rule out."""

    def __init__(self, rewrites: Mapping[str, str]) -> None:
        self.rewrites = rewrites

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, (ast.Name, ast.Attribute, ast.Call, ast.Compare)):
            rewritten = self.rewrites.get(ast.unparse(node))
            if rewritten and not isinstance(getattr(node, "ctx", None), ast.Store):
                return ast.parse(rewritten, mode="eval").body
        return super().visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns, node.decorator_list = None, []
        for argument in node.args.args:
            argument.annotation = None
        if ast.get_docstring(node) is not None:
            del node.body[0]
        self.generic_visit(node)
        ends = [at for at, statement in enumerate(node.body) if isinstance(statement, ast.Return)]
        node.body = node.body[: ends[0] + 1] if ends else node.body
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and ast.Assign([node.target], self.visit(node.value))

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        # The rules beyond ASCII are in the same file here, so there is nothing to load.
        return None if ast.unparse(node.value) == "beyond_ascii()" else self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        in_scripts = ast.unparse(node.value) == "scripts"
        return ast.Name(node.attr, ast.Load()) if in_scripts else self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if ast.unparse(node.value) not in _STRINGS or isinstance(node.slice, ast.Slice):
            return self.generic_visit(node)
        at = ast.unparse(node.slice)
        span = {"0": ":1", "-1": "-1:"}.get(at, f"{at}:{at} + 1")
        return ast.parse(f"{ast.unparse(node.value)}[{span}]", mode="eval").body

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and node.func.attr in _MISSING_METHODS:
            return ast.Call(ast.Name("_" + node.func.attr, ast.Load()), [node.func.value, *node.args], [])
        return node

    def visit_If(self, node: ast.If | ast.IfExp) -> Any:
        self.generic_visit(node)
        test = node.test
        if isinstance(test, ast.BoolOp) and ast.unparse(test).startswith("False and "):
            return node.orelse
        return (node.body if test.value else node.orelse) if isinstance(test, ast.Constant) else node

    visit_IfExp = visit_If
