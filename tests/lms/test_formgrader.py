"""Marking in nbgrader's formgrader, in a real browser."""

import json
import os
import subprocess
import sys
import time
import zipfile

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell
from playwright.sync_api import expect

from classroom import CONFINED, ID, WRONG
from knn_helpers.cli import app
from knn_helpers.instructor.submissions import collecting
from manglings import AUTOMATIC, MASTER, RIGHT, WRITTEN, as_bytes, at, insert, mangled, notebook

SCRIPT = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
ATTACKS = f"""My answer.

</pre>{SCRIPT}

```
[a link](javascript:window.ran=1) ![a picture](http://localhost:1/remote.png)
$\\href{{javascript:window.ran=1}}{{k}}$ and {{{{ 7 * 7 }}}}"""


def _hostile():
    book = notebook(WRONG | {WRITTEN: ATTACKS})
    book.metadata.update(
        title=SCRIPT, widgets={"application/vnd.jupyter.widget-state+json": SCRIPT}
    )
    answer = book.cells[at(book, "knn_regress")]
    answer.source += f"  # </pre>{SCRIPT}"
    answer.metadata.nbgrader.grade_id = f'">{SCRIPT}'
    answer.outputs = [{"output_type": "display_data", "data": {"text/html": SCRIPT}}]
    book.cells[at(book, WRITTEN)].attachments = {"a.svg": {"image/svg+xml": SCRIPT}}
    for cell in (
        new_markdown_cell(ATTACKS),
        new_raw_cell(SCRIPT),
        new_code_cell(f"%%html\n{SCRIPT}"),
    ):
        insert(book, "k_nearest", 0, cell)
    return as_bytes(book)


@pytest.fixture
def formgrader(room, tmp_path):
    """The address and token of a JupyterLab in the course folder."""
    home = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("RUNTIME", "CONFIG", "DATA")}
    command = [sys.executable, "-P", "-m", "jupyterlab", "--no-browser", "--allow-root", "--port=0"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=room.root, env=os.environ | home, **quiet) as server:
        try:
            while not any((tmp_path / "RUNTIME").glob("jpserver-*-open.html")):
                assert server.poll() is None
                time.sleep(0.1)
            info = json.loads(next((tmp_path / "RUNTIME").glob("jpserver-*.json")).read_bytes())
            yield info["url"], info["token"]
        finally:
            server.kill()


def test_a_mark_made_in_the_formgrader_reaches_scores_feedback_and_export(
    page, room, formgrader, tmp_path
):
    with zipfile.ZipFile(tmp_path / "moodle.zip", "w") as download:
        name = "Ada <img src=x onerror=window.ran=1>"
        download.writestr(f"{name}_7_assignsubmission_file/{ID}.ipynb", _hostile())
    collecting.collect(room.course, room.master, tmp_path / "moodle.zip")
    room.grade()
    url, token = formgrader
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.route(lambda address: not address.startswith(url), lambda route: route.abort())

    page.request.get(f"{url}lab?token={token}")  # for its cookies
    page.goto(f"{url}formgrader/gradebook/{ID}/{ID}")
    page.get_by_text("Submission #1").click()
    answer = page.locator(".nbgrader_cell", has=page.locator(f"#{WRITTEN}"))
    assert answer.locator("pre").inner_text() == ATTACKS
    page.wait_for_function("document.querySelector('#k_nearest_core').placeholder != ''")
    for selector, text in {f"#{WRITTEN}": "2.5", f"#{WRITTEN}-comment": "Well argued."}.items():
        page.fill(selector, text)
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.locator(selector).blur()
    page.screenshot(path=tmp_path / "formgrader.png", full_page=True)
    assert page.evaluate("window.ran") is None
    assert page.locator("img, a[href^='javascript']").count() == 0
    assert not any("remote.png" in request for request in requests)

    out = tmp_path / "grades.csv"
    app(["export", "--course", str(room.root), "--out", str(out)], standalone_mode=False)
    total = f"{AUTOMATIC - 5 + 2.5:g}"
    assert room.scores(out)["7"][ID] == total
    row = room.scores()["7"]
    assert (row["status"], row[WRITTEN], row["total"]) == ("graded", "2.5", total)
    assert "Well argued." in room.feedback("7")


def _open(page, formgrader, path):
    url, token = formgrader
    page.set_default_timeout(120_000)
    page.request.get(f"{url}lab?token={token}")
    page.goto(f"{url}formgrader/{path}")


