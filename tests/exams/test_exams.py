"""`knn exam`: the papers as a PDF reader sees them, and the quizzes as an LMS reads them."""

import base64
import re
import shutil
import zipfile
from itertools import islice, pairwise
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader
from scipy.spatial import distance
from sklearn.metrics import accuracy_score
from sklearn.neighbors import KNeighborsRegressor

from knn_helpers.drill import TOPICS
from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.exams import wrong_functions
from knn_helpers.instructor.exams.drawing import variants
from knn_helpers.instructor.exams.topics import all_topics, fitting, topics_of
from knn_helpers.instructor.exams.writing import write_exam
from support import COURSE, IDS, ROOT, copy_course, knn, master_of

TITLE = '#set page(fill: red) <b>$5</b> & *Mid/term* "1"'
FUNCTIONS = wrong_functions.load(COURSE)
PEERS = {
    "accuracy": lambda truth, predicted: accuracy_score([*truth], [*predicted]),
    "euclidean": distance.euclidean,
    "knn_regress": lambda xs, targets, query, k: (
        KNeighborsRegressor(k).fit(np.c_[xs], targets).predict([[query]])[0]
    ),
    "weighted_mean": lambda distances, targets: (
        KNeighborsRegressor(3, weights="distance").fit(np.c_[distances], targets).predict([[0]])[0]
    ),
    "bayes_error": lambda chances: np.sort(chances)[:, :-1].sum(axis=1).mean(),
    "relative_contrast": lambda xs, query: (
        np.ptp(gaps := distance.cdist(np.c_[xs], [[query]])) / gaps.min()
    ),
    "forward_selection": lambda scores: 1 + np.cumprod(np.diff(scores) > 0).sum(),
}


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    """Its folder, its seed, and each topic's problems: two for papers and three for a pool."""
    folder = tmp_path_factory.mktemp("exam")
    done = knn("exam", folder, "--pool", "3", "--title", TITLE, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    seed = re.search(r"seed is (\d+)", text_of(folder / "key-A.pdf"))[1]
    assert len(seed) > 12 and seed not in done.stdout + done.stderr
    topics = fitting(all_topics(COURSE), 45)
    return folder, seed, [[*islice(variants(topic, int(seed)), 5)] for topic in topics]


def pools_of(problems):
    for drawn in problems:
        yield from zip(*([p] if p.code else p.parts for p in drawn[2:]), strict=True)


def test_a_paper_has_its_problems_and_only_its_key_has_the_answers(exam):
    folder, seed, problems = exam
    totals = set()
    for n, version in enumerate("AB"):
        paper, key = (text_of(folder / f"{kind}-{version}.pdf") for kind in ("exam", "key"))
        assert TITLE in paper and "Name:" in paper and "About 45 minutes" in paper
        assert seed.encode() not in (folder / f"exam-{version}.pdf").read_bytes()
        assert seed not in paper and not re.search(r"Answer: (?!Problem|Version|\(b\))\S", paper)
        parts = [part for drawn in problems for part in drawn[n].parts]
        assert re.findall(r"Answer: (\S+)", key) == [part.shown_answer for part in parts]
        assert all(part.question.replace(" ", "") in paper.replace(" ", "") for part in parts)
        assert paper.count("Show your working.") == sum(part.is_worked for part in parts)
        each = [int(points) for points in re.findall(r"Problem \d+ (\d+) points", paper)]
        assert len(each) == len(problems) and f"Version {version}. {sum(each)} points" in paper
        totals.add(tuple(each))
    assert len(totals) == 1


def test_the_seed_gives_the_same_papers_and_no_exam_is_overwritten(exam, tmp_path):
    folder, seed, _ = exam
    options = {"title": TITLE, "versions": 1, "minutes": 45, "pool_size": 0, "seed": int(seed)}
    write_exam(COURSE, [master_of("08")], tmp_path, **options)
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir()} == {
        name: (folder / name).read_bytes() for name in ("exam-A.pdf", "key-A.pdf")
    }
    for place, words in {tmp_path: "not an empty", ROOT / "release/x": "do not belong"}.items():
        with pytest.raises(UserError, match=words):
            write_exam(COURSE, [master_of("08")], place, **options)


def assert_asks(markup, problem):
    page = BeautifulSoup(markup, "html.parser")
    assert problem.question in page.get_text() and problem.code in page.get_text()
    assert [c.get_text() for c in page(["th", "td"])] == sum(problem.shown_rows(), [])
    assert len(page("img")) == bool(problem.draw) and all(i["alt"] for i in page("img"))
    return page.img and page.img["src"]


def plain(markup):
    return BeautifulSoup(markup, "html.parser").get_text().strip().replace("’", "'")


