import pytest

from lms_makers import knn_here
from planted_class import KINDS, week


@pytest.mark.parametrize("lms", ["Canvas", "Moodle"])
def test_a_class_with_every_kind_of_submission_gets_the_planted_grades(lms, tmp_path):
    students, faults, _ = week(lms, len(KINDS), tmp_path, knn_here)
    assert {student.kind for student in students} == set(KINDS)
    assert faults == []
