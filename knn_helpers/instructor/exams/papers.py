"""A paper and its key, as PDF. The template gets data, so no text is ever read as markup."""

import json
import tempfile
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import typst

from knn_helpers.drill.problem import TOLERANCE, Problem
from knn_helpers.instructor.exams.topics import Topic, expected_minutes


def points_of(part: Problem) -> int:
    """A point for each step of a calculation. One of two labels is too easily guessed for more."""
    return len(part.working) if part.is_worked else 1 if len(part.choices) == 2 else 2


def _part(part: Problem) -> dict[str, Any]:
    is_number = not part.choices
    return {
        "question": part.question,
        "options": [list(pair) for pair in zip(part.choices, part.options, strict=False)],
        "choices": list(part.choices),
        "points": points_of(part),
        "is_worked": part.is_worked,
        "room": len(part.working) + 3 if part.is_worked else 0,
        "answer": part.shown_answer + (f" (within {TOLERANCE:g})" if is_number else ""),
        "working": part.working,
        "slips": [[part.shown(value), hint] for value, hint in part.slips if not part.options],
    }


def paper_and_key(
    heading: dict[str, str], problems: Sequence[tuple[Topic, Problem]], seed: int
) -> tuple[bytes, bytes]:
    """`heading` has the course, the title and the version. Only the key gets the seed."""
    with tempfile.TemporaryDirectory() as folder:
        listed = []
        for number, (topic, problem) in enumerate(problems, 1):
            if picture := problem.picture():
                Path(folder, f"{number}.png").write_bytes(picture.png)
            listed.append(
                {
                    "topic": topic.name,
                    "setting": problem.setting,
                    "steps": problem.steps,
                    "code": problem.code,
                    "rows": problem.shown_rows(),
                    "picture": picture and {"file": f"{number}.png", "alt": picture.alt},
                    "parts": [_part(part) for part in problem.parts],
                }
            )
        data = heading | {"minutes": expected_minutes([t for t, _ in problems]), "problems": listed}
        template = Path(folder, "paper.typ")
        template.write_bytes((files(__package__) / "paper.typ").read_bytes())
        paper, key = (
            typst.compile(str(template), sys_inputs={"data": json.dumps(data | {"seed": shown})})
            for shown in (None, str(seed))
        )
    return paper, key
