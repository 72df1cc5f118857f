"""Whose files these are, where no LMS has named them. What the names do not say is asked."""

import contextlib
import os
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from knn_helpers.instructor.lms.download import Entry, Label, Labels, Refused
from knn_helpers.instructor.lms.recognising import recognise
from knn_helpers.instructor.submissions import unpacking
from knn_helpers.instructor.submissions.unpacking import CHECKPOINTS, content_of

# A loose file of these kinds is somebody's work, even where it cannot be graded.
_WORK = {".zip", ".pdf", ".html", ".htm", ".doc", ".docx", ".odt", ".pages", ".rtf"}
_WORK |= {".rar", ".7z", ".gz", ".tar", ".tgz"}
# Words that people put in a file's name, and that name nobody.
_NOBODY = (
    "hw|homework|assignment|assign|asst|lab|ps|pset|problem|set|exercise|ex|task|project|sheet|"
    "unit|week|part|knn|ml|course|notebook|nb|jupyter|colab|untitled|main|code|src|file|"
    "work|solution|answer|report|submission|submit|submitted|upload|download|attachment|archive|"
    "class|section|inbox|mail|email|emailed|late|all|final|draft|version|copy|checkpoint|new|old|"
    "latest|updated|fixed|revised|done|complete|completed|solved|finished|my|the|of|for|ipynb|"
    "nearest|neighbou?r|python|analysis|result|response|question|scratch|handin|attempt|"
    "aufgabe|abgabe|blatt|kopie|devoir|exercice|copie|tarea|ejercicio|copia"
)


class UnknownOwner(Exception):
    """The instructor must say whose work it is. The message says why."""


def _personal_words(name: str, id: str) -> frozenset[str]:
    """The words of a name that may say who: `ann` in `Copy of 02_distances_ann (1)`."""
    number, topic = id.casefold().partition("_")[0], re.findall("[a-z]{2,}", id.casefold())
    is_id = re.fullmatch(r"[\W\d]+|[a-z]{2}[1-9]\d", name)  # 17, or a login such as hw42
    if is_id and not re.search(rf"(?<!\d){re.escape(number)}(?!\d)|^20\d\d\D", name):
        return frozenset([name])
    common = "|".join([_NOBODY, *(re.escape(word.removesuffix("s")) for word in topic)])
    short = rf"v\d\d?|a0?{re.escape(number.lstrip('0'))}|k[\W_]?n(n|earest)"  # v2, a3, k-NN
    text = re.sub(rf"(?<![a-z])({short})(?![a-z\d])", " ", name.casefold())
    words = re.findall(r"\d+|[^\W\d_]+", text)
    return frozenset(w for w in words if not re.fullmatch(rf"(({common})s?)+|\d\d?|20\d\d", w))


def says_who(name: str, id: str) -> bool:
    return bool(_personal_words(name, id))


def stem(file: str) -> str:
    found = re.match(r"(.+?)\.ipynb\b", file, re.IGNORECASE)
    return found[1] if found else PurePosixPath(file).stem


def _suffix(entry: Entry) -> str:
    return PurePosixPath(entry.name).suffix.lower()


def is_download(entry: Entry) -> bool:
    if _suffix(entry) == ".zip":
        with contextlib.suppress(Refused):
            labels = recognise(unpacking.zip_entries(entry.read(), unpacking.DOWNLOAD))
            return len({label.key for label in labels.values()}) > 1
    return False


def _is_notebook(entry: Entry) -> bool:
    by_name = unpacking.looks_like_notebook(entry.name, b"")
    return by_name or unpacking.looks_like_notebook(entry.name, content_of(entry))


def _work(entries: list[Entry], notebooks: set[Entry]) -> list[Entry]:
    """Notebooks, documents, exports, and the scripts that no notebook uses as a helper."""
    modules = {b"helper", b"helpers", b"util", b"utils", b"__init__"}
    if any(_suffix(entry) == ".py" for entry in entries):
        for notebook in notebooks:
            for path in re.findall(rb"(?:import|from|%run) +([\w./]+)", content_of(notebook)):
                modules.update(re.split(rb"[./]", path))

    def is_work(entry: Entry) -> bool:
        if _suffix(entry) == ".py":
            return stem(entry.parts[-1]).encode() not in modules
        return _suffix(entry) in _WORK or b"from knn_helpers" in content_of(entry)

    return [entry for entry in entries if entry in notebooks or is_work(entry)]


def _owner(entry: Entry, depth: int) -> str:
    return entry.parts[depth] if len(entry.parts) > depth + 1 else stem(entry.parts[-1])


def _label(student: str, entry: Entry, depth: int) -> Label:
    return Label("", student, student, "/".join(entry.parts[depth + 1 :]) or entry.parts[-1])


def _only_name(names: list[str], id: str) -> str:
    """The first of the names around one student's work that says who. The others must agree."""
    named = [name for name in names if says_who(name, id)]
    if len({_personal_words(name, id) for name in named}) > 1:
        raise UnknownOwner(f"The student could be {' or '.join(named)}.")
    return named[0] if named else ""


def _nameless(names: Iterable[str]) -> UnknownOwner:
    first, *others = sorted(set(names))
    shown = ", ".join([first, *others[:4]])
    more = f" and {len(others) - 4} more" if len(others) > 4 else ""
    return UnknownOwner(f"No student is named by {shown}{more}.")


def plain_labels(entries: list[Entry], id: str, zip: Entry | None) -> Labels:
    """Labels for `<student>.ipynb`, the files of `<student>/`, or `zip` as `<student>.zip`."""
    entries = [entry for entry in entries if not is_download(entry)]
    saved = [entry for entry in entries if CHECKPOINTS not in entry.parts]
    notebooks = {entry for entry in entries if _is_notebook(entry)}
    work = _work(saved, notebooks)
    if not work:
        return {}
    around = list(os.path.commonprefix([entry.parts[:-1] for entry in work]))
    depth = len(around)
    # A student's folder may hold nothing but a checkpoint.
    work += [e for e in notebooks if CHECKPOINTS in e.parts[depth + 1 :]]
    owners = {_owner(entry, depth) for entry in work}
    authors = {_owner(entry, depth) for entry in work if entry in notebooks} or owners
    unnamed = ["/".join(e.parts[: depth + 1]) for e in work if not says_who(_owner(e, depth), id)]

    def below(folders: list[str]) -> list[Entry]:
        return [e for e in entries if list(e.parts[:-1][: len(folders)]) == folders]

    if len(owners) > 1 and any(says_who(author, id) for author in authors):
        if unnamed:
            raise _nameless(unnamed)
        inside = [e for e in below(around) if _owner(e, depth) in owners]
        return {entry: _label(_owner(entry, depth), entry, depth) for entry in inside}

    # It is one student's work, named by a folder around it, by its file or by the zip.
    student = _only_name([*around, min(authors)], id)
    if zip and not (student and stem(zip.name).isdecimal()):
        student = _only_name([student, stem(zip.name)], id)
    if student in around:
        depth = around.index(student)
        return {entry: _label(student, entry, depth) for entry in below(around[: depth + 1])}
    if student in owners:
        own = [e for e in below(around) if _owner(e, depth) == student or _suffix(e) == ".py"]
        return {e: Label("", student, student, "/".join(e.parts[depth:])) for e in own}
    if zip and student:
        return {zip: Label("", student, student, zip.name)}
    raise _nameless(unnamed)
