"""What a notebook means: its answers, the student's own cells, and what to run.

`knn check` and the grader both go by this, so they agree. docs/grading.md has the rules.
"""
