"""From a cell as typed, magics and syntax errors included, to the Python in it."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_WRAPS_PYTHON = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(time|timeit|capture|prun)\b(.*)\n?")
_TIMED_LINE = re.compile(r"^([ \t]*(?:[\w, ]+=[ \t]*)?)%time[ \t]+", re.MULTILINE)
_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_UNFINISHED = re.compile("never closed|triple-quoted|unexpected EOF")
_LONGEST_RUN_ON = 100  # unindented lines in one string or bracket
_LONGEST_WITH_MAGICS = 50_000  # IPython reads the text again for each magic


@dataclass(frozen=True)
class Parsed:
    source: str
    tree: ast.Module | None
    problem: str = ""  # why there is no tree


def _tree(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def _parse(source: str) -> Parsed:
    try:
        return Parsed(source, _tree(source))
    except UNPARSABLE as error:
        line = (getattr(error, "text", None) or "").strip()[:200]
        reason = getattr(error, "msg", "it cannot be read").partition(" (detected at")[0]
        broken = Parsed(source, None, reason + (f", on the line `{line}`" if line else ""))
    if len(source) > _LONGEST_WITH_MAGICS or not re.search(r"[%!?]|>>>|\A\s|\AIn \[", source):
        return broken

    from IPython.core.inputtransformer2 import TransformerManager

    try:
        python = TransformerManager().transform_cell(_TIMED_LINE.sub(r"\1", source))
        return Parsed(python, _tree(python))
    except Exception:
        return broken


def parse_cell(source: str) -> Parsed:
    source = re.sub(r"\r\n?", "\n", source).lstrip("\ufeff")
    while magic := _WRAPS_PYTHON.match(source):
        source, names = source[magic.end() :], re.findall(r" ([^\W\d]\w*)", magic[2])
        if magic[1] == "capture" and names and not _WRAPS_PYTHON.match(source):
            body = textwrap.dedent(source)
            source = f"{names[0]} = get_ipython().capture()\n{body}\n{names[0]}.close()"
    return _parse(source)


def _cut(source: str) -> list[str]:
    """The text, cut before each line that looks like the start of a top-level statement."""
    parts: list[list[str]] = [[]]
    decorated = False
    for line in source.split("\n"):
        if _STARTS_STATEMENT.match(line):
            if not decorated:
                parts.append([])
            decorated = line.startswith("@")
        parts[-1].append(line)
    return ["\n".join(lines) for lines in parts]


def parsed_parts(source: str) -> Iterator[Parsed]:
    """The whole cell if it parses. If not, a syntax error spoils only the statement it is in."""
    if (whole := parse_cell(source)).tree:
        yield whole
        return
    parts, start = _cut(whole.source), 0
    while start < len(parts):
        parsed = first = _parse(parts[start])
        end, last = start + 1, min(len(parts), start + _LONGEST_RUN_ON)
        while _UNFINISHED.search(parsed.problem) and end < last:
            end += 1
            parsed = _parse("\n".join(parts[start:end]))
        yield parsed if parsed.tree else first
        start = end if parsed.tree else start + 1
