"""The feedback page and the class report."""

import pytest

from knn_helpers.checking.diagnosis import Diagnosis
from knn_helpers.instructor.authoring import leaks
from knn_helpers.instructor.grades.pages.class_report import report
from knn_helpers.instructor.grades.pages.feedback import Feedback
from knn_helpers.instructor.grades.results import Result, TaskResult
from knn_helpers.instructor.scoring.verdicts import Verdict
from support import COURSE, IDS, master_of

HOSTILE = (
    '</pre></title><script>document.title = "ran"</script><img src=x onerror="alert(1)"> '
    "[link](javascript:alert(1)) ![](http://127.0.0.1:9/pixel) \ud800 "
    r"$\text{<script>alert(1)</script>}$ $\href{javascript:alert(1)}{x}$ $\frac{a}{b}$ $\frac{$"
)


def result(master, text, student="s1", points=0):
    found = Diagnosis("failed", *[text] * 7)
    tasks = {
        task.name: TaskResult(
            min(points, task.points),
            text,
            None if task.is_written else Verdict((), found, (text,)),
            text,
        )
        for task in master.tasks
    }
    return Result(student, text, "graded", (text,), tasks, sum(t.points for t in tasks.values()))


@pytest.mark.parametrize("id", IDS)
def test_feedback_holds_no_secret_and_no_raw_maths(id):
    from bs4 import BeautifulSoup

    master = master_of(id)
    soup = BeautifulSoup(Feedback(COURSE, master).page(result(master, "x")), "html.parser")
    assert not leaks.secrets_in(master, soup.get_text())
    assert "$" not in soup.get_text() and "\\" not in soup.get_text()
    assert "</" not in soup.get_text()
    for link in soup.select('a[href^="#"]:not([href="#top"])'):
        assert soup.find(id=link["href"][1:])


def test_student_text_is_inert_and_pages_fetch_nothing(page, tmp_path):
    master = master_of("03")
    hostile = result(master, HOSTILE)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    for html in (Feedback(COURSE, master).page(hostile), report(master, [hostile])):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        page.goto((tmp_path / "page.html").as_uri())
        assert "<script>document.title" in page.inner_text("body")
        assert page.locator("script, img, [onerror], [href^=javascript]").count() == 0
        assert page.locator("math").count()
    assert all(url.startswith("file:") for url in requests)


def test_the_report_counts_mistakes_and_rates_among_those_with_a_score():
    master = master_of("03")
    results = [
        result(master, "Forgot the root.", "a"),
        result(master, "Forgot the root.", "b c"),
        result(master, "", "d", points=99),
        Result("e", "", "needs_attention", ("It is a PDF.",)),
    ]
    html = report(master, results)
    assert '<td class="number">2</td><td><code>k_nearest</code></td><td>Forgot the root.' in html
    assert "33% of 3" in html and "It is a PDF." in html
    assert f"../../feedback/b%20c/{master.id}/{master.id}.html" in html
    assert "0 students" in report(master, [])


def test_backticks_in_a_hint_become_code():
    master = master_of("03")
    page = Feedback(COURSE, master).page(result(master, "Look at `a < b`."))
    assert "<b>Hint.</b> Look at <code>a &lt; b</code>." in page


def test_a_written_question_has_no_pass_rate_until_it_is_marked():
    master = master_of("03")
    waiting = result(master, "x")
    waiting.tasks["w_regression_curves"] = TaskResult(None, "x")
    assert "1 to be marked" in report(master, [waiting, result(master, "", "blank")])
