"""The verdicts on questions. Each has one answer: its last value in the plain run."""

from knn_helpers.checking import grader_hints
from knn_helpers.checking.diagnosis import Diagnosis, diagnose_form
from knn_helpers.instructor.authoring import hidden
from knn_helpers.instructor.authoring.master import Task
from knn_helpers.instructor.authoring.specs import question_spec
from knn_helpers.instructor.bank import Question
from knn_helpers.instructor.scoring import doubts
from knn_helpers.instructor.scoring.session import MISSING, LiveNotebook, NotebookTooSlow, Session
from knn_helpers.instructor.scoring.verdicts import Verdict
from knn_helpers.notebook.causes import explained, statement_to_blame
from knn_helpers.notebook.running import Failures
from knn_helpers.testing import chosen, number


def _verdict(session: Session, task: Task, notebook: LiveNotebook, failures: Failures) -> Verdict:
    name, question, form = task.name, task.entry, None
    assert isinstance(question, Question)
    passed: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    if (answer := notebook.ask("get", name)) is not MISSING:
        if letter := session.code.letters.get(name, {}).get(chosen(answer) or ""):
            notes = (f"The options were changed later: your {chosen(answer)} is now {letter}.",)
            answer = letter
        # Any form that the check accepts counts, however the test was written.
        read, key = chosen if question.options else number, session.master.solutions()[name]
        answer = key if read(answer) is not None and read(answer) == read(key) else answer
        passed = tuple(t.grade_id for t in task.tests if not hidden.failure(t, {name: answer}))
        if len(passed) == len(task.tests):
            return Verdict(passed, Diagnosis("passed"), notes)
        answer = ... if type(answer).__name__ == "ellipsis" else answer  # it comes as a proxy
        form = diagnose_form(question_spec(question), answer)
    blamed = statement_to_blame(session.program.needs(name), failures, form)
    found = explained(session.program, name, blamed, failures, form)
    errors = [failures[blamed].text] if blamed else []
    doubt = doubts.environment(session.code, name, blamed, errors, from_scratch=False)
    # An earlier bundle's check took any number, so a refusal of one is no cause for doubt.
    is_a_number = form and not (blamed or question.options) and number(answer) is not None
    if found.status == "passed" or is_a_number:
        mistake = question.known_mistake(answer)
        hint = mistake or found.hint or question.otherwise or "That is not right."
        found = Diagnosis("failed", hint, mistake)
    else:
        doubt = doubt or doubts.unrepeated_pass(session.code.saved_checks.get(name, ""), found)
    return Verdict(passed, found, notes, doubt)


def question_verdicts(session: Session) -> dict[str, Verdict]:
    master, program = session.master, session.program
    pending = [task for task in master.code_tasks if isinstance(task.entry, Question)]
    needed = {statement for task in pending for statement in program.needs(task.name)}
    # A question may be worked out with any library, but those workers are slow to start.
    is_literal = not any(s.names.reads or s.names.reads_later for s in needed)
    from_scratch = is_literal and any(e.from_scratch for _, e in master.exercises())
    verdicts = {}
    try:
        while pending:
            with session.after(program.plain_run, needed, from_scratch) as (notebook, failures):
                while pending and not notebook.stopped:
                    task = pending.pop(0)
                    verdicts[task.name] = _verdict(session, task, notebook, failures)
    except NotebookTooSlow:
        verdicts |= {
            t.name: Verdict((), grader_hints.TOO_SLOW, doubt=doubts.OUT_OF_TIME) for t in pending
        }
    return verdicts
