"""course.toml: the course's name, and the assignments that the instructor composes or adjusts."""

import functools
import json
import math
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from knn_helpers.errors import UserError, did_you_mean

FILE = "course.toml"
_EXAMPLES = {
    "name": '"CS 445"',
    "assignments": "[assignments.hw1]",
    "title": '"Homework 1"',
    "exercises": '["euclidean", "k_nearest"]',
    "points": "{ euclidean = 5 }",
    "files": '["data/bikes.csv"]',
}


@dataclass(frozen=True)
class Plan:
    """One assignment's table. Without `exercises`, it adjusts a master of that id."""

    title: str = ""
    exercises: list[str] = field(default_factory=list)
    points: dict[str, float] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Settings:
    name: str = ""
    assignments: dict[str, Plan] = field(default_factory=dict)

    def dumps(self) -> str:
        """As TOML, whose strings, numbers and lists are written as in JSON."""
        quoted = functools.partial(json.dumps, ensure_ascii=False)
        lines = [f"name = {quoted(self.name)}"] if self.name else []
        for id, plan in self.assignments.items():
            settings = {
                key: value for key, value in vars(plan).items() if value and key != "points"
            }
            settings |= {f"points.{quoted(name)}": value for name, value in plan.points.items()}
            lines += [f"[assignments.{id}]", *(f"{k} = {quoted(v)}" for k, v in settings.items())]
        return "\n".join(lines)


def read_toml(path: Path, quoting: str) -> dict[str, Any]:
    """Empty if there is no such file. `quoting` says what to put in quotation marks."""
    names = (path.name, f"{path.name}.txt")
    misnamed = [file for file in path.parent.glob("*.[tT]*") if file.name.lower() in names]
    if misnamed and not path.exists():
        raise UserError(f"Rename {misnamed[0].name} to {path.name}, or remove it.")
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except UnicodeDecodeError as error:
        raise UserError(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError(f"{path.name} is not valid TOML: {error}. Put {quoting}.") from error


def fault(id: str, problem: str) -> UserError:
    return UserError(f"{FILE}{id and f', [assignments.{id}]'}: {problem}")


def _is_line(value: Any) -> bool:
    return isinstance(value, str) and value.strip() != "" and value.isprintable()


def _check(id: str, table: Any, kinds: dict[str, type]) -> None:
    if not isinstance(table, dict):
        raise fault(id, "write it as a table, with its settings on the lines below.")
    for key, value in table.items():
        if key not in kinds:
            place = " It belongs at the top." if id else " It belongs under [assignments.ID]."
            place *= key in _EXAMPLES
            raise fault(id, f"{key!r} is not a setting here.{place or did_you_mean(key, kinds)}")
        texts = [] if isinstance(value, dict) else value if isinstance(value, list) else [value]
        if not (isinstance(value, kinds[key]) and all(map(_is_line, texts))):
            raise fault(id, f"write {key} like {_EXAMPLES[key]}.")
        if twice := [text for text in texts if texts.count(text) > 1]:
            raise fault(id, f"{twice[0]!r} is listed twice.")


def _plan(id: str, table: Any) -> Plan:
    _check(id, table, {"title": str, "exercises": list, "points": dict, "files": list})
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,49}", id):
        raise fault(id, "an id has up to 50 letters, digits, _ and -, as in hw1.")
    for name, points in table.get("points", {}).items():
        if type(points) not in (int, float) or not (math.isfinite(points) and 0 <= points <= 1000):
            raise fault(id, f"the points of {name} must be a number from 0 to 1000, unquoted.")
    return Plan(**table)


def read_settings(root: Path) -> Settings:
    content = read_toml(root / FILE, 'each name in straight quotation marks, like "euclidean"')
    _check("", content, {"name": str, "assignments": dict})
    plans = {id: _plan(id, table) for id, table in content.get("assignments", {}).items()}
    return Settings(content.get("name", "").strip(), plans)
