"""A synthetic class whose grades are known in advance, taken through an instructor's week."""

import io
import random
import time
import zipfile
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from nbgrader.api import Gradebook

import lms_makers as make
from knn_helpers.instructor.sandbox.confinement import confinement_problem
from lms_makers import MASTER
from support import copy_course

DUE = datetime(2026, 10, 23, 17, 0)  # the clocks go back two days later
MAXIMUM = 50
KINDS = (
    *("plain", "late", "repeated", "truncated", "missing", "own zip", "blank beside work"),
    *("two notebooks", "extension", "unmarked", "blank after work", "PDF", "broken after work"),
    *("not on the sheet", "repeated late"),
)
STATUS = {"missing": "missing", "unmarked": "needs_marking"} | dict.fromkeys(
    ("truncated", "two notebooks", "PDF", "broken after work"), "needs_attention"
)
NAMES = ("Alex Kim", "Alex Kim", "Zoë Müller", "Doe, Jr.", "李 明", "O'Neil Seán", "=1+1")
WRITTEN = next(task for task in MASTER.tasks if task.is_written)


@dataclass
class Student:
    id: int
    name: str
    kind: str
    points: float = 0
    mark: float | None = None
    days_late: int = 0
    time: datetime | None = None
    downloads: list = field(default_factory=list)  # their files in the first and in the second

    @property
    def grade(self):
        if self.kind in STATUS:
            return None
        points = max(0, self.points + (self.mark or 0) - MASTER.points * self.days_late / 10)
        return points / MASTER.points * MAXIMUM


def _answers(student, rng):
    answers = {}
    for task in MASTER.code_tasks:
        luck = rng.random()
        if luck < 0.7:
            answers[task.name] = f"# {student.id}\n{MASTER.solved_cells()[task.name]}"
            student.points += task.points
        elif luck < 0.85 or not answers:
            answers[task.name] = f"{task.name} = 'a wrong answer'"
    if student.kind == "unmarked" or rng.random() < 0.7:
        answers[WRITTEN.name] = "A synthetic answer: a small k follows the noise."
        student.mark = None if student.kind in STATUS else rng.choice([1, 2.5, WRITTEN.points])
    return answers


def plant(size, seed=0):
    """Every kind once, and then about two plain students to one of another kind."""
    rng, blank = random.Random(seed), make.notebook({})
    for number in range(size):
        kind = KINDS[number] if number < len(KINDS) else rng.choice(KINDS + ("plain",) * 25)
        name = NAMES[number] if number < len(NAMES) else f"Synthetic Student{number}"
        student = Student(1000 + number, name, kind)
        final, draft = make.notebook(_answers(student, rng)), make.work(number)
        first, second = {
            "missing": ({}, None),
            "late": ({}, {"hw.ipynb": final}),
            "extension": ({}, {"hw.ipynb": final}),
            "repeated": ({"hw.ipynb": draft}, {"hw-1.ipynb": final}),
            "repeated late": ({"hw.ipynb": draft}, {"hw-1.ipynb": final}),
            "truncated": ({"hw.ipynb": final[:5000]}, None),
            "PDF": ({"hw.pdf": b"%PDF-1.7"}, None),
            "own zip": ({"hw.zip": make.zipped({"knn/final (2).ipynb": final})}, None),
            "blank beside work": ({"hw (1).ipynb": final, f"{MASTER.id}.ipynb": blank}, None),
            "two notebooks": ({"a.ipynb": final, "b.ipynb": draft}, None),
            "blank after work": ({"hw.ipynb": final}, {"hw-1.ipynb": blank}),
            "broken after work": ({"hw.ipynb": final}, {"hw-1.ipynb": b""}),
        }.get(kind, ({"hw.ipynb": final}, None))
        student.downloads = [first, second]
        student.time = None if kind == "missing" else DUE - timedelta(minutes=rng.randrange(3000))
        if kind in ("late", "repeated late", "extension"):
            days = rng.randint(1, 4)
            student.time = DUE + timedelta(days=days, minutes=-rng.choice([0, 30, 1439]))
            student.days_late = 0 if kind == "extension" else days
        yield student


def _download(lms, students, round):
    """Like the LMS's own, it holds each student's latest attempt alone."""
    files = {}
    for student in students:
        attempt = round if student.downloads[round] is not None else 0
        for number, (file, data) in enumerate(student.downloads[attempt].items()):
            attachment = 1_000_000 * (attempt + 1) + 10 * student.id + number
            late = attempt == 1 and student.time > DUE
            canvas = make.canvas_name(student.name, student.id, attachment, file, late)
            moodle = make.moodle_name(student.name, student.id, file)
            files[canvas if lms == "Canvas" else moodle] = data
    return files


