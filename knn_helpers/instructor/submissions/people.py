"""Who is this? Which folder, which row of a sheet, and who is meant by a name in a setting.

Nothing here guesses. Two people never share an id, and what fits two is given to neither.
"""

import contextlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from knn_helpers.errors import UserError
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.lms import blackboard, brightspace, moodle
from knn_helpers.instructor.lms.sheet import Enrolled
from knn_helpers.instructor.submissions.history import History, load_history
from knn_helpers.instructor.submissions.originals import FOLDER, digest_of
from knn_helpers.instructor.submissions.sorting import Uploads
from knn_helpers.instructor.submissions.submission import Submission

_LONGEST = 100  # bytes
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)


def _letters(name: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", re.sub(r"['’`]", "", plain.casefold()))


def _words(name: str) -> list[str]:
    return sorted(_letters(name))


def same_name(first: str, second: str) -> bool:
    """Whether two spellings can be one person's: file names lose punctuation and gain logins."""
    shorter, longer = sorted((_letters(first), _letters(second)), key=len)
    return set(shorter) <= set(longer) or "".join(shorter) == "".join(longer)


def _safe(key: str, longest: int = _LONGEST) -> str:
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c in "_-.@,' " else "_" for c in key)
    kept = kept.encode()[:longest].decode(errors="ignore").lstrip("-.@,' ").rstrip(". ")
    return f"_{kept}" if not kept or _WINDOWS_DEVICE.fullmatch(kept) else kept


def _tagged(lms: str, key: str, id: str) -> str:
    """The id of a student whose key is taken or not safe."""
    scope = id if lms == moodle.NAME else ""
    return f"{_safe(key, _LONGEST - 10)}-{digest_of(ascii((lms, key, scope)).encode())[:8]}"


@dataclass(frozen=True)
class _Holder:
    student: str
    assignment: str
    history: History


class StudentIds:
    """The names of the folders in submitted/, which hold over all the assignments."""

    def __init__(self, course: Course, id: str) -> None:
        self._course, self._id = course, id
        self._holders: dict[str, list[_Holder]] = defaultdict(list)
        self._unread: dict[str, list[str]] = defaultdict(list)
        for student in course.students():
            self._unread[student.casefold()].append(student)

    def take(self, lms: str, key: str, name: str) -> str:
        """`key` itself where that is safe and free, and otherwise with a tag of its own."""
        new = _Holder(key, self._id, History((), lms, key, name))
        tagged, holders = _tagged(lms, key, self._id), self._holders_of(key)
        own = [holder for holder in holders if holder.student == key]
        is_known = any((h.assignment, h.history.lms) == (self._id, lms) for h in own)
        is_free = is_known or not any(self._is_another(holder, new) for holder in holders)
        keeps_key = (own and not lms) or (
            is_free and _safe(key) == key and not self._holders_of(tagged)
        )
        student = key if keeps_key else tagged
        self._holders_of(student).append(replace(new, student=student))
        return student

    def with_lasting_usernames(self, students: list[Uploads]) -> list[Uploads]:
        """Without Blackboard's receipts, two downloads may part title and username differently."""
        unsure = [uploads.lms == blackboard.NAME and not uploads.name for uploads in students]
        keys = {
            attempt.prefix: holder.history.key
            for student in ([*self._unread, *self._holders] if any(unsure) else [])
            for holder in self._holders_of(student)
            for attempt in holder.history.attempts
            if (holder.assignment, attempt.source) == (self._id, blackboard.NAME)
        }

        def lasting(uploads: Uploads) -> Uploads:
            head = uploads.files[0][0].prefix
            key = keys.get(head, head if uploads.key in keys.values() else uploads.key)
            return replace(uploads, key=key)

        return [lasting(u) if is_so else u for u, is_so in zip(students, unsure, strict=True)]

    def _holders_of(self, student: str) -> list[_Holder]:
        holders = self._holders[student.casefold()]
        for name in self._unread.pop(student.casefold(), []):
            holders.append(_Holder(name, "", History(())))
            for folder in self._course.submitted(name, FOLDER).glob("*/"):
                with contextlib.suppress(UserError):  # reported with that student's scores
                    holders.append(_Holder(name, folder.name, load_history(folder)))
        return holders

    def _is_another(self, holder: _Holder, new: _Holder) -> bool:
        theirs, ours = holder.history, new.history
        if holder.student != new.student:
            return True  # they differ by case alone
        if moodle.NAME in (theirs.lms, ours.lms) and holder.assignment not in ("", self._id):
            # Moodle's number means nothing in another assignment, so the name must agree too.
            return (theirs.lms, theirs.key, _words(theirs.name)) != (
                ours.lms,
                ours.key,
                _words(ours.name),
            )
        if not (theirs.lms and ours.lms):
            return False  # a file named after a student's id is that student's
        return (theirs.lms, theirs.key) != (ours.lms, ours.key)


def _aliases(row: Enrolled, id: str) -> set[str]:
    local_parts = (login.split("@")[0] for login in row.logins)
    names = (row.key, _tagged(row.lms, row.key, id), *row.logins, *local_parts)
    return {name.casefold() for name in names}


def _is_blackboard_user(submission: Submission, username: str) -> bool:
    if submission.name:
        return submission.key.casefold() == username.casefold()
    # Without a receipt, the start of a username may have been taken for the end of the title.
    head = submission.last_upload.prefix
    is_long_enough = len(username) >= len(submission.key) or submission.key == head
    return is_long_enough and head.casefold().endswith(f"_{username.casefold()}")


def possible_rows(
    submissions: Iterable[Submission], rows: Iterable[Enrolled], id: str
) -> dict[str, list[Enrolled]]:
    """The rows that fit each student: by the LMS's id, Brightspace's name, or a file's name."""
    by_key = {(row.lms, row.key): row for row in rows}
    by_alias, by_words = defaultdict(list), defaultdict(list)
    for row in by_key.values():
        for alias in _aliases(row, id):
            by_alias[alias].append(row)
        if row.lms == brightspace.ROWS and row.name:
            # Some schools' downloads have the username or the number beside the name.
            for words in {tuple(_words(f"{x} {row.name}")) for x in ("", row.key, *row.logins)}:
                by_words[words].append(row)

    def fits(s: Submission) -> list[Enrolled]:
        if s.lms == brightspace.NAME:
            return by_words[tuple(_words(s.name))]
        if s.lms == blackboard.NAME:
            return [r for r in by_key.values() if r.lms == s.lms and _is_blackboard_user(s, r.key)]
        if s.lms:
            return [by_key[s.lms, s.key]] if (s.lms, s.key) in by_key else []
        return by_alias[s.key.casefold()]

    return {submission.student: fits(submission) for submission in submissions}


def with_rows(
    submissions: Sequence[Submission], rows: Sequence[Enrolled], id: str
) -> list[Submission]:
    """Each with the row that the instructor has given them, or else the only one that fits.

    A name must also fit nobody else's work.
    """
    possible = possible_rows(submissions, rows, id)
    matched = {row.matched: row for row in rows if row.matched}
    named = (s for s in submissions if s.lms == brightspace.NAME)
    namesakes = Counter(row for s in named for row in possible[s.student])

    def row_of(s: Submission) -> Enrolled | None:
        fits = possible[s.student]
        if s.student in matched or len(fits) != 1:
            return matched.get(s.student)
        is_shared = s.lms == brightspace.NAME and (namesakes[fits[0]] > 1 or fits[0].matched)
        return None if is_shared else fits[0]

    return [replace(submission, row=row_of(submission)) for submission in submissions]


def with_matches(
    rows: Sequence[Enrolled], answers: Sequence[str], submissions: Sequence[Submission], id: str
) -> list[Enrolled]:
    """The rows with the instructor's answers, each `STUDENT=USERNAME`, in place of older ones."""
    students: dict[Enrolled, str] = {}
    for answer in answers:
        student, _, login = (part.strip() for part in answer.partition("="))
        login = login.removeprefix("#").casefold()
        fits = [row for row in rows if row.key.casefold() == login]
        fits = fits or [row for row in rows if login in _aliases(row, id)]
        if student not in {submission.student for submission in submissions}:
            problem = f"nobody with the id {student!r} has handed in {id}"
        elif len(fits) != 1:
            problem = f"{'more than one' if fits else 'no'} row of the sheet has {login!r}"
        elif fits[0] in students or student in students.values():
            problem = "another --match names the same student or row"
        else:
            students[fits[0]] = student
            continue
        raise UserError(f"--match {answer}: {problem}. Write it as --match STUDENT=USERNAME.")
    rows_left = {row: "" for row in rows if row.matched in students.values()}
    return [replace(row, matched=(rows_left | students).get(row, row.matched)) for row in rows]


def with_known(rows: Sequence[Enrolled], known: Sequence[Enrolled]) -> list[Enrolled]:
    """`rows` with what was known of them, and then the other known rows.

    Brightspace exports a student by username, by number or by both, and with or without a name.
    """
    others = {(row.lms, row.key): row for row in known}
    numbers = {n: row.key for row in known if row.lms == brightspace.ROWS for n in row.logins}
    merged: dict[tuple[str, str], Enrolled] = {}
    for row in rows:
        keys = [row.key]
        if row.lms == brightspace.ROWS:
            keys += [*row.logins, numbers.get(row.key, "")]
        old = next((others.pop((row.lms, key)) for key in keys if (row.lms, key) in others), None)
        if old and row.lms == brightspace.ROWS:
            logins = dict.fromkeys(x for x in (*row.logins, old.key, *old.logins) if x != row.key)
            row = replace(row, name=row.name or old.name, logins=tuple(logins))
        merged.setdefault((row.lms, row.key), replace(row, matched=old.matched if old else ""))
    return list((merged | others).values())


def with_earlier_matches(rows: Sequence[Enrolled], earlier: Iterable[Enrolled]) -> list[Enrolled]:
    """Brightspace's ids last, so an answer for another assignment holds unless one gainsays it."""
    answers = {(r.matched, r.key) for r in earlier if r.matched and r.lms == brightspace.ROWS}
    students, keys = Counter(s for s, _ in answers), Counter(key for _, key in answers)
    students.update(row.matched for row in rows)
    agreed = {(brightspace.ROWS, key): s for s, key in answers if students[s] == keys[key] == 1}
    return [replace(r, matched=r.matched or agreed.get((r.lms, r.key), "")) for r in rows]


def name_mismatches(submissions: Iterable[Submission]) -> set[str]:
    """Students whose Moodle number stands beside another name. Anonymous work has one name."""
    named = [s for s in submissions if s.lms == moodle.NAME]
    if len(named) > 1 and len({s.name for s in named}) == 1 and " " not in named[0].name:
        return set()
    return {s.student for s in named if s.row and not same_name(s.name, s.row.name)}


def by_name(submissions: Sequence[Submission], id: str) -> dict[str, set[str]]:
    """Who may be meant by each id, login or name in lower case. An exact id means one student."""
    students = defaultdict(set)
    for s in submissions:
        for name in (s.student, s.key, s.name, *(_aliases(s.row, id) if s.row else ())):
            students[name.casefold()].add(s.student)
    return students | {s.student: {s.student} for s in submissions}


def across_assignments(classes: Mapping[str, Sequence[Submission]]) -> list[dict[str, str]]:
    """Each person's id in each assignment. Moodle's numbers change; its sheets say who is who."""
    namesakes: Counter[str] = Counter()
    for everyone in classes.values():
        namesakes |= Counter(s.row.name for s in everyone if s.row)

    def lasting(row: Enrolled | None) -> tuple[str, str] | None:
        if row and row.lms != moodle.NAME:
            return row.lms, row.key
        if row and row.logins:
            return "login", row.logins[0].casefold()
        return ("name", row.name) if row and row.name and namesakes[row.name] == 1 else None

    def folder(s: Submission) -> tuple[str, ...]:
        is_numbered = s.lms == moodle.NAME or (
            s.row and (s.row.lms, s.row.key) == (moodle.NAME, s.key)
        )
        return (s.student, "", *_words(s.name)) if is_numbered else (s.student,)

    submissions = (s for everyone in classes.values() for s in everyone)
    by_folder = {folder(s): key for s in submissions if (key := lasting(s.row))}
    people: dict[object, dict[str, str]] = defaultdict(dict)
    for id, everyone in classes.items():
        for s in everyone:
            person = people[lasting(s.row) or by_folder.get(folder(s)) or folder(s)]
            (people[s.student, id, None] if id in person else person)[id] = s.student
    return list(people.values())
