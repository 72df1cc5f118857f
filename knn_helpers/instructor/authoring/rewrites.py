"""Mechanical mutants of a piece of source: every copy of it with one small change.

Mutation libraries rewrite modules on disk and run pytest on them. These answers are notebook
cells and their tests are hidden blocks, so the few rewrites that we need are made here.
"""

import ast
import copy
from collections.abc import Iterator, Sequence
from typing import Any

Siblings = Sequence[Sequence[str]]

_OPERATORS: dict[type, list[Any]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitOr: [ast.BitAnd],
    ast.BitAnd: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_PAIRS = [("min", "max"), ("argmin", "argmax"), ("sum", "mean"), ("any", "all"), ("std", "var")]
_OPPOSITES = {a: b for pair in _PAIRS for a, b in (pair, pair[::-1])} | {"float": "int"}


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _siblings(function: ast.FunctionDef) -> Siblings:
    """Names that are easily mixed up: the parameters, and the targets of each unpacking."""
    groups = [[arg.arg for arg in function.args.args if arg.arg != "self"]]
    for node in ast.walk(function):
        if isinstance(node, ast.Tuple) and isinstance(node.ctx, ast.Store):
            groups.append([item.id for item in node.elts if isinstance(item, ast.Name)])
    return groups


def _parts(node: ast.AST) -> Sequence[ast.AST]:
    """What is left of an expression or a statement when one step is forgotten."""
    if isinstance(node, ast.BinOp):
        return [node.left, node.right]
    if isinstance(node, ast.BoolOp):
        return [_with(node, values=[v for v in node.values if v is not x]) for x in node.values]
    if isinstance(node, ast.UnaryOp):
        return [node.operand]
    if isinstance(node, ast.IfExp):
        return [node.body, node.orelse]
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
        return [node.value]
    if isinstance(node, ast.Raise | ast.Break | ast.Continue | ast.AugAssign):
        return [ast.Pass()]
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return [ast.Pass()]
    return []


def _variants(node: ast.AST, siblings: Siblings) -> Iterator[ast.AST]:
    yield from _parts(node)
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        yield from (_with(node, op=other()) for other in _OPERATORS.get(type(node.op), ()))
    elif isinstance(node, ast.Compare):
        for i, op in enumerate(node.ops):
            for other in _OPERATORS[type(op)]:
                yield _with(node, ops=[*node.ops[:i], other(), *node.ops[i + 1 :]])
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield ast.Constant(not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        yield from (ast.Constant(node.value + step) for step in (1, -1))
    elif isinstance(node, ast.Call):
        if isinstance(node.func, ast.Attribute) and ast.unparse(node.func.value) != "np":
            yield node.func.value
        elif node.args and not isinstance(node.args[0], ast.Starred):
            yield node.args[0]
        for dropped in node.keywords:
            yield _with(node, keywords=[k for k in node.keywords if k is not dropped])
    elif isinstance(node, ast.Attribute) and node.attr == "inf":
        yield ast.Constant(999)
    elif isinstance(node, ast.Attribute) and node.attr in _OPPOSITES:
        yield _with(node, attr=_OPPOSITES[node.attr])
    elif isinstance(node, ast.Name) and node.id in _OPPOSITES:
        yield _with(node, id=_OPPOSITES[node.id])
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        yield from (
            _with(node, id=name) for group in siblings if node.id in group for name in group
        )


def _rewrites(node: ast.AST, siblings: Siblings = ()) -> Iterator[ast.AST]:
    """Every copy of `node` with one change, leaving out annotations and error messages."""
    if isinstance(node, ast.FunctionDef):
        siblings = [*siblings, *_siblings(node)]
    yield from _variants(node, siblings)
    for name, child in () if isinstance(node, ast.Raise) else ast.iter_fields(node):
        if isinstance(child, list):
            for i, item in enumerate(child):
                for new in _rewrites(item, siblings) if isinstance(item, ast.AST) else ():
                    yield _with(node, **{name: [*child[:i], new, *child[i + 1 :]]})
        elif isinstance(child, ast.AST) and name not in ("annotation", "returns"):
            yield from (_with(node, **{name: new}) for new in _rewrites(child, siblings))


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """Each mutant's changed line, which names it, and its whole source."""
    tree = ast.parse(source)
    original = ast.unparse(tree).splitlines()
    for mutant in dict.fromkeys(ast.unparse(rewrite) for rewrite in _rewrites(tree)):
        for old, new in zip(original, mutant.splitlines(), strict=False):
            if old != new:
                yield (f"no {old.strip()}" if new.strip() == "pass" else new.strip()), mutant
                break
