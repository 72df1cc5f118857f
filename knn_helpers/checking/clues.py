"""Facts about a failing answer that narrow the search, where no line can be blamed."""

import ast
import re
from collections.abc import Iterator

from knn_helpers.checking.calls import IN_PLACE
from knn_helpers.checking.outcome import Outcome
from knn_helpers.checking.own_code import OwnCode
from knn_helpers.checking.tracing import Trace


def changing_line(code: OwnCode, name: str) -> str:
    """The first line that changes what the argument `name` holds, unless it is copied first."""
    changes = rf" +{name}(\[.*\] \S*= | \S+= |\.({'|'.join(IN_PLACE)}|pop)\()"
    for definition in code.definitions[:1]:
        for number, line in enumerate(definition.lines, 1):
            if re.match(changes, line):
                return definition.quote(number)
            if re.match(rf" +[\w, ]*\b{name}\b[\w, ]* = ", line):
                break
    return ""


def guards(code: OwnCode) -> list[str]:
    """The conditions under which the answer raises an exception."""
    return [
        definition.quote(node.lineno)
        for definition in code.definitions
        for node in ast.walk(definition.tree)
        if isinstance(node, ast.If) and isinstance(node.body[-1], ast.Raise)
    ]


def _lines_that_set(tree: ast.AST, name: str) -> list[int]:
    """Not `x += 1`, which needs a value already, nor a comprehension, whose `x` is its own."""
    nodes = [*ast.walk(tree)]
    targets = (n.target for n in nodes if isinstance(n, ast.AugAssign | ast.comprehension))
    apart = {node for target in targets for node in ast.walk(target)}
    names = (node for node in nodes if isinstance(node, ast.Name) and node not in apart)
    return sorted(n.lineno for n in names if n.id == name and isinstance(n.ctx, ast.Store))


def missed_line(code: OwnCode, outcome: Outcome, expected: Outcome, trace: Trace) -> str:
    """A sentence on a path through the code that passes by a `return`, or a variable's value."""
    if outcome.error == "UnboundLocalError" and (name := re.search(r"'(\w+)'", outcome.message)):
        setting = dict.fromkeys(
            f"`{definition.quote(line)}`"
            for definition in code.definitions
            if definition.name == outcome.function.partition(".")[0]
            for line in _lines_that_set(definition.tree, name[1])
        )
        by = f" It gets one only from {' or '.join(setting)}." if setting else ""
        return f"On this input `{name[1]}` has no value yet.{by}"
    is_lost = outcome.value is None and not outcome.error and expected.value is not None
    line = trace.last_line_of(code.definitions[0].name) if code.definitions else ""
    if is_lost and line and "return" in code.words and not re.search(r"\breturn\b", line):
        return f"The last line to run was `{line}`, and on that path no `return` follows."
    return ""


def unused(code: OwnCode) -> Iterator[str]:
    """Sentences on what the answer is given or keeps, and then does not read."""
    for node in (node for definition in code.definitions[:1] for node in ast.walk(definition.tree)):
        if isinstance(node, ast.FunctionDef):
            text = ast.unparse(node)
            required = node.args.args[: len(node.args.args) - len(node.args.defaults)]
            for name in (arg.arg for arg in required if arg.arg not in ("self", "_")):
                uses = re.findall(rf"(len\()?(?<![\w.]){name}\b(\))?", text)[1:]
                if not uses:
                    yield f"`{node.name}` never uses its argument `{name}`."
                elif all(map(all, uses)):
                    yield f"`{node.name}` uses only the length of `{name}`, and none of its values."
        if isinstance(node, ast.ClassDef):
            text = ast.unparse(node)
            for name in re.findall(r"\bself\.(\w+) = \1$", text, flags=re.MULTILINE):
                if len(re.findall(rf"\.{name}\b", text)) == 1:
                    yield f"`self.{name}` is set, and never used."
