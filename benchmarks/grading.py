"""`knn grade` beside stock `nbgrader autograde` and `generate_feedback`, on one synthetic class.

Each side starts from a released course that has graded nothing, and is timed as whole commands.

    python benchmarks/grading.py                           # 100 submissions of unit 03
    python benchmarks/grading.py --students 1              # one notebook alone
    python benchmarks/grading.py --students 20 --looping   # one in ten has an endless loop
    python benchmarks/grading.py --scale 1000 --no-stock   # time and memory as the class grows
"""

import argparse
import contextlib
import csv
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat
import psutil
from nbgrader.api import Gradebook

from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.synthetic import right_in_other_words, submission
from knn_helpers.instructor.bank import Exercise
from knn_helpers.instructor.course import Course

COURSE = Course(Path(__file__).resolve().parent.parent)
SAMPLE_SECONDS = 1
# Stock nbgrader runs `alembic` from PATH.
ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
}


@dataclass(frozen=True)
class Run:
    began: float
    seconds: float
    own_cpu: float  # of the command's first process, as last sampled
    peak_bytes: int


def tree_memory(root: psutil.Process) -> int:
    """Forked workers share most of their pages, and PSS counts each page once."""
    total = 0
    for process in [root, *root.children(recursive=True)]:
        with contextlib.suppress(psutil.NoSuchProcess):
            try:
                memory = process.memory_full_info()
            except psutil.AccessDenied:
                memory = process.memory_info()
            total += getattr(memory, "pss", memory.rss)
    return total


def run(course: Course, *command: str) -> Run:
    began, own_cpu, peak = time.time(), 0.0, 0
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", *command],
            cwd=course.root,
            env=ENVIRONMENT,
            stdout=log,
            stderr=log,
        )
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                root = psutil.Process(process.pid)
                own_cpu, peak = sum(root.cpu_times()[:2]), max(peak, tree_memory(root))
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(SAMPLE_SECONDS)
        if process.returncode:
            log.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{log.read().decode('utf-8')[-3000:]}")
    return Run(began, time.time() - began, own_cpu, peak)


def fresh_course(folder: Path, master: Master) -> Course:
    for part in (f"source/{master.id}", "notebooks"):
        shutil.copytree(COURSE.root / part, folder / part)
    return Course(folder)


def synthetic_class(master: Master, n: int) -> Iterator[tuple[str, dict[str, str]]]:
    """`n` distinct students. About a fifth of their answers are wrong, and one in twenty blank."""
    rng, solved, other_words = random.Random(0), master.solved_cells(), right_in_other_words(master)
    for number in range(1, n + 1):
        id, answers = f"synthetic_{number:04}", {}
        for task in master.tasks:
            name, entry, luck = task.name, task.entry, rng.random()
            if luck < 0.05:
                continue
            source = other_words[name] if task.is_written else solved[name]
            if isinstance(entry, Exercise) and luck < 0.6:
                chosen = rng.choice(entry.wrong if luck < 0.25 else entry.right)
                source = master.bank.as_answer(chosen, name)
            elif not task.is_written and luck < 0.25:
                source = f"{name} = {rng.choice(list(entry.wrong))!r}"
            answers[name] = source if task.is_written else f"# {id}\n{source}"
        yield id, answers


def write_class(master: Master, n: int, looping: bool, path_pattern: Path) -> None:
    first = next(master.exercises())[0].name  # the one that most others call
    for number, (student, answers) in enumerate(synthetic_class(master, n)):
        if looping and number % 10 == 0:
            answers[first] = f"def {first}(*args):\n    while True:\n        pass"
        path = Path(str(path_pattern).replace("STUDENT", student))
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(submission(master, answers), path)


def stages(course: Course, timed: Run) -> dict[str, float]:
    """Seconds by the clock, read off the times at which each kind of file first appeared."""
    firsts = [
        min(path.stat().st_mtime for path in course.root.glob(f"{folder}/*/"))
        for folder in ("submitted", "autograded", "feedback")
    ]
    marks = [timed.began, *firsts, timed.began + timed.seconds]
    names = [
        "imports and checking the master",
        "collecting, and starting the judges",
        "reading, judging and recording",
        "feedback, scores and report",
    ]
    return {name: end - start for name, start, end in zip(names, marks, marks[1:], strict=False)}


