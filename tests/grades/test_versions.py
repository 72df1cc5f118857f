"""The master is edited in mid-term, and work is graded against what was handed out."""

import copy
import shutil

import pytest

from classroom import CONFINED, ID
from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.synthetic import submission
from knn_helpers.instructor.authoring.versions import origins, read_submission
from knn_helpers.instructor.grades import grading
from knn_helpers.instructor.grades.handing_out import hand_out
from knn_helpers.instructor.scoring.grader import Grader
from manglings import AUTOMATIC, RIGHT, WRITTEN, as_bytes, at, mangled, notebook
from support import COURSE, IDS, master_of

NO_LABELS = ("cell_ids_changed", "metadata_stripped")


@pytest.fixture
def marked(room):
    room.grade(ada=mangled(), bare=mangled(*NO_LABELS), blank=mangled(answers={}))
    for student in ("ada", "bare"):
        room.mark(student, WRITTEN, 2.5, "Good.")
    room.grade()
    return room


def edit(room, grade_id, offset, *pairs):
    """Replace text in the cell `offset` from this one; with an offset of None, in all cells."""
    with room.editing_master() as book:
        for cell in book.cells if offset is None else [book.cells[at(book, grade_id) + offset]]:
            for old, new in pairs:
                cell.source = cell.source.replace(old, new)


def swap_options(room, reword=()):
    a, d = "Three classes and $k = 5$", "Two classes and $k = 9$"
    edit(room, "q_vote_ties", -1, (a, "@"), (d, a), ("@", d), *reword)
    for offset in (0, 2):
        edit(room, "q_vote_ties", offset, ('"d"', '"a"'))


def rename(room):
    for path in (room.course.master(ID), *room.course.bank_files(ID)):
        path.write_bytes(path.read_bytes().replace(b"knn_regress", b"knn_mean"))


def change_the_sum(room):
    edit(room, "q_prediction_time", -1, ("400 queries", "800 queries"))
    for offset in (0, 2):
        edit(room, "q_prediction_time", offset, ("60", "120"))


def change_the_contract(room):
    edit(room, "knn_regress", -1, ("Do not round it.", "Round it to two places."))
    edit(room, "knn_regress", 0, ("np.array(predictions)", "np.round(predictions, 2)"))
    edit(room, "", None, ("[nearest].mean(axis=1)", "[nearest].mean(axis=1).round(2)"))


def drop(room, *grade_ids):
    with room.editing_master() as book:
        first = at(book, grade_ids[0]) - 1
        del book.cells[first : at(book, grade_ids[-1]) + 1]


def state(room):
    folders = ("grades", "feedback", "autograded", "release")
    paths = [room.course.gradebook, *(p for top in folders for p in room.root.glob(f"{top}/**/*"))]
    return {path: path.read_bytes() for path in paths if path.is_file()}


@pytest.mark.parametrize("id", IDS)
def test_what_was_released_is_on_record_and_can_be_graded(id):
    master = master_of(id)
    assert (COURSE.handed_out(id) / "001.json").exists()
    assert not any(origin.faults or origin.letters for origin in origins(master))


@pytest.mark.parametrize("recorded", [True, False], ids=["recorded", "only in release"])
@pytest.mark.parametrize(
    "change", [("a sentence or two each", "two each"), ("Look at", "Look hard at")]
)
def test_a_reworded_prompt_changes_nothing(marked, change, recorded):
    before = marked.scores()
    if not recorded:
        shutil.rmtree(marked.course.handed_out(ID))
    edit(marked, WRITTEN, -1, change)
    hand_out(marked.course, [marked.master])
    assert marked.grade().changes == {}
    assert marked.scores() == before


@pytest.mark.parametrize(
    "change, cell",
    [
        (rename, "knn_mean"),
        (change_the_sum, "q_prediction_time"),
        (change_the_contract, "knn_regress"),
    ],
)
def test_what_cannot_be_carried_over_is_refused_and_changes_nothing(marked, change, cell):
    before = state(marked)
    change(marked)
    for command in (marked.grade, lambda: hand_out(marked.course, [marked.master])):
        with pytest.raises(UserError, match=f"Cell {cell}: .* Put the cell back"):
            command()
    assert state(marked) == before


def test_new_work_from_a_version_that_cannot_be_graded_is_held(room):
    change_the_sum(room)
    hand_out(room.course, [room.master])
    new = submission(room.master, RIGHT | {"q_prediction_time": "q_prediction_time = 120"})
    room.grade(ann=mangled(), bo=as_bytes(new))
    scores = room.scores()
    assert (scores["ann"]["status"], scores["bo"]["total"]) == (
        "needs_attention",
        f"{AUTOMATIC:g}",
    )
    assert "q_prediction_time" in scores["ann"]["notes"]


def test_a_corrected_key_counts_for_everybody_and_may_be_reworded_afterwards(marked):
    for offset in (0, 2):
        edit(marked, "q_prediction_time", offset, ("60", "61"))
    assert marked.grade().changes.keys() == {"ada", "bare"}
    edit(marked, "q_prediction_time", -1, ("About how", "How"))
    assert marked.grade().changes == {}


