"""Small edits that undo a slip."""

import ast
import functools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations

from knn_helpers.checking.calls import changes_in_place
from knn_helpers.checking.own_code import INDENT, Definition, Edit, statements

Editor = Callable[[Definition], Iterator[Edit]]


def _with(code: Definition, line: int, *new: str) -> Edit:
    return line, [*code.lines[: line - 1], *new, *code.lines[line:]]


def _in_place_of(code: Definition, node: ast.expr, new: str) -> Edit:
    text = code.lines[node.lineno - 1].encode()  # offsets count bytes
    before, after = text[: node.col_offset].decode(), text[node.end_col_offset :].decode()
    return _with(code, node.lineno, before + new + after)


def replacing(table: Mapping[str, Sequence[str]]) -> Editor:
    """Each match of a pattern, in turn, becomes each of its replacements."""

    def edits(code: Definition) -> Iterator[Edit]:
        for pattern, replacements in table.items():
            for line, text in enumerate(code.lines, 1):
                for found in re.finditer(pattern, text):
                    before, after = text[: found.start()], text[found.end() :]
                    for replacement in replacements:
                        yield _with(code, line, before + found.expand(replacement) + after)

    return edits


def throughout(table: Mapping[str, Sequence[str]]) -> Editor:
    """All the matches of a pattern change alike, as where one slip was copied."""

    def edits(code: Definition) -> Iterator[Edit]:
        for pattern, replacements in table.items():
            lines = [line for line, text in enumerate(code.lines, 1) if re.search(pattern, text)]
            for replacement in replacements if lines else ():
                yield lines[0], [re.sub(pattern, replacement, text) for text in code.lines]

    return edits


def rewriting(variants: Callable[[ast.expr, list[str]], Iterator[str]]) -> Editor:
    """Each expression, in turn, becomes each of its `variants`, which may use the local names."""

    def edits(code: Definition) -> Iterator[Edit]:
        nodes = (node for node in ast.walk(code.tree) if isinstance(node, ast.expr))
        for node in sorted(nodes, key=lambda node: node.lineno):
            is_called = code.lines[node.lineno - 1].encode()[node.end_col_offset :][:1] == b"("
            is_set = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
            if not (is_called or is_set):
                for variant in variants(node, _names(code, node.lineno)):
                    yield _in_place_of(code, node, variant)

    return edits


@functools.lru_cache(maxsize=256)
def _names(code: Definition, line: int) -> list[str]:
    """The variables that have been set by this line."""
    text = "\n".join(code.lines[:line])
    nodes = (node for node in ast.walk(code.tree) if getattr(node, "lineno", 0) <= line)
    names = [
        node.arg if isinstance(node, ast.arg) else node.id
        for node in nodes
        if isinstance(node, ast.arg)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    ]
    attributes = re.findall(r"\bself\.\w+(?= =|,)", text)
    return [name for name in dict.fromkeys(names + attributes) if name != "self"]


def wrapped(*templates: str) -> Editor:
    def variants(node: ast.expr, names: list[str]) -> Iterator[str]:
        is_value = not isinstance(node, ast.Constant | ast.Slice | ast.Tuple | ast.Starred)
        if is_value and (text := ast.unparse(node)) not in ("np", "math", "self"):
            for template in templates:
                for name in names if "{1}" in template else [""]:
                    yield "(" + template.format(f"({text})", name) + ")"

    return rewriting(variants)


def other_number(node: ast.expr, _: list[str]) -> Iterator[str]:
    match node:
        case ast.Constant(bool(value)):
            yield str(not value)
        case ast.Constant(int(value) | float(value)):
            others = (value + 1, value - 1, -value, 0, 1, 2, 0.5, "_np.inf", "-_np.inf")
            yield from (f"({other})" for other in others if other != value)


