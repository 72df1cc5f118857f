"""Finding the code answers among a notebook's cells."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from knn_helpers.notebook.cells import Cell
from knn_helpers.notebook.handout import Handout
from knn_helpers.notebook.parsing import UNPARSABLE, parse_cell
from knn_helpers.notebook.program import CodeCell
from knn_helpers.notebook.statements import spelled_definitions, statements_of

_MOST_PARTS = 8
_MOST_REJOINED = 200_000  # characters in all, since each attempt parses them again
_MOST_SHOWN = 3  # cells of one answer
_FENCED = re.compile(r"(?ms)^[ \t]*```[^\n]*\n(.*?)(?:^[ \t]*```|\Z)")
_FIRST_STATEMENT = re.compile(r"(?m)^[ \t]*[^\s#]")


class _Part:
    """Code from one submitted cell, or from several that were one."""

    def __init__(self, handout: Handout, cells: Sequence[Cell], text: str) -> None:
        self.cells, self.text, self.is_code = tuple(cells), text, cells[0].is_code
        origin = handout.origin(cells[0])
        self.label = origin.grade_id if origin and origin.is_code else ""
        self.slot = self.label if origin and origin.is_answer else ""  # whose answer cell it is
        self.is_given = bool(handout.copied(cells[0])) and not self.slot
        statements = statements_of(text)
        self.parses = not any(statement.problem for statement in statements)
        self.is_blank = all(statement.kind in ("stub", "show") for statement in statements)
        last = {name: statement for statement in statements for name in statement.names.sets}
        self.stubs = {name for name, statement in last.items() if statement.kind == "stub"}
        self.defines = last.keys() - self.stubs
        self.changes = {name for s in statements if s.kind != "show" for name in s.names.changes}


@dataclass(frozen=True)
class FoundCode:
    answers: dict[str, str]
    attempted: set[str]
    cells: list[CodeCell]
    used: set[Cell]  # the submitted cells that hold an answer or its stub, and nothing else
    notes: list[str]
    absent: list[str]  # exercises with neither an answer nor a stub


def _parses(text: str) -> bool:
    return parse_cell(text).tree is not None


def _is_indented(text: str) -> bool:
    first = _FIRST_STATEMENT.search(text)
    return bool(first and first[0][0].isspace())


def _is_fragment(text: str) -> bool:
    """Whether a cell can only be the inside of a function or a class."""
    try:
        tree = parse_cell(text).tree or ast.parse(text)
        compile(tree, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except UNPARSABLE:
        return True
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    is_method = any(arg.arg == "self" for node in functions for arg in node.args.args)
    return is_method or any("self" in s.names.reads for s in statements_of(text))


def _rejoined(handout: Handout, head: _Part, below: Sequence[Cell]) -> _Part:
    """`head` with the cells below it that are the rest of its definition."""
    whole, text = head, head.text
    for count, cell in enumerate(below, 1):
        is_complete = _parses(text)
        if is_complete and not _is_indented(cell.text):
            break
        joins = [text + gap + cell.text for gap in ("\n", "")]
        text = next(filter(_parses, joins), joins[0])
        if _parses(text) and (not is_complete or _is_fragment(cell.text)):
            whole = _Part(handout, (*head.cells, *below[:count]), text)
    return whole


def _parts(handout: Handout, cells: Sequence[Cell]) -> Iterator[_Part]:
    """Every code cell, and the text cells that define an exercise."""
    position, spare, names = 0, _MOST_REJOINED, set(handout.exercises)
    while position < len(cells):
        cell, part = cells[position], None
        if cell.is_code:
            part = _Part(handout, [cell], cell.text)
            if part.slot or names & (part.defines | part.stubs):
                following = cells[position + 1 : position + _MOST_PARTS]
                below = list(takewhile(lambda c: c.is_code and not handout.copied(c), following))
                if below and (size := sum(len(c.text) for c in (cell, *below))) <= spare:
                    part, spare = _rejoined(handout, part, below), spare - size
        elif not handout.copied(cell) and names.intersection(spelled_definitions(cell.text)):
            part = _Part(handout, [cell], "\n".join(_FENCED.findall(cell.text)) or cell.text)
            if not (part.slot or part.parses):
                part = None
        if part:
            yield part
        position += len(part.cells) if part else 1


def _given_above(handout: Handout, cells: Sequence[Cell]) -> dict[Cell, Cell | None]:
    """For each cell, the last cell above it that is known to be the handout's."""
    above: dict[Cell, Cell | None] = {}
    last = None
    for cell in cells:
        above[cell], last = last, handout.origin(cell) or last
    return above


