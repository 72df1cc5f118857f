"""Running one hidden test on one answer."""

import ast
import contextlib
import functools
import io
import warnings
from types import CodeType
from typing import Any

from knn_helpers.instructor.authoring.master import HiddenTest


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
