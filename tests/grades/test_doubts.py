"""The ways to settle work that may have failed only for the grader's environment."""

from classroom import CONFINED, ID
from knn_helpers.instructor.grades import grading
from knn_helpers.instructor.scoring.grader import Grader
from manglings import AUTOMATIC, RIGHT, WRITTEN, mangled

ANSWER = RIGHT["knn_regress"].replace("np.array(predictions)", "same(predictions)")
NEEDY = mangled(answers=RIGHT | {"knn_regress": f"from mine import same\n{ANSWER}", WRITTEN: ""})


def test_held_work_is_settled_by_points_or_by_what_it_lacks(room):
    def standings():
        return {student: (row["status"], row["total"]) for student, row in room.scores().items()}

    room.collect(ada=NEEDY, bo=NEEDY)
    with Grader(room.course, ID, CONFINED, jobs=1) as grader:
        grading.grade(room.course, room.master, grader)
        assert set(standings().values()) == {("needs_attention", "")}
        assert "No module named 'mine'" in room.autograded("ada").read_text(encoding="utf-8")
        assert not room.course.feedback("ada", ID).exists()

        room.mark("ada", "knn_regress_core", 3)
        room.publish()
        assert standings()["ada"] == ("needs_attention", "")
        room.mark("ada", "knn_regress_edge", 0)
        room.put("bo", "mine.py", b"same = list")
        assert grading.grade(room.course, room.master, grader).changes == {}
    assert standings() == {
        "ada": ("graded", f"{AUTOMATIC - 2:g}"),
        "bo": ("graded", f"{AUTOMATIC:g}"),
    }
    assert "from mine import same" in room.feedback("ada") and "NameError" not in room.feedback(
        "ada"
    )
