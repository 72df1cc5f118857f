"""The classes that nbgrader_config.py puts behind nbgrader's commands.

nbgrader's own loop takes no lock, counts any output folder as finished, and deletes the folder
before it knows that it can make another. So each exporter here does its command's whole job when
nbgrader creates it, and hands that loop an empty list.
"""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any

from nbconvert.exporters import Exporter
from nbgrader.api import Gradebook
from nbgrader.apps.api import NbGraderAPI
from nbgrader.converters import NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange.default import ExchangeReleaseFeedback
from nbgrader.plugins import ExportPlugin
from traitlets import Bool

from knn_helpers.errors import UserError, one_line
from knn_helpers.files import write_atomically
from knn_helpers.instructor.authoring import release
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.solutions import write_solutions
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.grading import grade
from knn_helpers.instructor.grades.handing_out import hand_out
from knn_helpers.instructor.grades.late_policy import load_policies
from knn_helpers.instructor.grades.publishing import publish
from knn_helpers.instructor.grades.standing import old_lines, standings
from knn_helpers.instructor.lms.nbgrader import LATE_SECTIONS, release_page
from knn_helpers.instructor.lms.spreadsheet import table
from knn_helpers.instructor.scoring.grader import Grader
from knn_helpers.instructor.submissions.class_list import class_list

_FOLDERS = ("source", "release", "submitted", "autograded", "feedback")
_FIXED_SETTINGS = ("db_url", "directory_structure", *(f"{name}_directory" for name in _FOLDERS))


@contextmanager
def _locked_course(coursedir: CourseDirectory) -> Iterator[Course]:
    usual = CourseDirectory(root=coursedir.root)
    for name in _FIXED_SETTINGS:
        if getattr(coursedir, name) != getattr(usual, name):
            raise UserError(f"This course needs nbgrader's default CourseDirectory.{name}.")
    if set(LATE_SECTIONS) & set(getattr(coursedir.parent, "cli_config", ())):
        raise UserError("Put the late policy in nbgrader_config.py, where every export finds it.")
    course = Course.open(Path(coursedir.root))
    with course.lock():
        yield course


def _is_chosen(coursedir: CourseDirectory, student: str) -> bool:
    pattern = coursedir.student_id or "*"
    matches = student == pattern or fnmatchcase(student, pattern)
    return matches and student not in coursedir.student_id_exclude.split(",")


def _with_feedback(command: Any, course: Course, id: str) -> list[str]:
    """Bring every page up to date, and return the chosen students who have one."""
    results = publish(course, Master.load(course, id))
    chosen = [result for result in results if _is_chosen(command.coursedir, result.student)]
    for result in chosen:
        if result.status == "needs_attention":
            said = f"No score, so no feedback: {result.student}. {result.notes[0]}"
            command.log.warning("%s", one_line(said))
    if students := [result.student for result in chosen if result.tasks]:
        return students
    raise UserError(f"{id}: there is no feedback, since none of this work has a score.")


class _WholeCommand(Exporter):
    def __init__(self, parent: Any, **options: Any) -> None:
        super().__init__(parent=parent, **options)
        ids = sorted({Path(folder).name for folder in parent.assignments})
        try:
            with _locked_course(parent.coursedir) as course:
                self.run(course, [course.resolve(id) for id in ids])
        except (UserError, OSError) as error:
            said = str(error).replace("--unconfined", "--KnnAutograde.unconfined=True")
            parent.log.error("%s", said)
            raise NbGraderException(str(error)) from None
        parent.assignments = {}

    def run(self, course: Course, ids: list[str]) -> None:
        raise NotImplementedError


class KnnRelease(_WholeCommand):
    """`nbgrader generate_assignment`."""

    def run(self, course: Course, ids: list[str]) -> None:
        converter: Any = self.parent
        masters = [release.checked_master(course, id) for id in ids]
        hand_out(course, masters)
        for master in masters:
            converter.log.info("%s is up to date: %g points.", master.id, master.points)


class KnnSolution(_WholeCommand):
    """`nbgrader generate_solution`."""

    def run(self, course: Course, ids: list[str]) -> None:
        converter: Any = self.parent
        for id in ids:
            out = course.root / converter.coursedir.solution_directory / id / f"{id}.ipynb"
            write_solutions(course, release.checked_master(course, id), out)
            converter.log.info("Wrote %s.", out)