def other_name(node: ast.expr, names: list[str]) -> Iterator[str]:
    text = ast.unparse(node)
    if isinstance(node, ast.Name | ast.Attribute) and re.fullmatch(r"(self\.)?(?!np$)\w+", text):
        yield from (name for name in names if name != text)


def its_length(node: ast.expr, names: list[str]) -> Iterator[str]:
    if isinstance(node, ast.Name) and node.id in names:
        yield from (f"len({name})" for name in names)


def other_letter(code: Definition) -> Iterator[Edit]:
    """As in a line for y that was copied from the one for x."""
    for line, text in enumerate(code.lines[1:], 2):
        target, sign, value = text.partition(" = ")
        for old, new in permutations(("x", "y"), 2):
            yield _with(code, line, target + sign + re.sub(rf"\b{old}(?=[_\d])", new, value))


def like_another_line(code: Definition) -> Iterator[Edit]:
    """An index or a slice becomes one that the code uses elsewhere."""
    nodes = [node.slice for node in ast.walk(code.tree) if isinstance(node, ast.Subscript)]
    texts = {node: ast.unparse(ast.Subscript(ast.Name("_"), node))[2:-1] for node in nodes}
    for node in sorted(nodes, key=lambda node: -node.lineno):
        yield from (_in_place_of(code, node, text) for text in dict.fromkeys(texts.values()))


def named_argument(node: ast.expr, _: list[str]) -> Iterator[str]:
    """The last argument, which had landed on another parameter, is passed by a usual name."""
    match node:
        case ast.Call(ast.Attribute() as function, [*first, last], keywords) if first:
            for name in ("weights", "axis", "dtype", "size"):
                yield ast.unparse(ast.Call(function, first, [*keywords, ast.keyword(name, last)]))


def given_an_argument(node: ast.expr, names: list[str]) -> Iterator[str]:
    if isinstance(node, ast.Call) and not node.args:
        for name in names:
            yield ast.unparse(ast.Call(node.func, [ast.Name(name)], node.keywords))


def other_name_throughout(code: Definition) -> Iterator[Edit]:
    """As in a line that was copied from the one above."""
    for line, text in reversed([*enumerate(code.lines[1:], 2)]):
        target, sign, value = text.partition(" = ")
        for old, new in permutations(_names(code, line), 2):
            changed, count = re.subn(rf"(?<![\w.]){re.escape(old)}\b", new, value)
            if count > 1:
                yield _with(code, line, target + sign + changed)


def unrounded(node: ast.expr, _: list[str]) -> Iterator[str]:
    match node:
        case ast.Call(ast.Name("round") | ast.Attribute(ast.Name("np"), "round"), [value, *_]):
            yield f"({ast.unparse(value)})"


def name_for_number(node: ast.expr, names: list[str]) -> Iterator[str]:
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield from names
        yield from (f"len({name})" for name in names if node.value not in (0, 1))


def name_for_item(node: ast.expr, names: list[str]) -> Iterator[str]:
    """As in comparing with the item before, in place of the best so far."""
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.BinOp):
        yield from names


def other_target(code: Definition) -> Iterator[Edit]:
    for node in ast.walk(code.tree):
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            for name in [*_names(code, len(code.lines)), f"self.{ast.unparse(node)}", "_new"]:
                yield _in_place_of(code, node, name)


def reordered(code: Definition) -> Iterator[Edit]:
    """Not in `a, b = f(a), f(b)`, where a swap only makes up for one further down."""
    lined_up = re.compile(r" +(\w+), (\w+)\b.* = .*\b\1\b.*, .*\b\2\b")
    edits = rewriting(_in_other_order)(code)
    return (edit for edit in edits if not lined_up.match(code.lines[edit[0] - 1]))


