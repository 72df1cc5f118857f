"""Running one hidden test on one answer."""

import ast
import contextlib
import functools
import io
import warnings
from collections.abc import Iterator
from types import CodeType
from typing import Any

from knn_helpers.instructor.authoring.master import HiddenTest, Master


@functools.cache
def _compiled(test: HiddenTest, reseed: int = 0) -> CodeType:
    """The test's code. A `reseed` other than 0 gives its random generators other seeds."""
    tree = ast.parse(test.source)
    for node in ast.walk(tree) if reseed else ():
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("default_rng"):
            node.args = [ast.List([*node.args, ast.Constant(reseed)], ast.Load())]
    return compile(ast.fix_missing_locations(tree), f"<{test.grade_id}>", "exec")


def failure(test: HiddenTest, answers: dict[str, Any], reseed: int = 0) -> Exception | None:
    """Why the test fails when it can see only `answers`, or None if it passes."""
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        try:
            exec(_compiled(test, reseed), {"__name__": "hidden_test", **answers})
        except Exception as error:
            return error
    return None


def solution_faults(master: Master) -> Iterator[str]:
    """The solutions must earn every point."""
    for task in master.code_tasks:
        if not task.tests:
            yield f"cell {task.name}: no test cell follows it."
        for test in task.tests:
            if error := failure(test, {task.name: master.solutions()[task.name]}):
                reason = master.explained(error)
                yield f"cell {test.grade_id}: the solution misses its points ({reason})."


def stub_faults(master: Master, stubs: dict[str, str]) -> Iterator[str]:
    """The `stubs` that students get must earn none."""
    blank = master.run_answers(stubs)
    for task in master.code_tasks:
        for test in task.tests:
            if not failure(test, {task.name: blank.get(task.name)}):
                yield f"cell {test.grade_id}: blank work earns its points."
