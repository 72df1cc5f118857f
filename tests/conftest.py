import os
import shutil

import pytest

# Tests run side by side, and threaded BLAS would only make them fight for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("KNN_CHROMIUM") or shutil.which("chromium")
    if not path:
        reason = "no `chromium` on PATH; install it, or name a browser in KNN_CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def page(browser):
    """A page of a laptop's size."""
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def scoring_course(tmp_path_factory):
    from support import copy_course

    return copy_course(tmp_path_factory.mktemp("scoring") / "course", "03")


@pytest.fixture(scope="session")
def grader(scoring_course):
    """Confined where the system allows. The code that it gets is the tests' own."""
    from desk import MASTER, TIGHT, Grader
    from knn_helpers.instructor.sandbox.confinement import confinement_problem

    with Grader(scoring_course, MASTER, not confinement_problem(), 1, limits=TIGHT) as grader:
        yield grader


@pytest.fixture(scope="session")
def patient(scoring_course):
    """For code that does real work, so that the time limit is never the first that it meets."""
    from desk import MASTER, PATIENT, Grader
    from knn_helpers.instructor.sandbox.confinement import confinement_problem

    with Grader(scoring_course, MASTER, not confinement_problem(), 1, limits=PATIENT) as grader:
        yield grader


@pytest.fixture
def room(tmp_path, monkeypatch):
    """Commands that run in other processes still use the real grader."""
    from classroom import Classroom, TrustingGrader

    monkeypatch.setattr("knn_helpers.instructor.nbgrader_plugins.Grader", TrustingGrader)
    return Classroom(tmp_path)
