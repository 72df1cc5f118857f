"""Filling in a downloaded sheet, and packing the feedback that goes with it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from knn_helpers.errors import UserError
from knn_helpers.files import write_atomically
from knn_helpers.instructor import grading
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.export import canvas, feedback, moodle
from knn_helpers.instructor.export.enrolment import enrol, undone_if_refused
from knn_helpers.instructor.export.grid import number, read_grid
from knn_helpers.instructor.export.late_policy import load_policies
from knn_helpers.instructor.export.output import NoGrades, check_output
from knn_helpers.instructor.export.sheet import Sheet
from knn_helpers.instructor.export.standing import (
    Standing,
    figure,
    late_lines,
    old_lines,
    section,
    standings,
)


def read_sheet(path: Path, master: Master, column: str | None = None) -> Sheet:
    if grid := read_grid(path, canvas.is_header):
        return canvas.read(grid, master, column)
    if grid := read_grid(path, moodle.is_header):
        return moodle.read(grid, column)
    raise UserError(
        f"{path} is neither Canvas's gradebook export (Student, ID, ...) nor Moodle's grading "
        "worksheet (Identifier, ..., Grade, ...). Without --sheet, you get a table of all grades."
    )


def _why_left(standing: Standing, rivals: int) -> str:
    """Why the student gets no grade; empty if they get one."""
    result = standing.result
    if rivals > 1:
        return "another folder in submitted/ fits the same row; remove the one that does not count"
    if result.status == "missing" and standing.row and standing.row.modified:
        return "missing here, but the sheet shows a submission; download the work again"
    if result.status == "needs_attention":
        return " ".join(["needs_attention.", *result.notes])
    return "" if standing.points is not None else result.status


def _fill(
    sheet: Sheet, everyone: Sequence[Standing], strangers: set[str]
) -> tuple[list[tuple[Standing, str]], dict[int, str], list[str]]:
    """Who gets which grade, the grades by line, and what to say of the others."""
    lines_of = defaultdict(list)
    for line, enrolled in sheet.students.items():
        lines_of[enrolled.lms, enrolled.key].append(line)
    everyone = [standing for standing in everyone if not standing.is_old]
    rivals = Counter(standing.row for standing in everyone)
    grades: dict[int, str] = {}
    graded, left, lacking, replaced, remarks = [], [], [], [], []
    for standing in everyone:
        who, row = standing.who, standing.row
        lines = lines_of[row.lms, row.key] if row else []
        kept = next(filter(None, map(sheet.why_kept, lines)), "")
        if standing.submission.student in strangers:
            way_on = "download both again, and save the sheet only as CSV UTF-8 or .xlsx"
            left.append(f"{who}: the sheet has another name beside this number; {way_on}")
        elif not lines:
            points = standing.points
            score = standing.result.status if points is None else f"{figure(points)} points"
            lacking += [] if standing.submission.missing else [f"{who}: {score}"]
        elif why := kept or _why_left(standing, rivals[row]):
            left.append(f"{who}: {why}")
        else:
            cell, remark = sheet.grade(lines[0]), sheet.remark(lines[0])
            grade = figure(sheet.scaled((standing.points or 0) / standing.out_of))
            graded.append((standing, grade))
            remarks += [f"{who}: {remark}"] if remark else []
            grades |= dict.fromkeys(lines, grade)
            if cell not in ("", "-") and number(cell) != float(grade):
                replaced.append(f"{who}: {cell} becomes {grade}")
    report = [
        *section("Grades on the sheet that change", replaced),
        *section("Filled in, but check before you upload", remarks),
        *section("Left as they were", left),
        *section("Not on the sheet", lacking),
    ]
    return graded, grades, report


def _write_feedback(
    course: Course, id: str, sheet: Sheet, graded: Sequence[tuple[Standing, str]], path: Path
) -> list[str]:
    files, unsent = [], []
    for standing, grade in graded:
        page = feedback.page_for_upload(course, id, standing, grade, sheet.maximum)
        if file := sheet.feedback_file(course, id, standing, page):
            files.append(file)
        else:
            unsent.append(standing.who)
    write_atomically(path, feedback.zipped(files))
    by_hand = f"Send these their page from feedback/; they have no notebook or zip in {sheet.lms}"
    return [f"Wrote {path}: feedback for {len(files)}.", *section(by_hand, unsent)]


def export_sheet(
    course: Course,
    master: Master,
    path: Path,
    out: Path,
    column: str | None = None,
    include_old: bool = False,
) -> list[str]:
    """Write `out` and, beside it, the feedback zip. Returns lines for the instructor."""
    check_output(course, out, path)
    policy, sheet = load_policies(course)[master.id], read_sheet(path, master, column)
    archive = out.with_name(f"{out.stem}-feedback.zip")
    with grading.course_lock(course):
        with undone_if_refused(course, master):
            strangers = enrol(course, master, sheet)
            everyone = standings(course, master, policy, include_old, for_sheet=True)
            graded, grades, report = _fill(sheet, everyone, strangers)
            report = [*sheet.grid.notes, *late_lines(everyone), *report, *old_lines(everyone)]
            if not grades and (earlier := next(filter(Path.exists, (out, archive)), None)):
                raise NoGrades(earlier, report)
        packed = _write_feedback(course, master.id, sheet, graded, archive)
        write_atomically(out, sheet.filled(grades))
    return [
        *report,
        f"Wrote {out} for {sheet.lms}: {len(grades)} of {len(sheet.students)} rows filled in under "
        f"{sheet.grid.header[sheet.column]!r}, out of {sheet.maximum:g}.",
        *packed,
        *([sheet.how_to_upload.format(sheet=out.name, feedback=archive.name)] if grades else []),
    ]
