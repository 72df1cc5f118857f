"""pairs.toml: students who hand in one notebook, and share its grade."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.settings import read_toml
from knn_helpers.instructor.submissions.choice import contents_of
from knn_helpers.instructor.submissions.people import StudentIds, by_name
from knn_helpers.instructor.submissions.submission import Submission

FILE = "pairs.toml"
_EXAMPLE = '[["ann", "bob"], ["1234", "cat@example.org"]]'


def _listed(course: Course, id: str) -> list[list[str]]:
    found: list[list[str | int]] = []
    for key, pairs in read_toml(
        course.root / FILE, f"names in quotation marks: {_EXAMPLE}"
    ).items():
        is_table = isinstance(pairs, list) and all(
            isinstance(pair, list) and len(pair) > 1 and all(type(n) in (str, int) for n in pair)
            for pair in pairs
        )
        if not is_table:
            raise UserError(f"{FILE}: write the pairs like {key} = {_EXAMPLE}.")
        try:
            found += pairs if course.resolve(key) == id else []
        except UserError as error:
            raise UserError(f"{FILE}: {error}") from error
    return [[str(name).strip() for name in pair] for pair in found]


def _members(course: Course, id: str, everyone: Sequence[Submission]) -> Iterator[list[Submission]]:
    known, students = by_name(everyone, id), {s.student: s for s in everyone}
    seen: set[str] = set()
    for names in _listed(course, id):
        members = []
        for name in names:
            fits = sorted(known.get(name) or known.get(name.casefold()) or ())
            if len(fits) > 1:
                raise UserError(f"{FILE}: {name!r} could be {' or '.join(fits)}. Use the id.")
            # A partner who handed nothing in is unknown until a sheet lists them under this name.
            student = fits[0] if fits else StudentIds(course, id).take("", name, name)
            if student in seen:
                raise UserError(f"{FILE}: {name!r} is there twice for {id}.")
            seen.add(student)
            members.append(
                students.get(student) or Submission(student, name, key=name, missing=True)
            )
        yield members


def _sharing(author: Submission, partner: Submission, has_copy: bool) -> Submission:
    own = ["student", "name", "lms", "key", "row", "last_upload"]
    own += ["submitted_at", "flagged_late", "superseded"] * has_copy
    return replace(
        author,
        **{key: getattr(partner, key) for key in own},
        graded_as=author.student,
        has_copy=has_copy,
        notes=(f"Handed in by {author.name or author.student}, for both of you.", *author.notes),
    )


def _shared(master: Master, members: list[Submission]) -> list[Submission]:
    """The pair's work counts for each. An untouched notebook from the other changes nothing."""
    handed = sorted((m for m in members if not m.missing), key=lambda member: member.student)
    works: dict[str, list[Submission]] = {}
    for member in handed if len(handed) > 1 else ():
        contents = None if member.problem else contents_of(master, member.read())
        if not contents or contents.problem or contents.work:
            works.setdefault(contents and contents.work or member.student, []).append(member)
    if len(works) > 1:
        names = " and ".join(same[0].student for same in works.values())
        problem = f"{names} are a pair in {FILE}, but handed in different work."
        way_on = f"Delete the folder submitted/<student>/{master.id}/ that does not count."
        return [replace(m, missing=False, problem=problem, way_on=way_on) for m in members]
    if not handed:
        return members
    author, *copies = next(iter(works.values()), handed[:1])
    return [m if m is author else _sharing(author, m, m in copies) for m in members]


def with_pairs(course: Course, master: Master, everyone: Sequence[Submission]) -> list[Submission]:
    students = {submission.student: submission for submission in everyone}
    for members in _members(course, master.id, everyone):
        students |= {member.student: member for member in _shared(master, members)}
    return [students[student] for student in sorted(students)]
