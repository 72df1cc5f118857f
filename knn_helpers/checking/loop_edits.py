"""Edits for slips in loops and conditions that no change of one word or sign can undo."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise

from knn_helpers.checking.own_code import INDENT, Definition, Edit, names_in


def _added(code: Definition, blamed: ast.If | ast.For | ast.While, *new: str) -> Edit:
    """With `new` at the end of the block that `blamed` opens, indented as from its heading."""
    end = blamed.body[-1].end_lineno
    lines = [" " * blamed.col_offset + line for line in new]
    return blamed.lineno, [*code.lines[:end], *lines, *code.lines[end:]]


def _loops(code: Definition) -> Iterator[ast.For | ast.While]:
    return (node for node in ast.walk(code.tree) if isinstance(node, ast.For | ast.While))


def _branches_in_loops(code: Definition) -> Iterator[ast.If]:
    inside = (node for loop in _loops(code) for node in ast.walk(loop))
    yield from dict.fromkeys(node for node in inside if isinstance(node, ast.If))


def best_kept(code: Definition) -> Iterator[Edit]:
    """The best so far is brought up to date where it is beaten."""
    assignments = (node for node in ast.walk(code.tree) if isinstance(node, ast.Assign))
    assigned = {name for node in assignments for name in names_in(node, ast.Store)}
    for branch in _branches_in_loops(code):
        for node in ast.walk(branch.test):
            if isinstance(node, ast.Compare) and not isinstance(node.ops[0], ast.Is | ast.In):
                sides = node.left, node.comparators[0]
                for best, new in (sides, sides[::-1]):
                    if isinstance(best, ast.Name) and best.id in assigned:
                        yield _added(code, branch, f"{INDENT}{best.id} = {ast.unparse(new)}")


def loop_left(code: Definition) -> Iterator[Edit]:
    for branch in _branches_in_loops(code):
        yield _added(code, branch, f"{INDENT}break")
        yield _added(code, branch, "else:", f"{INDENT}break")


def counted_on(code: Definition) -> Iterator[Edit]:
    """A counter that the loop reads and never sets moves on at the end of each round."""
    counters = set(re.findall(r"(?m)^ +(\w+) = -?\d+$", "\n".join(code.lines)))
    for loop in _loops(code):
        tested = names_in(loop.test, ast.Load) if isinstance(loop, ast.While) else set()
        unset = (counters | tested) & names_in(loop, ast.Load) - names_in(loop, ast.Store)
        for name in sorted(unset):
            yield from (_added(code, loop, f"{INDENT}{name} {sign}= 1") for sign in "+-")
            for other in sorted(names_in(loop, ast.Store)) if name in tested else ():
                yield _added(code, loop, f"{INDENT}{name} = {other}")


def moved_further(code: Definition) -> Iterator[Edit]:
    """What a `while` loop tests is set one further on, as in a binary search."""
    for loop in (loop for loop in _loops(code) if isinstance(loop, ast.While)):
        tested = "|".join(names_in(loop.test, ast.Load))
        for line in range(loop.lineno + 1, (loop.end_lineno or 0) + 1):
            if re.fullmatch(rf" +({tested}) = \w+", text := code.lines[line - 1]):
                for step in (" + 1", " - 1"):
                    yield line, [*code.lines[: line - 1], text + step, *code.lines[line:]]


def in_step(code: Definition) -> Iterator[Edit]:
    """Two loops, one inside the other, become one over pairs."""
    for node in ast.walk(code.tree):
        match node:
            case ast.For(body=[ast.For() as inner]):
                outer: ast.For | ast.comprehension = node
            case (
                ast.ListComp(generators=[outer, inner])
                | ast.GeneratorExp(generators=[outer, inner])
            ):
                pass
            case _:
                continue
        a, first, b, second = map(ast.unparse, (outer.target, outer.iter, inner.target, inner.iter))
        lines = [*code.lines]
        for at, old, new in (
            (inner.iter.lineno, f"for {b} in {second}", "for _once in [0]"),
            (node.lineno, f"for {a} in {first}", f"for ({a}), ({b}) in zip({first}, {second})"),
        ):
            lines[at - 1] = lines[at - 1].replace(old, new, 1)
        yield node.lineno, lines


def own_position(code: Definition) -> Iterator[Edit]:
    """In a loop over `items`, `items.index(item)` becomes the position that the loop is at."""
    for loop in (loop for loop in _loops(code) if isinstance(loop, ast.For)):
        item, items = ast.unparse(loop.target), ast.unparse(loop.iter)
        lookup = f"{items}.index({item})"
        heading = " " * loop.col_offset + f"for _at, ({item}) in enumerate({items}):"
        for line, text in enumerate(code.lines[loop.lineno : loop.end_lineno], loop.lineno + 1):
            if lookup in text:
                lines = [*code.lines]
                lines[loop.lineno - 1], lines[line - 1] = heading, text.replace(lookup, "_at")
                yield line, lines


def old_value_kept(code: Definition) -> Iterator[Edit]:
    """`x = f(x)` in a loop sets a new name, so that the next round starts from the same `x`."""
    for loop in _loops(code):
        for node in loop.body:
            found = re.fullmatch(r"( +)(\w+) = (.*\b\2\b.*)", code.lines[node.lineno - 1])
            if found and (end := loop.end_lineno or 0) > node.lineno:
                indent, name, value = found.groups()
                below = [re.sub(rf"\b{name}\b", "_new", t) for t in code.lines[node.lineno : end]]
                lines = [*code.lines[: node.lineno - 1], f"{indent}_new = {value}", *below]
                yield node.lineno, [*lines, *code.lines[end:]]


def _starting_values(line: str) -> list[str]:
    match ast.parse(line).body[0]:
        case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
            pairs = zip(names, values, strict=False)
            return [f"{ast.unparse(name)} = {ast.unparse(value)}" for name, value in pairs]
    return [line]


def reset(code: Definition) -> Iterator[Edit]:
    """A starting value just above a loop is set again at the top of each round."""
    for loop in _loops(code):
        indent, above = " " * loop.col_offset, loop.lineno - 1
        while above and re.match(rf"{indent}[\w, ]+ = ", code.lines[above - 1]):
            for start in _starting_values(code.lines[above - 1].strip()):
                line = indent + INDENT + start
                yield above, [*code.lines[: loop.lineno], line, *code.lines[loop.lineno :]]
            above -= 1


def read_before_set(code: Definition) -> Iterator[Edit]:
    """`x = f(x)` changes places with the next line, which wanted the old `x`."""
    for line, (first, second) in enumerate(pairwise(code.lines), 1):
        found = re.fullmatch(r"( +)(\w+) = .*\b\2\b.*", first)
        if found and re.fullmatch(rf"{found[1]}\w+ = .*\b{found[2]}\b.*", second):
            yield line, [*code.lines[: line - 1], second, first, *code.lines[line + 1 :]]


def one_side(node: ast.expr, _: list[str]) -> Iterator[str]:
    """`a or b` as a value, which passes over an `a` that is 0."""
    match node:
        case ast.BoolOp(ast.Or(), [first, _]) if not isinstance(first, ast.Compare | ast.UnaryOp):
            yield f"({ast.unparse(first)})"


def spelt_out(node: ast.expr, _: list[str]) -> Iterator[str]:
    """A condition that was written as it is spoken: `1 > k > n`, or `a or b == 0`."""
    match node:
        case ast.Compare(a, [first, second], [b, c]):
            halves = [ast.Compare(a, [first], [b]), ast.Compare(b, [second], [c])]
        case ast.BoolOp(values=[ast.Name() | ast.Call() as a, ast.Compare(b, [op], [c])]):
            halves = [ast.Compare(a, [op], [c]), ast.Compare(b, [op], [c])]
        case ast.BoolOp(values=[ast.Compare(a, [op], [b]), ast.Name() | ast.Constant() as c]):
            halves = [ast.Compare(a, [op], [b]), ast.Compare(a, [op], [c])]
        case _:
            return
    yield from (f"({word.join(map(ast.unparse, halves))})" for word in (" or ", " and "))


def looked_up(node: ast.expr, names: list[str]) -> Iterator[str]:
    """A position in one list is used as a position in another."""
    match node:
        case ast.Subscript(table, ast.Name(index)):
            text = ast.unparse(table)
            yield from (f"{text}[{name}[{index}]]" for name in names if name not in (text, index))
        case ast.Subscript(table, ast.Subscript(_, ast.Name(index))):
            yield f"{ast.unparse(table)}[{index}]"
