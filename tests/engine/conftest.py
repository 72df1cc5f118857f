import pytest
from desk import MASTER, TIGHT, Grader

from knn_helpers.instructor.sandbox.confinement import confinement_problem
from support import copy_course


@pytest.fixture(scope="session")
def engine_course(tmp_path_factory):
    return copy_course(tmp_path_factory.mktemp("engine") / "course", "03")


@pytest.fixture(scope="session")
def grader(engine_course):
    """Confined where the system allows. The code that it gets is the tests' own."""
    with Grader(engine_course, MASTER, not confinement_problem(), 1, limits=TIGHT) as grader:
        yield grader
