"""A copy of the course with unit 03, and what an instructor does in it."""

import copy
import csv
import functools
import io
import os
import sys
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import nbformat
import pytest
from nbgrader.api import Gradebook
from nbgrader.apps import NbGraderApp

from knn_helpers.checking.diagnosis import Diagnosis
from knn_helpers.instructor.authoring import hidden
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.grades import grading
from knn_helpers.instructor.grades.publishing import publish
from knn_helpers.instructor.sandbox.confinement import confinement_problem
from knn_helpers.instructor.scoring.verdicts import Judgement, Verdict
from knn_helpers.instructor.submissions import collecting
from manglings import MASTER, RIGHT, at
from support import copy_course

ID = MASTER.id
CONFINED = not confinement_problem()
WRONG = RIGHT | {"knn_regress": "def knn_regress(*args):\n    return [0]"}


@functools.cache
def _passes(test, name, sources):
    answer = MASTER.run_answers({str(i): source for i, source in enumerate(sources)}).get(name)
    return not hidden.failure(test, {name: answer})


class TrustingGrader(AbstractContextManager):
    """Runs the tests' own code in this process, where the grader would take seconds to start."""

    confined = True

    def __init__(self, *_, **__):
        pass

    def __exit__(self, *_):
        pass

    def judge(self, master, code):
        sources, verdicts = tuple(cell.source for cell in code.cells if cell.answers), {}
        for task in master.code_tasks:
            passed = tuple(t.grade_id for t in task.tests if _passes(t, task.name, sources))
            status = "passed" if len(passed) == len(task.tests) else "failed"
            verdicts[task.name] = Verdict(passed, Diagnosis(status))
        return Judgement(verdicts)

    def judge_all(self, master, submissions):
        return ((key, self.judge(master, code)) for key, code in submissions)


class Classroom:
    def __init__(self, folder):
        self.course, self.inbox = copy_course(folder / "course", ID), folder / "inbox"
        self.root = self.course.root
        self.inbox.mkdir()

    @property
    def master(self):
        return Master.load(self.course, ID)

    def hand_in(self, **work):
        for student, data in work.items():
            (self.inbox / f"{student}.ipynb").write_bytes(data)

    def put(self, student, name, data):
        """As `nbgrader collect` does."""
        self.course.submitted(student, ID).mkdir(parents=True, exist_ok=True)
        (self.course.submitted(student, ID) / name).write_bytes(data)

    def collect(self, **work):
        self.hand_in(**work)
        collecting.collect(self.course, self.master, self.inbox)

    def grade(self, **work):
        if work:
            self.collect(**work)
        return grading.grade(self.course, self.master, TrustingGrader())

    def publish(self):
        return publish(self.course, self.master)

    def nbgrader(self, *args):
        """Run a command in this process. Returns its exit status and what it said."""
        said, status = io.StringIO(), 0
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self.root)
            patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
            kept = {"path": sys.path.copy(), "excepthook": sys.excepthook}
            for name, value in {**kept, "stdout": said, "stderr": said}.items():
                patch.setattr(sys, name, value)
            app = NbGraderApp.instance()
            try:
                app.initialize(list(args))
                app.subapp.start()
            except SystemExit as exit:
                status = exit.code
            finally:
                app.reset()
        return status, said.getvalue()

    def scores(self, path=None, key="student"):
        path = path or self.course.grades(ID) / "scores.csv"
        with path.open(encoding="utf-8-sig", newline="") as file:
            return {row[key]: row for row in csv.DictReader(file)}

    def feedback(self, student):
        return self.course.feedback(student, ID).read_text(encoding="utf-8")

    def autograded(self, student):
        return self.course.autograded(student, ID) / f"{ID}.ipynb"

    def gradebook(self):
        with pytest.MonkeyPatch.context() as patch:  # a new gradebook runs `alembic`
            patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
            return Gradebook(f"sqlite:///{self.course.gradebook}")

    def mark(self, student, grade_id, score, comment=None, extra=None):
        """As the formgrader does."""
        with self.gradebook() as book:
            grade = book.find_grade(grade_id, ID, ID, student)
            grade.manual_score, grade.extra_credit, grade.needs_manual_grade = score, extra, False
            if comment:
                book.find_comment(grade_id, ID, ID, student).manual_comment = comment
            book.db.commit()

    @contextmanager
    def editing_master(self):
        book = nbformat.read(self.course.master(ID), 4)
        yield book
        nbformat.write(book, self.course.master(ID))

    def add_test(self):
        """One more point, which `WRONG` misses."""
        with self.editing_master() as book:
            cell = copy.deepcopy(book.cells[at(book, "knn_regress_core")])
            cell.id = cell.metadata.nbgrader.grade_id = "knn_regress_more"
            cell.metadata.nbgrader.points = 1
            cell.source = cell.source.replace("ordinary", "further")
            book.cells.insert(at(book, "knn_regress_edge") + 1, cell)
