"""`knn audit --mutants` finds each kind of planted hole, and passes a sound exercise."""

import nbformat
import pytest
from typer.testing import CliRunner

from knn_helpers.cli import app

SOLUTION = "def total(values):\n    return sum(values)"
BANK = """
from knn_helpers.instructor.bank import Example
from knn_helpers.instructor.bank import Exercise

def _size(values):
    return len(values)

def by_loop(values):
    result, i = 0, 0
    while i < _size(values):
        result += values[i]
        i += 1
    return result

def by_sign(values):
    return sum(v for v in values if v > 0) + sum(v for v in values if v < 0)

def of_ten(values):
    return sum(values[:10])

ENTRIES = [
    Exercise(
        "total",
        "Sums",
        examples=[Example(values, rule="Add up.") for values in {examples}],
        draw=lambda rng: Example([2, 5], rule="Add up."),
        wrong=[],
        right=[{right}],
        {more}
    )
]
"""
SIZED = "draw_sized=lambda rng, n, scale: Example(rng.normal(0, scale, n), rule='Add up.'),"
WHOLE, FRACTIONS = [[3, 4, -9]], [[3, 4, -9], [0.5, -0.25]]


@pytest.fixture
def audit(tmp_path):
    def run(right, examples, tested, more=""):
        test = f"for values in {tested}:\n    assert total(values) == sum(values)"
        cells = [
            nbformat.v4.new_code_cell(source, metadata={"nbgrader": role})
            for source, role in [
                (SOLUTION, {"grade_id": "total", "solution": True}),
                (test, {"grade_id": "total_core", "grade": True, "points": 1}),
            ]
        ]
        folder = tmp_path / "source" / "01_sums"
        folder.mkdir(parents=True, exist_ok=True)
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "01_sums.ipynb")
        bank = BANK.format(right=right, examples=examples, more=more)
        (folder / "answer_bank.py").write_text(bank)
        result = CliRunner().invoke(app, ["audit", "--mutants", "--course", str(tmp_path)])
        return result.exit_code, " ".join(result.output.split())

    return run


def test_a_sound_exercise_passes_though_mutants_loop_or_survive(audit):
    code, text = audit("by_loop, by_sign", FRACTIONS, FRACTIONS, SIZED)
    assert code == 0, text
    assert "2 equivalent, 0 missed" in text  # `v >= 0` and `v <= 0`


def test_a_mutant_that_fails_the_check_must_lose_points(audit):
    code, text = audit("by_sign", FRACTIONS, WHOLE)
    assert code == 1
    assert "if v < 0))` passes the hidden tests, but fails the check on total([0.5, -0.25])" in text


def test_a_mutant_that_loses_points_must_fail_the_check(audit):
    code, text = audit("by_sign", WHOLE, FRACTIONS)
    assert code == 1
    assert "passes the check, but loses total_core" in text


def test_sized_inputs_show_what_both_miss(audit):
    assert audit("by_sign", WHOLE, WHOLE)[0] == 0
    code, text = audit("by_sign, of_ten", WHOLE, WHOLE, SIZED)
    assert code == 1
    assert "if v < -1))` passes the check and the hidden tests, but is wrong on total(" in text
    assert "of_ten itself passes the check and the hidden tests, but is wrong" in text


def test_a_reason_excuses_a_difference_on_drawn_inputs_but_no_unfair_grade(audit):
    line = "return sum((v for v in values if v > 1)) + sum((v for v in values if v < 0))"
    more = f"{SIZED} equivalent={{{line!r}: 'No value is below 2.'}}"
    assert line in audit("by_sign", WHOLE, WHOLE, SIZED)[1]
    assert line not in audit("by_sign", WHOLE, WHOLE, more)[1]
    assert line in audit("by_sign", FRACTIONS, WHOLE, more)[1]


def test_the_helpers_of_a_right_answer_are_mutated(audit):
    code, text = audit("by_loop", WHOLE, [])
    assert code == 1
    assert "by_loop with `return values` passes the hidden tests" in text
