"""Every lesson, master and release runs from a fresh kernel, and shows what its text says.

These tests share one run of each notebook, so they stay in one file, which one process takes.
"""

import base64
import copy
import functools
import io
import re
import tomllib

import nbformat
import pytest
from PIL import Image, ImageDraw, ImageOps
from quoted_figures import QUOTES
from quotes import action_code, assert_borne_out

from knn_helpers.instructor.authoring.lesson_outputs import execute, fill_in, stale, words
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

# What the quotes' actions use, in the notebook's kernel.
ACTION_TOOLS = """
import re as _re

def output_of(code):
    return next(shown for number, shown in Out.items() if code in In[number])

def moved(code, **values):
    widget = output_of(f"widgets.{code}")
    return widget.draw(**{name: c.value for name, c in widget.controls.items()} | values)

def percentages(picture):
    return [float(figure) for figure in _re.findall("([0-9.]+)%", repr(picture))]
"""


def outputs_of(cells):
    return [output for cell in cells for output in cell.get("outputs", ())]


@functools.cache
def run(name):
    """The executed cells, and the cell that ran each quote's action. Errors are outputs."""
    notebook, new_cell = read_notebook(ROOT / name), nbformat.v4.new_code_cell
    if not any(cell.cell_type == "code" for cell in notebook.cells):
        return notebook.cells, {}
    cells = [*notebook.cells, new_cell(MOVE_EVERY_CONTROL), new_cell(ACTION_TOOLS)]
    results = {q: new_cell(action_code(q, cells)) for q in QUOTES.get(name, ()) if q.action}
    notebook.cells = [*cells, *results.values()]
    execute(notebook)
    return cells, results


def texts(outputs):
    return [output.get("data", {}).get("text/plain", "") for output in outputs]


@pytest.mark.parametrize("name", [path.relative_to(ROOT).as_posix() for path in LESSONS + MASTERS])
def test_it_runs_cleanly_at_every_end_of_every_control(name):
    code = [cell for cell in read_notebook(ROOT / name).cells if cell.cell_type == "code"]
    assert not any(cell.execution_count for cell in code)
    assert ROOT / name in LESSONS or not outputs_of(code)
    outputs = outputs_of(run(name)[0])
    assert not [(o.ename, o.evalue) for o in outputs if o.output_type == "error"]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    assert not [text for text in texts(outputs) if re.search("could not be shown|^Write ", text)]
    for data in (output.get("data", {}) for output in outputs):
        if "image/png" in data or "<img" in data.get("text/html", ""):
            assert re.search(r'<img alt="[^"]{20}', data["text/html"])


def stored_and_run(path):
    lesson = read_notebook(path)
    return lesson, copy.deepcopy(run(path.relative_to(ROOT).as_posix())[0][: len(lesson.cells)])


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_is_stored_with_what_it_shows_now(path):
    lesson, ran = stored_and_run(path)
    assert not list(stale(lesson, ran)), f"Run `knn lessons {path.stem}`."
    assert path.stat().st_size < 600_000
    assert "widgets" not in lesson.metadata
    shown = "".join(map(words, lesson.cells))
    assert not re.search(r"model_id|Right\.|Not quite\.|site-packages|/tmp/|<style", shown)
    for output in outputs_of(lesson.cells):
        if "image/png" in output.get("data", {}):
            assert "text/html" not in output.data
            assert len(output.metadata["image/png"].alt) >= 20


def redraw(cell, change):
    data = cell.outputs[-1].data
    old = re.search('base64,([^"]+)', data["text/html"])[1]
    image, buffer = Image.open(io.BytesIO(base64.b64decode(old))).convert("RGB"), io.BytesIO()
    (change(image) or image).save(buffer, "png")
    data["text/html"] = data["text/html"].replace(old, base64.b64encode(buffer.getvalue()).decode())


def add_a_word(image):
    ImageDraw.Draw(image).text((2, 2), "word", "black")


@pytest.mark.parametrize("same_libraries", [True, False])
def test_changed_code_figures_and_pictures_are_stale_but_timings_are_not(same_libraries):
    lesson, ran = stored_and_run(COURSE.lesson("03_knn_from_scratch"))
    fill_in(lesson, ran)
    if not same_libraries:
        lesson.metadata.knn_outputs.libraries = {}

    def position(code):
        return next(i for i, cell in enumerate(ran) if code in cell.source and "outputs" in cell)

    timing, folded, widget = map(position, ["perf_counter", '"even?"', "widgets.iris_vote"])
    ran[timing].outputs[0].text += "9 ms"
    ran[folded].outputs[0].text = ran[folded].outputs[0].text.replace(".", "1.")
    redraw(ran[widget], add_a_word if same_libraries else ImageOps.invert)
    lesson.cells[1].source += "\nimport math"
    assert list(stale(lesson, ran)) == [
        "its code has changed",
        f"cell {widget + 1} draws something else",
        f"cell {folded + 1} prints something else",
    ]


@pytest.mark.parametrize(
    ("name", "quote"),
    [(name, quote) for name, quotes in QUOTES.items() for quote in quotes],
    ids=lambda value: getattr(value, "text", value),
)
def test_the_text_quotes_what_the_cells_show(name, quote):
    cells, results = run(name)
    assert_borne_out(quote, cells, results.get(quote))


@pytest.mark.parametrize("id", IDS)
def test_a_blank_assignment_says_so_in_every_check_and_demonstration(id):
    notebook = read_notebook(COURSE.release(id))
    execute(notebook)
    outputs, roles = outputs_of(notebook.cells), map(nbgrader_role, notebook.cells)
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
