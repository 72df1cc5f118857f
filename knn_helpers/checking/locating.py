"""Finding the faulty line, by trying small edits to the student's code until the examples pass.

The edit itself is never shown. It would be the answer, and it may only happen to work.
"""

import ast
import functools
import math
import re
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from types import FrameType
from typing import Any

import numpy as np

from knn_helpers.checking.edit_kinds import (
    LOOSE,
    ON_A_BRANCH,
    ON_A_CONDITION,
    ON_CASTS,
    ON_NAMES,
    REMOVAL,
)
from knn_helpers.checking.edits import Editor
from knn_helpers.checking.outcome import Outcome, observe
from knn_helpers.checking.own_code import Definition, OwnCode, names_in, statements
from knn_helpers.checking.spec import FunctionSpec
from knn_helpers.checking.tracing import LIBRARY_PACKAGES, Endless, Trace, variables

_CPU_SECONDS = 1.2  # so that a machine that is somewhat busy gives the same hint
MOST_SECONDS = 2  # by the clock
_EDITED = "<edited>"
_STEPS_TO_SPARE, _SECONDS_OF_A_CALL = 3000, 0.5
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
_CAN_SWELL = re.compile(rf"\* |\b({'|'.join(_WATCHED)})\b")
_FEWEST_MENDED, _SHARE_MENDED = 3, 0.6  # fewer, with others still failing, can be chance
# Code that reaches outside itself is not run hundreds of times with changes.
_OUTWARD = {
    *("open", "input", "breakpoint", "exec", "eval", "os", "shutil", "subprocess", "Path", "sleep"),
    *("plt", "plots", "widgets", "display", "to_csv", "save", "savetxt", "globals", "check"),
}

_Candidate = tuple[Definition, int, list[str], str]  # an edit of it, and the advice


@dataclass(frozen=True)
class Location:
    function: str
    line: str  # as the student typed it
    advice: str
    mended: int  # of the failing examples
    change: str = "One small change to"  # how far the edit reaches, as the start of a sentence
    is_loose: bool = False  # whether the edit may only make up for a fault further down
    next_use: str = ""  # the first line that reads what this one sets
    cut_off: str = ""  # the first line that no example reaches any more

    @property
    def drops_a_result(self) -> bool:
        return self.advice == REMOVAL[1] and self.line.startswith("return")


def _is_nested_too_deep(values: Iterable[Any]) -> bool:
    for _ in range(_DEEPEST):
        lists = {id(value): value for value in values if type(value) in (list, tuple)}
        if not lists:
            return False
        values = chain.from_iterable(lists.values())
    return True


class _EditTrace(Trace):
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


def _times(a: Any, b: Any) -> Any:
    for items, count in ((a, b), (b, a)):
        is_repeat = isinstance(items, list | tuple | str) and isinstance(count, int | np.integer)
        if is_repeat and len(items) * int(count) > _MOST_ITEMS:
            raise OverflowError
    return a * b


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


def _rebuilt(code: OwnCode, edited: Definition, lines: list[str]) -> Callable[..., Any]:
    """The answer with these lines for one definition's, in a copy of the notebook's names."""
    lines = [
        line for d in reversed(code.definitions) for line in (lines if d is edited else d.lines)
    ]
    storing = {number for number, line in enumerate(lines, 1) if _STORES.search(line)}
    namespace = {"range": _short_range, **code.namespace}
    namespace |= {"_np": np, "_power": _power, "_times": _times, "_storing_lines": storing}
    namespace["_safe_array"] = _safe_array
    source = "\n".join(map(_bounded, lines))
    exec(compile(source, _EDITED, "exec", dont_inherit=True), namespace)
    return namespace[code.definitions[0].name]


def _candidates(code: OwnCode, kinds: Sequence[tuple[Editor, str]]) -> Iterator[_Candidate]:
    seen = {tuple(definition.lines) for definition in code.definitions}
    for edits, advice in kinds:
        for definition in code.definitions:
            for line, lines in edits(definition):
                if tuple(lines) not in seen:
                    seen.add(tuple(lines))
                    yield definition, line, lines, advice


def _only_change(definition: Definition, lines: list[str]) -> str:
    """The new line, if the edit rewrites one line and leaves it where it stands."""
    changed = [(new, old) for new, old in zip_longest(lines, definition.lines) if new != old]
    match changed:
        case [(str(new), str(old))] if new.index(new.strip()) == old.index(old.strip()):
            return new
    return ""


def _lines_above(code: OwnCode, definition: Definition) -> int:
    """In the text that `_rebuilt` runs."""
    return sum(len(d.lines) for d in code.definitions[code.definitions.index(definition) + 1 :])


def _can_help(code: OwnCode, candidate: _Candidate, reached: set[int], refuses: bool) -> bool:
    """Rewriting a line that is not reached is no use, unless an `elif` becomes an `if`.

    Nor is rewriting a guard that rightly let the input through, as it does unless it `refuses`.
    """
    definition, line, lines, _ = candidate
    at = _lines_above(code, definition) + line
    own, below, *_ = (text.lstrip() for text in [*definition.lines[line - 1 : line + 1], ""])
    is_guard = own.startswith("if ") and below.startswith("raise")
    if is_guard and at + 1 not in reached and at + 2 in reached:
        return refuses
    return at in reached or not _only_change(definition, lines) or own.startswith("elif ")


