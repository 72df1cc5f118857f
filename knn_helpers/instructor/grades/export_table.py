"""One table with a row for each student and a column for each assignment."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.export_path import NoGrades, check_output
from knn_helpers.instructor.grades.late_policy import load_policies
from knn_helpers.instructor.grades.publishing import write_results
from knn_helpers.instructor.grades.score import figure
from knn_helpers.instructor.grades.standing import Standing, late_lines, old_lines, standings
from knn_helpers.instructor.lms import moodle
from knn_helpers.instructor.lms.spreadsheet import table
from knn_helpers.instructor.submissions.class_list import class_list
from knn_helpers.instructor.submissions.people import across_assignments


def _row(person: dict[str, Standing], ids: Sequence[str]) -> list[str | float | None]:
    submissions = [standing.submission for standing in person.values()]
    named = sorted(submissions, key=lambda s: (s.row is not None, bool(s.name)))
    points = [person[id].points if id in person else None for id in ids]
    notes = [
        f"{id}: {remark}."
        for id, standing in person.items()
        for remark in (standing.points is None and standing.status, standing.late_remark)
        if remark
    ]
    students = " ".join(dict.fromkeys(s.student for s in submissions))
    figures = (None if value is None else float(figure(value)) for value in points)
    return [students, named[-1].name, *figures, " ".join(notes)]


def export_table(course: Course, out: Path, include_old: bool = False) -> list[str]:
    """Write the final points, after late penalties. Returns lines for the instructor."""
    check_output(course, out)
    with course.lock():
        policies, lines = load_policies(course), []
        masters = {id: Master.load(course, id) for id in course.ids() if course.handed_in(id)}
        if not masters:
            raise UserError("Nothing is collected yet. Run `knn grade ID PATH` first.")
        classes = {id: class_list(course, master) for id, master in masters.items()}
        found: dict[tuple[str, str], Standing] = {}
        for id, master in masters.items():
            everyone = standings(course, master, classes[id], policies[id], include_old)
            found |= {(id, standing.submission.student): standing for standing in everyone}
            counts = Counter(standing.status for standing in everyone)
            tally = ", ".join(f"{count} {status}" for status, count in sorted(counts.items()))
            lines += [f"{id}, out of {master.points:g}: {tally}."]
            lines += [*late_lines(everyone), *old_lines(everyone)]
            if len(masters) > 1 and any(s.lms == moodle.NAME and not s.row for s in classes[id]):
                lines += [
                    f"Export {id} with its Moodle sheet once, to join its rows with the others."
                ]
        if out.exists() and all(standing.points is None for standing in found.values()):
            raise NoGrades(out, lines)
        for id, master in masters.items():
            write_results(course, master, [found[id, s.student].result for s in classes[id]])
    people = ({id: found[id, s] for id, s in ids.items()} for ids in across_assignments(classes))
    rows = sorted((_row(person, list(masters)) for person in people), key=lambda row: str(row[0]))
    write_atomically(out, table([["student", "name", *masters, "notes"], *rows]))
    return [*lines, f"Wrote {out}: a row for each of {len(rows)}. Only final scores are filled in."]
