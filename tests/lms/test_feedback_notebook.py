"""Canvas's feedback, opened untrusted in JupyterLab under the student's own file name."""

from playwright.sync_api import expect

from browser.lab import Notebook, knn_start
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.pages.feedback import Feedback
from knn_helpers.instructor.grades.results import Result, TaskResult
from knn_helpers.instructor.lms.feedback_notebook import as_notebook
from lms_makers import MASTER
from support import ROOT

TEXT = "<img src=x onerror=alert(1)> </div> ![a](b.png) $\\href{b}{c}$ \\(d\\) @@0@@ `e"
CODE = f"# {TEXT}\n\n```\n\n# *not* a heading\nx = 1"


def test_it_shows_the_feedback_and_a_students_text_stays_text(page, tmp_path):
    tasks = {task.name: TaskResult(1, CODE) for task in MASTER.code_tasks}
    (written,) = (task.name for task in MASTER.tasks if task.is_written)
    tasks[written] = TaskResult(2, "<script>alert(1)</script>", comment=r"Try $\frac{a+b}{k^2}$.")
    result = Result("7", TEXT, "graded", tasks=tasks, total=len(tasks) + 1)
    with knn_start(tmp_path) as address:
        feedback = as_notebook(Feedback(Course(ROOT), MASTER).page(result))
        (tmp_path / "work" / "hw.ipynb").write_bytes(feedback)
        root = Notebook(page, address, "hw.ipynb").root
        shown = root.locator(".jp-RenderedMarkdown")
        expect(shown).to_have_count(1 + len(tasks))
        expect(shown.first).to_contain_text(f"Feedback for {TEXT}")
        expect(shown.first).to_contain_text(f"{result.total:g} of {MASTER.points:g} points")
        expect(root.locator("blockquote", has_text="From your")).to_contain_text("Try (a+b)/(k2).")
        assert shown.nth(1).locator("pre").last.inner_text().strip() == CODE
        expect(
            shown.locator("img, script, mjx-container, a:not(.jp-InternalAnchorLink)")
        ).to_have_count(0)