def _function_places(name: str, parts: Sequence[_Part], under_prompt: set[Cell]) -> list[_Part]:
    """Where a function was answered: in its own cell, or else in the last that defines it."""
    defining = [part for part in parts if name in part.defines]
    runnable = [part for part in defining if part.is_code and part.parses]
    own = [part for part in defining if part.slot == name]
    own = own or [part for part in runnable if part.cells[0] in under_prompt]
    places = [*{part.text: part for part in own}.values()]
    if not any(part in runnable for part in places):
        places += runnable[-1:]
    return places[-_MOST_SHOWN:] or defining[-1:]


def _question_places(name: str, parts: Sequence[_Part]) -> list[_Part]:
    """Where a question was answered: the last cells that set it."""
    setting = [part for part in parts if name in part.defines]
    setting = [part for part in setting if part.is_code] or setting[-1:]
    return [*{part.text: part for part in reversed(setting)}.values()][:_MOST_SHOWN][::-1]


def _repairs(name: str, places: Sequence[_Part], own: Sequence[_Part]) -> Iterator[str]:
    place = places[-1]
    if not place.is_code:
        yield f"The answer to {name} was in a text cell, and was run as code."
    elif len(place.cells) > 1:
        yield f"The answer to {name} was split over {len(place.cells)} cells, which were joined."
    elif own and place not in own:
        yield f"The answer to {name} was found outside its own cell."
    elif len(own) > 1:
        yield f"The cell for {name} was duplicated or split; its parts were read together."


def _undefined_attempt(name: str, parts: Sequence[_Part], own: Sequence[_Part]) -> list[_Part]:
    """Work on an exercise that nothing defines: its stub is added to, or it has a wrong name."""
    if additions := [part for part in parts if name in part.changes and not part.is_given]:
        return list(dict.fromkeys([*own[-1:], *additions[-_MOST_SHOWN:]]))
    return [part for part in own if not part.is_blank and name not in part.stubs][-1:]


def find_code(handout: Handout, cells: Sequence[Cell]) -> FoundCode:
    parts, above = list(_parts(handout, cells)), _given_above(handout, cells)
    answers, attempted, absent = {}, set(), []
    notes: list[str] = []
    answered_in: dict[_Part, list[str]] = {}
    for name in handout.exercises:
        if name in handout.questions:
            places = _question_places(name, parts)
        else:
            prompt = handout.prompts.get(name)
            places = _function_places(name, parts, {c for c in cells if above[c] is prompt})
        own = [part for part in parts if part.slot == name or name in part.stubs]
        if name in handout.questions and len(places) > 1:
            notes.append(f"{name} is set in several cells. Its last value is the answer.")
        elif places:
            notes += _repairs(name, places, [part for part in own if part.slot == name])
        if places := places or _undefined_attempt(name, parts, own):
            attempted.add(name)
        elif not (places := own[-1:]):
            absent.append(name)
        for part in places:
            answered_in.setdefault(part, []).append(name)
        answers[name] = "\n\n".join(part.text for part in places) or handout.answers[name].text

    code = [
        CodeCell(p.text, tuple(answered_in.get(p, ())), p.label, p.is_given, not p.is_code)
        for p in parts
        if p.is_code or p in answered_in
    ]
    used = {
        cell
        for part in parts
        if part.slot or (part in answered_in and "```" not in part.cells[0].text)
        for cell in part.cells
    }
    return FoundCode(answers, attempted, code, used, notes, absent)
