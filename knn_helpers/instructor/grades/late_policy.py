"""Due dates, the penalty and extensions, from late.toml and from nbgrader."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from knn_helpers.errors import UserError, did_you_mean
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.gradebook.deadlines import Deadlines, read_deadlines
from knn_helpers.instructor.lms.nbgrader import Penalty, read_penalty
from knn_helpers.instructor.settings import read_toml

FILE = "late.toml"
_SHARED = ("timezone", "lms_timezone", "percent_per_day")
_OWN = ("due", "extensions", "days_late")
_EXAMPLE = '"2026-10-23 17:00"'


@dataclass(frozen=True)
class Policy:
    """One assignment's. Deadlines are in the course's time zone."""

    due: datetime | None = None
    lms_zone: ZoneInfo | None = None  # that of the LMS's times, which name none
    percent_per_day: float = 0
    extensions: dict[str, datetime] = field(default_factory=dict)
    days_late: dict[str, int] = field(default_factory=dict)  # given by hand
    penalty: Penalty | None = None  # nbgrader's, in place of percent_per_day


def fault(where: str, problem: str) -> UserError:
    return UserError(f"{FILE}, {where}: {problem}")


def _zone(where: str, name: Any) -> ZoneInfo | None:
    if name is None:
        return None
    known = available_timezones()
    # `EST` is a zone too, but one without daylight saving, which is seldom what is meant.
    if not isinstance(name, str) or name not in known or not ("/" in name or name == "UTC"):
        hint = did_you_mean(str(name), [zone for zone in known if "/" in zone])
        raise fault(where, f"{name!r} is not a time zone like 'America/New_York'.{hint}")
    return ZoneInfo(name)


def _deadline(where: str, given: Any, zone: ZoneInfo | None) -> datetime:
    if zone is None:
        raise fault(where, 'it needs a time zone. Add a first line like timezone = "Europe/Paris".')
    try:
        time = datetime.fromisoformat(given) if isinstance(given, str) and ":" in given else given
    except ValueError:
        time = None
    if not isinstance(time, datetime) or not 2000 <= time.year < 3000:
        raise fault(where, f"{given} is not a date with a time of day, like {_EXAMPLE}.")
    if time.tzinfo:
        return time.astimezone(zone)
    if zone.utcoffset(time) != zone.utcoffset(time.replace(fold=1)):
        raise fault(where, f"the clocks change at {time}. Choose another time, or add the offset.")
    return time.replace(tzinfo=zone)


def _days(where: str, given: Any) -> int:
    if type(given) is not int or not 0 <= given <= 1000:
        raise fault(where, f"{given!r} is not a whole number of days.")
    return given


def _percent(where: str, given: Any) -> float:
    if type(given) not in (int, float) or not (given == 0 or 1 <= given <= 100):
        hint = "For 10%, write 10, without quotation marks."
        raise fault(where, f"{given!r} is not 0 or a number from 1 to 100. {hint}")
    return given


def _by_student(where: str, table: Any) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise fault(where, f'write it as a table: [{where}], then lines like "1234" = 2.')
    for student, value in table.items():
        if isinstance(value, dict):
            raise fault(where, f"put the name that begins with {student!r} in quotation marks.")
    return table


def _agreed(where: str, ours: datetime | None, nbgraders: datetime) -> datetime:
    if ours and ours.timestamp() != nbgraders.timestamp():
        both = f"{ours:%Y-%m-%d %H:%M:%S %Z}, but nbgrader has {nbgraders:%Y-%m-%d %H:%M:%S %Z}"
        raise fault(where, f"this is {both}. Make them the same, or remove one.")
    return nbgraders


def _policy(
    name: str,
    table: dict[str, Any],
    shared: dict[str, Any],
    nbgrader: Deadlines,
    penalty: Penalty | None,
) -> Policy:
    for key in table.keys() - {*_SHARED, *_OWN}:
        raise fault(f"[{name}]", f"{key!r} is not a setting.{did_you_mean(key, _SHARED + _OWN)}")
    settings = shared | table
    zone = _zone("timezone", settings.get("timezone"))
    due = _deadline(f"{name}.due", table["due"], zone) if "due" in table else None
    if nbgrader.due:
        due = _agreed(f"{name}.due", due, nbgrader.due.astimezone(zone or UTC))
    extensions = {}
    for student, given in _by_student(f"{name}.extensions", table.get("extensions", {})).items():
        where = f"{name}.extensions, {student}"
        if due is None:
            raise fault(where, f"an extension needs a due date, like due = {_EXAMPLE}.")
        if isinstance(given, int | float):
            extensions[student] = due + timedelta(days=_days(where, given))
        else:
            extensions[student] = _deadline(where, given, zone)
        if extensions[student] < due:
            raise fault(where, f"{given} is before the due date.")
    for student, longer in nbgrader.extensions.items():
        if due is None:
            raise UserError(f"{name}: {student} has an extension in nbgrader, but nothing is due.")
        until = (due.astimezone(UTC) + longer).astimezone(due.tzinfo)
        where = f"{name}.extensions, {student}"
        extensions[student] = _agreed(where, extensions.get(student), until)
    if penalty and "percent_per_day" in settings:
        raise fault("percent_per_day", "nbgrader_config.py sets a late policy too. Remove one.")
    days_late = {
        student: _days(f"{name}.days_late, {student}", given)
        for student, given in _by_student(f"{name}.days_late", table.get("days_late", {})).items()
    }
    if "percent_per_day" in table and table["percent_per_day"] and not (due or days_late):
        raise fault(f"[{name}]", f"a penalty needs a due date, like due = {_EXAMPLE}.")
    lms_zone = _zone("lms_timezone", settings.get("lms_timezone")) or zone
    percent = _percent("percent_per_day", settings.get("percent_per_day", 0))
    return Policy(due, lms_zone, percent, extensions, days_late, penalty)


def load_policies(course: Course) -> dict[str, Policy]:
    """A policy for every assignment. Without a due date, nobody is late."""
    content = read_toml(
        course.root / FILE, f"names and dates in straight quotation marks, like {_EXAMPLE}"
    )
    shared = {key: content.pop(key) for key in _SHARED if key in content}
    deadlines, penalty = defaultdict(Deadlines, read_deadlines(course)), read_penalty(course)
    policies: dict[str, Policy] = {}
    for name, table in content.items():
        if name in _OWN:
            raise fault(name, "it belongs under an assignment's number, like [03].")
        if not isinstance(table, dict):
            raise fault(name, f"this is not a setting.{did_you_mean(name, _SHARED)}")
        try:
            id = course.resolve(name)
        except UserError as error:
            raise fault(f"[{name}]", str(error)) from error
        if id in policies:
            raise fault(f"[{name}]", f"{id} is there under two names. Use one.")
        policies[id] = _policy(name, table, shared, deadlines[id], penalty)
    return {
        id: policies.get(id) or _policy(id, {}, shared, deadlines[id], penalty)
        for id in course.ids()
    }
