import pytest
from classroom import Classroom, TrustingGrader

from knn_helpers.instructor import nbgrader_plugins


@pytest.fixture
def room(tmp_path, monkeypatch):
    """Commands that run in other processes still use the real engine."""
    monkeypatch.setattr(nbgrader_plugins, "Grader", TrustingGrader)
    return Classroom(tmp_path)
