"""Which of a student's files counts."""

from collections.abc import Callable
from dataclasses import dataclass

from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.versions import read_submission
from knn_helpers.instructor.submissions.history import Attempt, File, History
from knn_helpers.instructor.submissions.originals import digest_of
from knn_helpers.instructor.submissions.unpacking import CHECKPOINTS
from knn_helpers.notebook.cells import Unreadable

_NAMES_SHOWN = 5


@dataclass(frozen=True)
class Contents:
    """What a file is, for this assignment: work, an untouched copy, or unreadable."""

    work: str = ""  # the same for files with the same answers and cells; empty if untouched
    problem: str = ""


Reader = Callable[[File], Contents]


@dataclass(frozen=True)
class Choice:
    attempt: int  # its place in the history
    file: File | None = None
    problem: str = ""
    options: tuple[File, ...] = ()  # the files among which the instructor must choose
    notes: tuple[str, ...] = ()


def contents_of(master: Master, data: bytes) -> Contents:
    try:
        work, _ = read_submission(master, data)
    except Unreadable as cause:
        return Contents(problem=str(cause))
    if not work.attempted:
        return Contents()
    answers = sorted((name, text.strip()) for name, text in work.answers.items())
    cells = [
        cell.source.strip() for cell in work.cells if cell.source.strip() and not cell.is_given
    ]
    return Contents(work=digest_of(ascii((answers, cells)).encode()))


def _some(texts: list[str], separator: str = ", ") -> str:
    more = [f"and {len(texts) - _NAMES_SHOWN} more"] if len(texts) > _NAMES_SHOWN else []
    return separator.join(texts[:_NAMES_SHOWN] + more)


def _own(attempt: Attempt) -> list[File]:
    return [file for file in attempt.files if not file.is_aside]


def _work(attempt: Attempt, read: Reader) -> list[File]:
    """One file for each different piece of work. Jupyter's checkpoints are a last resort."""
    worked = [file for file in _own(attempt) if read(file).work]
    saved = [file for file in worked if CHECKPOINTS not in file.name]
    distinct: dict[str, File] = {}
    for file in saved or worked:
        distinct.setdefault(read(file).work, file)
    return list(distinct.values())


def _chosen(history: History, index: int, file: File, *notes: str) -> Choice:
    files = _own(history.attempts[index])
    others = [other.name for other in files if other != file and CHECKPOINTS not in other.name]
    if others or CHECKPOINTS in file.name:
        beside = f" Also handed in: {_some(others)}." if others else ""
        notes = (*notes, f"Graded {file.name}.{beside}")
    return Choice(index, file, notes=notes)


def _cause(file: File, problem: str) -> str:
    if file.name.lower().endswith(".py") and not file.problem:
        problem = "The file is a Python script, not a notebook"
    return f"{file.name}: {problem.rstrip('.')}"


def _unreadable(history: History, index: int, read: Reader) -> Choice:
    files = _own(history.attempts[index])
    causes = [_cause(file, read(file).problem) for file in files if read(file).problem]
    cause = _some(causes, "; ") or "no file was handed in"
    for earlier in reversed(history.attempts[:index]):
        if work := _work(earlier, read):
            problem = f"The latest attempt cannot be graded ({cause}), but an earlier one can."
            return Choice(index, problem=problem, options=tuple(work))
    if untouched := [file for file in files if not read(file).problem]:
        problem = f"The notebook is untouched, and the work may be in another file ({cause})."
        return Choice(index, problem=problem, options=(untouched[0],))
    return Choice(index, problem=f"Nothing can be graded ({cause}).")


def choose(history: History, read: Reader) -> Choice:
    """The latest attempt that is more than an untouched copy. `history` has at least one."""
    latest = len(history.attempts) - 1
    newest_first = [(index, history.attempts[index]) for index in range(latest, -1, -1)]
    for index, attempt in newest_first:
        for file in attempt.files:
            if history.settled and file.kept_as == history.settled:
                return Choice(index, file, notes=(f"The instructor chose {file.name}.",))

    files = _own(history.attempts[latest])
    lone = latest == 0 and len(files) == 1 and not files[0].problem
    if lone and files[0].name.endswith(".ipynb"):
        return _chosen(history, latest, files[0])  # the usual case; grading will read it anyway

    for index, attempt in newest_first:
        work = _work(attempt, read)
        if len(work) > 1:
            names = _some([file.name for file in work])
            problem = f"Different notebooks were handed in together: {names}."
            return Choice(index, problem=problem, options=tuple(work))
        if work and index < latest:
            note = "The latest attempt is an untouched copy, so an earlier one was graded."
            return _chosen(history, index, work[0], note)
        if work:
            notes = [f"The latest of {latest + 1} attempts was graded."] if latest else []
            return _chosen(history, index, work[0], *notes)
        if not _own(attempt) or any(read(file).problem for file in _own(attempt)):
            return _unreadable(history, index, read)
    return _chosen(history, latest, files[0])
