"""Marking pages in Chromium, and taking in what they save."""

import base64
import io
import json
import random
import re
from dataclasses import replace

import pytest
from PIL import Image
from playwright.sync_api import expect

from classroom import ID, WRONG, Classroom
from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring import leaks
from knn_helpers.instructor.authoring.rubric import rubric_of
from knn_helpers.instructor.grades.marking.pages import write_pages
from knn_helpers.instructor.grades.marking.taking_in import take_in
from manglings import MASTER, RIGHT, WRITTEN, as_bytes, at, notebook
from support import knn

KINDS = {
    "123": "A single noisy patient decides; all patients give the mean; the neighbours stay fixed.",
    "1": "With one neighbour the curve copies one patient, and I do not know the rest.",
    "23": "Everybody is a neighbour, so it is the average. Far out the same thirty are nearest.",
    "": "It overfits because of dimensionality.",
}


def work(text, answers=RIGHT):
    return as_bytes(notebook(answers | {WRITTEN: text}))


def opened(page, room, marker="marker"):
    page.goto((room.course.grades(ID) / "marking" / f"{marker}.html").as_uri())


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page, path):
    with page.expect_download() as download:
        press(page, "s")
    download.value.save_as(path)
    return path


def test_four_markers_mark_300_by_keyboard_alone(page, tmp_path):
    room, rng = Classroom(tmp_path), random.Random(0)
    kinds = {f"student{n:03}": rng.choice(list(KINDS)) for n in range(300)}
    room.grade(**{s: work(f"{KINDS[kind]} ({rng.random():.6f})") for s, kind in kinds.items()})
    done = knn("mark", "03", "--markers", "ann,bob,cat,dan", cwd=room.root)
    assert done.stdout.count(": 75 to mark.") == 4, done.stdout + done.stderr
    requests, changes = [], 0
    page.on("request", lambda request: requests.append(request.url))
    for marker in ("ann", "bob", "cat", "dan"):
        opened(page, room, marker)
        assert not re.search(r"student\d", page.content())
        texts = page.evaluate("[...document.querySelectorAll('template')].map(t => t.innerHTML)")
        ticks = [next(kind for kind in KINDS if KINDS[kind] in text) for text in texts]
        changes += sum(a != b for a, b in zip(ticks, ticks[1:], strict=False))
        page.keyboard.type("".join(f"{kind}\n" for kind in ticks))
        expect(page.locator("#progress")).to_contain_text("75 of 75 marked")
        saved(page, tmp_path / f"{ID}-marks-{marker}.json")
    assert len(requests) == 4 and changes <= 3
    (tmp_path / "02_distances-marks-ann.json").write_text("last week's")
    done = knn("mark", "03", tmp_path, cwd=room.root)
    assert done.returncode == 0 and "Took in 300 marks" in done.stdout
    assert {s: int(row[WRITTEN]) for s, row in room.scores().items()} == {
        student: len(kind) for student, kind in kinds.items()
    }


def test_marks_and_comments_outlive_the_tab_and_reach_the_feedback(page, room, tmp_path):
    room.grade(ann=work("Same."), bob=work("Same."), cat=work("Same."), blank=work(""))
    write_pages(room.course, room.master)
    opened(page, room)
    for part in ("#asked", "#answer", "[data-rubric] label >> nth=2", "#comment", "#done"):
        expect(page.locator(part)).to_be_in_viewport()
    press(page, "1", "3", "c")
    page.keyboard.type("Say why, see [this](https://example.org/x).\n\n")
    press(page, "=", "q")
    page.close()
    page = page.context.new_page()
    opened(page, room)
    expect(page.locator("#progress")).to_contain_text("1 of 3 marked, 1 not yet in a file")
    expect(page.locator("#score")).to_have_text("2 of 3")
    press(page, "Enter")
    page.locator("[data-rubric] label").nth(1).click()
    page.locator("#typed").fill("7")
    expect(page.locator("#score")).to_have_text("1 of 3")
    page.locator("#typed").fill("2,5")
    page.get_by_role("button", name="Done").click()
    take_in(room.course, room.master, [saved(page, tmp_path / "marks.json")])

    scores = {student: row[WRITTEN] for student, row in room.scores().items()}
    assert sorted(scores.values()) == ["0", "2", "2", "2.5"]
    for student in (student for student in scores if scores[student] == "2"):
        page.set_content(room.feedback(student))
        text = page.inner_text(f"#{WRITTEN}")
        assert re.findall(r"Earned|Missed", text) == ["Earned", "Missed", "Earned"]
        assert "Say why, see this (https://example.org/x)." in text
        assert "noisy patient" not in text and not leaks.secrets_in(MASTER, text)


def test_maths_and_pictures_show_and_nothing_of_the_students_runs(page, room):
    Image.new("RGB", (40, 30), "red").save(png := io.BytesIO(), "PNG")
    attack = "</template><script>window.ran=1</script><img src=x onerror='window.ran=1'>"
    book = notebook(RIGHT | {WRITTEN: f"$\\frac{{a}}{{b}}$ ![](attachment:a.png) {attack}"})
    book.cells[at(book, WRITTEN)].attachments = {
        "a.png": {"image/png": base64.b64encode(png.getvalue() + b"<script>").decode()},
        "b.png": {"image/png": '"><script>window.ran=1</script>'},
        "c.svg": {"image/svg+xml": attack},
    }
    room.grade(eve=as_bytes(book))
    write_pages(room.course, room.master)
    opened(page, room)
    answer = page.locator("#answer")
    expect(answer).to_contain_text("<script>window.ran=1")
    assert answer.locator("img").evaluate("image => image.naturalWidth") == 40
    assert answer.locator("mfrac").count() == 1 and page.evaluate("window.ran") is None


