"""Print the check's hint for each answer in blind_answers.txt, and how long the checks take."""

import linecache
import re
import statistics
import time
from pathlib import Path

import sklearn.neighbors  # noqa: F401 (an answer's own import is not the check's time)

from knn_helpers import CheckFailed, check
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course

HERE = Path(__file__).resolve().parent


def main() -> None:
    course = Course(HERE.parent)
    masters = [Master.load(course, id) for id in course.ids()]
    homes = {task.name: master for master in masters for task in master.tasks}
    text = (HERE / "blind_answers.txt").read_text(encoding="utf-8")
    seconds: dict[bool, list[float]] = {False: [], True: []}
    for number, entry in enumerate(re.split(r"(?m)^=== ", text)[1:]):
        heading, source = entry.split("\n", 1)
        name, kind, *_ = heading.split(" | ")
        namespace = homes[name].run_answers({t.name: t.solution for t in homes[name].code_tasks})
        cell = f"<cell {number}>"
        linecache.cache[cell] = (len(source), None, source.splitlines(True), cell)
        exec(compile(source, cell, "exec"), namespace)
        print(f"=== {heading}")
        began = time.perf_counter()
        try:
            check(namespace[name])
        except CheckFailed as report:
            print(report)
        seconds[kind == "loop"].append(time.perf_counter() - began)
    for label, times in (("Failing checks", seconds[False]), ("Endless loops", seconds[True])):
        print(f"{label}: median {statistics.median(times):.2f} s, at most {max(times):.2f} s")


if __name__ == "__main__":
    main()
