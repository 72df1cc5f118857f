"""nbgrader's markers around the secret parts of a cell."""

import re

SOLUTION, HIDDEN_TESTS, MARK_SCHEME = KINDS = ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME")


def _region(kind: str) -> re.Pattern[str]:
    return re.compile(rf"^[^\n]*BEGIN {kind}[^\n]*\n(.*?)^[^\n]*END {kind}[^\n]*$", re.M | re.S)


def inside(source: str, kind: str) -> str:
    return "".join(_region(kind).findall(source))


def outside(source: str, kind: str) -> str:
    return _region(kind).sub("", source)


def unmarked(source: str) -> str:
    """`source` without its marker lines, as a student with the right answer would have it."""
    return re.sub(rf"(?m)^.*(BEGIN|END) ({'|'.join(KINDS)}).*\n?", "", source).rstrip()