def _next_use(definition: Definition, line: int) -> str:
    own = next((node for node in statements(definition.tree) if node.lineno == line), None)
    made = names_in(own, ast.Store) if isinstance(own, ast.Assign) else set()
    uses = (n for n in ast.walk(definition.tree) if isinstance(n, ast.Name) and n.id in made)
    below = [n.lineno for n in uses if n.lineno > line and isinstance(n.ctx, ast.Load)]
    return definition.quote(min(below)) if below else ""


def _location(candidate: _Candidate, mended: int, cut_off: str) -> Location:
    definition, line, lines, advice = candidate
    heading, is_loose = definition.lines[line - 1], advice in LOOSE
    if heading.lstrip().startswith(("if ", "elif ", "while ")):
        on_a_test = dict.fromkeys(LOOSE - {ON_NAMES}, ON_A_CONDITION) | {REMOVAL[1]: ON_A_BRANCH}
        advice = on_a_test.get(advice, advice)
    is_kept = heading.endswith(":") and lines[line - 1] == heading
    is_in_block = is_kept and len(lines) > len(definition.lines) and "pass" not in " ".join(lines)
    change = "One more step in or after the block of" if is_in_block else Location.change
    if advice == ON_CASTS and not _only_change(definition, lines):
        change = "One small change to every cast like that in"
    quoted, next_use = definition.quote(line), _next_use(definition, line)
    return Location(definition.name, quoted, advice, mended, change, is_loose, next_use, cut_off)


def locate(
    spec: FunctionSpec,
    code: OwnCode,
    kinds: Sequence[tuple[Editor, str]],
    failing: Sequence[int],
    passing: Sequence[int],
    steps: int,
    most_edits: int | None = None,
) -> Location | None:
    """The line whose edit mends all the `failing` examples, or else most, and spoils no other.

    The first of them must be mended. `steps` is the most that an example took unedited.
    """

    def is_out_of_time() -> bool:
        return time.process_time() > cpu_end or time.monotonic() > end

    def run(answer: Callable[..., Any], i: int) -> Outcome:
        trace = _EditTrace(10 * steps + _STEPS_TO_SPARE)
        outcome = observe(answer, spec.examples[i], trace)
        reached.update(line for code, line in trace.lines_run() if code.co_filename == _EDITED)
        return outcome

    def mended(definition: Definition, lines: list[str], fewest: int) -> int:
        try:
            answer = _rebuilt(code, definition, lines)
        except Exception:  # many edits are not even Python
            return 0
        count, outcomes = len(failing), []
        reached.clear()
        for i in (*failing, *passing):
            if is_out_of_time():
                return 0
            outcomes.append(run(answer, i))
            if not outcomes[-1].agrees_with(spec.expected[i]):
                count -= 1
                if i == failing[0] or i in passing or count < fewest:
                    return 0
        # One result for every input is right now and then, and mends nothing.
        is_constant = all(outcome.agrees_with(outcomes[0]) for outcome in outcomes)
        return 0 if is_constant and count < len(failing) else count

    if not code.definitions or code.words & _OUTWARD:
        return None
    reached: set[int] = set()  # the lines that the latest copy has run
    best, cpu_end, end = None, time.process_time() + _CPU_SECONDS, time.monotonic() + MOST_SECONDS
    # A missing refusal is often a second fault, so those examples are counted apart.
    refuses = [bool(spec.expected[i].error) for i in failing]
    alike = refuses.count(refuses[0])
    fewest = min(alike, max(_FEWEST_MENDED, math.ceil(_SHARE_MENDED * alike)))
    with warnings.catch_warnings(action="ignore"):
        # If a mere copy does better, the fault is in something that an earlier call left behind.
        if mended(code.definitions[0], code.definitions[0].lines, 1):
            return None
        reached_unedited = set(reached)
        worth_trying = (
            candidate
            for candidate in _candidates(code, kinds)
            if _can_help(code, candidate, reached_unedited, refuses[0])
        )
        for definition, line, lines, advice in islice(worth_trying, most_edits):
            count = mended(definition, lines, fewest)
            is_condition = _only_change(definition, lines).endswith(":")
            hidden = min(reached_unedited - reached, default=0) if count and is_condition else 0
            # A condition that is made never true may only hide a faulty line, so both are named.
            if count and (advice == ON_A_BRANCH or not hidden):
                hidden -= _lines_above(code, definition)
                cut_off = definition.quote(hidden) if line < hidden <= len(lines) else ""
                # An edit often works only by keeping the line from having any effect.
                remove, to_remove = REMOVAL
                without = (new for at, new in remove(definition) if at == line)
                if any(mended(definition, new, count) for new in without):
                    advice, lines = to_remove, definition.lines
                best = _location((definition, line, lines, advice), count, cut_off)
                fewest = count + 1
            if fewest > len(failing) or is_out_of_time():
                break
    return best