def test_canvas_would_pick_one_of_each_pool_and_accept_its_key(exam):
    folder, seed, problems = exam
    archive = zipfile.ZipFile(folder / "quiz-canvas.zip")
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    listed = [file.get("href") for file in manifest.findall(".//{*}file")]
    assert set(listed) <= set(archive.namelist()) and seed.encode() not in archive.read(listed[0])
    quiz = ElementTree.fromstring(archive.read(listed[0]))
    assert quiz.find("{*}assessment").get("title") == TITLE
    groups = quiz.findall(".//{*}section/{*}section")
    for group, pool in zip(groups, pools_of(problems), strict=True):
        assert group.findtext(".//{*}selection_number") == "1"
        for item, problem in zip(group.findall("{*}item"), pool, strict=True):
            if image := assert_asks(
                item.findtext("{*}presentation/{*}material/{*}mattext"), problem
            ):
                assert unquote(image).removeprefix("$IMS-CC-FILEBASE$/") in listed
            (right,) = item.findall(".//{*}respcondition[{*}setvar='100']")
            if problem.choices:
                label = f".//{{*}}response_label[@ident='{right.findtext('.//{*}varequal')}']"
                chosen = item.find(label).findtext(".//{*}mattext")
                assert plain(chosen) == problem.worded(problem.answer)
            else:
                low, high = (float(right.findtext(f".//{{*}}var{b}te")) for b in "gl")
                assert low < round(problem.answer, 2) < high
                assert not any(low <= round(slip, 2) <= high for slip, _ in problem.slips)
            feedback = item.find("{*}itemfeedback[@ident='general_fb']").findtext(".//{*}mattext")
            assert problem.working[-1] in plain(feedback)


def test_moodle_would_file_each_pool_and_accept_its_key(exam):
    folder, seed, problems = exam
    assert seed not in (folder / "quiz-moodle.xml").read_text(encoding="utf-8")
    questions = iter(ElementTree.parse(folder / "quiz-moodle.xml").getroot())
    for pool in pools_of(problems):
        path = re.split(r"(?<!/)/(?!/)", next(questions).findtext("category/text"))
        assert path[:3] == ["$course$", "top", TITLE.replace("/", "//")] and len(path) == 4
        for problem, question in zip(pool, questions, strict=False):
            if image := assert_asks(question.findtext("questiontext/text"), problem):
                file = question.find("questiontext/file")
                assert image == f"@@PLUGINFILE@@/{file.get('name')}"
                assert base64.b64decode(file.text).startswith(b"\x89PNG")
            (right,) = question.findall("answer[@fraction='100']")
            if question.get("type") == "multichoice":
                assert plain(right.findtext("text")) == problem.worded(problem.answer)
            else:
                assert right is question.find("answer"), "Moodle takes the first that fits"
                gap = abs(float(right.findtext("text")) - round(problem.answer, 2))
                assert gap < float(right.findtext("tolerance")) == 0.01
            assert problem.working[-1] in plain(question.findtext("generalfeedback/text"))
    assert next(questions, None) is None


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.name)
def test_a_wrong_function_returns_its_key_and_has_the_named_mistake(function):
    rng, seen = np.random.default_rng(5), set()
    for returned, named in (function.problem(rng).parts for _ in range(30)):
        code, call = returned.code.split("\n\n")
        exec(code, shown := {})
        assert returned.answer == eval(call, shown)
        ((meant, _),) = returned.slips
        assert meant == pytest.approx(eval(call, dict(PEERS))) != returned.answer
        ((right, wrong),) = (m[:2] for m in function.mistakes if m[2] == named.worded(named.answer))
        assert function.source.count(right) == 1
        assert code == function.source.strip().replace(right, wrong)
        seen.add(wrong + right)
    assert len(seen) == 4


def test_versions_have_the_same_work_and_other_keys():
    for topic in all_topics(COURSE):
        for one, other in pairwise(islice(variants(topic, 4), 3)):
            assert [p.shown_answer for p in one.parts] != [p.shown_answer for p in other.parts]
            for a, b in zip(one.parts, other.parts, strict=True):
                assert len(a.choices) == 2 or a.worded(a.answer) != b.worded(b.answer)
                assert len(a.choices) == 2 or a.shown_answer != b.shown_answer
            assert np.shape(one.shown_rows()) == np.shape(other.shown_rows())
            if topic.name in ("Plain vote", "Regression"):
                assert one.question.partition("Use")[2] == other.question.partition("Use")[2]


def test_any_first_problem_has_a_second_version():
    for topic in all_topics(COURSE):
        if topic.name in ("Selection step", "Weighted vote", "Finding the flaw"):
            assert all(len([*islice(variants(topic, seed), 2)]) == 2 for seed in range(25))


def test_the_topics_follow_the_assignments_and_fill_the_time(tmp_path):
    topics = all_topics(COURSE)
    names = {task.name for id in IDS for task in master_of(id).tasks} | {"open_project"}
    assert {t.name for t in topics if not t.is_function} == TOPICS.keys()
    assert all(topic.unit in IDS and {*topic.exercises} <= names for topic in topics)
    for minutes in range(5, 70, 7):
        assert minutes - 2 <= sum(topic.minutes for topic in fitting(topics, minutes)) <= minutes
    assert {topic.unit for topic in fitting(topics, 30)} == set(IDS[:7])

    course = copy_course(tmp_path, "02")
    shutil.copy(ROOT / "source/wrong_functions.py", course.root / "source")
    (course.root / "course.toml").write_text(
        '[assignments.hw]\nexercises = ["euclidean"]\n[assignments.x]\nexercises = ["q_triangle"]'
    )
    chosen = topics_of(course, [Master.load(course, "hw")])
    assert [topic.name for topic in chosen] == ["Euclidean distance", "A wrong euclidean"]
    assert fitting(chosen, 45) == chosen[1:], "the function would give the other away"
    with pytest.raises(UserError, match="No exam problem goes with"):
        topics_of(course, [Master.load(course, "x")])
