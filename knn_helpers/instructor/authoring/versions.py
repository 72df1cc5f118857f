"""The versions of an assignment that were handed out, and grading work that came from one.

They are kept beside the master, since each holds the solutions that went with its prompts.
"""

import contextlib
import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from knn_helpers.errors import UserError
from knn_helpers.instructor import stored
from knn_helpers.instructor.authoring import hidden
from knn_helpers.instructor.authoring.master import Master, Task
from knn_helpers.instructor.bank import Question
from knn_helpers.notebook.cells import Cell, Unreadable, read_cells, squeezed
from knn_helpers.notebook.handout import OPTION, Handout, options_in
from knn_helpers.notebook.work import Work, read_work
from knn_helpers.testing import chosen

_REMOVED = "gone"  # in place of the letter of an option that was removed, so that it is never right


@dataclass(frozen=True)
class Version:
    cells: tuple[Cell, ...]
    solutions: dict[str, str]  # those that are known, by exercise


@dataclass(frozen=True, eq=False)
class Origin:
    """A version, and how answers to it carry over to the master as it is now."""

    handout: Handout
    lines: frozenset[str]  # its lines and answer names, by which a submission is matched to it
    letters: dict[str, dict[str, str]]  # for each reordered question, from its letters to today's
    faults: dict[str, str]  # why an exercise cannot be graded for it


def _prompt(handout: Handout, name: str) -> str:
    return handout.prompts[name].text if name in handout.prompts else ""


def _lines(cells: Sequence[Cell]) -> frozenset[str]:
    lines = (squeezed(line) for cell in cells for line in cell.text.splitlines())
    return frozenset({*lines, *(cell.grade_id for cell in cells if cell.is_answer)})


def _wording(prompt: str) -> tuple[str, set[str]]:
    """What a prompt says, whatever the order of its options."""
    return squeezed(OPTION.sub("", prompt)), set(options_in(prompt))


def _letters(then: str, now: str) -> dict[str, str]:
    """Where each option has moved to. A reworded one keeps its letter, or takes a free one."""
    old, new = options_in(then), options_in(now)
    changed = {letter for text, letter in old.items() if text not in new}
    free = {letter for text, letter in new.items() if text not in old}
    moved = dict.fromkeys(changed - free, _REMOVED) if new else {}
    moved |= zip(sorted(changed - free), sorted(free - changed), strict=False)
    return moved | {old[text]: new[text] for text in old if text in new and old[text] != new[text]}


def _same_stub(name: str, then: Handout, now: Handout) -> bool:
    return name in then.answers and then.answers[name].digest == now.answers[name].digest


def _still_passes(master: Master, task: Task, version: Version, letters: dict[str, str]) -> bool:
    """Whether the answer that was right for this version is right today."""
    try:
        answer = master.run_answers(version.solutions)[task.name]
    except (UserError, KeyError):  # it does not run, or was never recorded
        return False
    answer = letters.get(chosen(answer) or "", answer)
    return not any(hidden.failure(test, {task.name: answer}) for test in task.tests)


def _origin(master: Master, version: Version) -> Origin:
    handout, today = Handout(version.cells), master.handout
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
        if task.is_written or (
            _wording(then) == _wording(now) and _same_stub(name, handout, today)
        ):
            continue
        if not _still_passes(master, task, version, letters.get(name, {})):
            faults[name] = "it asks for something else now, so a right answer from then may fail"
    return Origin(handout, _lines(version.cells), letters, faults)


def _solutions(master: Master) -> dict[str, str]:
    solved = master.solved_cells()
    return {task.name: solved[task.name] for task in master.code_tasks}


def _files(master: Master) -> list[Path]:
    return sorted(master.handed_out.glob("[0-9][0-9][0-9].json"))


def _texts(cells: Sequence[Cell]) -> list[tuple[str, str]]:
    return [(cell.text, cell.grade_id if cell.is_answer else "") for cell in cells]


def record_versions(master: Master, released: Path) -> None:
    """Record the notebook at `released`, and keep each version's solutions up with corrections."""
    versions = {path: stored.load(path, Version) for path in _files(master)}
    with contextlib.suppress(FileNotFoundError, Unreadable):
        cells = tuple(read_cells(released.read_bytes()))
        if all(_texts(cells) != _texts(version.cells) for version in versions.values()):
            number = max((int(path.stem) for path in versions), default=0) + 1
            versions[master.handed_out / f"{number:03}.json"] = Version(cells, {})
    today = master.handout
    for path, version in versions.items():
        handout = Handout(version.cells)
        corrected = {
            name: solution
            for name, solution in _solutions(master).items()
            if _same_stub(name, handout, today) and _prompt(handout, name) == _prompt(today, name)
        }
        stored.save(path, replace(version, solutions=version.solutions | corrected))


@functools.lru_cache(maxsize=16)
def _origins(master: Master, *_file_times: int) -> list[Origin]:
    today = master.handout.cells
    recorded = [stored.load(path, Version) for path in reversed(_files(master))]
    earlier = [version for version in recorded if _texts(version.cells) != _texts(today)]
    with master.among_files():
        return [_origin(master, version) for version in (Version(today, {}), *earlier)]


def origins(master: Master) -> list[Origin]:
    """The master as it is, and then each version that was handed out, the latest first."""
    return _origins(master, *(path.stat().st_mtime_ns for path in _files(master)))


def _differs(name: str, one: Origin, other: Origin) -> bool:
    """Whether the other version has this exercise too, and would grade it another way."""
    is_moved = other.letters.get(name) != one.letters.get(name)
    return name in other.handout.answers and (is_moved or name in other.faults)


def read_submission(master: Master, data: bytes) -> tuple[Work, Origin]:
    """The work in a file, read against the version of which it has the most lines."""
    cells = read_cells(data)
    lines, candidates = _lines(cells), origins(master)
    most = max(len(origin.lines & lines) for origin in candidates)
    tied = [origin for origin in candidates if len(origin.lines & lines) == most]
    best = min(tied, key=lambda origin: len(origin.lines))
    work = read_work(best.handout, cells)
    unclear = {
        name: "its text was deleted from that notebook, and differs between versions"
        for name, prompt in best.handout.prompts.items()
        if name in work.attempted and not _lines([prompt]) <= lines
        if any(_differs(name, best, other) for other in tied)
    }
    return work, replace(best, faults=unclear | best.faults)


def explain_faults(origin: Origin) -> str:
    cells = " ".join(f"Cell {name}: {why}." for name, why in origin.faults.items())
    return (
        f"{cells} Put the cell back as it was handed out until the term is archived, or make it "
        "worth 0 points. To correct a solution, regrade with the old prompt first, then reword."
    )
