"""One student's folder in submitted/, and the history and originals that are kept beside it."""

import functools
import os
import shlex
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.lms.download import Refused
from knn_helpers.instructor.lms.sheet import LastUpload
from knn_helpers.instructor.submissions.beside import files_beside
from knn_helpers.instructor.submissions.by_hand import with_folder
from knn_helpers.instructor.submissions.choice import Choice, Contents, choose, contents_of
from knn_helpers.instructor.submissions.history import File, History, load_history, save_history
from knn_helpers.instructor.submissions.originals import FOLDER, Originals, digest_at
from knn_helpers.instructor.submissions.submission import Submission


def _timing(history: History, choice: Choice) -> int:
    """The attempt whose time counts: a copy or a repair has that of the work it stands for."""
    attempts, index = history.attempts, choice.attempt
    if attempts[index].is_from_lms or attempts[index].time:
        return index
    timed = [i for i in range(index) if attempts[i].is_from_lms or attempts[i].time]
    digest = choice.file.digest if choice.file else None
    same = [i for i in timed if any(file.digest == digest for file in attempts[i].files)]
    return (same or timed or [index])[-1]


class StudentFolder:
    """Only `save` writes."""

    def __init__(self, master: Master, folder: Path) -> None:
        self._master, self._notebook = master, folder / f"{master.id}.ipynb"
        self.student = folder.parent.name
        # Beside the folder that nbgrader reads, so that it neither grades nor copies them.
        self.originals = Originals(folder.with_name(FOLDER) / master.id)

    def load(self) -> History:
        """The history, with whatever has been put into the folder since it was saved."""
        history, folder = load_history(self.originals.folder), self._notebook.parent
        if not folder.is_dir():
            return history
        try:
            return with_folder(history, self._notebook, self.originals)
        except Refused as refusal:
            raise UserError(f"{folder} {refusal}.") from refusal

    def save(self, history: History) -> None:
        """Also put the notebook that counts where nbgrader looks, if nobody else's is there."""
        self.originals.save()
        file = self._choose(history).file if history.attempts else None
        current, wanted = digest_at(self._notebook), file.digest if file else ""
        if os.path.lexists(self._notebook) and current not in history.placed:
            wanted = ""
        elif current != wanted:
            # Claim both versions first: after a kill, neither may pass for somebody else's.
            self._store(history, current, wanted)
            if file:
                write_atomically(self._notebook, self.originals.read(file))
            else:
                self._notebook.unlink()
        self._notebook.parent.mkdir(parents=True, exist_ok=True)
        self._store(history, wanted)

    def submission(self) -> Submission:
        try:
            history = self.load()
            if not history.attempts:
                raise UserError("The student's folder is empty.")
            choice = self._choose(history)
        except (UserError, OSError) as error:
            return Submission(self.student, "", key=self.student, problem=str(error))
        timing, file = _timing(history, choice), choice.file
        attempt = history.attempts[timing]
        uploads = [
            LastUpload(upload.prefix, upload.order, tuple(file.name for file in upload.files))
            for upload in history.attempts
            if upload.is_from_lms
        ]
        arrivals = self.originals.arrivals(file) if file else []
        if collected := history.attempts[choice.attempt].collected:
            arrivals.append(datetime.fromisoformat(collected))
        return Submission(
            self.student,
            history.name,
            history.lms,
            history.key or self.student,
            digest=file.digest if file else "",
            problem=choice.problem,
            way_on="" if file else self._way_on(choice),
            notes=choice.notes,
            submitted_at=datetime.fromisoformat(attempt.time) if attempt.time else None,
            collected_at=min(arrivals, default=None),
            flagged_late=attempt.late,
            superseded=any(later.is_from_lms for later in history.attempts[timing + 1 :]),
            last_upload=uploads[-1] if uploads else LastUpload(),
            read=lambda: self._read(file) if file else b"",
            read_files=lambda: files_beside(history, choice, self.originals, self._notebook.parent),
        )

    def _store(self, history: History, *placed: str) -> None:
        save_history(self.originals.folder, replace(history, placed=tuple(filter(None, placed))))

    def _read(self, file: File) -> bytes:
        try:
            return self.originals.read(file)
        except UserError:
            if digest_at(self._notebook) != file.digest:
                raise
            return self._notebook.read_bytes()

    def _choose(self, history: History) -> Choice:
        @functools.cache
        def contents(file: File) -> Contents:
            if file.problem:
                return Contents(problem=file.problem)
            return contents_of(self._master, self._read(file))

        return choose(history, contents)

    def _way_on(self, choice: Choice) -> str:
        id = self._master.id
        if not choice.options:
            command = f"knn grade {id} FILE --student {shlex.quote(self.student)}"
            return f"If you get the notebook, run `{command}`."
        folder = f"submitted/{self.student}/{FOLDER}/{id}"
        commands = (f'`knn grade {id} "{folder}/{file.kept_as}"`' for file in choice.options)
        return f"To say which file counts, run in the course folder: {' or '.join(commands)}."
