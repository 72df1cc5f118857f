"""A corrected course reaches a student's notebooks, and costs no work and no points."""

import copy
import json
import random
import re
import tarfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from knn_helpers.instructor.authoring import versions
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.student import workspace
from knn_helpers.student.editions import digest
from support import ROOT, copy_course, master_of

ID = "03_knn_from_scratch"
PICTURE = {"a.png": {"image/png": "AAAA"}}


def cell(notebook, start):
    return next(c for c in notebook.cells if c.id == start or start in c.source)


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook)
    nbformat.write(notebook, path)


def reword(old, new):
    return lambda nb: cell(nb, old).update(source=cell(nb, old).source.replace(old, new))


def typing(**sources):
    return lambda nb: [c.update(source=sources[c.id]) for c in nb.cells if c.id in sources]


def swap_options(notebook):
    """The right answer to q_vote_ties, d, changes places with a."""
    prompt = cell(notebook, "vote never be tied")
    a, d = (re.search(rf"\*\*{x}\.\*\* (.*)", prompt.source)[1] for x in "ad")
    prompt.source = prompt.source.replace(a, "@").replace(d, a).replace("@", d)


class Student:
    def __init__(self, folder):
        self.course, self.folder = copy_course(folder / "course", ID), folder / "work"
        for path in (self.course.root / "notebooks").glob("*.ipynb"):
            if path.stem != ID:
                path.unlink()
        self.given = self.course.release(ID)
        self.path = self.folder / "assignments" / f"{ID}.ipynb"
        self.lesson = self.folder / "lessons" / f"lesson_{ID}.ipynb"
        self.start()

    def start(self):
        report = workspace.fill(self.folder, self.course.root)
        return "\n".join(report.changed + report.left)

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*.*")}

    @property
    def notebook(self):
        notebook = nbformat.from_dict(json.loads(self.path.read_bytes()))
        nbformat.validate(notebook)
        return nbformat.read(self.path, 4)

    def as_graded(self):
        """What the grader would score: the answers, with letters as the master has them now."""
        master = Master.load(self.course, ID)
        work, origin = versions.read_submission(master, self.path.read_bytes())
        answers = {name: work.answers[name] for name in work.attempted}
        if "q_vote_ties" in answers:
            letter = re.search("[\"'](.)", answers["q_vote_ties"])[1].lower()
            answers["q_vote_ties"] = origin.letters.get("q_vote_ties", {}).get(letter, letter)
        return answers, origin.faults

    def correct_master(self, *changes):
        for change in changes:
            edit(self.course.master(ID), change)
        master = Master.load(self.course, ID)
        versions.record_versions(master, self.given)
        nbformat.write(master.released, self.given)
        versions.record_versions(master, self.given)


@pytest.fixture
def student(tmp_path):
    return Student(tmp_path)


def test_nothing_happens_when_nothing_changed(student):
    edit(student.path, typing(k_nearest="mine", setup="import math"))
    before = student.files()
    assert student.start() == "" and student.files() == before


def test_a_correction_arrives_and_all_the_work_stays(student):
    own = [
        new_code_cell("print(1)", outputs=[new_output("stream", text="1")]),
        new_markdown_cell("![](attachment:a.png)", attachments=PICTURE),
    ]

    def work(notebook):
        cell(notebook, "k_nearest_check").outputs = [new_output("stream", text="Passed")]
        cell(notebook, "## 2. Count").source += "\nask about this"
        cell(notebook, "## 2. Count").attachments = PICTURE
        cell(notebook, "setup").source += "\nimport math"
        typing(k_nearest="def k_nearest(d, k): return 1")(notebook)
        notebook.cells[4:4] = own

    edit(student.path, work)
    old, was = student.path.read_bytes(), student.notebook
    edit(student.given, reword("occurs most often", "is commonest"))
    edit(student.given, reword("import numpy as np", "import numpy as np  # arrays"))
    edit(student.given, reword("The indices of the k", "The positions of the k"))
    edit(student.given, reword("the mean target of", "the average target of"))
    said, now = student.start(), student.notebook
    assert "2. Count the votes" in said and "The positions of the k" in said
    assert said in (student.folder / workspace.CHANGES).read_text(encoding="utf-8")
    assert [path.read_bytes() for path in student.folder.glob("old_copies/*")] == [old]
    prompt = cell(now, "## 2. Count")
    assert prompt.source == cell(nbformat.read(student.given, 4), prompt.id).source + (
        "\n\nask about this"
    )
    assert prompt.attachments == PICTURE
    assert "the average target of" in cell(now, "def knn_r").source
    assert "# arrays" in now.cells[1].source and now.cells[2].source == was.cells[1].source
    assert now.cells[4:8] == was.cells[3:7]
    assert student.start() == ""


