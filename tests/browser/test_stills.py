"""A lesson shows its pictures before it is run, and again when its kernel is gone."""

import nbformat
import pytest
from lab import Notebook, knn_start
from playwright.sync_api import expect

from support import COURSE

ID = "04_weighted_knn"
ADVICE = "Run this cell in Jupyter"


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """The address, the folder, and the path of the lesson in it."""
    folder = tmp_path_factory.mktemp("lab")
    with knn_start(folder) as address:
        (lesson,) = (folder / "work").glob(f"lessons/*{ID}.ipynb")
        yield address, folder / "work", f"lessons/{lesson.name}"


def test_an_untrusted_lesson_opens_with_its_pictures_and_gives_no_answer(page, lab):
    address, work, _ = lab
    lesson = nbformat.read(COURSE.lesson(ID), 4)
    lesson.metadata.title = "A copy that nobody has signed"
    nbformat.write(lesson, work / "copy.ipynb")
    notebook = Notebook(page, address, "copy.ipynb")
    assert not page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(1).trusted")

    explorer = notebook.cell("widgets.three_votes").locator(".jp-OutputArea")
    expect(explorer.locator("img")).to_be_visible()
    expect(explorer.get_by_text(ADVICE)).to_be_visible()
    quiz = notebook.cell('"confidence")').locator(".jp-OutputArea")
    expect(quiz).to_contain_text("Check yourself.")
    expect(quiz).not_to_contain_text("Right.")
    folded = notebook.cell("plain_and_weighted_means").locator(".jp-OutputArea")
    expect(folded.locator("img")).to_be_hidden()
    folded.locator("summary").click()
    expect(folded.locator("img")).to_be_visible()
    assert notebook.root.locator(".jp-OutputArea img").evaluate_all(
        "images => images.every(image => image.naturalWidth > 300)"
    )
    notebook.close()


def test_a_widget_outlives_a_reload_and_becomes_a_still_with_a_new_kernel(page, lab):
    def explorer(notebook):
        return notebook.cell("widgets.one_against_two")

    def assert_live(cell):
        expect(cell.locator(".noUi-handle").first).to_be_visible()
        expect(cell.get_by_text(ADVICE)).to_be_hidden()
        picture = cell.locator("img:visible")
        before = picture.get_attribute("src")
        cell.locator(".noUi-handle").first.press("ArrowRight")
        expect(picture).not_to_have_attribute("src", before)

    address, _, path = lab
    notebook = Notebook(page, address, path)
    notebook.run(notebook.cell("from knn_helpers import"))
    for cell in (explorer(notebook), notebook.cell('"confidence")')):
        notebook.run(cell)
    assert_live(explorer(notebook))
    notebook.command("docmanager:save")

    notebook = Notebook(page, address, path)
    assert_live(explorer(notebook))
    notebook.close()

    notebook = Notebook(page, address, path)
    errors = notebook.root.get_by_text("model not found")
    expect(errors).to_have_count(2)
    for error in errors.all():
        expect(error).to_be_hidden()
    expect(explorer(notebook).locator("img")).to_be_visible()
    expect(explorer(notebook).get_by_text(ADVICE)).to_be_visible()
    expect(notebook.cell('"confidence")').get_by_text("Check yourself.")).to_be_visible()
    notebook.close()
