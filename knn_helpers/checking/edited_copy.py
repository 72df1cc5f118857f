"""Running an edited copy of the student's code, so that no edit hangs or swamps their kernel."""

import ast
import functools
import re
import time
from collections.abc import Callable, Iterable
from itertools import chain
from types import FrameType
from typing import Any

import numpy as np

from knn_helpers.checking.own_code import Definition, OwnCode, names_in
from knn_helpers.checking.tracing import LIBRARY_PACKAGES, Endless, Trace, variables

_EDITED = "<edited>"
_SECONDS_OF_A_CALL = 0.5
_DEEPEST, _MOST_ITEMS = 8, 100_000
_STORES = re.compile(r"append|insert|extend|\] = |\+= ")
# NumPy's makers of arrays, each with the places of the arguments that give the size.
_SIZED = {
    **dict.fromkeys(("zeros", "ones", "empty", "full", "identity", "indices", "random"), (0,)),
    **dict.fromkeys(("arange", "eye", "standard_normal"), (0, 1)),
    **dict.fromkeys(("tile", "repeat", "resize", "choice", "pad"), (1,)),
    **dict.fromkeys(("linspace", "uniform", "normal", "integers", "randint"), (2,)),
}
_WATCHED = {*_SIZED, "squareform"}
_CAN_SWELL = re.compile(rf"\*=? |\b({'|'.join(_WATCHED)})\b")
# Code that reaches outside itself is not run hundreds of times with changes.
_OUTWARD = re.compile(
    r"open|input|breakpoint|exec|eval|globals|check|sleep|os|shutil|subprocess|Path"
    r"|plt|plots?|widgets|display|save(|txt|z\w*|fig)|write(|lines|_text|_bytes)|dump|tofile"
    r"|to_(csv|excel|json|pickle|parquet)"
)


def can_be_edited(code: OwnCode) -> bool:
    """A variable of the student's may have any name."""
    own = {name for d in code.definitions for name in names_in(d.tree, ast.Store)}
    own |= {n.arg for d in code.definitions for n in ast.walk(d.tree) if isinstance(n, ast.arg)}
    used = code.words - own | set(re.findall(r"(?<!self)\.(\w+)", code.text))
    return bool(code.definitions) and not any(map(_OUTWARD.fullmatch, used))


def _is_nested_too_deep(values: Iterable[Any]) -> bool:
    for _ in range(_DEEPEST):
        lists = {id(value): value for value in values if type(value) in (list, tuple)}
        if not lists:
            return False
        values = chain.from_iterable(lists.values())
    return True


class EditTrace(Trace):
    """Also stops an edit from which a library would never return, such as a list inside itself."""

    def __init__(self, most_steps: int) -> None:
        super().__init__(most_steps, _SECONDS_OF_A_CALL)
        self._line_stores, self._end = False, time.perf_counter() + 2 * _SECONDS_OF_A_CALL

    def _on_call(self, frame: FrameType, *_: Any) -> Any:
        if time.perf_counter() > self._end and not self._is_importing:
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            if package in LIBRARY_PACKAGES:
                self.loop = "", ""
                raise Endless(lambda: self._trace_again(frame, None))
        return super()._on_call(frame)

    def edited_lines_run(self) -> set[int]:
        return {line for code, line in self.lines_run() if code.co_filename == _EDITED}

    def is_over_a_limit(self, frame: FrameType) -> bool:
        has_stored = self._line_stores
        self._line_stores = frame.f_lineno in frame.f_globals.get("_storing_lines", ())
        if super().is_over_a_limit(frame):
            return True
        return has_stored and _is_nested_too_deep(variables(frame).values())


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(exponent, int) and exponent > 1000:
        raise OverflowError
    return base**exponent


def _factor(a: Any, b: Any) -> Any:
    """`b`, unless its product with `a` would be huge."""
    if isinstance(a, int) and isinstance(b, int) and a.bit_length() + b.bit_length() > _MOST_ITEMS:
        raise OverflowError
    for items, count in ((a, b), (b, a)):
        is_repeat = isinstance(items, list | tuple | str) and isinstance(count, int | np.integer)
        if is_repeat and len(items) * int(count) > _MOST_ITEMS:
            raise OverflowError
    return b


def _times(a: Any, b: Any) -> Any:
    return a * _factor(a, b)


def _short_range(*bounds: int) -> range:
    if len(range(*bounds)) > _MOST_ITEMS:
        raise OverflowError
    return range(*bounds)


def _safe_array(name: str, make: Callable[..., Any], /, *args: Any, **named: Any) -> Any:
    if name == "squareform" and np.asarray(args[0]).dtype == object:
        raise TypeError  # SciPy would crash Python
    sizes = [arg for place, arg in enumerate(args) if place in _SIZED.get(name, ())]
    sizes += [named[key] for key in named.keys() & {"shape", "size", "num", "reps"}]
    for size in map(np.asarray, sizes):
        if size.dtype.kind in "iuf" and np.prod(size, dtype=float) > 100 * _MOST_ITEMS:
            raise OverflowError
    return make(*args, **named)


class _Bounded(ast.NodeTransformer):
    """Python cannot be stopped in `2 ** n`, `[0] * n` or `np.ones(n)`, and an edit may swell n."""

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if (name := getattr(node.func, "attr", getattr(node.func, "id", ""))) in _WATCHED:
            node.args = [ast.copy_location(ast.Constant(name), node), node.func, *node.args]
            node.func = ast.copy_location(ast.Name("_safe_array", ast.Load()), node)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        if isinstance(node.op, ast.Mult) and isinstance(node.target, ast.Name):
            node.value = ast.Call(ast.Name("_factor"), [node.target, node.value], [])
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if not (name := {ast.Pow: "_power", ast.Mult: "_times"}.get(type(node.op))):
            return node
        function = ast.copy_location(ast.Name(name, ast.Load()), node)
        return ast.copy_location(ast.Call(function, [node.left, node.right], []), node)


@functools.lru_cache(maxsize=512)
def _bounded(line: str) -> str:
    if not _CAN_SWELL.search(line):
        return line
    indent, prefix, text = re.findall(r"(?s)( *)(el(?=if ))?(.*)", line)[0]
    try:
        tree = ast.parse(text + " pass" * text.endswith(":"))
    except SyntaxError:  # the line means nothing alone
        return line
    return indent + prefix + ast.unparse(_Bounded().visit(tree)).partition("\n")[0]


def rebuilt(code: OwnCode, edited: Definition, lines: list[str]) -> Callable[..., Any]:
    """The answer with these lines for one definition's, in a copy of the notebook's names."""
    lines = [
        line for d in reversed(code.definitions) for line in (lines if d is edited else d.lines)
    ]
    storing = {number for number, line in enumerate(lines, 1) if _STORES.search(line)}
    namespace = {"range": _short_range, **code.namespace}
    namespace |= {"_np": np, "_power": _power, "_times": _times, "_storing_lines": storing}
    namespace |= {"_safe_array": _safe_array, "_factor": _factor}
    source = "\n".join(map(_bounded, lines))
    exec(compile(source, _EDITED, "exec", dont_inherit=True), namespace)
    return namespace[code.definitions[0].name]


def lines_above(code: OwnCode, definition: Definition) -> int:
    """In the text that `rebuilt` runs."""
    return sum(len(d.lines) for d in code.definitions[code.definitions.index(definition) + 1 :])