def test_exercises_come_and_go(student):
    whole = student.given.read_bytes()
    edit(student.path, typing(knn_regress="def knn_regress(): return 1"))

    def remove(notebook):
        gone = ("knn_regress", "q_everyone_votes")
        notebook.cells = [c for c in notebook.cells if not c.id.startswith(gone)]

    edit(student.given, remove)
    said = student.start()
    assert "Removed: knn_regress (what you typed is kept)" in said
    assert cell(student.notebook, "return 1").metadata == {}
    assert "q_everyone_votes = " not in "".join(c.source for c in student.notebook.cells)
    student.given.write_bytes(whole.replace(b"q_everyone_votes", b"q_all_vote"))
    assert "Added: q_all_vote" in student.start()
    ids = [c.id for c in student.notebook.cells]
    given = [c.id for c in nbformat.read(student.given, 4).cells]
    assert [id for id in ids if id in given] == given and cell(student.notebook, "return 1")


def test_a_lesson_that_was_only_run_becomes_the_new_one(student, tmp_path):
    def printing(text):
        output = [new_output("stream", text=text)]
        return lambda nb: [c.update(outputs=output) for c in nb.cells if c.cell_type == "code"]

    edit(student.lesson, printing("mine"))
    edit(student.course.lesson(ID), printing("stored"))
    edit(student.course.lesson(ID), reword("in a meadow", "in a field"))
    edit(student.course.lesson(ID), lambda nb: nb.cells.insert(2, nb.cells.pop(6)))
    student.start()
    workspace.fill(tmp_path / "fresh", student.course.root)
    fresh = tmp_path / "fresh" / "lessons" / student.lesson.name
    assert nbformat.read(student.lesson, 4).cells == nbformat.read(fresh, 4).cells


def test_a_lesson_under_its_old_name_is_renamed_and_never_over_another(student):
    old = student.lesson.with_name(f"{ID}.ipynb")
    edit(student.lesson, reword("in a meadow", "in my garden"))
    mine = student.lesson.rename(old).read_bytes()
    assert "is now lessons/lesson_03" in student.start() and student.lesson.read_bytes() == mine
    old.write_text("saved by an open tab")
    student.start()
    assert sorted(p.read_bytes() for p in old.parent.iterdir()) == [b"saved by an open tab", mine]


def test_a_unit_that_the_bundle_lacks_is_renamed_too_and_keeps_its_links(student):
    (student.folder / "lessons" / "02_distances.ipynb").write_text("mine")
    assignment = student.folder / "assignments" / "02_distances.ipynb"
    assignment.write_text("[Lesson](../lessons/02_distances.ipynb), [notes](notes.ipynb)")
    student.start()
    assert (student.folder / "lessons" / "lesson_02_distances.ipynb").read_text() == "mine"
    assert assignment.read_text() == (
        "[Lesson](../lessons/lesson_02_distances.ipynb), [notes](notes.ipynb)"
    )


@pytest.mark.parametrize("letter, moved", [("d", "a"), ("A", "d"), ("b", "b")])
def test_a_choice_follows_its_option(student, letter, moved):
    edit(student.path, typing(q_vote_ties=f"q_vote_ties = '{letter}'  # sure"))
    student.correct_master(swap_options)
    before, said = student.as_graded(), student.start()
    assert student.as_graded() == before == ({"q_vote_ties": moved}, {})
    assert cell(student.notebook, "q_vote_ties").source.startswith(f"q_vote_ties = '{moved}'")
    assert ("your choice" in said) == (letter != "b")


