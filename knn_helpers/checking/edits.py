"""Small edits that undo a slip, by kind. Each kind comes with what to tell the student."""

import ast
import functools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations

from knn_helpers.checking import loop_edits
from knn_helpers.checking.own_code import INDENT, Definition, Edit

Editor = Callable[[Definition], Iterator[Edit]]

_CONFUSED = (
    "min max argmin argmax",
    "sort argsort",
    "sum mean median len",
    "std var",
    "any all",
    "append extend",
    "keys values items",
    "vstack hstack concatenate column_stack",
    "floor ceil round int",
    "int float str object",
    "zeros ones",
    "sqrt square abs",
    "log log2 log10 exp",
    "break continue",
    "index count",
    "size shape",
    "minimum maximum",
    "sort_values sort_index",
    "loc iloc",
    "combinations permutations",
    "normal uniform",
    "split array_split",
    "repeat tile",
    "linspace arange",
    "isinf isnan",
)


def _with(code: Definition, line: int, *new: str) -> Edit:
    return line, [*code.lines[: line - 1], *new, *code.lines[line:]]


def _in_place_of(code: Definition, node: ast.expr, new: str) -> Edit:
    text = code.lines[node.lineno - 1].encode()  # offsets count bytes
    before, after = text[: node.col_offset].decode(), text[node.end_col_offset :].decode()
    return _with(code, node.lineno, before + new + after)


def _replacing(table: Mapping[str, Sequence[str]]) -> Editor:
    """Each match of a pattern, in turn, becomes each of its replacements."""

    def edits(code: Definition) -> Iterator[Edit]:
        for pattern, replacements in table.items():
            for line, text in enumerate(code.lines, 1):
                for found in re.finditer(pattern, text):
                    before, after = text[: found.start()], text[found.end() :]
                    for replacement in replacements:
                        yield _with(code, line, before + found.expand(replacement) + after)

    return edits


def _rewriting(variants: Callable[[ast.expr, list[str]], Iterator[str]]) -> Editor:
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


def _wrapped(*templates: str) -> Editor:
    def variants(node: ast.expr, names: list[str]) -> Iterator[str]:
        is_value = not isinstance(node, ast.Constant | ast.Slice | ast.Tuple | ast.Starred)
        if is_value and (text := ast.unparse(node)) not in ("np", "math", "self"):
            for template in templates:
                for name in names if "{1}" in template else [""]:
                    yield "(" + template.format(f"({text})", name) + ")"

    return _rewriting(variants)


def _other_number(node: ast.expr, _: list[str]) -> Iterator[str]:
    match node:
        case ast.Constant(bool(value)):
            yield str(not value)
        case ast.Constant(int(value) | float(value)):
            others = (value + 1, value - 1, -value, 0, 1, 2, 0.5, "_np.inf", "-_np.inf")
            yield from (f"({other})" for other in others if other != value)


def _other_name(node: ast.expr, names: list[str]) -> Iterator[str]:
    text = ast.unparse(node)
    if isinstance(node, ast.Name | ast.Attribute) and re.fullmatch(r"(self\.)?(?!np$)\w+", text):
        yield from (name for name in names if name != text)


def _other_name_throughout(code: Definition) -> Iterator[Edit]:
    """As in a line that was copied from the one above."""
    for line, text in reversed([*enumerate(code.lines[1:], 2)]):
        target, sign, value = text.partition(" = ")
        for old, new in permutations(_names(code, line), 2):
            changed, count = re.subn(rf"(?<![\w.]){re.escape(old)}\b", new, value)
            if count > 1:
                yield _with(code, line, target + sign + changed)


def _as_floats(code: Definition) -> Iterator[Edit]:
    """One cast, or all of them, since each input is usually cast in the same way."""
    cast = re.compile(r"(?<=dtype=)(?!float|bool|object)[\w.]+|(?<=astype\()(np\.)?u?int\d*")
    casting = [line for line, text in enumerate(code.lines, 1) if cast.search(text)]
    for line in casting:
        yield _with(code, line, cast.sub("float", code.lines[line - 1]))
        yield line, [cast.sub("float", text) for text in code.lines]


def _unrounded(node: ast.expr, _: list[str]) -> Iterator[str]:
    match node:
        case ast.Call(ast.Name("round") | ast.Attribute(ast.Name("np"), "round"), [value, *_]):
            yield f"({ast.unparse(value)})"


def _name_for_number(node: ast.expr, names: list[str]) -> Iterator[str]:
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield from names


def _other_target(code: Definition) -> Iterator[Edit]:
    for node in ast.walk(code.tree):
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            for name in [*_names(code, len(code.lines)), f"self.{ast.unparse(node)}", "_new"]:
                yield _in_place_of(code, node, name)


def _reordered(code: Definition) -> Iterator[Edit]:
    """Not in `a, b = f(a), f(b)`, where a swap only makes up for one further down."""
    lined_up = re.compile(r" +(\w+), (\w+)\b.* = .*\b\1\b.*, .*\b\2\b")
    edits = _rewriting(_in_other_order)(code)
    return (edit for edit in edits if not lined_up.match(code.lines[edit[0] - 1]))