class KnnAutograde(_WholeCommand):
    """`nbgrader autograde`."""

    unconfined = Bool(False, help="Run students' code with all your own rights.").tag(config=True)

    def run(self, course: Course, ids: list[str]) -> None:
        converter: Any = self.parent
        if self.config.Execute.get("enabled") is False:
            raise UserError("--no-execute would trust the outputs that students saved. Omit it.")
        chosen, unscored = partial(_is_chosen, converter.coursedir), 0
        in_dialog = isinstance(converter.parent, NbGraderAPI)  # which does not wrap lines
        for id in ids:
            with Grader(course, id, confined=not self.unconfined) as grader:
                master = release.checked_master(course, id)
                summary = grade(course, master, grader, force=converter.force, chosen=chosen)
            results = [result for result in summary.results if chosen(result.student)]
            for line in replace(summary, results=results).lines():
                converter.log.info("%s", textwrap.fill(line, 70) if in_dialog else line)
            unscored += sum(result.status == "needs_attention" for result in results)
        if unscored:
            # The formgrader's button says "Success" unless the command raises.
            raise UserError(f"{unscored} got no score; see “Needs attention” above.")


class KnnFeedback(_WholeCommand):
    """`nbgrader generate_feedback`. It brings every student's page up to date."""

    def run(self, course: Course, ids: list[str]) -> None:
        for id in ids:
            pages = len(_with_feedback(self.parent, course, id))
            self.log.info("%s: %d feedback pages are up to date.", id, pages)


class KnnReleaseFeedback(ExchangeReleaseFeedback):
    """`nbgrader release_feedback`, with the latest marks."""

    def copy_files(self) -> None:
        try:
            with _locked_course(self.coursedir) as course:
                id, folder = course.resolve(self.coursedir.assignment_id), Path(self.dest_path)
                students = _with_feedback(self, course, id)
                others = [
                    student
                    for student in students
                    if not release_page(
                        course.feedback(student, id), course.submitted(student, id), folder
                    )
                ]
        except (UserError, OSError) as error:
            self.fail(str(error))
        for student in others:
            said = f"{student} did not submit through the exchange. Send their page in feedback/."
            self.log.warning("%s", one_line(said))
        if others == students:
            self.fail("No feedback was released.")
        self.log.info("%s: released the feedback of %d.", id, len(students) - len(others))


class KnnExport(ExportPlugin):
    """`nbgrader export`: its usual columns and `status`, quoted, and empty without a score."""

    include_old = Bool(False, help="Export work that may be a past term's, too.").tag(config=True)

    _COLUMNS = (
        *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
        *("raw_score", "late_submission_penalty", "score", "max_score", "status"),
    )

    def export(self, gradebook: Gradebook) -> None:
        app: Any = self.parent
        try:
            with _locked_course(app.coursedir) as course:
                text = table([self._COLUMNS, *self._rows(course, gradebook)])
            write_atomically(Path(self.to or "grades.csv"), text)
        except (UserError, OSError) as error:
            app.fail("%s", error)
        self.log.info("Exported grades to %s", self.to or "grades.csv")

    def _rows(self, course: Course, gradebook: Gradebook) -> Iterator[list[str | float | None]]:
        people = {s.id: [s.last_name, s.first_name, s.email] for s in gradebook.students}
        policies = load_policies(course)
        for id in course.select([str(id) for id in self.assignment]):
            if not course.handed_in(id):
                continue
            master, due = Master.load(course, id), str(policies[id].due or "")
            submissions = class_list(course, master)
            everyone = standings(course, master, submissions, policies[id], self.include_old)
            for line in old_lines(everyone, "--KnnExport.include_old=True"):
                self.log.warning("%s", one_line(line))
            known = {standing.result.student: standing for standing in everyone}
            for student in sorted(people.keys() | known.keys()):
                if self.student and student not in map(str, self.student):
                    continue
                at, name, status = "", "", "missing"
                scores: list[float | None] = [None] * 3
                if standing := known.get(student):
                    result, kept = standing.result, standing.points_so_far
                    at, name = str(standing.submission.submitted_at or ""), result.name
                    status = standing.status
                    if result.total is not None and kept is not None:
                        scores = [result.total, result.total - kept, kept]
                who = [student, *people.get(student, [name, None, None])]
                yield [id, due, at, *who, *scores, master.points, status]
