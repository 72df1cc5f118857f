"""Filling in a downloaded sheet, and packing the feedback that goes with it."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from knn_helpers.files import write_atomically, write_zip
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.export_path import NoGrades, check_output
from knn_helpers.instructor.grades.late_policy import load_policies
from knn_helpers.instructor.grades.pages.feedback import with_notice
from knn_helpers.instructor.grades.publishing import write_results
from knn_helpers.instructor.grades.score import figure
from knn_helpers.instructor.grades.standing import (
    Standing,
    late_lines,
    old_lines,
    section,
    standings,
)
from knn_helpers.instructor.lms.grid import number
from knn_helpers.instructor.lms.recognising import read_sheet
from knn_helpers.instructor.lms.sheet import Enrolled, Sheet
from knn_helpers.instructor.submissions.class_list import handed_in, with_roster
from knn_helpers.instructor.submissions.people import possible_rows
from knn_helpers.instructor.submissions.roster import TAKES_MATCHES, save_roster, with_sheet
from knn_helpers.instructor.submissions.submission import Submission


def _why_left(standing: Standing, rivals: int) -> str:
    """Why the student gets no grade; empty if they get one."""
    result, row = standing.result, standing.submission.row
    if rivals > 1:
        return "another folder in submitted/ fits the same row; remove the one that does not count"
    if result.status == "missing" and row and row.modified:
        return "missing here, but the sheet shows a submission; download the work again"
    if result.status == "needs_attention":
        return " ".join(["needs_attention.", *result.notes])
    return "" if standing.points is not None else result.status


def _unsure(
    submissions: Sequence[Submission], rows: Sequence[Enrolled], id: str
) -> tuple[set[str], list[str]]:
    """The students, and the rows without work, that wait for a --match; and the questions."""
    rowless = [work for work in submissions if not work.row]
    possible = possible_rows(rowless, [row for row in rows if not row.matched], id)
    waiting, questions = set(), []
    for work in rowless:
        if fits := possible[work.student]:
            waiting |= {
                work.student,
                *(s.student for s in submissions if s.missing and s.row in fits),
            }
            # The LMS's list of submissions tells namesakes apart by this time.
            when = f", handed in {work.submitted_at:%Y-%m-%d %H:%M}" if work.submitted_at else ""
            answers = (f"--match {shlex.quote(f'{work.student}={row.key}')}" for row in fits)
            questions.append(f"{work.who}{when}: {' or '.join(answers)}")
    return waiting, section("No grade until you say whose row it is; export again with", questions)


def _fill(
    sheet: Sheet, everyone: Sequence[Standing], name_mismatches: set[str]
) -> tuple[list[tuple[Standing, str]], dict[int, str], list[str]]:
    """Who gets which grade, the grades by line, and what to say of the others."""
    lines_of = defaultdict(list)
    for line, enrolled in sheet.students.items():
        lines_of[enrolled.lms, enrolled.key].append(line)
    everyone = [standing for standing in everyone if not standing.is_old]
    rivals = Counter(standing.submission.row for standing in everyone)
    grades: dict[int, str] = {}
    graded, left, lacking, replaced, remarks = [], [], [], [], []
    for standing in everyone:
        who, row = standing.submission.who, standing.submission.row
        lines = lines_of[row.lms, row.key] if row else []
        kept = next(filter(None, map(sheet.why_kept, lines)), "")
        if standing.submission.student in name_mismatches:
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
    if lacking and sheet.lms in TAKES_MATCHES:
        report.append("If the sheet has one under another name, add --match STUDENT=USERNAME.")
    return graded, grades, report


def _explained(page: str, standing: Standing, grade: str, maximum: float) -> str:
    """The page, saying why the uploaded grade differs from its total, if it does."""
    why = [f"Your work was {standing.late_remark}."] if standing.lateness.percent else []
    if why or grade != figure(standing.result.total or 0):
        scaled = ", scaled to its maximum," if maximum != standing.out_of else ""
        why.append(f"Your grade in the gradebook{scaled} is {grade} of {maximum:g}.")
    return with_notice(page, " ".join(why)) if why else page


def _write_feedback(
    course: Course, id: str, sheet: Sheet, graded: Sequence[tuple[Standing, str]], path: Path
) -> list[str]:
    files, unsent = {}, []
    for standing, grade in graded:
        work = standing.submission
        page = course.feedback(work.student, id).read_text(encoding="utf-8")
        page = _explained(page, standing, grade, sheet.maximum)
        if work.row and (file := sheet.feedback_file(work.row, work.last_upload, page)):
            files[file[0]] = file[1]
        else:
            unsent.append(work.who)
    write_zip(path, files)
    by_hand = f"Send these their page from feedback/; {sheet.why_no_feedback}"
    return [f"Wrote {path}: feedback for {len(files)}.", *section(by_hand, unsent)]


def export_sheet(
    course: Course,
    master: Master,
    path: Path,
    out: Path,
    column: str | None = None,
    include_old: bool = False,
    matches: Sequence[str] = (),
) -> list[str]:
    """Write `out` and, beside it, the feedback zip. Returns lines for the instructor."""
    check_output(course, out, path)
    policy, sheet = load_policies(course)[master.id], read_sheet(path, master, column)
    archive = out.with_name(f"{out.stem}-feedback.zip")
    with course.lock():
        submissions = handed_in(course, master)
        roster, name_mismatches = with_sheet(course, master.id, sheet, submissions, matches)
        submissions = with_roster(course, master, submissions, roster)
        everyone = standings(course, master, submissions, policy, include_old, for_sheet=True)
        rows = roster.rows if sheet.lms in TAKES_MATCHES else ()
        waiting, questions = _unsure(submissions, rows, master.id)
        sure = [standing for standing in everyone if standing.submission.student not in waiting]
        graded, grades, report = _fill(sheet, sure, name_mismatches)
        report = [
            *sheet.grid.notes,
            *late_lines(everyone),
            *report,
            *questions,
            *old_lines(everyone),
        ]
        if not grades and (earlier := next(filter(Path.exists, (out, archive)), None)):
            raise NoGrades(earlier, report)
        # Nothing is written before this line, so a refusal leaves no trace.
        save_roster(course, master.id, roster)
        write_results(course, master, [standing.result for standing in everyone])
        packed = _write_feedback(course, master.id, sheet, graded, archive)
        write_atomically(out, sheet.filled(grades))
    return [
        *report,
        f"Wrote {out} for {sheet.lms}: {len(grades)} of {len(sheet.students)} rows filled in under "
        f"{sheet.grid.header[sheet.column]!r}, out of {sheet.maximum:g}.",
        *packed,
        *([sheet.how_to_upload.format(sheet=out.name, feedback=archive.name)] if grades else []),
    ]
