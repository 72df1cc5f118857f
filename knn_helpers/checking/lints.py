"""Classic slips that show in the text of a failing answer. Each sentence is a fact about it."""

import ast
import builtins
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations

import numpy as np

from knn_helpers.checking.own_code import OwnCode, names_in

IN_PLACE = {"append", "extend", "insert", "remove", "reverse", "sort", "update", "add", "shuffle"}
_ONLY_RETURN = {"sorted", "astype", "reshape", "sort_values", "drop", "fillna", "tolist", "get"}
_SEEDERS = {"default_rng", "seed", "RandomState", "Random"}
_GENERATORS = {"random", "np.random"}
_TOTALS = "sum|mean|std|min|max"
_JUMPS = ast.Continue | ast.Break
_CONTAINERS = ast.List | ast.Dict | ast.Set | ast.ListComp


def _method(node: ast.AST) -> tuple[str, str]:
    """What a call is made on, and the name that is called."""
    owner, _, name = (
        ast.unparse(node.func).rpartition(".") if isinstance(node, ast.Call) else ("",) * 3
    )
    return owner, name


def changes_in_place(node: ast.AST) -> bool:
    owner, name = _method(node)
    return name in IN_PLACE and owner not in ("", "np", "numpy")


def _changed(scope: ast.AST) -> set[str]:
    """The names whose lists or dictionaries are changed in place."""
    names = {_method(node)[0] for node in ast.walk(scope) if changes_in_place(node)}
    items = (node for node in ast.walk(scope) if isinstance(node, ast.Subscript))
    return names | {ast.unparse(item.value) for item in items if isinstance(item.ctx, ast.Store)}


def _always_returns(body: list[ast.stmt]) -> bool:
    if body and isinstance(last := body[-1], ast.If):
        return _always_returns(last.body) and _always_returns(last.orelse)
    return bool(body) and isinstance(body[-1], ast.Return)


def _in_expression(node: ast.AST) -> str:
    match node:
        case ast.Assign(value=call) | ast.Return(ast.expr() as call) if changes_in_place(call):
            return f"`{_method(call)[1]}` works in place and gives back None, which is kept here."
        case ast.BinOp(ast.List([ast.List() | ast.BinOp(ast.List()) | ast.ListComp()]), ast.Mult()):
            return "This repeats one and the same row, so a change to one row changes them all."
        case ast.Call(ast.Attribute(attr="fromkeys"), [_, ast.List()]):
            return "Every key gets one and the same list."
        case ast.Assign([_, _, *_], value) if isinstance(value, _CONTAINERS):
            return "These names share one and the same container."
        case ast.BinOp(op=ast.BitXor(), right=ast.Constant()):
            return "In Python `^` is exclusive or, not a power."
        case ast.BoolOp(ast.Or(), [ast.Compare(), ast.Constant() | ast.List() | ast.Tuple()]):
            return "Each side of `or` is a condition of its own, and one here is a bare value."
        case ast.Expr(ast.Call(ast.Name(name))) if name.endswith("Error"):
            return "The exception is made, but never raised."
        case ast.Expr(ast.Compare(ops=[ast.Eq()])):
            return "`==` only compares, and sets nothing."
        case ast.Expr(ast.UnaryOp(operand=ast.UnaryOp())):
            return "Python has no `++` or `--`. These are two signs, and they change nothing."
        case ast.Expr(value) if (
            isinstance(value, ast.Compare | ast.BinOp)
            or _method(value)[1] in _ONLY_RETURN
            or (_method(value)[0] == "np" and _method(value)[1] in {*IN_PLACE, "delete"})
        ) and "inplace" not in ast.unparse(value):
            return "This works out a new value, and nothing keeps it."
    return ""


def _is_fixed_in(loop: ast.AST, call: ast.AST) -> bool:
    """Whether the call has arguments, and they are the same in every round."""
    is_plain = not any(isinstance(node, ast.Call) for node in [*ast.walk(call)][1:])
    has_seed = bool(getattr(call, "args", ()) or getattr(call, "keywords", ()))
    return has_seed and is_plain and not names_in(call, ast.Load) & names_in(loop, ast.Store)


def _shortened_at(loop: ast.AST, position: str) -> str:
    """The list that loses its item at this position, which a search in the loop has found."""
    search = rf"\b{position} = [^\n]*(?:\.index|argm..)\("
    removal = rf"(\w+)\.pop\({position}\)|del (\w+)\[{position}\]"
    found = re.search(rf"(?s){search}.*?\b(?:{removal})", ast.unparse(loop))
    return (found[1] or found[2]) if found else ""


def _skipped_count(loop: ast.While) -> Iterator[tuple[ast.AST, str]]:
    *above, last = loop.body
    tested = names_in(loop.test, ast.Load)
    is_set_above = any(tested & names_in(statement, ast.Store) for statement in above)
    if isinstance(last, ast.AugAssign) and tested & names_in(last, ast.Store) and not is_set_above:
        for branch in above:
            if isinstance(branch, ast.If) and isinstance(branch.body[-1], ast.Continue):
                yield branch, f"Its `continue` skips `{ast.unparse(last)}`, so the round repeats."


def _other_generator(function: ast.FunctionDef, code: OwnCode) -> Iterator[tuple[ast.AST, str]]:
    if code.namespace.get("random") is np.random or "from numpy import random" in code.text:
        return
    calls = {node: _method(node) for node in ast.walk(function)}
    seeded = {owner for owner, name in calls.values() if name == "seed"}
    for node, (owner, name) in calls.items():
        if seeded and owner in _GENERATORS - seeded and name not in _SEEDERS:
            yield node, f"This draws from `{owner}`, but only `{min(seeded)}` was given the seed."


