import re
from datetime import UTC, datetime

import pytest

from collecting_desk import Desk
from knn_helpers.errors import UserError
from knn_helpers.instructor.grades.late_policy import load_policies
from knn_helpers.instructor.grades.lateness import Lateness, lateness_of_class
from knn_helpers.instructor.grades.score import final_score
from knn_helpers.instructor.lms.sheet import Enrolled
from knn_helpers.instructor.submissions.submission import Submission
from lms_makers import MASTER, moodle_time
from support import ROOT

ZONE = 'timezone = "America/New_York"\n'
POLICY = f'{ZONE}percent_per_day = 10\n[03]\ndue = "2026-10-31 17:00"\n'  # clocks go back next day


@pytest.fixture
def late(tmp_path):
    course = Desk(tmp_path).course

    def late(policy, time=None, modified="", extended_to="", **facts):
        (course.root / "late.toml").write_text(policy, encoding="utf-8")
        row = Enrolled("Moodle", "7", "Ann Lee", ("ann@x.org",), modified, extended_to)
        submissions = [Submission("7", "Ann Lee", row=row, submitted_at=time, **facts)]
        submissions += [Submission(id, "Bo Ek", missing=True) for id in ("8", "9")]
        policy = load_policies(course)[MASTER.id]
        return lateness_of_class(MASTER.id, policy, submissions)["7"]

    return late


@pytest.mark.parametrize(
    "time, days",
    [
        (datetime(2026, 10, 31, 17, 0), 0),
        (datetime(2026, 10, 31, 17, 1), 1),
        (datetime(2026, 11, 1, 17, 0), 1),  # 25 hours later
        (datetime(2026, 11, 1, 17, 1), 2),
        (datetime(2026, 12, 1, 9, 0), 31),
    ],
)
def test_each_day_begun_counts_on_the_local_clock(late, time, days):
    for found in (late(POLICY, time), late(POLICY, modified=moodle_time(time))):
        assert (found.days, found.percent) == (days, min(100, 10 * days))


def test_time_zones(late):
    assert late(POLICY, datetime(2026, 10, 31, 21, 0, tzinfo=UTC)).days == 0
    assert late(POLICY, datetime(2026, 10, 31, 21, 1, tzinfo=UTC)).days == 1
    assert late(f'lms_timezone = "Europe/Paris"\n{POLICY}', datetime(2026, 10, 31, 22)).days == 0
    spring = f"{ZONE}[03]\ndue = 2026-03-07T22:00:00Z"
    assert late(spring, datetime(2026, 3, 8, 17, 30)).days == 2  # 23.5 hours later


def test_there_is_no_penalty_unless_one_is_set(late):
    time = datetime(2026, 11, 2, 9)
    assert late("", time) == Lateness()
    found = late(POLICY.replace("percent_per_day = 10", ""), time)
    assert (found.days, final_score(30, 36, found.percent)) == (2, 30)
    assert [final_score(total, 40, late(POLICY, time).percent) for total in (30, 5)] == [22, 0]


@pytest.mark.parametrize("line", ["7 = 2", '"ANN@x.org" = 2', '"Ann Lee" = "2026-11-02 17:00"'])
def test_an_extension_moves_the_deadline(late, line):
    policy = f"{POLICY}[03.extensions]\n{line}\n8 = 1"
    assert [late(policy, datetime(2026, 11, 2, 17, m)).days for m in (0, 1)] == [0, 1]


def test_an_extension_that_moodle_granted_counts(late):
    until = f"Extension granted until: {moodle_time(datetime(2026, 11, 3, 9))}"
    assert late(POLICY, datetime(2026, 11, 3, 10), extended_to=until).days == 1


@pytest.mark.parametrize("day, days", [(29, 2), (31, 0)])
def test_a_rows_own_due_date_is_the_deadline_even_if_it_is_earlier(late, day, days):
    own = moodle_time(datetime(2026, 10, day, 12))
    assert late(POLICY, datetime(2026, 10, 31, 11), extended_to=own).days == days


def test_no_time_is_invented(late):
    for found in (
        late(POLICY, flagged_late=True, lms="Canvas"),
        late("", flagged_late=True, lms="Canvas"),
        late(POLICY),
        late(POLICY, modified=moodle_time(datetime(2026, 11, 5)), superseded=True),
    ):
        assert found.doubt and not found.percent
    assert late(f"{POLICY}days_late.7 = 3", flagged_late=True).percent == 30
    assert late(f"{POLICY}days_late.7 = 0", datetime(2026, 11, 5)) == Lateness()
    with pytest.raises(UserError, match="two meanings"):
        late(POLICY, modified="11/02/2026 10:00")


@pytest.mark.parametrize(
    "policy, message",
    [
        (POLICY.replace(ZONE, ""), "needs a time zone"),
        (POLICY.replace("New_York", "New York"), "Did you mean 'America/New_York'"),
        (POLICY.replace("America/New_York", "EST"), "not a time zone like"),
        (POLICY.replace("percent_per", "percent_a"), "Did you mean 'percent_per_day'"),
        (POLICY.replace("= 10", "= 0.1"), "For 10%, write 10"),
        (POLICY.replace("= 10", "= 10%"), "not valid TOML.*line 2"),
        (POLICY.replace("= 10", "= nan"), "from 1 to 100"),
        (POLICY.replace("[03]", "[09]"), "No single assignment"),
        (POLICY.replace("[03]", ""), "belongs under an assignment"),
        (POLICY.replace(" 17:00", ""), "with a time of day"),
        (POLICY.replace("10-31 17:00", "11-01 01:30"), "the clocks change"),
        (f"{POLICY}[3]", "under two names"),
        (f"{POLICY}[03.extension]", "Did you mean 'extensions'"),
        (f"{POLICY}extensions = 2", "write it as a table"),
        (f"{POLICY}extensions.77 = 1", "nobody called '77'"),
        (f'{POLICY}extensions."Bo Ek" = 1', "could be 8 or 9"),
        (f"{POLICY}extensions.ann.lee = 1", "quotation marks"),
        (f'{POLICY}extensions = {{7 = 1, "Ann Lee" = 2}}', "there twice"),
        (f'{POLICY}extensions.7 = "2025-11-02 17:00"', "before the due date"),
        (f"{POLICY}days_late.7 = 1.5", "whole number"),
        (f"{ZONE}[03]\nextensions.7 = 1", "needs a due date"),
        (f"{ZONE}[03]\npercent_per_day = 5", "needs a due date"),
    ],
    ids=range(22),
)
def test_a_mistake_in_the_file_is_named(late, policy, message):
    with pytest.raises(UserError, match=f"late.toml.*{message}"):
        late(policy)


def test_a_misnamed_file_is_not_passed_over(tmp_path):
    course = Desk(tmp_path).course
    (course.root / "late.toml.txt").write_text(POLICY, encoding="utf-8")
    with pytest.raises(UserError, match="Rename late.toml.txt"):
        load_policies(course)


def test_the_example_in_the_manual_is_valid(tmp_path):
    course = Desk(tmp_path).course
    manual = (ROOT / "docs" / "instructors.md").read_text(encoding="utf-8")
    example = re.search(r"```toml\n(timezone.*?)```", manual, re.DOTALL)[1]
    (course.root / "late.toml").write_text(example, encoding="utf-8")
    policy = load_policies(course)[MASTER.id]
    assert policy.percent_per_day == 10 and policy.extensions and policy.days_late
