import random
import re

import nbformat
import pytest

from knn_helpers.instructor import demo
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.release import answer_cells
from knn_helpers.instructor.grades.likeness import worth_a_look
from support import COURSE

ID, WRITTEN = "02_distances", "w_scaled_wines"
ANSWERS = demo.Answers.load(COURSE, ID)
DEV, ELI = ANSWERS.classmates["dev"], ANSWERS.classmates["eli"]
OTHER_CODE = demo.Answers.load(COURSE, "05_decision_boundaries").right


def honest(size):
    """The same right code, and a paragraph each of the same few hundred words."""
    rng, words = random.Random(0), " ".join(ANSWERS.written[WRITTEN]).split()
    return {
        f"s{i}": ANSWERS.right | {WRITTEN: " ".join(rng.choices(words, k=60))} for i in range(size)
    }


def listed(work, given=""):
    return [likeness.students for likeness in worth_a_look(work, given, {WRITTEN})]


@pytest.mark.parametrize("size", [3, 30, 1000])
def test_the_same_comment_bug_and_paragraph_are_shown_side_by_side(size):
    (found,) = worth_a_look(honest(size) | {"eli": ELI, "dev": DEV}, "", {WRITTEN})
    assert found.students == ("dev", "eli")
    texts = {(evidence.name, evidence.what): evidence.texts for evidence in found.evidence}
    assert len(texts) == 3
    assert all("definately" in text for text in texts[WRITTEN, "the same wording"])
    assert all("eaten" in text for text in texts["minkowski", "the same comment or message"])
    first, second = texts["minkowski", "the same code, apart from names"]
    assert "while i > 0" in first and "while pos > 0" in second


@pytest.mark.parametrize("id", COURSE.ids())
def test_separate_voices_are_not_listed(id):
    (voices,) = demo.Answers.load(COURSE, id).written.values()
    assert not listed({str(i): {WRITTEN: text} for i, text in enumerate(voices)})


def test_the_demo_class_has_one_pair():
    master, work = Master.load(COURSE, ID), {}
    for student, text in demo._work(master, ANSWERS).items():
        if student not in ("truncated", "mangled"):
            cells = answer_cells(nbformat.reads(text, 4))
            work[student] = {name: cell.source for name, cell in cells.items()}
    given = "\n".join(cell.source for cell in master.released.cells)
    assert listed(work, given) == [("dev", "eli")]


def test_what_was_handed_out_or_is_common_is_no_evidence():
    assert not listed(honest(20) | {"dev": DEV, "eli": ELI}, "\n".join(DEV.values()))
    assert not listed(honest(20) | {f"t{i}": DEV for i in range(10)})


def test_a_short_function_alone_is_no_evidence():
    alike = {"edge": OTHER_CODE["bayes_error"]}
    assert not listed(honest(3) | {"a": alike, "b": alike})


@pytest.mark.parametrize("name, form", [("", "{}"), (WRITTEN, "Mine:\n```python\n{}\n```")])
def test_code_is_found_renamed_and_moved(name, form):
    code = OTHER_CODE["boundary_mask"] + "\n" + OTHER_CODE["kfold_indices"]
    renamed = re.sub(r"\b(grid|rows|cols|mask|i|j|start|size|folds)\b", r"my_\1", code)
    work = {"a": {"euclidean": code}, "b": {name: form.format(renamed)}}
    assert listed(honest(5) | work) == [("a", "b")]


def test_a_group_is_listed_once_with_an_excerpt_from_each():
    (found,) = worth_a_look(honest(30) | {"a": DEV, "b": ELI, "c": DEV}, "", {WRITTEN})
    assert found.students == ("a", "b", "c")
    assert {len(evidence.texts) for evidence in found.evidence} == {3}


def test_only_the_ten_strongest_are_listed_in_any_order_of_the_class():
    work = honest(15)
    for i in range(15):
        words = re.findall("[a-z]+", work[f"s{i}"][WRITTEN].lower())
        work[f"t{i}"] = {WRITTEN: " ".join(words[: 20 + 2 * i])}
        work[f"s{i}"] = {WRITTEN: " ".join(words)}
    strongest = [(f"s{i}", f"t{i}") for i in range(14, 4, -1)]
    assert listed(work) == listed(dict(reversed(work.items()))) == strongest


@pytest.mark.parametrize("unit", ['"""', "'", "\\", "```\n", " ", "\n", "x", "# é\x00"])
def test_huge_and_odd_answers_give_short_excerpts(unit):
    huge = {name: f"{text}\n{unit * 1_000_000}" for name, text in DEV.items()}
    (found,) = worth_a_look(honest(3) | {"a": huge, "b": huge, "c": {}}, "", {WRITTEN})
    assert max(len(text) for evidence in found.evidence for text in evidence.texts) <= 401


def test_an_empty_class_has_nobody_to_list():
    assert listed({}) == listed({"a": DEV}) == []