@pytest.mark.parametrize(
    "work",
    [
        typing(q_vote_ties="pick = 'd'\nq_vote_ties = pick"),
        lambda nb: nb.cells.remove(cell(nb, "vote never be tied")),
        lambda nb: nb.cells.append(new_markdown_cell(cell(nb, "vote never be tied").source)),
    ],
)
def test_where_a_choice_might_change_its_meaning_the_notebook_stays(student, work):
    edit(student.path, typing(q_vote_ties="q_vote_ties = 'd'"))
    edit(student.path, work)
    edit(student.given, swap_options)
    before = student.files()
    assert "left as it is" in student.start() and student.files() == before


def test_a_tab_that_saves_over_the_update_is_updated_again(student):
    edit(student.path, typing(q_vote_ties="q_vote_ties = 'd'"))
    tab = student.notebook
    edit(student.given, swap_options)
    assert "still open" in student.start()
    typing(k_nearest="typed since")(tab)
    nbformat.write(tab, student.path)
    student.start()
    assert cell(student.notebook, "q_vote_ties").source.startswith("q_vote_ties = 'a'")
    assert cell(student.notebook, "typed since") and len([*student.folder.glob("old_*/*")]) == 2


def test_a_correction_can_be_taken_back_by_a_later_bundle_only(student):
    first = student.given.read_text(encoding="utf-8")
    edit(student.given, reword("occurs most often", "is commonest"))
    history = [digest(first), digest(student.given.read_text(encoding="utf-8"))]
    student.start()
    student.given.write_text(first, encoding="utf-8")
    record = student.course.root / "release" / "editions.json"
    record.unlink(missing_ok=True)
    assert "later zip" in student.start() and cell(student.notebook, "is commonest")
    record.write_text(json.dumps({f"release/{ID}/{ID}.ipynb": history}))
    assert "Updated" in student.start() and cell(student.notebook, "occurs most often")


@pytest.mark.parametrize(
    "content",
    [b"", b"%PDF-1.7", b'{"cells": [', b'{"cells": [1]}', "release/02*/*.ipynb", "notebooks/03*"],
)
def test_a_damaged_or_foreign_file_is_left_alone(student, content):
    content = content if isinstance(content, bytes) else next(ROOT.glob(content)).read_bytes()
    student.path.write_bytes(content)
    before = student.files()
    assert "left as it is" in student.start() and student.files() == before


def test_notebooks_from_the_first_release_are_updated_and_graded_alike(student):
    student.correct_master(swap_options, reword("occurs most often", "is commonest"))
    with tarfile.open(ROOT / "tests" / "released" / "class.tar.xz") as stored:
        names = [f"submitted/{n}/{ID}/{ID}.ipynb" for n in (101, 102, 103)]
        notebooks = [stored.extractfile(name).read() for name in names]
    for data in notebooks:
        student.path.write_bytes(data)
        before = student.as_graded()
        assert "Updated" in student.start() and student.as_graded() == (before[0], {})
        text = "".join(c.source for c in student.notebook.cells)
        assert "is commonest" in text and "occurs most often" not in text


def test_mangled_notebooks_keep_every_typed_line_and_their_grade(student):
    solved = master_of(ID).solved_cells() | {"w_regression_curves": "It is noisy at k = 1."}
    edit(student.path, typing(**solved))
    answered = student.notebook
    student.correct_master(
        swap_options,
        reword("occurs most often", "is commonest"),
        reword("Look at the three curves", "Study with great care all of these three lines"),
        reword("The indices of the k", "The positions of the k"),
    )
    for seed in range(12):
        rng, notebook = random.Random(seed), copy.deepcopy(answered)
        cells = notebook.cells
        for n in range(4):
            rng.choice(cells[:-3]).source += f"\n# typed {n}"
        cells.insert(rng.randrange(len(cells)), new_code_cell("helper = 1"))
        cells.insert(rng.randrange(20), cells.pop(rng.randrange(20)))
        cells.remove(rng.choice([c for c in cells[:25] if "typed" not in c.source]))
        for key in rng.sample(["id", "metadata"], rng.randrange(3)):
            for stripped in cells:
                del stripped[key]
        student.path.write_text(json.dumps(notebook))
        before, helpers = student.as_graded(), json.dumps(cells).count("helper = 1")
        assert "Updated" in student.start(), seed
        text = "".join(c.source for c in student.notebook.cells)
        assert all(f"# typed {n}" in text for n in range(4)), seed
        assert text.count("helper = 1") == helpers and "is commonest" in text, seed
        assert student.as_graded() == before and student.start() == "", seed
