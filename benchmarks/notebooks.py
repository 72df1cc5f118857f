"""Time and memory of each lesson and solved assignment, and the time of each visible check.

Run `python benchmarks/notebooks.py` on Linux. The peer is a notebook that only imports the
libraries. Times are by the clock and include starting the kernel.
"""

import contextlib
import io
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from knn_helpers import check
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.roles import read_notebook
from knn_helpers.instructor.course import Course

COURSE = Course(Path(__file__).resolve().parent.parent)
IMPORTS = "import ipywidgets, matplotlib.figure, pandas, sklearn.neighbors"
PEAK = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)"


def measure(cells: list[nbformat.NotebookNode]) -> tuple[float, int]:
    notebook = nbformat.v4.new_notebook(cells=[*cells, nbformat.v4.new_code_cell(PEAK)])
    began = time.perf_counter()
    NotebookClient(notebook, kernel_name="python3").execute()
    return time.perf_counter() - began, int(notebook.cells[-1].outputs[0].text)


def check_times() -> dict[str, float]:
    """With the libraries loaded, since an answer's own import is not the check's time."""
    exec(IMPORTS, {})
    seconds = {}
    for id in COURSE.ids():
        for name, answer in Master.load(COURSE, id).solutions().items():
            began = time.perf_counter()
            with contextlib.redirect_stdout(io.StringIO()):
                check(**{name: answer})
            seconds[name] = time.perf_counter() - began
    return seconds


def main() -> None:
    peer_seconds, peer_megabytes = measure([nbformat.v4.new_code_cell(IMPORTS)])
    print(f"Imports alone: {peer_seconds:.1f} s, {peer_megabytes} MB")
    for path in (find(id) for find in (COURSE.lesson, COURSE.master) for id in COURSE.ids()):
        seconds, megabytes = measure(read_notebook(path).cells)
        print(
            f"{path.parent.name}/{path.stem[:2]}: {seconds:.1f} s ({seconds / peer_seconds:.1f}x), "
            f"{megabytes} MB ({megabytes / peer_megabytes:.1f}x)"
        )
    slowest = sorted(check_times().items(), key=lambda item: -item[1])[:5]
    print("Slowest checks:", ", ".join(f"{name} {seconds:.3f} s" for name, seconds in slowest))


if __name__ == "__main__":
    main()