def _open_marking(page, formgrader):
    _open(page, formgrader, f"gradebook/{ID}/{ID}")
    page.get_by_text("Submission #1").click()
    page.wait_for_function("window.formgrader?.grades?.loaded && formgrader.comments.loaded")


def test_the_mark_scheme_is_shown_there_and_the_report_works_in_jupyterlab(page, room, formgrader):
    room.grade(ann=as_bytes(notebook(WRONG)))
    _open_marking(page, formgrader)
    page.get_by_role("link", name="Read your curves", exact=True).click()
    expect(page.get_by_text("For markers:").first).to_be_in_viewport()
    expect(page.locator(f"#{WRITTEN}")).to_be_in_viewport()
    assert "For markers" not in room.autograded("ann").read_text(encoding="utf-8")

    page.goto(f"{formgrader[0]}lab/tree/grades/{ID}/report.html")
    report = page.frame_locator(".jp-HTMLViewer iframe")
    report.locator("details.student > summary").click()
    expect(report.get_by_text("Missed").first).to_be_visible()
    assert report.locator("a:visible").count() == 0


def _type(page, id, text):
    """Returns the status with which the server answers."""
    page.fill(f"#{id}", text)
    with page.expect_response(lambda response: response.request.method == "PUT") as saved:
        page.locator(f"#{id}").blur()
    return saved.value.status


def test_a_page_left_open_during_a_regrade_cannot_mark_the_new_answer(
    page, room, formgrader, tmp_path
):
    room.grade(ada=mangled())
    _open_marking(page, formgrader)
    boxes = page.locator("input.score").evaluate_all("boxes => boxes.map(box => box.id)")
    assert boxes == [*(t.grade_id for task in MASTER.code_tasks for t in task.tests), WRITTEN]
    room.grade(ada=mangled(answers=RIGHT | {WRITTEN: "Nobody has read this."}))

    warning = page.get_by_text("Your last change was not saved")
    assert _type(page, "k_nearest_core", "1") == 200  # this answer is as it was
    expect(warning).to_be_hidden()
    assert _type(page, WRITTEN, "3") == _type(page, f"{WRITTEN}-comment", "Well argued.") == 404
    expect(warning).to_be_in_viewport()
    page.screenshot(path=tmp_path / "stale.png")
    (result,) = room.publish()
    assert (result.status, result.tasks[WRITTEN].comment) == ("needs_marking", "")

    _open_marking(page, formgrader)
    expect(page.get_by_text("Nobody has read this.")).to_be_visible()
    assert _type(page, WRITTEN, "1") == 200
    assert [(r.status, r.total) for r in room.publish()] == [("graded", AUTOMATIC - 2 + 1)]


@pytest.mark.skipif(not CONFINED, reason="the button runs the real grader")
def test_the_autograde_button_fails_for_held_work_which_points_then_settle(
    page, room, formgrader, tmp_path
):
    needy = "def knn_regress(*args):\n    import gpu_knn\n    return gpu_knn.regress(*args)"
    room.put("ada", f"{ID}.ipynb", mangled(answers=RIGHT | {"knn_regress": needy, WRITTEN: ""}))
    room.put("cut", f"{ID}.ipynb", b"{")
    assert room.nbgrader("generate_assignment", ID)[0] == 0

    def autograde(student):
        _open(page, formgrader, f"manage_submissions/{ID}")
        page.locator("tr", has_text=student).locator("td.autograde a").click()
        page.wait_for_selector(".modal.in")
        page.screenshot(path=tmp_path / f"{student}.png", animations="disabled")
        return [page.inner_text(f".modal.in .modal-{part}") for part in ("title", "body")]

    for student, cause in {"cut": "cut short", "ada": "gpu_knn"}.items():
        title, body = autograde(student)
        assert title == "Error" and cause in body

    _open_marking(page, formgrader)
    cause = page.get_by_text("No score until you give it points here")
    expect(cause).to_contain_text(["gpu_knn"] * 2)
    cause.first.scroll_into_view_if_needed()
    page.screenshot(path=tmp_path / "held.png")
    assert _type(page, "knn_regress_core", "3") == 200
    assert room.publish()[0].status == "needs_attention"
    assert _type(page, "knn_regress_edge", "0") == 200
    settled = room.publish()[0]
    assert (settled.status, settled.total) == ("graded", AUTOMATIC - 2)
    assert autograde("ada")[0] == "Success"
    assert room.scores()["ada"]["total"] == f"{AUTOMATIC - 2:g}"
