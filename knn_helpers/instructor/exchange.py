"""Handing feedback to nbgrader's exchange, where each student's own nbgrader looks for it."""

from pathlib import Path

from nbgrader.utils import notebook_hash

from knn_helpers.files import write_atomically
from knn_helpers.instructor.course import Course


def release_page(course: Course, student: str, id: str, folder: Path) -> bool:
    """False if the work did not come through the exchange, so that nobody could fetch the page."""
    submitted = course.submitted(student, id)
    receipt = submitted / "submission_secret.txt"
    secret = receipt.read_text(encoding="utf-8", errors="replace") if receipt.is_file() else ""
    if not secret:
        return False
    # `fetch_feedback` asks for a page under the name of each notebook that was submitted.
    names = {path.stem.encode(errors="replace").decode() for path in submitted.glob("*.ipynb")}
    for name in names:
        path = folder / f"{notebook_hash(secret=secret, notebook_id=name)}.html"
        write_atomically(path, course.feedback(student, id).read_bytes())
        path.chmod(0o644)  # the folder cannot be listed, and only the student knows the name
    return bool(names)
