"""Finding the written answers. Whatever might be one is kept for the marker to read."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from knn_helpers.notebook.cells import Cell, squeezed
from knn_helpers.notebook.handout import OPEN_STUB, Handout
from knn_helpers.notebook.statements import statements_of

# A prompt from before the master changed differs too, so a few new words prove nothing.
_FEWEST_NEW_WORDS = 5
_SENTENCE = re.compile(r"(?:\b[^\W\d_]{1,20},? ){5}")
FIGURE_TAG = r"\[figure (\w{6})\]"  # as `_with_figure_names` writes it


@dataclass(frozen=True)
class FoundProse:
    answers: dict[str, str]  # "" where nothing was written
    remarks: list[str]  # the student's other text cells
    notes: list[str]
    pictures: dict[str, tuple[str, ...]]
    open_cells: set[Cell]


def _added_to(original: Cell, cell: Cell) -> str:
    """What the student typed into one of the handout's own cells."""
    before, after = original.text.split(), cell.text.split()
    remaining = iter(after)
    is_extended = len(after) > len(before) and all(word in remaining for word in before)
    if not is_extended and len({*after} - {*before}) < _FEWEST_NEW_WORDS:
        return ""
    known = {squeezed(line) for line in original.text.splitlines()} - {""}
    return "\n".join(line for line in cell.text.splitlines() if squeezed(line) not in known)


def _is_prose(code: str) -> bool:
    """Nothing but comments and strings, or not Python at all."""
    statements = statements_of(code)
    return any(s.problem for s in statements) or all(s.is_text for s in statements)


def _own_words(handout: Handout, cell: Cell, stub: Cell, even_code: bool = False) -> str:
    """The prose in this cell that is the student's, and might be meant in place of `stub`."""
    if handout.copied(cell):
        return ""
    origin = handout.origin(cell)
    text = _added_to(origin, cell) if origin and origin is not stub else cell.text
    if cell.is_code and not (origin is stub or even_code or _is_prose(text)):
        return ""
    rest = text
    for piece in filter(str.strip, re.split(r"(</?mark>|\n)", stub.text)):
        rest = rest.replace(piece, "")
    return rest.strip() if rest.strip("#*_ \t\n") else ""


def _is_stray_prose(handout: Handout, cell: Cell) -> bool:
    """Far from the question, a code cell needs a sentence, and one that is not a test's."""
    if not cell.is_code:
        return True
    tests = (given for given in handout.cells if given.grade_id and not given.is_answer)
    opening = cell.text.split()[:2]
    return bool(_SENTENCE.search(cell.text)) and all(t.text.split()[:2] != opening for t in tests)


def _under_prompt(handout: Handout, cells: Sequence[Cell], name: str) -> Iterator[Cell]:
    """The cells from the question down to the next exercise, and its own wherever they are."""
    own = (handout.answers[name], handout.prompts.get(name))
    others = {*handout.answers.values(), *handout.prompts.values()}
    inside = False
    for cell in cells:
        origin = handout.origin(cell)
        if origin in others:
            inside = origin in own
        if inside:
            yield cell


def _joined(texts: Sequence[str]) -> str:
    """The texts in order, less any that a neighbour repeats, as a duplicated cell does."""
    kept: list[str] = []
    for text in dict.fromkeys(texts):
        if kept and text.startswith(kept[-1]):
            kept[-1] = text
        elif not (kept and kept[-1].startswith(text)):
            kept.append(text)
    return "\n\n".join(kept)


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([2, *map(len, re.findall("`+", text))]) + "`"
    return f"{fence}{language}\n{text.strip()}\n{fence}"


def _open_cell(handout: Handout, cell: Cell, stub: Cell) -> str:
    """The student's own part of a cell of an open answer, with what it showed, as Markdown."""
    if not cell.is_code:
        text = _own_words(handout, cell, stub)
    elif squeezed(cell.text) == squeezed(stub.text) or handout.copied(cell):
        text = ""
    else:
        code = cell.text.replace(OPEN_STUB, "").strip()
        text = code and _fenced(code, "python")
        text += f"\n\n{_fenced(cell.output, 'text')}" if text and cell.output.strip() else ""
    return _with_figure_names(text, cell)


def _with_figure_names(text: str, cell: Cell) -> str:
    """A figure is known by a digest, so that a mark does not outlast the figure that it was for."""
    figures = (f"\n\n[figure {figure_name(picture)}]" for picture in cell.pictures)
    return text + "".join(figures) if text else ""


def figure_name(picture: str) -> str:
    return hashlib.sha256(squeezed(picture).encode()).hexdigest()[:6]


def find_prose(handout: Handout, cells: Sequence[Cell], taken: set[Cell]) -> FoundProse:
    """`taken` are the cells that hold a code answer."""
    found = {}
    for name in handout.written:
        stub = handout.answers[name]
        if name in handout.open:
            below = _under_prompt(handout, cells, name)
            found[name] = {c: text for c in below if (text := _open_cell(handout, c, stub))}
            continue
        near = [cell for cell in _under_prompt(handout, cells, name) if cell not in taken]
        # With no text cell left there, the answer's own may have been turned into code.
        even_code = all(cell.is_code or handout.copied(cell) for cell in near) and not any(
            handout.origin(cell) is stub for cell in near
        )
        found[name] = {c: text for c in near if (text := _own_words(handout, c, stub, even_code))}
    # What follows the handout's last cell may be meant for any question.
    end = set(takewhile(lambda cell: not handout.origin(cell), reversed(cells)))
    claimed = taken | {cell for texts in found.values() for cell in texts if cell not in end}
    strays = [cell for cell in cells if cell not in claimed and not handout.origin(cell)]
    notes = []
    for name, texts in found.items():
        stub, is_open = handout.answers[name], name in handout.open
        if not texts:
            likely = (cell for cell in strays if is_open or _is_stray_prose(handout, cell))
            read = _open_cell if is_open else _own_words
            texts.update({c: text for c in likely if (text := read(handout, c, stub))})
            if texts:
                notes.append(f"Nothing stood under {name}; text from elsewhere is shown for it.")
        elif is_open:
            continue
        elif len(texts) > 1:
            notes.append(f"The answer to {name} was gathered from {len(texts)} cells.")
        elif next(iter(texts)).is_code:
            notes.append(f"The answer to {name} was in a code cell, and was read as text.")
        elif handout.origin(next(iter(texts))) is not handout.answers[name]:
            notes.append(f"The answer to {name} was found by its place under the question.")
    for name in found.keys() - set(handout.open):
        found[name] = {cell: _with_figure_names(text, cell) for cell, text in found[name].items()}
    used = {cell for texts in found.values() for cell in texts}
    stubs = {handout.answers[name].text for name in found}
    remarks = [c.text for c in strays if not c.is_code and c not in used]
    return FoundProse(
        {name: _joined(list(texts.values())) for name, texts in found.items()},
        [text for text in remarks if text.strip() not in {"", *stubs}],
        notes,
        {name: tuple(p for cell in texts for p in cell.pictures) for name, texts in found.items()},
        {cell for name in handout.open for cell in found[name]},
    )