def _in_other_order(node: ast.expr, _: list[str]) -> Iterator[str]:
    text = ast.unparse
    match node:
        case ast.BinOp(left, op, right):
            yield f"({text(ast.BinOp(right, op, left))})"
        case ast.IfExp(test, body, orelse):
            yield f"({text(ast.IfExp(test, orelse, body))})"
        case ast.Tuple(items) | ast.List(items) if 2 <= len(items) <= 4:
            for order in permutations(items):
                joined = ", ".join(map(text, order))
                yield from (joined, f"({joined})", f"[{joined}]")
        case ast.Call(function, args, keywords) if len(args) <= 4:
            yield from (text(ast.Call(function, list(a), keywords)) for a in permutations(args))
        case ast.Call(function, args, keywords):
            for i in range(len(args) - 1):
                swapped = [*args[:i], args[i + 1], args[i], *args[i + 2 :]]
                yield text(ast.Call(function, swapped, keywords))
        case ast.ListComp(item, [outer, inner]):
            yield text(ast.ListComp(item, [inner, outer]))
        case ast.Subscript(ast.Subscript(value, first), second):
            yield f"{text(value)}[{text(second)}][{text(first)}]"


def regrouped(node: ast.expr, _: list[str]) -> Iterator[str]:
    """The same terms, with a bracket moved."""
    options: list[ast.expr] = []
    if isinstance(node, ast.BinOp):
        left, op, right = node.left, node.op, node.right
        if isinstance(left, ast.BinOp):
            options.append(ast.BinOp(left.left, left.op, ast.BinOp(left.right, op, right)))
        if isinstance(right, ast.BinOp):
            options.append(ast.BinOp(ast.BinOp(left, op, right.left), right.op, right.right))
        if isinstance(left, ast.Call) and left.args:
            inside = ast.BinOp(left.args[0], op, right)
            options.append(ast.Call(left.func, [inside, *left.args[1:]], left.keywords))
    if isinstance(node, ast.Call) and node.args and isinstance(inner := node.args[0], ast.BinOp):
        call = ast.Call(node.func, [inner.left, *node.args[1:]], node.keywords)
        options.append(ast.BinOp(call, inner.op, inner.right))
    if isinstance(node, ast.Call) and node.args and isinstance(inner := node.args[0], ast.Call):
        call = ast.Call(node.func, [*inner.args[:1], *node.args[1:]], node.keywords)
        options.append(ast.Call(inner.func, [call, *inner.args[1:]], inner.keywords))
    match node:
        case ast.IfExp(test, ast.BinOp(left, op, right), otherwise):
            options.append(ast.BinOp(left, op, ast.IfExp(test, right, otherwise)))
        case ast.Subscript(table, ast.Call(function, [index])):
            yield f"{ast.unparse(function)}(_np.array({ast.unparse(table)})[{ast.unparse(index)}])"
    yield from (f"({ast.unparse(option)})" for option in options)


def with_option(*options: str) -> Editor:
    """Each call is given each option, in place of any that it has by that name."""

    def variants(node: ast.expr, _: list[str]) -> Iterator[str]:
        if isinstance(node, ast.Call):
            for name, value in (option.split("=") for option in options):
                others = [keyword for keyword in node.keywords if keyword.arg != name]
                new = ast.keyword(name, ast.Name(value))
                yield ast.unparse(ast.Call(node.func, node.args, [*others, new]))

    return rewriting(variants)


def parts(node: ast.expr, _: list[str]) -> Iterator[str]:
    if isinstance(node, ast.Slice):
        yield ":"
    elif not isinstance(node, ast.Compare):
        parts = [*ast.iter_child_nodes(node), getattr(getattr(node, "func", None), "value", None)]
        yield from (f"({ast.unparse(part)})" for part in parts if isinstance(part, ast.expr))
    if isinstance(node, ast.Call):
        for option in node.keywords:
            others = [keyword for keyword in node.keywords if keyword is not option]
            yield ast.unparse(ast.Call(node.func, node.args, others))