def _in_loop(loop: ast.For | ast.While) -> Iterator[tuple[ast.AST, str]]:
    inside = [node for statement in loop.body for node in ast.walk(statement)]
    if _always_returns(loop.body) and not any(isinstance(n, _JUMPS) for n in inside):
        last = [node for node in inside if isinstance(node, ast.Return)][-1]
        yield last, "Every way through the loop ends in `return`, so it stops in its first round."
    for node in inside if isinstance(loop, ast.For) else ():
        assert isinstance(loop, ast.For)
        owner, name = _method(node)
        if owner == ast.unparse(loop.iter) and name in ("remove", "pop", "append", "insert"):
            yield node, f"This changes `{owner}` while the loop is going through it."
        if isinstance(node, ast.For) and (
            both := names_in(node.target, ast.Store) & names_in(loop.target, ast.Store) - {"_"}
        ):
            yield node, f"This loop takes over `{min(both)}` from the loop around it."
    if isinstance(loop, ast.While):
        yield from _skipped_count(loop)
    for node in inside:
        if _method(node)[1] in _SEEDERS and _is_fixed_in(loop, node):
            yield node, "This starts the same random numbers again in each round of the loop."
        match node:
            case (
                ast.Call(ast.Attribute(attr="append"), [ast.Name(i)])
                | ast.AugAssign(value=ast.List([ast.Name(i)]))
            ) if name := _shortened_at(loop, i):
                yield node, f"The loop shortens `{name}`, so `{i}` is no position in the full list."
            case ast.Assign([ast.Subscript(ast.Name(name))]) | ast.AugAssign(
                ast.Subscript(ast.Name(name))
            ):
                whole = rf"\b(np\.)?({_TOTALS})\({name}\)|\b{name}\.({_TOTALS})\(\)"
                if total := re.search(whole, ast.unparse(node.value)):
                    yield node, f"`{total[0]}` is worked out anew, while the loop changes `{name}`."


def _left_by_a_loop(function: ast.FunctionDef) -> Iterator[tuple[ast.AST, str]]:
    """A name that each round of one loop sets afresh, and that a later loop reads."""
    for first, later in combinations((n for n in function.body if isinstance(n, ast.For)), 2):
        steps = [first.target, *(n for n in first.body if isinstance(n, ast.Assign))]
        fresh = {name for step in steps for name in names_in(step, ast.Store)}
        for other in function.body:
            fresh -= set() if other is first else names_in(other, ast.Store)
        fresh -= {arg.arg for arg in function.args.args}
        is_search = any(isinstance(node, ast.Break) for node in ast.walk(first))
        for node in () if is_search else ast.walk(later):
            if isinstance(node, ast.Name) and node.id in fresh:
                yield (
                    node,
                    f"Here `{node.id}` holds what the last round of a loop above left in it.",
                )


def _in_function(function: ast.FunctionDef, code: OwnCode) -> Iterator[tuple[ast.AST, str]]:
    names = [arg.arg for arg in function.args.args]
    defaults = dict(zip(reversed(names), reversed(function.args.defaults), strict=False))
    changed, own = _changed(function), names_in(function, ast.Store)
    for name, value in defaults.items():
        if isinstance(value, _CONTAINERS) and name in changed:
            yield function, f"The default for `{name}` is made once, so every call adds to it."
    for node in ast.walk(function):
        if isinstance(node, ast.For | ast.comprehension):
            taken = names_in(node.target, ast.Store) - names_in(node.iter, ast.Load)
            for name in (name for name in names if name in taken):
                yield node.target, f"Its loop's `{name}` takes the place of the argument `{name}`."
        match node:
            case ast.Assign(
                [ast.Name(name)], ast.Call(ast.Attribute(ast.Name("np"), "where"), [_])
            ):
                if f"len({name})" in ast.unparse(function):
                    yield node, f"This gives a tuple of arrays, so `len({name})` counts the axes."
        name = _method(node)[0]
        is_shared = name not in {*own, *names} and isinstance(code.namespace.get(name), list | dict)
        if changes_in_place(node) and is_shared:
            yield node, f"`{name}` is the notebook's, so it keeps what earlier calls put in it."
        if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name):
            read = names_in(function, ast.Load) & {*own, *names}
            alike = (name for name in read if abs(len(name) - len(target.id)) <= 1)
            if target.id not in read and (meant := get_close_matches(target.id, alike, 1, 0.85)):
                yield node, f"Nothing reads `{target.id}`, though `{meant[0]}` is read."
            is_called = re.search(rf"(?<![\w.]){target.id}\(", ast.unparse(function))
            if is_called and hasattr(builtins, target.id):
                yield node, f"This hides Python's own `{target.id}`, which the function calls."


def _in_class(kind: ast.ClassDef) -> Iterator[tuple[ast.AST, str]]:
    for node in kind.body:
        is_container = isinstance(node, ast.Assign) and isinstance(node.value, _CONTAINERS)
        if is_container and f"self.{ast.unparse(node).split()[0]}" in _changed(kind):
            yield node, "This belongs to the class, so all its objects share it."


def lints(code: OwnCode) -> Iterator[tuple[str, str]]:
    """Lines as they were typed, each with a sentence."""
    for definition in code.definitions:
        for node in ast.walk(definition.tree):
            found = [(node, _in_expression(node))]
            if isinstance(node, ast.For | ast.While):
                found += _in_loop(node)
            elif isinstance(node, ast.FunctionDef):
                found += [*_in_function(node, code), *_other_generator(node, code)]
                found += _left_by_a_loop(node)
            elif isinstance(node, ast.ClassDef):
                found += _in_class(node)
            for place, sentence in found:
                if sentence:
                    yield definition.quote(getattr(place, "lineno", 1)), sentence
