"""The versions of an assignment that were handed out, and grading work that came from one.

They are kept beside the master, since each holds the solutions that went with its prompts.
"""

import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from knn_helpers.errors import UserError
from knn_helpers.instructor import stored
from knn_helpers.instructor.authoring import hidden
from knn_helpers.instructor.authoring.master import Master, Task
from knn_helpers.instructor.authoring.release import handout_of
from knn_helpers.instructor.bank import Question
from knn_helpers.notebook.cells import Cell, Unreadable, read_cells, squeezed
from knn_helpers.notebook.handout import Handout
from knn_helpers.notebook.work import Work, read_work
from knn_helpers.testing import chosen

_OPTION = re.compile(r"(?m)^[ \t]*(?:[-*] +)?[*(]*([a-z])[.)]\** +(.+)$")


@dataclass(frozen=True)
class Version:
    cells: tuple[Cell, ...]
    solutions: dict[str, str]  # those that are known, by exercise


@dataclass(frozen=True, eq=False)
class Origin:
    """A version, and how answers to it carry over to the master as it is now."""

    handout: Handout
    lines: frozenset[str]
    letters: dict[str, dict[str, str]]  # for each reordered question, from its letters to today's
    faults: dict[str, str]  # why an exercise cannot be graded for it


def _prompt(handout: Handout, name: str) -> str:
    return handout.prompts[name].text if name in handout.prompts else ""


def _lines(cells: Sequence[Cell]) -> frozenset[str]:
    lines = (squeezed(line) for cell in cells for line in cell.text.splitlines())
    return frozenset({*lines, *(cell.grade_id for cell in cells if cell.is_answer)})


def _options(prompt: str) -> dict[str, str]:
    return {squeezed(text): letter for letter, text in _OPTION.findall(prompt)}


def _wording(prompt: str) -> tuple[str, set[str]]:
    """What a prompt says, whatever the order of its options."""
    return squeezed(_OPTION.sub("", prompt)), set(_options(prompt))


def _letters(then: str, now: str) -> dict[str, str]:
    """Where each option has moved to. One that was reworded takes a letter that is left."""
    old, new = _options(then), _options(now)
    left = [letter for text, letter in new.items() if text not in old]
    reworded = [letter for text, letter in old.items() if text not in new]
    moved = dict(zip(sorted({*reworded} - {*left}), sorted({*left} - {*reworded}), strict=False))
    moved |= {letter: new[text] for text, letter in old.items() if text in new}
    return {letter: target for letter, target in moved.items() if letter != target}


def _still_passes(master: Master, task: Task, version: Version, letters: dict[str, str]) -> bool:
    """Whether the answer that was right for this version is right today."""
    try:
        answer = master.run_answers(version.solutions).get(task.name)
    except UserError:
        return False
    answer = letters.get(chosen(answer) or "", answer) if letters else answer
    return not any(hidden.failure(test, {task.name: answer}) for test in task.tests)


def _origin(master: Master, version: Version) -> Origin:
    handout, today = Handout(version.cells), handout_of(master)
    letters, faults = {}, {}
    for task in (task for task in master.tasks if task.points):
        name = task.name
        then, now = _prompt(handout, name), _prompt(today, name)
        if name not in handout.answers or (name in handout.written) != task.is_written:
            faults[name] = "it is new or renamed, so that notebook has no such answer"
            continue
        if isinstance(task.entry, Question) and (moved := _letters(then, now)):
            letters[name] = moved
        # With the same words, another solution is a correction, and counts for everybody.
        is_reworded = _wording(then) != _wording(now) or (
            handout.answers[name].digest != today.answers[name].digest
        )
        is_known = is_reworded and name in version.solutions
        if is_known and not _still_passes(master, task, version, letters.get(name, {})):
            faults[name] = "it asks for something else now, so a right answer from then would fail"
    return Origin(handout, _lines(version.cells), letters, faults)


def _current(master: Master) -> Version:
    solved = master.solved_cells()
    return Version(handout_of(master).cells, {t.name: solved[t.name] for t in master.code_tasks})


def _recorded(master: Master) -> dict[Path, Version]:
    return {path: stored.load(path, Version) for path in sorted(master.handed_out.glob("*.json"))}


def _texts(version: Version) -> list[tuple[str, str]]:
    return [(cell.text, cell.grade_id if cell.is_answer else "") for cell in version.cells]


def record_versions(master: Master, released: Path) -> None:
    """Record the notebook at `released`, and keep each version's solutions up with corrections."""
    versions, current = _recorded(master), _current(master)
    if released.is_file():
        try:
            found = Version(tuple(read_cells(released.read_bytes())), {})
        except Unreadable:
            found = current
        if _texts(found) not in map(_texts, versions.values()):
            number = max((int(path.stem) for path in versions), default=0) + 1
            versions[master.handed_out / f"{number:03}.json"] = found
    today = handout_of(master)
    for path, version in versions.items():
        handout = Handout(version.cells)
        corrected = {
            name: solution
            for name, solution in current.solutions.items()
            if name in handout.answers
            and _prompt(handout, name) == _prompt(today, name)
            and handout.answers[name].digest == today.answers[name].digest
        }
        stored.save(path, replace(version, solutions=version.solutions | corrected))


@functools.lru_cache(maxsize=16)
def _origins(master: Master, *_state: object) -> list[Origin]:
    current = _current(master)
    earlier = [
        version for version in _recorded(master).values() if _texts(version) != _texts(current)
    ]
    return [_origin(master, version) for version in (current, *reversed(earlier))]


def origins(master: Master) -> list[Origin]:
    """The master as it is, and then each version that was handed out, the latest first."""
    return _origins(master, *(path.stat().st_mtime_ns for path in master.handed_out.glob("*.json")))


def _questions(origin: Origin, other: Origin) -> Iterator[tuple[str, object]]:
    shared = {*origin.handout.questions} & {*other.handout.questions}
    return ((name, (origin.letters.get(name), name in origin.faults)) for name in shared)


def read_submission(master: Master, data: bytes) -> tuple[Work, Origin]:
    """The work in a file, read against the version of which it has the most lines."""
    cells = read_cells(data)
    lines, candidates = _lines(cells), origins(master)
    most = max(len(origin.lines & lines) for origin in candidates)
    tied = [origin for origin in candidates if len(origin.lines & lines) == most]
    best = min(tied, key=lambda origin: len(origin.lines))
    work = read_work(best.handout, cells)
    for rival in tied:
        theirs = dict(_questions(rival, best))
        unclear = {
            name: "its text was deleted from that notebook, and differs between versions"
            for name, meaning in _questions(best, rival)
            if theirs[name] != meaning and name in work.attempted
        }
        best = replace(best, faults=best.faults | unclear)
    return work, best


def explain_faults(origin: Origin) -> str:
    cells = " ".join(f"Cell {name}: {why}." for name, why in origin.faults.items())
    return (
        f"{cells} Put the cell back as it was handed out until the term is archived, or make it "
        "worth 0 points. To correct a solution, regrade with the old prompt first, then reword."
    )
