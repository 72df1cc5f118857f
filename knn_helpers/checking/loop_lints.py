"""Classic slips in loops. Each sentence is a fact about the text."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations

from knn_helpers.checking.calls import SEEDERS, method_of
from knn_helpers.checking.own_code import OwnCode, names_in, statements

_TOTALS = "sum|mean|std|min|max"
_JUMPS = ast.Continue | ast.Break


def _always_returns(body: list[ast.stmt]) -> bool:
    if body and isinstance(last := body[-1], ast.If):
        return _always_returns(last.body) and _always_returns(last.orelse)
    return bool(body) and isinstance(body[-1], ast.Return)


def _is_fixed_in(loop: ast.AST, call: ast.AST) -> bool:
    """Whether the call has arguments, and they are the same in every round."""
    is_plain = all(method_of(node)[1] in ("", "int") for node in [*ast.walk(call)][1:])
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


def _taken_over(outer: ast.For, inner: ast.For) -> set[str]:
    """The names that both loops count with, and that the outer one reads after the inner."""
    below = (n for n in statements(outer) if n.lineno > (inner.end_lineno or 0))
    read = {name for statement in below for name in names_in(statement, ast.Load)}
    later = (
        n.target for n in statements(outer) if isinstance(n, ast.For) and n.lineno > inner.lineno
    )
    read -= {name for target in later for name in names_in(target, ast.Store)}
    return names_in(inner.target, ast.Store) & names_in(outer.target, ast.Store) & read


def _shadowed(loop: ast.For) -> Iterator[tuple[ast.AST, str]]:
    """The loop's variable is read only where a comprehension has given its name to another."""
    name, nodes = ast.unparse(loop.target), [*ast.walk(loop)]
    for node in (node for node in nodes if isinstance(node, ast.ListComp | ast.GeneratorExp)):
        outside = set(nodes) - set(ast.walk(node.elt))
        reads = (n for n in outside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load))
        is_read = name in (n.id for n in reads) or name not in names_in(node.elt, ast.Load)
        if name in names_in(node, ast.Store) and not is_read:
            yield node, f"Here `{name}` is the comprehension's own, and hides the loop's `{name}`."


def _in_for(loop: ast.For, inside: list[ast.AST]) -> Iterator[tuple[ast.AST, str]]:
    for node in inside:
        owner, name = method_of(node)
        if owner == ast.unparse(loop.iter) and name in ("remove", "pop", "append", "insert"):
            yield node, f"This changes `{owner}` while the loop is going through it."
        if isinstance(node, ast.For) and (both := _taken_over(loop, node)):
            yield node, f"This loop takes over `{min(both)}` from the loop around it."
    yield from _shadowed(loop)


def in_loop(loop: ast.For | ast.While) -> Iterator[tuple[ast.AST, str]]:
    inside = [node for statement in loop.body for node in ast.walk(statement)]
    if _always_returns(loop.body) and not any(isinstance(n, _JUMPS) for n in inside):
        last = [node for node in inside if isinstance(node, ast.Return)][-1]
        yield last, "Every way through the loop ends in `return`, so it stops in its first round."
    yield from _in_for(loop, inside) if isinstance(loop, ast.For) else _skipped_count(loop)
    for node in inside:
        if method_of(node)[1] in SEEDERS and _is_fixed_in(loop, node):
            yield node, "This starts the same random numbers again in each round of the loop."
        match node:
            case ast.AugAssign(ast.Name(name), ast.Mult(), ast.Name(same)) if name == same:
                if len(loop.body) <= 2:  # a longer loop may be raising to a power by squaring
                    yield node, f"This squares `{name}` in each round."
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


def _is_called_alike(name: str, tree: ast.AST) -> bool:
    loops = (node for node in ast.walk(tree) if isinstance(node, ast.For | ast.While))
    calls = ((loop, n) for loop in loops for n in ast.walk(loop) if method_of(n)[1] == name)
    return any(_is_fixed_in(loop, call) for loop, call in calls)


def seeded_in_a_helper(code: OwnCode) -> Iterator[tuple[str, str]]:
    """A helper that makes its own generator, and is called in a loop with the same arguments."""
    for helper in code.definitions[1:]:
        sentence = f"This starts the same random numbers again in each call of `{helper.name}`."
        for call in (node for node in ast.walk(helper.tree) if isinstance(node, ast.Call)):
            is_seeding = method_of(call)[1] in SEEDERS and call.args
            if is_seeding and _is_called_alike(helper.name, code.definitions[0].tree):
                yield helper.quote(call.lineno), sentence


def left_by_a_loop(function: ast.FunctionDef) -> Iterator[tuple[ast.AST, str]]:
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
