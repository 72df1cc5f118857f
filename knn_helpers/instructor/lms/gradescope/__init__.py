"""Gradescope, which runs the grader itself: the zip, what it runs there, and its results.json."""
