"""Classic slips that show in the text of a failing answer. Each sentence is a fact about it."""

import ast
import builtins
import re
from collections.abc import Iterator
from difflib import get_close_matches

import numpy as np

from knn_helpers.checking.calls import IN_PLACE, SEEDERS, changes_in_place, method_of
from knn_helpers.checking.loop_lints import in_loop, left_by_a_loop, seeded_in_a_helper
from knn_helpers.checking.own_code import OwnCode, names_in

_ONLY_RETURN = {"sorted", "astype", "reshape", "sort_values", "drop", "fillna", "tolist", "get"}
_GENERATORS = {"random", "np.random"}
_CONTAINERS = ast.List | ast.Dict | ast.Set | ast.ListComp


def _changed(scope: ast.AST) -> set[str]:
    """The names whose lists or dictionaries are changed in place."""
    names = {method_of(node)[0] for node in ast.walk(scope) if changes_in_place(node)}
    items = (node for node in ast.walk(scope) if isinstance(node, ast.Subscript))
    return names | {ast.unparse(item.value) for item in items if isinstance(item.ctx, ast.Store)}


def _in_expression(node: ast.AST) -> str:
    match node:
        case ast.Assign(value=call) | ast.Return(ast.expr() as call) if changes_in_place(call):
            return f"`{method_of(call)[1]}` works in place and gives back None, which is kept here."
        case ast.Assign(
            value=ast.BinOp(
                ast.List([ast.List() | ast.BinOp(ast.List()) | ast.ListComp()]), ast.Mult()
            )
        ):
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
            or method_of(value)[1] in _ONLY_RETURN
            or (method_of(value)[0] == "np" and method_of(value)[1] in {*IN_PLACE, "delete"})
        ) and "inplace" not in ast.unparse(value):
            return "This works out a new value, and nothing keeps it."
    return ""


def _other_generator(function: ast.FunctionDef, code: OwnCode) -> Iterator[tuple[ast.AST, str]]:
    if code.namespace.get("random") is np.random or "from numpy import random" in code.text:
        return
    calls = {node: method_of(node) for node in ast.walk(function)}
    seeded = {owner for owner, name in calls.values() if name == "seed"}
    for node, (owner, name) in calls.items():
        if seeded and owner in _GENERATORS - seeded and name not in SEEDERS:
            yield node, f"This draws from `{owner}`, but only `{min(seeded)}` was given the seed."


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
                [ast.Name(name)], ast.Call(ast.Attribute(ast.Name("np"), "where" | "nonzero"), [_])
            ):
                if f"len({name})" in ast.unparse(function):
                    yield node, f"This gives a tuple of arrays, so `len({name})` counts the axes."
        name = method_of(node)[0]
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
            elif is_called and callable(code.namespace.get(target.id)):
                yield node, f"This takes the name of the function `{target.id}`, which is called."


def _used_up(function: ast.FunctionDef) -> Iterator[tuple[ast.AST, str]]:
    """Something that gives its items only once, and is gone through twice."""
    text = ast.unparse(function)
    for node in function.body:
        match node:
            case ast.Assign(
                [ast.Name(name)],
                ast.GeneratorExp() | ast.Call(ast.Name("map" | "zip" | "filter" | "enumerate")),
            ):
                passes = re.findall(rf"(?:\bin |\b(?:list|sum|max|min|sorted)\(){name}\b", text)
                if len(passes) > 1 and len(re.findall(rf"\b{name} = ", text)) == 1:
                    yield node, f"`{name}` gives its items only once, and is empty after that."


def _for_a_value(function: ast.FunctionDef, code: OwnCode) -> Iterator[tuple[ast.AST, str]]:
    """A name in quotes, or a class, where its value or an object was meant."""
    unread = {arg.arg for arg in function.args.args} - names_in(function, ast.Load)
    for node in ast.walk(function):
        match node:
            case ast.Constant(str(name)) if name in unread:
                yield node, f"In quotes this is a word, and not the argument `{name}`."
            case ast.Assign([ast.Name(name)], ast.Name(kind)) if f"{name}.fit(" in code.text:
                if isinstance(code.namespace.get(kind), type):
                    yield node, f"This is the class `{kind}` itself, not an object made from it."


def _never_set(kind: ast.ClassDef) -> Iterator[tuple[ast.AST, str]]:
    """A local variable of one method, which another looks for on `self`."""
    held = [node for node in ast.walk(kind) if isinstance(node, ast.Attribute)]
    unset = {n.attr for n in held if ast.unparse(n.value) == "self"}
    unset -= {n.attr for n in held if isinstance(n.ctx, ast.Store)}
    for part in kind.body:
        unset -= {part.name} if isinstance(part, ast.FunctionDef) else names_in(part, ast.Store)
    for method in (node for node in kind.body if isinstance(node, ast.FunctionDef)):
        for node in ast.walk(method):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id in unset:
                yield node, f"This sets a local `{node.id}`. Nothing sets `self.{node.id}`."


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
                found += in_loop(node)
            elif isinstance(node, ast.FunctionDef):
                found += [*_in_function(node, code), *_other_generator(node, code)]
                found += [*left_by_a_loop(node), *_used_up(node), *_for_a_value(node, code)]
            elif isinstance(node, ast.ClassDef):
                found += [*_in_class(node), *_never_set(node)]
            for place, sentence in found:
                if sentence:
                    yield definition.quote(getattr(place, "lineno", 1)), sentence
    yield from seeded_in_a_helper(code)