def _late_file(lms, students):
    lines = ['timezone = "Europe/London"', "percent_per_day = 10", "[03]", f'due = "{DUE}"']
    lines += ["[03.extensions]", *(f"{s.id} = 4" for s in students if s.kind == "extension")]
    if lms == "Canvas":
        lines += ["[03.days_late]", *(f"{s.id} = {s.days_late}" for s in students if s.days_late)]
    return "\n".join(lines)


def _sheet(lms, students):
    listed = [student for student in students if student.kind != "not on the sheet"]
    if lms == "Canvas":
        return make.canvas_rows({s.id: s.name for s in listed}, f"{MAXIMUM}.00")
    people = {s.id: (s.name, f"s{s.id}@example.org", s.time) for s in listed}
    return make.moodle_rows(people, f"{MAXIMUM}.00")


def _mark(course, students):
    """What the formgrader does when a mark is typed in."""
    with Gradebook(f"sqlite:///{course.gradebook}") as gradebook:
        for student in students:
            if student.mark is not None:
                grade = gradebook.find_grade(WRITTEN.name, MASTER.id, MASTER.id, str(student.id))
                grade.manual_score, grade.needs_manual_grade = student.mark, False
        gradebook.db.commit()


def _text(name, data):
    if name.endswith(".zip"):
        data = zipfile.ZipFile(io.BytesIO(data)).read("feedback.html")
    return data.decode()


def _faults(lms, students, course, folder, printed):
    before, after = (make.read_csv(folder / name) for name in ("sheet.csv", "upload.csv"))
    grades = {}
    if lms == "Canvas":
        column = before[0].index(make.CANVAS_COLUMN)
        before = [[*row[:5], row[column]] for row in before]
    old_rows = {row[1 if lms == "Canvas" else 0]: row for row in before}
    for new in after:
        old = old_rows[key := new[1 if lms == "Canvas" else 0]]
        expected = [f"'{cell}" if cell.startswith("=") else cell for cell in old]
        if lms == "Moodle":
            expected.pop()  # the empty feedback comments
        if (key := key.removeprefix("Participant ")).isdigit():
            column = 5 if lms == "Canvas" else 4
            grades[int(key)] = expected[column] = new[column]
            if lms == "Canvas" and not new[column]:
                yield f"the row {new} would erase a grade"
            if lms == "Moodle" and new[column]:
                expected[9] = new[9]
                if not new[9] > f"{datetime.now()}":
                    yield f"Moodle would skip {new} after the feedback"
        if new != expected:
            yield f"the row {old} became {new}"
    statuses = {row[0]: row[2] for row in make.read_csv(course.grades(MASTER.id) / "scores.csv")}
    with zipfile.ZipFile(folder / "upload-feedback.zip") as archive:
        pages = {name: _text(name, archive.read(name)) for name in archive.namelist()}
    for student in students:
        who, cell = f"{student.id} ({student.kind})", grades.get(student.id, "")
        own = [page for name, page in pages.items() if f"_{student.id}_" in name]
        if (status := statuses.get(str(student.id))) != STATUS.get(student.kind, "graded"):
            yield f"{who} is {status}"
        if student.grade is None or student.kind == "not on the sheet":
            if cell or own or f"\n  {student.id} (" not in printed:
                yield f"{who} should be listed, with no grade and no page; the cell is {cell!r}"
        elif not cell or abs(float(cell) - student.grade) > 0.00501:
            yield f"{who} got {cell!r}, not {student.grade:.2f}"
        elif len(own) != 1 or (student.points and f"# {student.id}" not in own[0]):
            yield f"{who} does not get exactly their own page"
        elif bool(student.days_late) != (f"Your work was {student.days_late} day" in own[0]):
            yield f"{who} is not told rightly about lateness"


def week(lms, size, folder, knn):
    """Run the commands through `knn`. Returns the students, the faults and the seconds taken."""
    students, course = list(plant(size)), copy_course(folder / "course", "03")
    unconfined = ["--unconfined"] if confinement_problem() else []  # the code is our own
    seconds = {}

    def run(label, *args):
        start = time.perf_counter()
        printed = knn(*args, "--course", course.root)
        seconds[label] = time.perf_counter() - start
        return printed

    for round, label in enumerate(["grade", "grade a later zip"]):
        download = make.write_zip(folder / f"{round}.zip", _download(lms, students, round))
        run(label, "grade", "03", download, *unconfined)
    _mark(course, students)
    (course.root / "late.toml").write_text(_late_file(lms, students), encoding="utf-8")
    sheet = make.write_csv(folder / "sheet.csv", _sheet(lms, students))
    printed = run("export", "export", "03", "--sheet", sheet, "--out", folder / "upload.csv")
    (folder / "export.txt").write_text(printed, encoding="utf-8")
    return students, list(_faults(lms, students, course, folder, printed)), seconds
