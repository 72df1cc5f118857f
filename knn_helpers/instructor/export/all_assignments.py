"""One table with a row for each student and a column for each assignment."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor import grading
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.export.grid import csv_text
from knn_helpers.instructor.export.late_policy import load_policies
from knn_helpers.instructor.export.output import NoGrades, check_output
from knn_helpers.instructor.export.standing import (
    Standing,
    figure,
    late_lines,
    old_lines,
    standings,
)
from knn_helpers.instructor.spreadsheet import as_text

Classes = Mapping[str, Sequence[Standing]]


def _lasting_id(standing: Standing, namesakes: Counter[str]) -> str:
    """Moodle numbers people anew for each assignment; its sheets say who is who."""
    row = standing.row
    if row is None:
        return ""
    if row.lms == "Canvas":
        return f"Canvas {row.key}"
    if row.logins:
        return f"login {row.logins[0].casefold()}"
    return f"name {row.name}" if namesakes[row.name] == 1 and row.name else ""


def _people(classes: Classes) -> list[dict[str, Standing]]:
    namesakes: Counter[str] = Counter()
    for everyone in classes.values():
        namesakes |= Counter(standing.row.name for standing in everyone if standing.row)
    lasting = {
        standing.submission.student: id
        for everyone in classes.values()
        for standing in everyone
        if (id := _lasting_id(standing, namesakes))
    }
    people: dict[object, dict[str, Standing]] = defaultdict(dict)
    for id, everyone in classes.items():
        for standing in everyone:
            student = standing.submission.student
            person = people[lasting.get(student) or (student,)]
            (people[student, id] if id in person else person)[id] = standing
    return list(people.values())


def _status(standing: Standing) -> str:
    return "long old" if standing.is_old else standing.result.status


def _row(person: dict[str, Standing], ids: Sequence[str]) -> list[str]:
    students = dict.fromkeys(standing.submission.student for standing in person.values())
    named = sorted(person.values(), key=lambda s: (s.row is not None, bool(s.submission.name)))
    points = [person[id].points if id in person else None for id in ids]
    notes = [
        f"{id}: {remark}."
        for id, standing in person.items()
        for remark in (standing.points is None and _status(standing), standing.late_remark)
        if remark
    ]
    return [
        as_text(" ".join(students)),
        as_text(named[-1].submission.name),
        *("" if value is None else figure(value) for value in points),
        as_text(" ".join(notes)),
    ]


def export_table(course: Course, out: Path, include_old: bool = False) -> list[str]:
    """Write the final points, after late penalties. Returns lines for the instructor."""
    check_output(course, out)
    policies = load_policies(course)
    ids = [id for id in course.ids() if any(course.root.glob(f"submitted/*/{id}/"))]
    if not ids:
        raise UserError("Nothing is collected yet. Run `knn grade ID PATH` first.")
    with grading.course_lock(course):
        classes = {
            id: standings(course, Master.load(course, id), policies[id], include_old) for id in ids
        }
    lines = []
    for id, everyone in classes.items():
        counts = Counter(map(_status, everyone))
        tally = ", ".join(f"{count} {status}" for status, count in sorted(counts.items()))
        lines += [f"{id}, out of {everyone[0].out_of:g}: {tally}.", *late_lines(everyone)]
        lines += old_lines(everyone)
        if len(ids) > 1 and any(s.submission.lms == "Moodle" and not s.row for s in everyone):
            lines += [f"Export {id} with its Moodle sheet once, to join its rows with the others."]
    if out.exists() and all(s.points is None for everyone in classes.values() for s in everyone):
        raise NoGrades(out, lines)
    rows = sorted(_row(person, ids) for person in _people(classes))
    write_atomically(out, csv_text([["student", "name", *ids, "notes"], *rows]))
    return [*lines, f"Wrote {out}: a row for each of {len(rows)}. Only final scores are filled in."]
