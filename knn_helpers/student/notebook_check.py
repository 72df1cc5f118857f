"""`knn check`: a saved notebook, run as the grader runs it, against the visible checks."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from knn_helpers.checking import spec as specs
from knn_helpers.checking.check import report
from knn_helpers.checking.diagnosis import Diagnosis
from knn_helpers.checking.imports import import_warning
from knn_helpers.errors import UserError
from knn_helpers.notebook.causes import explained, statement_to_blame
from knn_helpers.notebook.cells import Unreadable, read_cells
from knn_helpers.notebook.handout import installed_handouts, likeliest
from knn_helpers.notebook.program import Program, Reading
from knn_helpers.notebook.running import AFTER_A_LOOP, Failures, Runs
from knn_helpers.notebook.work import read_work
from knn_helpers.student.process import Examined, NotebookProcess
from knn_helpers.student.table import Row

CHECK_SECONDS = 10


@dataclass(frozen=True)
class Finding:
    spec: specs.Spec
    diagnosis: Diagnosis
    value: str = ""  # of a question


class NotebookCheck:
    def __init__(self, path: Path) -> None:
        try:
            cells = read_cells(path.read_bytes())
            self.handout = likeliest(installed_handouts(), cells)
            self.work = read_work(self.handout, cells)
            self._program = Program(self.handout, self.work.cells)
        except Unreadable as cause:
            raise UserError(f"{path} cannot be checked. {cause}") from None
        self._folder, self._runs = path.resolve().parent, Runs()
        self._looping: set[str] = set()
        self._notes: list[str] = []
        self._stack = contextlib.ExitStack()
        self._open: dict[object, tuple[NotebookProcess, Failures]] = {}

    def _after(
        self, name: str, reading: Reading, from_scratch: bool
    ) -> tuple[NotebookProcess, Failures]:
        """Exercises that are checked after the same statements share a process."""
        needed = self._program.needs(name)
        key = reading, from_scratch, frozenset(needed & self._runs.fatal.keys())
        if key not in self._open or not self._open[key][0].is_alive:
            self._stack.close()
            run = self._runs.after(
                reading,
                needed,
                lambda: NotebookProcess(self._folder, self.handout.setup, from_scratch),
            )
            self._open = {key: self._stack.enter_context(run)}
        return self._open[key]

    def _try(self, spec: specs.Spec, reading: Reading) -> Finding:
        name, from_scratch = spec.name, getattr(spec, "from_scratch", False)
        process, failures = self._after(name, reading, from_scratch)
        meets_a_loop = self._looping & {name, *self._program.uses(name)}
        found = process.check(spec, CHECK_SECONDS * (AFTER_A_LOOP if meets_a_loop else 1))
        if not isinstance(found, Examined):
            self._looping.update([name] if found.is_loop else [])
            return Finding(spec, Diagnosis("failed", f"Your code {found.text} in its check."))
        self._notes += found.warnings
        if found.diagnosis and found.diagnosis.status == "passed":
            return Finding(spec, found.diagnosis, found.value)
        blamed = statement_to_blame(self._program.needs(name), failures, found.diagnosis)
        diagnosis = explained(self._program, name, blamed, failures, found.diagnosis, from_scratch)
        return Finding(spec, diagnosis, found.value)

    def _finding(self, spec: specs.Spec) -> Finding:
        plain = self._try(spec, self._program.plain_run)
        if plain.diagnosis.status == "passed" or isinstance(spec, specs.QuestionSpec):
            return plain
        for reading in self._program.readings(spec.name)[1:]:
            if (other := self._try(spec, reading)).diagnosis.status == "passed":
                note = f"{spec.name} earns its points, but other code of yours spoils it"
                self._notes.append(f"{note} by the end of Restart and Run All.")
                return other
        return plain

    def rows(self) -> Iterator[tuple[Row, str]]:
        """Each answer as soon as it is checked, with the report if it fails."""
        with self._stack:
            for name in self.handout.answers:
                if name in self.handout.written:
                    yield Row.of_text(name, self.work), ""
                    continue
                spec = specs.find(name)
                assert spec, "`knn release` writes the outline and the checks together"
                found = self._finding(spec)
                details = report(spec, found.diagnosis).partition("\n")[2]
                row = Row.of_code(spec, found.diagnosis, found.value)
                yield row, details if row.state == "failed" else ""

    def notes(self) -> list[str]:
        """What else is worth knowing, once the rows are made."""
        needed = (s for name in self.handout.exercises for s in self._program.needs(name))
        files = {name for s in needed for name in s.names.reads_later if name.endswith(".py")}
        written = (file for file in sorted(files) if not self._program.setters(file))
        warnings = [import_warning(file.removesuffix(".py"), self._folder) for file in written]
        notes = [
            *self.work.notes,
            *self._runs.notes(self._program),
            *self._notes,
            *filter(None, warnings),
        ]
        return list(dict.fromkeys(notes))
