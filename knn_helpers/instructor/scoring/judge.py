"""A judge's process. It holds the hidden tests, and runs no code of a student's.

It and the `Grader` trust each other, so pickles may pass between these two.
"""

import contextlib
import os
import pickle
import queue
import sys
import threading
import warnings
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import psutil

from knn_helpers.checking.diagnosis import Diagnosis
from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.sandbox.confinement import Isolation, address_space
from knn_helpers.instructor.sandbox.launch import take_standard_streams
from knn_helpers.instructor.sandbox.limits import Fault, Limits
from knn_helpers.instructor.scoring.assignment import Assignment
from knn_helpers.instructor.scoring.functions import function_verdicts
from knn_helpers.instructor.scoring.questions import question_verdicts
from knn_helpers.instructor.scoring.session import Session
from knn_helpers.instructor.scoring.verdicts import Code, Judgement, Ungraded, Verdict
from knn_helpers.instructor.scoring.workers import Factories
from knn_helpers.notebook.cells import Unreadable

_LONGEST_TEXT = 4000


def _listen(incoming: IO[bytes], jobs: queue.SimpleQueue[Any], factories: Factories) -> None:
    """When the grader closes the pipe or is killed, end at once, even in mid-test."""
    try:
        while True:
            jobs.put(pickle.load(incoming))
    finally:
        try:
            factories.close()
        finally:
            os._exit(0)


def _cap_memory() -> None:
    """A student chooses the arguments of a test's callbacks, and they may ask for any amount."""
    if sys.platform == "linux":
        me = psutil.Process()
        soft, hard = me.rlimit(psutil.RLIMIT_AS)
        if soft == psutil.RLIM_INFINITY:
            me.rlimit(psutil.RLIMIT_AS, (address_space() + 2 * Limits.memory, hard))


def _text(text: str) -> str:
    """Students' text may hold lone surrogates, which no file can."""
    return text[:_LONGEST_TEXT].encode("utf-8", "replace").decode("utf-8")


def _storable(verdict: Verdict) -> Verdict:
    texts: dict[str, Any] = {key: _text(text) for key, text in vars(verdict.diagnosis).items()}
    return replace(verdict, diagnosis=Diagnosis(**texts), doubt=_text(verdict.doubt))


class _Judge:
    def __init__(self, course: Course, id: str, factories: Factories) -> None:
        self.course, self.id, self.factories = course, id, factories
        self.assignment: Assignment | None = None

    def prepared(self) -> Assignment:
        if self.assignment is None:
            master = Master.load(self.course, self.id)
            for _, exercise in master.exercises():
                self.factories.get(exercise.from_scratch)  # it starts while we prove the tests
            self.assignment = Assignment(master)
            _cap_memory()
        return self.assignment

    def judge(self, fingerprint: str, code: Code) -> Judgement | Ungraded:
        try:
            if self.prepared().master.fingerprint != fingerprint:
                raise Fault("the master was edited while grading ran")
            session = Session(self.prepared(), self.factories, code)
            verdicts = question_verdicts(session) | function_verdicts(session)
            verdicts = {name: _storable(verdict) for name, verdict in verdicts.items()}
            return Judgement(verdicts, tuple(map(_text, session.runs.notes(session.program))))
        except Unreadable as cause:
            return Ungraded(str(cause))
        except (Fault, UserError) as fault:
            reason = str(fault).removesuffix(".")
        except Exception as error:
            reason = f"{type(error).__name__} in the judge"  # its message might quote a test
        if self.assignment:
            self.factories.close()
        return Ungraded(f"The grader failed, through no fault of the student's: {reason}.")


def main(course: str, id: str, isolation: dict[str, Any], limits: dict[str, Any]) -> None:
    reading, writing = take_standard_streams()
    warnings.simplefilter("ignore")
    factories = Factories(Path(course), Isolation(**isolation), Limits(**limits))
    judge = _Judge(Course(Path(course)), id, factories)
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
    with open(reading, "rb") as incoming, open(writing, "wb") as outgoing:
        listener = threading.Thread(target=_listen, args=(incoming, jobs, factories), daemon=True)
        listener.start()
        with contextlib.suppress(Exception, Fault):  # the first job will report it
            judge.prepared()
        try:
            while True:
                pickle.dump(judge.judge(*jobs.get()), outgoing)
                outgoing.flush()
        except BrokenPipeError:
            listener.join()
        finally:
            os._exit(1)
