"""Every lesson, master and release runs from a fresh kernel."""

import re
import tomllib

import nbformat
import pytest
from nbclient import NotebookClient

from knn_helpers.instructor.authoring.master import nbgrader_role, read_notebook
from support import COURSE, IDS, ROOT

LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
MASTERS = [COURSE.master(id) for id in IDS]

# Run last, in the notebook's kernel: each control at both ends, then all of them at each end.
MOVE_EVERY_CONTROL = """
from knn_helpers.widgets.explorer import Explorer as _Explorer

for _widget in [shown for shown in Out.values() if isinstance(shown, _Explorer)]:
    _start = {name: control.value for name, control in _widget.controls.items()}
    _ends = {}
    for _name, _control in _widget.controls.items():
        if hasattr(_control, "options"):
            _values = [o[1] if isinstance(o, tuple) else o for o in _control.options]
            _ends[_name] = _values[0], _values[-1]
        else:
            _ends[_name] = getattr(_control, "min", False), getattr(_control, "max", True)
    _settings = [{name: end} for name in _ends for end in _ends[name]]
    _settings += [{name: _ends[name][side] for name in _ends} for side in (0, 1)]
    for _setting in _settings:
        _shown = repr(_widget.draw(**_start | _setting))
        assert _shown and "could not be shown" not in _shown, (_setting, _shown)
"""


def executed(path, tmp_path, last_cell="", **options):
    notebook = read_notebook(path)
    notebook.cells.append(nbformat.v4.new_code_cell(last_cell))
    resources = {"metadata": {"path": str(tmp_path)}}
    NotebookClient(notebook, resources=resources, store_widget_state=False, **options).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


def texts(outputs):
    return [output.get("data", {}).get("text/plain", "") for output in outputs]


@pytest.mark.parametrize("path", LESSONS + MASTERS, ids=lambda path: str(path.relative_to(ROOT)))
def test_it_runs_cleanly_at_every_end_of_every_control(path, tmp_path):
    notebook = read_notebook(path)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in code)
    outputs = executed(path, tmp_path, MOVE_EVERY_CONTROL) if code else []
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    assert not [text for text in texts(outputs) if re.search("could not be shown|^Write ", text)]
    for data in (output.get("data", {}) for output in outputs):
        if "image/png" in data or "<img" in data.get("text/html", ""):
            assert re.search(r'<img alt="[^"]{20}', data["text/html"])


@pytest.mark.parametrize("id", IDS)
def test_a_blank_assignment_says_so_in_every_check_and_demonstration(id, tmp_path):
    outputs = executed(COURSE.release(id), tmp_path, allow_errors=True)
    roles = [nbgrader_role(cell) for cell in read_notebook(COURSE.release(id)).cells]
    checks = sum(role.get("grade_id", "").endswith("_check") for role in roles)
    errors = [output.ename for output in outputs if output.output_type == "error"]
    assert errors == ["NotAttempted"] * checks
    assert any(text.startswith("Write ") for text in texts(outputs))
    assert not any("could not be shown" in text for text in texts(outputs))


@pytest.mark.parametrize("path", sorted(ROOT.glob("knn_helpers/data/quizzes/*.toml")), ids=str)
def test_each_self_check_has_one_right_option_and_explains_them_all(path):
    from knn_helpers import widgets

    for name in tomllib.loads(path.read_text(encoding="utf-8")):
        quiz, replies = widgets.quiz(int(path.stem), name), []
        for position in range(len(quiz.options)):
            quiz.buttons.index = position
            replies.append(quiz.reply.value)
        assert len(set(replies)) == len(replies) > 1
        assert sum("<b>Right.</b>" in reply for reply in replies) == 1
