"""From what was collected to the gradebook, scores, feedback and class report."""

from knn_helpers.instructor.grading.handing_out import hand_out
from knn_helpers.instructor.grading.publishing import publish
from knn_helpers.instructor.grading.run import grade
from knn_helpers.instructor.grading.summary import Summary, printable
from knn_helpers.instructor.locking import course_lock

__all__ = ["Summary", "course_lock", "grade", "hand_out", "printable", "publish"]
