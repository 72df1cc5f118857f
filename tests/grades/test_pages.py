"""The feedback page and the class report."""

import re

import pytest

from knn_helpers.checking.diagnosis import Diagnosis
from knn_helpers.instructor.authoring import leaks
from knn_helpers.instructor.grades.pages.class_report import report
from knn_helpers.instructor.grades.pages.feedback import Feedback
from knn_helpers.instructor.grades.pages.markup import typed_text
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
    # JupyterLab's viewer refuses every link, even one within the page.
    assert not soup.select("a") and "localhost" not in soup.get_text()
    for code in soup.select("pre, code"):
        code.decompose()
    assert not re.search(r"\b[qw]_[a-z]", soup.get_text())


def test_student_text_is_inert_and_pages_fetch_nothing(page, tmp_path):
    master = master_of("03")
    hostile = result(master, HOSTILE)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    for html in (
        Feedback(COURSE, master).page(hostile),
        report(Feedback(COURSE, master), [hostile]),
    ):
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
    html = report(Feedback(COURSE, master), results)
    assert '<td class="number">2</td><td>k_nearest</td><td>Forgot the root.' in html
    assert "33% of 3" in html and "It is a PDF." in html
    assert f"../../feedback/b%20c/{master.id}/{master.id}.html" in html
    assert "0 students" in report(Feedback(COURSE, master), [])


def test_backticks_in_a_hint_become_code():
    master = master_of("03")
    page = Feedback(COURSE, master).page(result(master, "Look at `a < b`."))
    assert "<b>Hint.</b> Look at <code>a &lt; b</code>." in page


def test_a_written_question_has_no_pass_rate_until_it_is_marked():
    master = master_of("03")
    waiting = result(master, "x")
    waiting.tasks["w_regression_curves"] = TaskResult(None, "x")
    assert "1 to be marked" in report(
        Feedback(COURSE, master), [waiting, result(master, "", "blank")]
    )


@pytest.mark.parametrize("id", IDS)
def test_pages_fit_a_phone(page, id):
    master = master_of(id)
    wide = result(master, "k_nearest(np.array([0.0,0.0,1.0,2.0,3.0,4.0,5.0,6.0,7.0,8.0,9.0]))")
    page.set_viewport_size({"width": 390, "height": 800})
    for html in (Feedback(COURSE, master).page(wide), report(Feedback(COURSE, master), [wide])):
        page.set_content(html.replace("<details", "<details open"))
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert "needs_" not in page.inner_text("body")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("See [the notes](https://example.org/knn).", "See the notes (https://example.org/knn)."),
        ("https://example.org/a_b_c", "https://example.org/a_b_c"),
        ("one\ntwo", "one<br />\ntwo"),
        ("$5 or $10", "$5 or $10"),
        ("2*3*4 and x**2 + y**2", "2*3*4 and x**2 + y**2"),
        ("in __init__, *really*", "in __init__, <em>really</em>"),
        ("$k=1$", "<math"),
    ],
)
def test_typed_text_is_shown_as_it_was_meant(typed, shown):
    assert shown in typed_text(typed)
