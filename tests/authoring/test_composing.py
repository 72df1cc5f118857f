"""course.toml: what is composed, and what is refused."""

import random
import re
import shutil

import nbformat
import pytest

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring import hidden, leaks
from knn_helpers.instructor.authoring.catalogue import find_parts
from knn_helpers.instructor.authoring.course_pages import CoursePages, hours_for
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.synthetic import submission
from knn_helpers.instructor.authoring.versions import read_submission
from knn_helpers.instructor.settings import read_settings
from knn_helpers.notebook.cells import Unreadable
from support import IDS, ROOT, copy_course, master_of

HW = "[assignments.hw1]\n"
DESIGNED = """name = "CS 445"
[assignments.hw1]
title = "Homework 1: distances and votes"
exercises = ["euclidean", "standardize", "k_nearest", "majority_vote", "knn_classify",
    "q_vote_ties"]
points = { knn_classify = 12 }
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = copy_course(tmp_path_factory.mktemp("composing"))
    shutil.copytree(ROOT / "source/exercises", course.root / "source/exercises")
    (course.root / "data").mkdir()
    (course.root / "data/bikes.csv").write_text("a,b\n1,2\n")
    return course


def composed(course, text, id="hw1"):
    (course.root / "course.toml").write_text(text, encoding="utf-8")
    return Master.load(course, course.resolve(id))


def text_of(master):
    return "\n".join(cell.source for cell in master.released.cells)


def test_numbers_points_links_and_demonstrations_follow_from_the_table(course):
    master = composed(course, DESIGNED)
    text = text_of(master)
    assert re.findall(r"(?m)^## (\d)\. .* \((\d+) points?\)$", text) == [
        *zip("123456", ("3", "4", "5", "5", "12", "1"), strict=True)
    ]
    assert text.startswith("# Homework 1: distances and votes\n\n*CS 445*")
    assert master.points == 30 and "for the 30 points" in text and "inputs (8.57 points)" in text
    assert "widgets.iris_vote(" in text and "plots.iris_test_results(" in text
    assert "unit_ball" not in text and "scaled_wines" not in text
    assert master.lesson_of(master.task("standardize")) == "02_distances#Scaling"
    pages = CoursePages(course, [master])
    assert pages.ids[2:] == ["02_distances", "03_knn_from_scratch"]
    for id in pages.ids:
        page = "\n".join(c.source for c in pages.page(id).cells if c.cell_type == "markdown")
        assert "*CS 445*" in page
        assert set(re.findall(r"(\w+)\.ipynb[^)`]*\)", page)) <= {*pages.ids, "hw1"}


def test_any_choice_with_what_it_needs_is_a_sound_master(course):
    parts, rng = find_parts(course, ["open_project"]), random.Random(0)
    names = rng.sample(list(parts), len(parts))
    for start in range(0, len(names), 24):
        chosen = []

        def add(name, chosen=chosen):
            for needed in parts[name].needs:
                add(needed)
            chosen += [name] * (name not in chosen)

        for name in names[start : start + 24]:
            add(name)
        master = composed(course, f"{HW}exercises = {chosen!r}")
        assert [task.name for task in master.tasks] == chosen
        nbformat.validate(master.released)
        assert not [*leaks.master_faults(course, master), *hidden.solution_faults(master)]
        assert not leaks.secrets_in(master, text := text_of(master))
        assert not re.search(r"(?i)\b(part|assignment) \d", text.partition("## 1.")[2])
        assert sum(map(master.handout.points_of, chosen)) == master.points
        headings = re.findall(r"(?m)^## \d+\. .* \(([\d.]+) points?\)$", text)
        assert sum(map(float, headings)) == master.points
        solved = submission(master, master.solved_cells())
        work, _ = read_submission(master, nbformat.writes(solved).encode())
        assert work.attempted == set(chosen) and not work.notes


@pytest.mark.parametrize("id", IDS)
def test_a_unit_states_the_points_that_its_cells_have(id):
    raw = nbformat.read(ROOT / "source" / id / f"{id}.ipynb", 4)
    assert [c.source for c in master_of(id).notebook.cells] == [c.source for c in raw.cells]


def test_a_unit_takes_other_points_and_its_text_follows(course):
    master = composed(
        course, "[assignments.3]\npoints = {w_regression_curves = 6, q_vote_ties = 2}", "03"
    )
    text = text_of(master)
    assert "Read your curves (6 points)" in text and "Concepts (5 points)" in text
    assert "**Ties (2 points).**" in text and "for the 40 points" in text
    assert master.task("w_regression_curves").scheme.count("- 2 points:") == 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HW + 'exercises = ["euclidian"]', "Did you mean 'euclidean'"),
        (HW + 'exercise = ["euclidean"]', "Did you mean 'exercises'"),
        (HW + 'exercises = "euclidean"', "write exercises like"),
        (HW + 'exercises = ["euclidean", "euclidean"]', "listed twice"),
        (HW + "exercises = []", "list its exercises"),
        (HW + "exercises = [euclidean]", "not valid TOML"),
        (HW + 'exercises = ["knn_classify"]', '"k_nearest" and "majority_vote". Add them'),
        (HW + 'exercises = ["min_max_scale", "standardize"]', "Move it before min_max_scale"),
        (HW + 'exercises = ["w_scaled_wines"]', '"pairwise_distances"'),
        (HW + 'exercises = ["euclidean"]\npoints = {euclid = 2}', "Did you mean 'euclidean'"),
        (HW + 'exercises = ["euclidean"]\npoints = {euclidean = "2"}', "must be a number"),
        (HW + 'exercises = ["euclidean"]\nname = "CS"', "belongs at the top"),
        (HW + 'exercises = ["euclidean"]\nfiles = ["data/bike.csv"]', "'data/bikes.csv'"),
        (HW + 'exercises = ["euclidean"]\nfiles = ["../x.csv"]', "outside the course"),
        (HW + 'exercises = ["euclidean"]\nfiles = ["data"]', "is a folder"),
        (
            HW + 'exercises = ["euclidean"]\nfiles = ["source/02_distances/answer_bank/shared.py"]',
            "may hold solutions",
        ),
        ('[assignment.hw1]\nexercises = ["euclidean"]', "Did you mean 'assignments'"),
        ('[assignments."../x"]\nexercises = ["euclidean"]', "an id has"),
        ('[assignments.03]\nexercises = ["euclidean"]', "taken by 03_knn_from_scratch"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(course, text, words):
    with pytest.raises(UserError, match=re.escape(words)):
        composed(course, text)


def test_a_notebook_of_another_homework_is_not_given_zeros(course):
    text = DESIGNED + '[assignments.hw0]\nexercises = ["euclidean", "k_nearest", "majority_vote"]'
    master = composed(course, text)
    for other in (Master.load(course, "hw0"), master_of("03")):
        data = nbformat.writes(submission(other, other.solved_cells())).encode()
        with pytest.raises(Unreadable, match="another assignment"):
            read_submission(master, data)


def test_settings_survive_being_written_for_a_copy_of_the_course(course, tmp_path):
    composed(course, DESIGNED.replace("CS 445", 'Ö \\"x\\"') + 'files = ["data/bikes.csv"]')
    (tmp_path / "course.toml").write_text(course.settings_for(["hw1"]), encoding="utf-8")
    assert read_settings(tmp_path) == course.settings


@pytest.mark.parametrize("name", ["one_week", "two_weeks"])
def test_a_plan_takes_the_hours_that_it_says(course, name):
    text = (ROOT / "plans" / f"{name}.toml").read_text(encoding="utf-8")
    composed(course, text)
    hours = hours_for(course, [Master.load(course, id) for id in course.plans()])
    assert f"about {hours:g} hours" in text
