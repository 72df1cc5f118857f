"""Due dates, extensions and late policies that are set in nbgrader."""

import pytest

from classroom import ID
from knn_helpers.errors import UserError
from knn_helpers.instructor.grades.export_sheet import export_sheet
from knn_helpers.instructor.grades.export_table import export_table
from manglings import MASTER, WRITTEN, mangled

FULL = MASTER.points
ZERO = 'c.LateSubmissionPlugin.penalty_method = "zero"'
HOURLY = """from nbgrader.plugins import BasePlugin
class Hourly(BasePlugin):
    def late_submission_penalty(self, student_id, score, total_seconds_late):
        return total_seconds_late / 3600
"""
PARIS = 'timezone = "Europe/Paris"\n'
HANDED_IN = {"1": "01 17:00:00", "2": "01 20:00:00", "3": "03 09:00:00"}


@pytest.fixture
def room(room):
    """Student 1 is just on time, 2 is three hours late, and 3 has an extension of two days."""
    for student, time in HANDED_IN.items():
        room.put(student, f"{ID}.ipynb", mangled())
        room.put(student, "timestamp.txt", f"2026-10-{time} UTC".encode())
    room.grade()
    for student in HANDED_IN:
        room.mark(student, WRITTEN, 3)
    with room.gradebook() as book:
        book.update_or_create_assignment(ID, duedate="2026-10-01T13:00 -0400")  # as the formgrader
        book.grant_extension(ID, "3", days=2)
    return room


def configure(room, config="", late=""):
    with (room.root / "nbgrader_config.py").open("a", encoding="utf-8") as file:
        file.write(f"\n{config}\n")
    (room.root / "late.toml").write_text(late, encoding="utf-8")
    (room.root / "hourly.py").write_text(HOURLY, encoding="utf-8")


@pytest.mark.parametrize(
    ("config", "late", "kept"),
    [
        ("", "", FULL),
        (ZERO, "", 0),
        ('c.AssignLatePenalties.plugin_class = "hourly.Hourly"', "", FULL - 3),
        ("", "percent_per_day = 25", 0.75 * FULL),
        (ZERO, f'{PARIS}[03]\ndue = "2026-10-01 19:00"', 0),
        (ZERO, "[03.extensions]\n2 = 1", FULL),
        (ZERO, "[03.days_late]\n2 = 0", FULL),
    ],
)
def test_they_count_in_every_export(room, tmp_path, config, late, kept):
    configure(room, config, late)
    room.grade()  # which must keep the due date and the extension
    sheet, out = tmp_path / "canvas.csv", tmp_path / "out.csv"
    rows = [f"Student,ID,Section,{ID} (9)", f"Points Possible,,,{FULL}"]
    sheet.write_text("\n".join(rows + [f"S{n},{n},A," for n in HANDED_IN]), encoding="utf-8")

    def points(path, key, column):
        return [float(room.scores(path, key)[student][column]) for student in HANDED_IN]

    export_table(room.course, out)
    assert points(out, "student", ID) == [FULL, kept, FULL]
    assert room.nbgrader("export")[0] == 0
    assert points(room.root / "grades.csv", "student_id", "score") == [FULL, kept, FULL]
    export_sheet(room.course, room.master, sheet, out)
    assert points(out, "ID", f"{ID} (9)") == [FULL, kept, FULL]


def test_what_conflicts_or_cannot_be_read_is_refused_with_the_cause(room, tmp_path):
    shipped = (room.root / "nbgrader_config.py").read_bytes()
    for config, late, cause in [
        ("", f'{PARIS}[03]\ndue = "2026-10-01 17:00"', "17:00:00 CEST, but nbgrader has .* 19:00"),
        ("", "[03.extensions]\n3 = 1", "extensions, 3: .* but nbgrader has 2026-10-03"),
        (ZERO, "percent_per_day = 0", "sets a late policy too"),
        (ZERO.replace("zero", "half"), "", "penalty_method"),
        ('c.AssignLatePenalties.plugin_class = "nowhere.Hourly"', "", "nowhere"),
        (ZERO[:-1], "", "SyntaxError"),
    ]:
        (room.root / "nbgrader_config.py").write_bytes(shipped)
        configure(room, config, late)
        with pytest.raises(UserError, match=cause):
            export_table(room.course, tmp_path / "out.csv")
    assert not (tmp_path / "out.csv").exists()


def test_a_policy_for_one_command_only_is_refused(room):
    for command in (["autograde", ID], ["export"]):
        status, log = room.nbgrader(*command, "--LateSubmissionPlugin.penalty_method=zero")
        assert status == 1 and "nbgrader_config.py, where every export" in log


def test_the_zone_of_an_lms_time_is_asked_for(room, tmp_path):
    name = "HW3_bo_attempt_2026-10-01-18-00-00_work.ipynb"
    (room.inbox / name).write_bytes(mangled())
    room.collect()
    room.grade()
    with pytest.raises(UserError, match="timezone"):
        export_table(room.course, tmp_path / "out.csv")
