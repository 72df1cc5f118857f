"""`knn start` vouches for the course's own outputs, and for no others."""

import nbformat
from nbformat.sign import NotebookNotary

from knn_helpers.student.trust import trust_lessons
from support import COURSE


def test_only_a_lesson_with_the_courses_outputs_is_signed(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    original = COURSE.lesson("01_terminology")
    own, other = nbformat.read(original, 4), nbformat.read(original, 4)
    other.cells[1].outputs = [nbformat.v4.new_output("display_data", {"text/html": "<b>Hi</b>"})]
    paths = [tmp_path / f"{name}.ipynb" for name in ("damaged", "own", "other")]
    for path, text in zip(paths, ["{", nbformat.writes(own), nbformat.writes(other)], strict=True):
        path.write_text(text, encoding="utf-8")
    trust_lessons(paths, [original])
    notary = NotebookNotary(data_dir=str(tmp_path / "data"))
    assert notary.check_signature(own) and not notary.check_signature(other)