def ours(folder: Path, master: Master, n: int, looping: bool) -> tuple[Run, dict[str, float]]:
    course = fresh_course(folder / f"knn-{n}", master)
    write_class(master, n, looping, course.root / "inbox" / "STUDENT.ipynb")
    run(course, "knn_helpers", "release")
    timed = run(course, "knn_helpers", "grade", master.id, "inbox")
    with (course.grades(master.id) / "scores.csv").open(encoding="utf-8", newline="") as file:
        totals = {row["student"]: row["total"] for row in csv.DictReader(file)}
    if sum(course.feedback(student, master.id).exists() for student in totals) != n:
        sys.exit("knn grade left some students without a score.")
    print(f"knn grade, {n} submissions: {timed.seconds:.1f} s, {timed.seconds / n:.3f} s each")
    for name, seconds in stages(course, timed).items():
        print(f"  {seconds:7.1f} s  {seconds / timed.seconds:4.0%}  {name}")
    print(f"  CPU time of the writer, without judges and workers: {timed.own_cpu:.1f} s")
    print(f"  Peak memory of all its processes: {timed.peak_bytes / 1e6:.0f} MB", flush=True)
    return timed, {student: float(total) for student, total in totals.items()}


def stock(folder: Path, master: Master, n: int, looping: bool) -> tuple[float, dict[str, float]]:
    """nbgrader with no configuration file, and so its default preprocessors."""
    course, id = fresh_course(folder / "stock", master), master.id
    shutil.rmtree(course.bank_folder(id))
    shutil.rmtree(course.handed_out(id))
    write_class(master, n, looping, course.submitted("STUDENT", id) / f"{id}.ipynb")
    run(course, "nbgrader", "generate_assignment", id)
    seconds = {
        c: run(course, "nbgrader", c, id).seconds for c in ("autograde", "generate_feedback")
    }
    total = sum(seconds.values())
    print(f"Stock nbgrader, {n} submissions: {total:.1f} s, {total / n:.3f} s each")
    for command, part in seconds.items():
        print(f"  {part:7.1f} s  {part / total:4.0%}  {command}")
    with Gradebook(f"sqlite:///{course.gradebook}") as book:
        return total, {s.student_id: s.score for s in book.assignment_submissions(id)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--students", type=int, default=100, help="the size of the class")
    parser.add_argument("--scale", type=int, metavar="N", help="also grade a class of N")
    parser.add_argument("--looping", action="store_true", help="one in ten has an endless loop")
    parser.add_argument("--no-stock", action="store_true", help="leave stock nbgrader out")
    parser.add_argument("--unit", default="03")
    options = parser.parse_args()
    master, n = Master.load(COURSE, COURSE.resolve(options.unit)), options.students
    print(f"{master.id} on {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory(prefix="knn-benchmark-") as scratch:
        timed, totals = ours(Path(scratch), master, n, options.looping)
        if not options.no_stock:
            seconds, theirs = stock(Path(scratch), master, n, options.looping)
            print(f"knn grade is {seconds / timed.seconds:.1f} times as fast.")
            signs = Counter((t > theirs[s]) - (t < theirs[s]) for s, t in totals.items())
            print(
                f"Its totals: {signs[0]} the same, {signs[1]} higher (it charges a mistake once), "
                f"{signs[-1]} lower."
            )
        if options.scale:
            large, _ = ours(Path(scratch), master, options.scale, options.looping)
            each = (large.seconds / options.scale) / (timed.seconds / n)
            print(
                f"At {options.scale}, each takes {each:.2f} times as long as at {n}, in "
                f"{large.peak_bytes / timed.peak_bytes:.2f} times the memory."
            )


if __name__ == "__main__":
    main()
