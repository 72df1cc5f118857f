"""Synthetic downloads and grade sheets in the forms that docs/lms.md describes."""

import csv
import functools
import io
import json
import re
import zipfile
from pathlib import Path

from typer.testing import CliRunner

from knn_helpers.cli import app
from knn_helpers.instructor.authoring.synthetic import submission
from support import master_of

MASTER = master_of("03")
CANVAS_COLUMN = "Assignment 3: KNN from scratch (903)"
BLACKBOARD_COLUMN = "HW 3: KNN from scratch [Total Pts: 50 Score] |903"
BRIGHTSPACE_COLUMN = "HW 3: KNN from scratch Points Grade <Numeric MaxPoints:50 Weight:10>"
MOODLE_HEADER = [
    *("Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade"),
    *("Grade can be changed", "Last modified (submission)", "Online text"),
    *("Last modified (grade)", "Feedback comments"),
]


def knn_here(*args):
    """What the command prints. It runs in this process, which saves the imports."""
    done = CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


@functools.cache
def _released():
    return json.dumps(submission(MASTER, {}))


def notebook(answers):
    """Assignment 3 with these answer cells, as bytes."""
    content = json.loads(_released())
    for cell in content["cells"]:
        cell["source"] = answers.get(cell["id"], cell["source"])
    return json.dumps(content).encode()


def work(version):
    """Real work that differs from every other version's."""
    return notebook({"k_nearest": f"def k_nearest(distances, k):\n    return [{version!r}]"})


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def write_zip(path, files):
    path.write_bytes(zipped(files))
    return path


def write_folder(path, files):
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data)
    return path


def canvas_name(name, user, attachment, file="hw.ipynb", late=False):
    squeezed = re.sub(r"\W", "", name.lower())
    return f"{squeezed}{'_LATE' * late}_{user}_{attachment}_{file}"


def moodle_name(name, participant, file="hw.ipynb"):
    cleaned = re.sub(r"[&<>\"`|':\\/]", "", name.replace("_", " "))
    return f"{cleaned}_{participant}_assignsubmission_file/{file}"


def canvas_rows(students, maximum="100.00", columns=("Quiz 3 (902)", CANVAS_COLUMN)):
    """`students` maps user ids to a name, or to a name and the grade that is there already."""
    others = len(columns) - 1
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *columns, "Current Score"],
        ["", "", "", "", "", *["Manual Posting"] * len(columns), ""],
        ["    Points Possible", "", "", "", "", *["10.00"] * others, maximum, "(read only)"],
    ]
    for user, student in students.items():
        name, grade = (student, "") if isinstance(student, str) else student
        rows.append(
            [name, str(user), f"00{user}", f"s{user}", "A", *["7.50"] * others, grade, "75"]
        )
    return rows


def moodle_time(time):
    return f"{time:%A}, {time.day} {time:%B %Y}, {time.hour % 12 or 12}:{time:%M %p}"


def moodle_rows(students, maximum="100.00"):
    """`students` maps participant ids to a name, an email address and a time or None."""
    rows = [list(MOODLE_HEADER)]
    for participant, (name, email, time) in students.items():
        status = "Submitted for grading" if time else "No submission"
        modified = moodle_time(time) if time else "-"
        person = [f"Participant {participant}", name, email, status]
        rows.append([*person, "", maximum, "Yes", modified, "", "-", ""])
    return rows


def csv_bytes(rows, separator=","):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue().encode()


def write_csv(path, rows, separator=","):
    path.write_bytes(csv_bytes(rows, separator))
    return path


def read_csv(path, separator=","):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def blackboard_files(username, data, name=None):
    """An attempt, with its receipt if `name` is given."""
    head = f"HW_3_{username}_attempt_2026-10-20-22-35-00"
    receipt = {f"{head}.txt": f"Name: {name} ({username})\n".encode()} if name else {}
    return {f"{head}_hw.ipynb": data, **receipt}


def blackboard_rows(students, column=BLACKBOARD_COLUMN):
    """`students` maps usernames to a last name, a first name and the grade that is there."""
    header = ["Last Name", "First Name", "Username", "Student ID", "Availability"]
    header += ["Total [Total Pts: up to 60 Score] |900", "Quiz 3 [Total Pts: 10] |902", column]
    return [header] + [
        [last, first, username, f"00{number}", "Yes", "7.50", "7.50", grade]
        for number, (username, (last, first, grade)) in enumerate(students.items(), 71)
    ]


def brightspace_name(user, name, file="hw.ipynb", time="Oct 20, 2026 1035 PM"):
    return f"{user}-900 - {name} - {time}/{file}"


def brightspace_rows(students, column=BRIGHTSPACE_COLUMN, without=()):
    """`students` is as for Blackboard. They are numbered from 31."""
    header = ["OrgDefinedId", "Username", "Last Name", "First Name"]
    header += ["Quiz 3 Points Grade <Numeric MaxPoints:10>", column, "End-of-Line Indicator"]
    rows = [header] + [
        [f"#{number}", f"#{username}", last, first, "7.5", grade, "#"]
        for number, (username, (last, first, grade)) in enumerate(students.items(), 31)
    ]
    return [[c for c, name in zip(row, header, strict=True) if name not in without] for row in rows]