def _in_other_order(node: ast.expr, _: list[str]) -> Iterator[str]:
    text = ast.unparse
    match node:
        case ast.BinOp(left, op, right):
            yield f"({text(ast.BinOp(right, op, left))})"
        case ast.IfExp(test, body, orelse):
            yield f"({text(ast.IfExp(test, orelse, body))})"
        case ast.Tuple(items) | ast.List(items) if len(items) <= 4:
            for order in permutations(items):
                joined = ", ".join(map(text, order))
                yield from (joined, f"({joined})", f"[{joined}]")
        case ast.Call(function, args, keywords) if len(args) <= 4:
            yield from (text(ast.Call(function, list(a), keywords)) for a in permutations(args))
        case ast.Subscript(ast.Subscript(value, first), second):
            yield f"{text(value)}[{text(second)}][{text(first)}]"


def _regrouped(node: ast.expr, _: list[str]) -> Iterator[str]:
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


def _with_option(*options: str) -> Editor:
    def variants(node: ast.expr, _: list[str]) -> Iterator[str]:
        if isinstance(node, ast.Call):
            separator = ", " if node.args or node.keywords else ""
            yield from (f"{ast.unparse(node)[:-1]}{separator}{option})" for option in options)

    return _rewriting(variants)


def _parts(node: ast.expr, _: list[str]) -> Iterator[str]:
    if isinstance(node, ast.Slice):
        yield ":"
    elif not isinstance(node, ast.Compare | ast.Tuple):
        parts = [*ast.iter_child_nodes(node), getattr(getattr(node, "func", None), "value", None)]
        yield from (f"({ast.unparse(part)})" for part in parts if isinstance(part, ast.expr))


def _statements(code: Definition) -> Iterator[tuple[int, list[str], list[str]]]:
    """Each statement's first line, its own lines, and all the others."""
    statements = (node for node in ast.walk(code.tree.body[0]) if isinstance(node, ast.stmt))
    for node in sorted(statements, key=lambda node: node.lineno)[1:]:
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


def _indented(code: Definition) -> Iterator[Edit]:
    for line, own, others in _statements(code):
        depth = _depth(own[0])
        for other in {depth - 1, depth - 2, depth + 1, depth + 2} - {0, -1}:
            yield line, _placed(own, others, line - 1, other)


def _moved(code: Definition) -> Iterator[Edit]:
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


def _as_else(code: Definition) -> Iterator[Edit]:
    for line, own, others in _statements(code):
        otherwise = [INDENT * _depth(own[0]) + "else:", *(INDENT + text for text in own)]
        yield line, _placed(otherwise, others, line - 1, _depth(own[0]))


def _removed(code: Definition) -> Iterator[Edit]:
    for line, own, others in _statements(code):
        yield line, _placed([INDENT * _depth(own[0]) + "pass"], others, line - 1, _depth(own[0]))


def _kept(code: Definition) -> Iterator[Edit]:
    """An expression's value is returned, raised or given to a name."""
    for node in ast.walk(code.tree):
        if isinstance(node, ast.Expr):
            indent, text = " " * node.col_offset, ast.unparse(node).removeprefix("print")
            uses = ["return", "raise", *(f"{name} =" for name in _names(code, node.lineno))]
            yield from (_with(code, node.lineno, f"{indent}{use} {text}") for use in uses)


_NUDGED = {r"(?<=[\w)\]])(?=[)\]:,]| [<>]=? |$)": [" + 1", " - 1"], r"\[:(?=\w)": ["[1:"]}
_CONDITIONS = {
    r"(\w+)\.any\(\)|(?:np\.)?any\((\w+)\)": [r"len(\1\2)"],
    r"\b(el)?if ": ["if ", "elif ", r"\g<0>not "],
    r"(?<=if )not (\w+)": [r"\1 is None", r"len(\1) == 0"],
    r"(?<=if )\w+(?=:| and | else )": [r"\g<0> is not None", r"len(\g<0>)"],
}
_OPTIONS = ("kind='stable'", "reverse=True", "dtype=float", "dtype=object", "replace=False")

ON_A_CONDITION = "Look at its condition: when is it tested, and when is it true?"
REMOVAL = (_removed, "Look at whether it should run at all.")

