"""A judge's process. It holds the hidden tests, and runs no code of a student's.

It and the `Grader` trust each other, so pickles may pass between these two.
"""

import contextlib
import functools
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
from knn_helpers.instructor.authoring import hidden
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.sandbox.confinement import Isolation, address_space
from knn_helpers.instructor.sandbox.launch import take_standard_streams
from knn_helpers.instructor.sandbox.limits import Fault, Limits
from knn_helpers.instructor.scoring.functions import function_verdicts
from knn_helpers.instructor.scoring.questions import question_verdicts
from knn_helpers.instructor.scoring.session import Session
from knn_helpers.instructor.scoring.verdicts import Code, Judgement, Ungraded, Verdict
from knn_helpers.instructor.scoring.workers import Factories
from knn_helpers.notebook.cells import Unreadable

_LONGEST_TEXT = 4000
_UNTIL_EXIT = contextlib.ExitStack()  # holds the folder of the data, in which the tests run


def _listen(incoming: IO[bytes], jobs: queue.SimpleQueue[Any], factories: Factories) -> None:
    """When the grader closes the pipe or is killed, end at once, even in mid-test."""
    try:
        while True:
            jobs.put(pickle.load(incoming))
    finally:
        try:
            factories.close()
            _UNTIL_EXIT.close()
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


@functools.cache
def _proven_master(course: Path, id: str, factories: Factories) -> Master:
    """Running the tests on the solutions also imports all that they need."""
    master = Master.load(Course(course), id)
    if master.files:
        _UNTIL_EXIT.enter_context(master.among_files())
    for _, exercise in master.exercises():
        factories.get(exercise.from_scratch)  # it starts while we run the tests
    for fault in hidden.solution_faults(master):
        raise Fault(fault.partition(" (")[0])  # the rest might quote a test
    _cap_memory()
    return master


def _judge(
    course: Path, id: str, factories: Factories, fingerprint: str, code: Code | dict[str, str]
) -> Judgement | Ungraded:
    """With the master's stubs in place of `code`, it is the master that is judged."""
    master = None
    try:
        master = _proven_master(course, id, factories)
        if master.fingerprint != fingerprint:
            raise Fault("the master was edited while grading ran")
        if not isinstance(code, Code):
            fault = next(hidden.stub_faults(master, code), "")
            return Ungraded(fault) if fault else Judgement({})
        session = Session(master, factories, code)
        verdicts = question_verdicts(session) | function_verdicts(session)
        verdicts = {name: _storable(verdict) for name, verdict in verdicts.items()}
        return Judgement(verdicts, tuple(map(_text, session.runs.notes(session.program))))
    except Unreadable as cause:
        return Ungraded(str(cause))
    except (Fault, UserError) as error:
        reason = str(error).removesuffix(".")
    except Exception as error:
        reason = f"{type(error).__name__} in the judge"  # its message might quote a test
    if master:
        factories.close()  # a fork server may be what failed
    return Ungraded(f"The grader failed, through no fault of the student's: {reason}.")


def main(course: Path, id: str, isolation: Isolation, limits: Limits) -> None:
    stdin, stdout = take_standard_streams()
    warnings.simplefilter("ignore")
    factories = Factories(course, isolation, limits)
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
    with open(stdin, "rb") as incoming, open(stdout, "wb") as outgoing:
        listener = threading.Thread(target=_listen, args=(incoming, jobs, factories), daemon=True)
        listener.start()
        with contextlib.suppress(Exception, Fault):  # the first job will report it
            _proven_master(course, id, factories)
        try:
            while True:
                pickle.dump(_judge(course, id, factories, *jobs.get()), outgoing)
                outgoing.flush()
        except BrokenPipeError:
            listener.join()
        finally:
            os._exit(1)
