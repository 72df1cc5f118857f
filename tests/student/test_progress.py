"""`check()` where the kernel knows of no file, as in Colab."""

import subprocess
import sys

from support import master_of


def said(*cells):
    code = "\n".join(["import numpy as np", "from knn_helpers import check", *cells, "check()"])
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return " ".join(done.stdout.split())


def test_the_assignment_is_known_by_its_names():
    solved = master_of("02").solved_cells()
    table = said(
        solved["euclidean"], "def manhattan(a, b):\n    while True: pass", "q_triangle = -1"
    )
    assert "Assignment 2" in table and "passed 3 points euclidean" in table
    assert "failed 3 points manhattan" in table and "run check(manhattan)" in table
    assert "failed 1 point The triangle inequality: -1" in table
    assert "hamming: its cell has not been run" in table and "not seen 4 points" in table


def test_with_nothing_defined_it_says_what_to_do():
    assert "Run the assignment's cells" in said()
