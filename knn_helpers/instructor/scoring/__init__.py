"""From a student's code to a verdict on each answer. docs/grading.md has the rules.

Grader -> judge (one a core; holds the tests) -> sandbox workers (run the student's code)
"""