def test_swapped_options_are_read_as_each_student_saw_them(room):
    swap_options(room, reword=[("never be tied", "not be tied"), ("$k = 6$", "$k = 8$")])
    hand_out(room.course, [room.master])
    for letter in "ad":
        answers = RIGHT | {"q_vote_ties": f"q_vote_ties = '({letter.upper()})'"}
        room.hand_in(**{f"ann-{letter}": mangled(*NO_LABELS, answers=answers)})
        room.hand_in(**{f"bo-{letter}": as_bytes(submission(room.master, answers))})
    unclear = notebook()
    del unclear.cells[at(unclear, "q_vote_ties") - 1]
    room.collect(unclear=as_bytes(unclear))
    with Grader(room.course, ID, CONFINED, jobs=1) as grader:
        grading.grade(room.course, room.master, grader)
    points = {student: row["q_vote_ties"] for student, row in room.scores().items()}
    assert points == {"ann-d": "1", "ann-a": "0", "bo-a": "1", "bo-d": "0", "unclear": ""}
    assert "your d is now a" in room.feedback("ann-d")


@pytest.mark.parametrize(
    "cells, points",
    [(("knn_regress", "knn_regress_edge"), 5), (("q_everyone_votes", "q_everyone_votes_test"), 1)],
)
def test_a_dropped_exercise_takes_its_points_along_and_blames_nobody(marked, cells, points):
    drop(marked, *cells)
    assert marked.grade().changes["ada"] == (AUTOMATIC + 2.5, AUTOMATIC + 2.5 - points)
    assert marked.scores()["ada"]["notes"] == ""


def test_an_added_exercise_is_not_held_against_those_who_never_had_it(marked):
    with marked.editing_master() as book:
        cell = copy.deepcopy(book.cells[at(book, WRITTEN)])
        cell.id = cell.metadata.nbgrader.grade_id = "w_more"
        book.cells.append(cell)
    with marked.course.bank(ID).open("a") as bank:
        bank.write("\nENTRIES.append(Written('w_more', 'Recap'))\n")
    with pytest.raises(UserError, match="Cell w_more"):
        marked.grade()
    with marked.editing_master() as book:
        book.cells[-1].metadata.nbgrader.points = 0
    assert marked.grade().changes == {}


def test_a_removed_option_does_not_earn_the_point_of_the_one_that_took_its_letter(room):
    with room.editing_master() as book:
        prompt = book.cells[at(book, "q_vote_ties") - 1]
        c = next(line for line in prompt.source.splitlines() if "$k = 7$" in line)
        d = next(line for line in prompt.source.splitlines() if "$k = 9$" in line)
        moved = c.replace("Three", "Two").replace("$k = 7$", "$k = 9$")
        prompt.source = prompt.source.replace(d, "").replace(c, moved)
    for offset in (0, 2):
        edit(room, "q_vote_ties", offset, ('"d"', '"c"'))
    room.collect(
        **{
            x: mangled(answers=RIGHT | {"q_vote_ties": f"q_vote_ties = '{x[-1]}'"})
            for x in ("ann-c", "ann-d")
        }
    )
    with Grader(room.course, ID, CONFINED, jobs=1) as grader:
        grading.grade(room.course, room.master, grader)
    points = {student: row["q_vote_ties"] for student, row in room.scores().items()}
    assert points == {"ann-c": "0", "ann-d": "1"}


def test_a_version_that_only_lacks_a_line_is_told_from_the_one_before(room):
    with room.editing_master() as book:
        prompt = book.cells[at(book, "q_vote_ties") - 1]
        prompt.source = "\n".join(x for x in prompt.source.splitlines() if "$k = 7$" not in x)
    _, origin = read_submission(room.master, as_bytes(submission(room.master, RIGHT)))
    assert not origin.faults and not origin.letters


def test_a_changed_question_is_refused_though_its_old_key_was_never_recorded(marked):
    shutil.rmtree(marked.course.handed_out(ID))
    change_the_sum(marked)
    with pytest.raises(UserError, match="Cell q_prediction_time"):
        marked.grade()


def test_a_function_whose_changed_prompt_was_deleted_is_not_graded_by_guess(room):
    change_the_contract(room)
    for book in (notebook(), submission(room.master, RIGHT)):
        del book.cells[at(book, "knn_regress") - 1]
        assert "knn_regress" in read_submission(room.master, as_bytes(book))[1].faults


def test_a_stray_file_among_the_versions_is_ignored(room):
    folder = room.course.handed_out(ID)
    for name in ("001-Copy1.json", "._001.json"):
        shutil.copy(folder / "001.json", folder / name)
    edit(room, WRITTEN, -1, ("Look at", "Look hard at"))
    hand_out(room.course, [room.master])
    assert (folder / "002.json").exists()


def test_an_untouched_copy_of_an_earlier_version_attempts_nothing(room):
    edit(room, WRITTEN, -1, ("Look at the three curves that your `knn_regress` drew", "See those"))
    edit(room, "k_nearest", 0, ('"""', '"""Now: '))
    assert read_submission(room.master, mangled(answers={}))[0].attempted == set()
