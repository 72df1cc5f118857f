"""Facts about a failing answer that narrow the search, where no line can be blamed."""

import ast
import re
from collections.abc import Iterator

from knn_helpers.checking.lints import IN_PLACE
from knn_helpers.checking.own_code import OwnCode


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
            for line in ast.walk(node):
                match line:
                    case ast.Assign([ast.Name(name)], ast.Call() | ast.BinOp()):
                        if len(re.findall(rf"\b{name}\b", text)) == 1 and name != "_":
                            yield f"`{name}` is worked out, and never used."
        if isinstance(node, ast.ClassDef):
            text = ast.unparse(node)
            for name in re.findall(r"\bself\.(\w+) = \1$", text, flags=re.MULTILINE):
                if len(re.findall(rf"\.{name}\b", text)) == 1:
                    yield f"`self.{name}` is set, and never used."
