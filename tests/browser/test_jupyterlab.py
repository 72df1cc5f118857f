"""The course in a real browser, as a student uses it."""

import contextlib
import csv
import re

import pytest
from lab import Notebook, knn_start
from playwright.sync_api import expect

from knn_helpers.instructor.sandbox.confinement import confinement_problem
from support import IDS, copy_course, knn, master_of

CONTROLS = ".noUi-handle, select"
SLIDERS = ".widget-hbox:has(> .widget-slider)"
# By lesson: the slider's label, what is typed, what its box then says, and what the picture says.
TYPED = {
    "01": [("threshold", "299", "300", "exceeds 300,000")],
    "02": [("p", "inf", "∞", "Chebyshev")],
    "03": [("k", "12", "12", "its 12 nearest"), ("BMI", "30,4", "30.5", "BMI 30.5")],
    "05": [("k", "k = 27", "27", "k = 27:")],
    "06": [("points", "1,000", "1000", "among 1,000")],
}
CLIPPED = """root => [...root.querySelectorAll(
    '.widget-label, .widget-text input, .widget-radio-box, .widget-button, .jp-OutputArea img'
)].filter(e => e.offsetParent && (e.scrollWidth > e.clientWidth + 1
    || e.getBoundingClientRect().right > root.getBoundingClientRect().right)
).map(e => e.textContent || e.alt)"""


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with knn_start(folder) as address:
        yield address, folder / "work"


def move(control):
    """To another position, with the keyboard or from the list."""
    if control.evaluate("e => e.tagName") == "SELECT":
        control.select_option(index=control.evaluate("e => (e.selectedIndex + 1) % e.length"))
    else:
        at_top = control.get_attribute("aria-valuenow") == control.get_attribute("aria-valuemax")
        control.press("ArrowLeft" if at_top else "ArrowRight")


def enter(box, text):
    box.fill(text)
    box.press("Enter")


@contextlib.contextmanager
def changing(shown):
    before = shown.inner_html()
    yield
    shown.page.wait_for_function(
        "([shown, before]) => shown.innerHTML !== before",
        arg=[shown.element_handle(), before],
        timeout=30_000,
    )


def type_beside(slider, shown):
    """What is no number is put back, and a number off the scale goes to the scale's end."""
    box, handle = slider.locator("input"), slider.locator(".noUi-handle")
    before = box.input_value()
    enter(box, "many")
    expect(box).to_have_value(before)
    with changing(shown):
        enter(box, "−9999.5")
    expect(handle).to_have_attribute("aria-valuenow", "0.0")
    expect(box).not_to_have_value(re.compile("9999"))
    expect(shown.locator("img")).to_be_visible()


@pytest.mark.parametrize("id", IDS)
def test_a_lesson_runs_and_every_widget_answers(page, lab, id):
    notebook = Notebook(page, lab[0], f"lessons/lesson_{id}.ipynb")
    notebook.command("notebook:run-all-cells")
    root = notebook.root
    expect(root.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
    expect(root.locator(".widget-radio-box").first).to_be_attached()
    expect(root.locator("mjx-container").first).to_be_attached()
    assert (
        root.locator('[data-mime-type="application/vnd.jupyter.stderr"], mjx-merror').count() == 0
    )
    assert root.locator(".jp-OutputArea img:not([alt])").count() == 0

    explorers = root.locator(".jp-OutputArea", has=page.locator(".widget-html-content img"))
    explorers = explorers.filter(has_not_text="Show working")  # the drill may open with a plot
    assert explorers.count() or id.startswith("08")
    for explorer in explorers.all():
        shown = explorer.locator(".widget-html-content").last
        pictures = {shown.locator("img").get_attribute("src")}
        for control in explorer.locator(CONTROLS).all():
            with changing(shown):
                move(control)
            assert explorer.locator("img:visible").count() <= 1
            pictures |= {image.get_attribute("src") for image in shown.locator("img").all()}
        assert len(pictures) > 1
        for slider in explorer.locator(SLIDERS).all():
            type_beside(slider, shown)
    for label, text, taken, said in TYPED.get(id[:2], ()):
        box = root.get_by_placeholder(re.compile(rf"^{label}\b")).first
        enter(box, text)
        expect(box).to_have_value(taken)
        expect(root.get_by_alt_text(said).or_(explorers.get_by_text(said)).first).to_be_visible()

    for quiz in root.locator(".jp-OutputArea", has=page.locator(".widget-radio-box")).all():
        quiz.locator("input[type=radio]").first.check()
        reply = quiz.locator(".widget-html-content").last
        expect(reply.get_by_text("Right.").or_(reply.get_by_text("Not quite."))).to_be_visible()
    if id.startswith("08"):
        root.get_by_label("topic").select_option("Leave-one-out error")
        expect(root.locator(".widget-html-content", has_text="leave-one-out error")).to_be_visible()
        root.get_by_role("button", name="Show working").click()
        working = root.locator(".widget-html-content", has_text="Answer: ").inner_text()
        enter(root.get_by_label("Your answer"), re.search(r"\d / \d", working)[0])
        expect(root.get_by_role("status").filter(has_text="Right: ")).to_be_visible()
    assert root.evaluate(CLIPPED) == []
    notebook.close()


def test_a_wrong_answer_is_hinted_mended_saved_and_graded(page, lab, tmp_path):
    master = master_of("02")
    notebook = Notebook(page, lab[0], f"assignments/{master.id}.ipynb")
    notebook.run(notebook.cell("from knn_helpers import"))
    answer, check = notebook.cell("def euclidean"), notebook.cell("check(euclidean)")
    notebook.run(answer)
    expect(notebook.run(check)).to_contain_text("Not attempted")

    solution = master.solved_cells()["euclidean"]
    notebook.run(answer, "def euclidean(a, b):\n    return np.sum(np.subtract(a, b) ** 2)")
    hint = notebook.run(check)
    expect(hint).to_contain_text("That is the squared distance")
    expect(hint).not_to_contain_text("Traceback")
    notebook.run(answer, solution)
    expect(notebook.run(check)).to_contain_text("Passed: euclidean")
    notebook.command("docmanager:save")
    notebook.close()

    course = copy_course(tmp_path, master.id)
    saved = lab[1] / "assignments" / f"{master.id}.ipynb"
    run = knn(
        "grade",
        "02",
        saved,
        "--student",
        "ann",
        *["--unconfined"] * bool(confinement_problem()),
        cwd=course.root,
    )
    assert run.returncode == 0, run.stderr
    with (course.grades(master.id) / "scores.csv").open(encoding="utf-8-sig") as table:
        (row,) = csv.DictReader(table)
    points = next(task.points for task in master.tasks if task.name == "euclidean")
    assert float(row["euclidean"]) == float(row["total"]) == points
