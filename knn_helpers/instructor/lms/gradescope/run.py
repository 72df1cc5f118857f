"""What the zip's scripts run in Gradescope's container, as root. `root` is /autograder.

The container may lack Landlock, so file permissions keep the student's code from the tests.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

from knn_helpers.checking.libraries import LIBRARIES
from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.synthetic import submission
from knn_helpers.instructor.authoring.versions import Origin, read_submission
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.lms.gradescope import results
from knn_helpers.instructor.sandbox.confinement import as_nobody, reserve_package
from knn_helpers.instructor.sandbox.limits import Fault, Limits
from knn_helpers.instructor.scoring.grader import Grader
from knn_helpers.instructor.scoring.verdicts import Code, Judgement, Ungraded
from knn_helpers.instructor.submissions.student_folder import StudentFolder
from knn_helpers.notebook.cells import Unreadable
from knn_helpers.notebook.work import Work

_LIMITS = Limits(wall_seconds=540)  # Gradescope's default is ten minutes


def _lock_up(root: Path) -> None:
    as_nobody()  # before anything is changed, it says why this container will not do
    (root / "results").mkdir(exist_ok=True)
    root.chmod(0o711)
    # The image is built from a copy of the zip, which may be left in /tmp.
    for path in [*root.iterdir(), *root.parent.glob("tmp/autograder*.zip")]:
        if path.name != "grader" and not path.is_symlink():
            os.chown(path, 0, 0)
            path.chmod(path.stat().st_mode & 0o700)


def _save(root: Path, content: dict[str, Any]) -> None:
    write_atomically(root / "results" / "results.json", json.dumps(content, indent=1))


def _judged(
    course: Course, master: Master, work: Work, origin: Origin, files: dict[str, bytes]
) -> Judgement:
    code = Code(origin.handout, work.cells, files, work.saved_checks, origin.letters)
    with Grader(course, master.id, jobs=1, limits=_LIMITS, isolation=as_nobody()) as grader:
        outcome = grader.judge(master, code)
    if isinstance(outcome, Ungraded):
        raise UserError(outcome.reason)
    return outcome


def _assignment(root: Path) -> tuple[Course, Master]:
    _lock_up(root)
    course = Course.open(root / "source" / "course")
    return course, Master.load(course, course.ids()[-1])  # a composed one follows its masters


def prepare(root: Path) -> None:
    """The last step in building the image. It fails unless the solutions get full marks."""
    course, master = _assignment(root)
    for name in LIBRARIES:
        for folder in (root / "grader").glob(f"**/site-packages/{name}"):
            reserve_package(folder)
    solved = json.dumps(submission(master, master.solved_cells())).encode()
    judgement = _judged(course, master, *read_submission(master, solved), {})
    score = results.scored(master, "", judgement, {})["score"]
    most = sum(task.points for task in master.code_tasks)
    if score != most:
        raise UserError(f"The solutions score {score:g} of {most:g} here.")
    print(f"{master.id} is ready: the solutions score {score:g} of {most:g}.")


def grade(root: Path) -> None:
    """Each step leaves a result, in case the next one is killed. Only staff see what is printed."""
    _save(root, results.unfinished())
    try:
        course, master = _assignment(root)
        found = StudentFolder(master, root / "submission").submission()
        if found.problem:
            is_empty = not any((root / "submission").iterdir())
            raise Unreadable("No file was handed in." if is_empty else found.problem)
        work, origin = read_submission(master, found.read())
        receipt = results.receipt_for(master, work, found.notes)
        _save(root, results.unfinished(receipt))
        judgement = _judged(course, master, work, origin, found.read_files())
        _save(root, results.scored(master, receipt, judgement, origin.faults))
    except Unreadable as cause:
        _save(root, results.unreadable(str(cause)))
    except (UserError, Fault, OSError) as error:
        print(f"Not graded: {error}")


if __name__ == "__main__":
    try:
        {"prepare": prepare, "grade": grade}[sys.argv[1]](Path(sys.argv[2]))
    except (UserError, Fault) as problem:
        sys.exit(f"Error: {problem}")
