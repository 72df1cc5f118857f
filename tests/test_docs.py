"""The manual and the set-up files say what the course does."""

import re
import tomllib

import nbformat
import pytest

from knn_helpers.instructor.authoring.audit import audit
from knn_helpers.instructor.authoring.lessons import sections
from knn_helpers.instructor.authoring.release import checked_master, release
from knn_helpers.instructor.authoring.roles import read_notebook
from support import COURSE, IDS, ROOT, copy_course, master_of


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("id", IDS)
def test_the_syllabus_has_every_exercise_with_its_section_and_points(id):
    master = master_of(id)
    part = text_of("docs/syllabus.md").partition(f"`{id}`")[2].partition("\n## ")[0]
    rows = re.findall(r"(?m)^\| .+? \| (.+?) \|(.*)\|$", part)[1:]
    assert f"{master.points:g} points" in part
    assert {heading for heading, _ in rows} <= sections(COURSE, id).keys()
    assert {
        (name, float(points), heading)
        for heading, exercises in rows
        for name, points in re.findall(r"`(\w+)` \((\d+)\)", exercises)
    } == {(task.name, task.points, task.entry.section) for task in master.tasks}


@pytest.mark.parametrize("file", ["answer_bank/spread.py", "answer_bank.py"])
def test_the_worked_example_of_authoring_releases_and_passes_the_audit(tmp_path, file):
    course, id = copy_course(tmp_path, "02"), "02_distances"
    prompt, *cells, bank = re.findall(r"(?s)```\w+\n(.*?)```", text_of("docs/authoring.md"))
    roles = [
        {"grade_id": "spread", "solution": True, "locked": False},
        {"grade_id": "spread_check"},
        {"grade_id": "spread_core", "grade": True, "points": 2},
        {"grade_id": "spread_edge", "grade": True, "points": 1},
    ]
    notebook = read_notebook(course.master(id))
    notebook.cells.insert(2, nbformat.v4.new_markdown_cell(prompt))
    notebook.cells[3:3] = [
        nbformat.v4.new_code_cell(
            source,
            metadata={
                "nbgrader": {"grade": False, "solution": False, "locked": True, "schema_version": 3}
                | role
            },
        )
        for source, role in zip(cells, roles, strict=True)
    ]
    nbformat.write(notebook, course.master(id))
    (course.master(id).parent / file).write_text(bank, encoding="utf-8")

    master = checked_master(course, id)
    assert len(release(course, [master])) == 3
    row = next(audit(course, master, seeds=5))
    assert (row.name, row.caught, row.named, row.misses) == ("spread", 2, 2, [])


def test_conda_and_pip_ask_for_the_same_libraries():
    conda = set(
        re.findall(r"(?m)^ +- (\S+>=\S+)$", text_of("environment.yml").replace("-base", ""))
    )
    pip = set(tomllib.loads(text_of("pyproject.toml"))["project"]["dependencies"])
    assert conda - pip == {"python>=3.11,<3.16"} and pip <= conda