# An edit elsewhere can often make up for a slip. These seldom do, so they come first.
SURE_SLIPS: Sequence[tuple[Editor, str]] = (
    (_replacing({r"\breturn(?= \w+Error)": ["raise"]}), "Look at what becomes of the exception."),
    (_kept, "Look at what becomes of its value."),
    (_rewriting(loop_edits.spelt_out), "Look at how Python reads the parts of its condition."),
    (loop_edits.best_kept, "Look at whether what it compares with is kept up to date."),
    (loop_edits.counted_on, "Look at whether all that should move on in each round does."),
    (loop_edits.in_step, "Look at which pairs of items it goes through."),
    (loop_edits.old_value_kept, "Look at what it leaves for the next round of the loop."),
    (loop_edits.reset, "Look at when it runs: once, or for each round of the loop below?"),
    (loop_edits.read_before_set, "Look at which value the next line needs: the old or the new?"),
    (_rewriting(loop_edits.one_side), "Look at which values its `or` passes over."),
    (_rewriting(_unrounded), "Look at how exact its result is."),
    (
        _replacing({r"axis=-?\d": ["axis=0", "axis=1", "axis=2", "axis=None"]}),
        "Look at the axis that it works along.",
    ),
    (_as_floats, "Look at the type that it gives its numbers."),
    (
        _replacing(
            {
                r" (<|<=|>|>=|==|!=|is|is not) ": [" < ", " <= ", " > ", " >= ", " == ", " != "],
                r" not in ": [" in "],
                r"(?<!not) in ": [" not in "],
            }
        ),
        "Look at its comparison.",
    ),
    (
        _replacing({r" (=|[-+*/]=|==) ": [" = ", " += ", " -= ", " *= ", " /= "]}),
        "Look at how it updates its variable.",
    ),
    (_replacing({r" [-+] 1\b": [""]}), "Look for a count or a position that is off by one."),
)
SLIPS: Sequence[tuple[Editor, str]] = (
    *SURE_SLIPS,
    (_replacing({r"(\.\w+)(?![\w(])": [r"\1()"]}), "Look at whether each method is called."),
    (_indented, "Look at its indentation: which block does it belong to?"),
    (
        _replacing(
            {
                r" ([-+*/%^@]|//|\*\*) ": [" + ", " - ", " * ", " / ", " // ", " % ", " @ "],
                r" [*^] (?=2\b|0\.5|\(?p\b|\(1 /)": [" ** "],
                r" (and|or|&|\|) ": [" and ", " or ", " & ", " | "],
                r"\bnot |~|(?<![\w)\] ])-|(?<=[=,n] )-(?! )": [""],
            }
        ),
        "Look at its operators and signs.",
    ),
    (_replacing(_CONDITIONS), ON_A_CONDITION),
    (_as_else, "Look at when it runs: always, or only in some cases?"),
    (_rewriting(_other_number), "Look at each number, True or False in it."),
    (
        _replacing({rf"\b({'|'.join(g.split())})\b": g.split() for g in _CONFUSED}),
        "Look at whether each function or keyword in it is the one that you mean.",
    ),
    (loop_edits.loop_left, "Look at whether the loop should go on after it."),
    (_rewriting(_other_name), "Look at whether each name in it is the one that you mean."),
    (_other_name_throughout, "Look at whether each name in it is the one that you mean."),
    (_rewriting(_name_for_number), "Look at each number, True or False in it."),
    (_other_target, "Look at the name that it sets."),
    (_rewriting(_regrouped), "Look at how its parts are grouped: what is done first?"),
    (_reordered, "Look at the order of its parts."),
    (_moved, "Look at where it stands: when, and how often, should it run?"),
    (_rewriting(loop_edits.looked_up), "Look at its indexing: of which list is that a position?"),
    (_replacing(_NUDGED), "A value in it comes out 1 too high or too low."),
    (
        _with_option("axis=0", "axis=1", "keepdims=True"),
        "Look at the axis that it works along, and the shape that results.",
    ),
    (
        _replacing(
            {r"\[(?!:)": ["[:, ", "[:"], r"\[:, ": ["["], r"\[:(\w+)\]": [r"[\1:]", r"[\1]"]}
        ),
        "Look at its indexing: which items does it take?",
    ),
)
# These find a step that is missing or too many. They are many, and say less about where it belongs.
STEPS: Sequence[tuple[Editor, str]] = (
    (_rewriting(_parts), "Look for a step in it that does not belong there."),
    REMOVAL,
    (_with_option(*_OPTIONS), "Look at the options of the functions that it calls."),
    (
        _wrapped("_np.array({0})", "_np.array({0}, float)", "list({0})", "float({0})", "int({0})"),
        "Look at the type of each value in it, and at whether that is a copy.",
    ),
    (
        _wrapped("abs{0}", "{0} ** 2", "{0} ** 0.5", "-{0}", "1 / {0}", "1 - {0}", "len{0}"),
        "Look for a step that is missing from it.",
    ),
    (
        _wrapped("{0}[0]", "{0}[1]", "{0}[-1]", "[{0}]", "{0}.T", "{0}[:, None]", "{0}[::-1]"),
        "Look at the shape and the order of the values in it.",
    ),
    (
        _wrapped("range(len{0})", "range{0}", "enumerate{0}", "{0}.items()", "sorted{0}", "set{0}"),
        "Look at what it goes through, and in what order.",
    ),
    (
        _wrapped("_np.sum{0}", "_np.mean{0}", "_np.array({1})[{0}]", "{0}[{1}]", "{0}[:{1}]"),
        "Look for a step that is missing from it.",
    ),
    (_wrapped("{0} / {1}", "{0} - {1}", "{0} * {1}", "{0} / len({1})"), "A term is missing."),
)