@pytest.fixture
def marked(room, tmp_path):
    """Takes in a file as a page of `marker` saves it, with a mark for ann's first answer."""
    room.grade(ann=work("First."))
    write_pages(room.course, room.master)
    html = (room.course.grades(ID) / "marking/marker.html").read_text(encoding="utf-8")
    ((key, digest, _),) = json.loads(re.search(r'id="data">(.*?)</script>', html)[1])["answers"]

    def take(*marks):
        paths = []
        for marker, time, points in marks:
            mark = {"key": key, "answer": digest, "at": time, "share": points / 3, "items": []}
            content = {"format": 1, "assignment": ID, "marker": marker}
            paths.append(tmp_path / f"{marker}{time}.json")
            paths[-1].write_text(json.dumps(content | {"marks": [mark | {"comment": f"c{time}"}]}))
        lines, _ = take_in(room.course, room.master, paths)
        return room.scores()["ann"][WRITTEN], "\n".join(lines)

    return take


def test_a_markers_latest_word_counts_in_any_order(marked, room):
    assert marked(("a", 2, 2), ("a", 1, 1))[0] == "2"
    assert marked(("a", 1, 1))[0] == marked(("a", 2, 2))[0] == "2"
    assert marked(("a", 3, 3))[0] == "3"
    assert "c3" in room.feedback("ann") and "c2<" not in room.feedback("ann")


def test_a_disagreement_overwrites_nothing(marked, room):
    marked(("a", 1, 1))
    score, said = marked(("b", 2, 3))
    assert score == "1" and "b gives 3, but a has 1" in said
    room.mark("ann", WRITTEN, 2)
    score, said = marked(("a", 5, 3))
    assert score == "2" and "the formgrader has 2" in said


def test_a_mark_and_its_comment_belong_to_their_text(marked, room):
    marked(("a", 1, 1))
    room.grade(ann=work("Second."))
    assert "From your instructor" not in room.feedback("ann")
    score, said = marked(("a", 2, 3))
    assert score == "" and "the answer has changed" in said
    room.grade(ann=work("First."))
    assert room.scores()["ann"][WRITTEN] == "1" and "<p>c1</p>" in room.feedback("ann")


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"\xff\xfe{", b"[" * 100_000, b'{"format": 1, "assignment": "x"}']
)
def test_a_bad_file_is_refused(room, tmp_path, content):
    (tmp_path / "marks.json").write_bytes(content)
    with pytest.raises(UserError, match="not a file that a marking page saved"):
        take_in(room.course, room.master, [tmp_path / "marks.json"])


def test_late_work_is_added_without_moving_anyones_answers(room):
    def shares():
        return json.loads((room.course.grades(ID) / "marking/split.json").read_text())["owners"]

    room.grade(**{f"early{n}": work(f"Answer {n}") for n in range(5)})
    write_pages(room.course, room.master, ["a", "b"])
    before = shares()
    room.grade(later=work("Answer 0"))
    assert sum("3 to mark" in line for line in write_pages(room.course, room.master)) == 2
    assert before.items() < shares().items()


def test_an_overruled_test_is_explained_and_mending_it_holds_nothing_up(room):
    room.grade(ann=work("Text.", WRONG))
    room.mark("ann", WRITTEN, 3)
    room.mark("ann", "knn_regress_core", 3)
    room.publish()
    page = room.feedback("ann")
    assert "gave this answer 0 of 5 points. Your instructor changed that to 3." in page
    room.grade(ann=work("Text."))
    assert (room.scores()["ann"]["status"], room.scores()["ann"]["total"]) == ("graded", "36")


def test_a_mistyped_number_is_never_a_mark(page, room):
    room.grade(ann=work("One."), bob=work("Two."))
    write_pages(room.course, room.master)
    opened(page, room)
    page.keyboard.type("an15")
    page.click("#done")
    expect(page.locator("#progress")).to_have_text("0 of 2 marked")
    expect(page.locator("#score")).to_have_text("3 of 3")
    page.click("#skip")
    expect(page.locator("#progress")).to_contain_text("1 begun")


def test_a_mark_does_not_outlast_a_pasted_picture(room):
    def pasted(color):
        Image.new("RGB", (4, 4), color).save(png := io.BytesIO(), "PNG")
        book = notebook(RIGHT | {WRITTEN: "See ![a](attachment:a.png)"})
        picture = {"image/png": base64.b64encode(png.getvalue()).decode()}
        book.cells[at(book, WRITTEN)].attachments = {"a.png": picture}
        return as_bytes(book)

    # As the first release recorded it: the text alone.
    room.grade(ann=work("See ![a](attachment:a.png)"))
    room.mark("ann", WRITTEN, 3)
    for color, status in [("red", "graded"), ("blue", "needs_marking"), ("red", "graded")]:
        room.grade(ann=pasted(color))
        assert room.scores()["ann"]["status"] == status
    assert "(Your picture.)" in room.feedback("ann") and "attachment" not in room.feedback("ann")


@pytest.mark.parametrize(
    "words",
    ["For Markers:", "**For markers**:", "(for the marker)", "Graders:", "_Note to markers_ -"],
)
def test_the_markers_part_of_an_item_is_theirs_however_it_is_headed(words):
    task = MASTER.task(WRITTEN)
    slipped = replace(task, solution=task.solution.replace("For markers:", words))
    assert rubric_of(slipped) == rubric_of(task)
