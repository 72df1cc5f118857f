"""Where do I stand? Run All on unfinished work, in JupyterLab."""

import nbformat
from lab import Notebook, knn_start
from playwright.sync_api import expect

from knn_helpers.instructor.authoring.synthetic import submission
from support import master_of


def test_run_all_ends_at_a_table_of_every_exercise(page, tmp_path):
    master = master_of("03")
    answers = {
        "k_nearest": master.solved_cells()["k_nearest"],
        "majority_vote": "def majority_vote(labels):\n    return max(labels)",
        "q_vote_ties": "q_vote_ties = 'a'",
    }
    with knn_start(tmp_path) as address:
        nbformat.write(submission(master, answers), tmp_path / "work/assignments/mine.ipynb")
        notebook = Notebook(page, address, "assignments/mine.ipynb")
        notebook.command("notebook:run-all-cells")
        last = notebook.cell("check()")
        table = last.locator(".jp-OutputArea")
        expect(table).to_contain_text("2 of 10 done. Points with a passed check: 5.")
        for row in (
            "passed 5 points k_nearest",
            "failed 5 points majority_vote",
            "not attempted 7 points knn_classify",
            "answered 1 point Ties: 'a'",
            "not attempted 3 points Read your curves",
        ):
            expect(table).to_contain_text(row)
        expect(last).to_be_in_viewport()

        notebook.root.locator("mark", has_text="YOUR ANSWER HERE").dblclick()
        notebook.root.locator(".cm-content", has_text="YOUR ANSWER HERE").click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text("One patient decides.")
        page.keyboard.press("Shift+Enter")
        expect(notebook.root.locator("p", has_text="One patient decides.")).to_be_visible()
        notebook.command("docmanager:save")
        expect(notebook.run(last)).to_contain_text("written 3 points Read your curves")
        notebook.close()