def settled(code: Definition) -> Iterator[Edit]:
    """An `if` always or never holds. The lowest comes first, since the least depends on it."""
    for line, text in reversed([*enumerate(code.lines, 1)]):
        if heading := re.match(r" *(el)?if ", text):
            yield from (_with(code, line, f"{heading[0]}{value}:") for value in (False, True))


def case_dropped(code: Definition) -> Iterator[Edit]:
    """Within a line, a test such as `d == 0` never holds, or a filter lets all through."""
    for node in ast.walk(code.tree):
        match node:
            case ast.Compare(_, [ast.Eq()], [ast.Constant()]):
                if not code.lines[node.lineno - 1].endswith(":"):
                    yield _in_place_of(code, node, f"(({ast.unparse(node)}) & False)")
            case ast.comprehension(ifs=[test]):
                yield _in_place_of(code, test, "True")


def _statements(code: Definition) -> Iterator[tuple[int, list[str], list[str]]]:
    """Each statement's first line, its own lines, and all the others."""
    for node in sorted(statements(code.tree.body[0]), key=lambda node: node.lineno)[1:]:
        start, end = node.lineno - 1, node.end_lineno or node.lineno
        yield node.lineno, code.lines[start:end], code.lines[:start] + code.lines[end:]


def _depth(line: str) -> int:
    return (len(line) - len(line.lstrip())) // len(INDENT)


def _placed(own: list[str], others: list[str], at: int, depth: int) -> list[str]:
    shifted = [INDENT * depth + line[len(INDENT) * _depth(own[0]) :] for line in own]
    lines = [*others[:at], *shifted, *others[at:]]
    # A block that has lost its only statement needs one.
    for i in reversed(range(len(lines))):
        if lines[i].endswith(":") and _depth([*lines, ""][i + 1]) <= _depth(lines[i]):
            lines.insert(i + 1, INDENT * (_depth(lines[i]) + 1) + "pass")
    return lines


def indented(code: Definition) -> Iterator[Edit]:
    for line, own, others in _statements(code):
        depth = _depth(own[0])
        for other in {depth - 1, depth - 2, depth + 1, depth + 2} - {0, -1}:
            yield line, _placed(own, others, line - 1, other)


def moved(code: Definition) -> Iterator[Edit]:
    """A statement goes to the top or the end of a loop, to just above one, or up one line."""
    for line, own, others in _statements(code):
        if len(own) <= 2:
            yield line, _placed(own, others, line - 2, _depth(own[0]))
            for i, text in enumerate(others):
                if text.lstrip().startswith(("for ", "while ")):
                    depth = _depth(text)
                    ends = (j for j in range(i + 1, len(others)) if _depth(others[j]) <= depth)
                    end = next(ends, len(others))
                    for at, deeper in ((i, 0), (i + 1, 1), (end, 0), (end, 1)):
                        yield line, _placed(own, others, at, depth + deeper)


def as_else(code: Definition) -> Iterator[Edit]:
    for line, own, others in _statements(code):
        otherwise = [INDENT * _depth(own[0]) + "else:", *(INDENT + text for text in own)]
        yield line, _placed(otherwise, others, line - 1, _depth(own[0]))


def removed(code: Definition) -> Iterator[Edit]:
    """A single line comes before any block that holds it."""
    for line, own, others in sorted(_statements(code), key=lambda found: len(found[1])):
        yield line, _placed([INDENT * _depth(own[0]) + "pass"], others, line - 1, _depth(own[0]))


def kept(code: Definition) -> Iterator[Edit]:
    """An expression's value is returned, raised or given to a name."""
    for node in ast.walk(code.tree):
        if isinstance(node, ast.Expr):
            indent, text = " " * node.col_offset, ast.unparse(node)
            has_no_value = changes_in_place(node.value) or text.startswith("print(")
            names = [] if has_no_value else _names(code, node.lineno)
            uses = ["return", "raise", *(f"{name} =" for name in names)]
            text = text.removeprefix("print")
            yield from (_with(code, node.lineno, f"{indent}{use} {text}") for use in uses)
