"""Sorting the files of a download or a folder by student and attempt."""

from collections import defaultdict
from dataclasses import dataclass

from knn_helpers.instructor.lms import canvas
from knn_helpers.instructor.lms.download import Entry, Label
from knn_helpers.instructor.lms.recognising import recognise
from knn_helpers.instructor.submissions.owners import is_download, plain_labels, says_who, stem
from knn_helpers.instructor.submissions.unpacking import CHECKPOINTS, is_saved_notebook

_STRAYS_NAMED = 100

Upload = list[tuple[Label, Entry]]  # the files of one attempt


@dataclass(frozen=True)
class Uploads:
    """What one student handed in."""

    lms: str
    key: str
    name: str
    attempts: list[Upload]

    @property
    def files(self) -> Upload:
        return [file for attempt in self.attempts for file in attempt]


def all_of(student: str, entries: list[Entry]) -> list[Uploads]:
    upload = [(Label("", student, student, e.name), e) for e in entries if not e.is_litter]
    return [Uploads("", student, student, [upload])] if upload else []


def _uploads(lms: str, key: str, files: Upload) -> Uploads:
    attempts = defaultdict(list)
    for label, entry in sorted(files, key=lambda file: file[0].order or 0):
        attempts[label.attempt].append((label, entry))
    return Uploads(lms, key, max(label.name for label, _ in files), list(attempts.values()))


def by_student(entries: list[Entry], id: str, zip: Entry | None) -> tuple[list[Uploads], list[str]]:
    """Each student's files, and a line for whatever is nobody's. `zip` holds the entries."""
    wanted = [entry for entry in entries if not entry.is_litter]
    labels = recognise([entry for entry in wanted if entry.parts[0] != CHECKPOINTS])
    lines = []
    # `hw_3_1_final.ipynb` has the shape of a Canvas name, but nobody's name in it.
    if any(x.lms != canvas.NAME or says_who(stem(x.prefix + x.file), id) for x in labels.values()):
        labels = {e: x for e, x in labels.items() if CHECKPOINTS not in e.name.removesuffix(x.file)}
        for entry in filter(is_saved_notebook, wanted):
            key = entry.name[: -len(".ipynb")].replace("/", "-")
            if entry not in labels and says_who(key, id):
                labels[entry] = Label("", key, key, entry.parts[-1])
                lines.append(f"{entry.name} is not named by the LMS: taken as the work of {key}.")
    else:
        labels = plain_labels(wanted, id, zip)
        if zip and zip in labels:
            return all_of(labels[zip].key, [zip]), []

    strays = [entry for entry in wanted if entry not in labels and CHECKPOINTS not in entry.parts]
    for entry in strays[:_STRAYS_NAMED]:
        if is_download(entry):
            lines.append(f"Not collected: {entry.name} is a whole download. Grade it on its own.")
        else:
            ask = " If it is, grade it with --student." if is_saved_notebook(entry) else ""
            lines.append(f"Not collected: {entry.name} is not named as any student's work.{ask}")
    if len(strays) > _STRAYS_NAMED:
        lines.append(f"Not collected: {len(strays) - _STRAYS_NAMED:,} more files like these.")
    if litter := len(entries) - len(labels) - len(strays):
        lines.append(f"System files and checkpoints passed over: {litter}.")

    owners = defaultdict(list)
    for entry, label in labels.items():
        owners[label.lms, label.key].append((label, entry))
    return [_uploads(lms, key, files) for (lms, key), files in sorted(owners.items())], lines
