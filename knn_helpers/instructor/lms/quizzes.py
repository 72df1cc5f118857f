"""Pools of problems as Canvas's QTI zip and Moodle's XML."""

import base64
import contextlib
import html
import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from knn_helpers.drill import markup
from knn_helpers.drill.problem import TOLERANCE, Problem

_A_NUMBER = " Give a decimal number. Keep three decimals as you work; two in the answer are enough."


@dataclass(frozen=True)
class Pool:
    """Each student gets one of these problems."""

    name: str
    points: int
    problems: Sequence[Problem]


def _question(problem: Problem) -> str:
    return f"<p>{html.escape(problem.question + _A_NUMBER * (not problem.choices))}</p>"


def _canvas_question(problem: Problem, file: str) -> Iterator[str]:
    """In text2qti's Markdown, where a dollar would begin maths."""
    body = [markup.material(problem), _question(problem)]
    if picture := problem.picture():
        Path(file).write_bytes(picture.png)
        body.insert(1, f"![{picture.alt}]({file})")
    yield "1.  " + "\n\n    ".join(filter(None, body)).replace("$", "&#36;")
    yield f"... {markup.working(problem)}".replace("$", "&#36;")
    if not isinstance(problem.answer, str):
        # text2qti refuses a range that ends at 0.
        margin = TOLERANCE + 0.001 * (abs(abs(problem.answer) - TOLERANCE) < 0.0005)
        yield f"=   {problem.answer:.4f} +- {margin:g}"
    for letter, choice in zip("abcdefghij", problem.choices, strict=False):
        yield f"{'*' * (choice == problem.answer)}{letter}) {html.escape(problem.worded(choice))}"


def canvas_quiz(title: str, pools: Sequence[Pool]) -> bytes:
    from text2qti.config import Config
    from text2qti.qti import QTI
    from text2qti.quiz import Quiz

    lines = [f"Quiz title: {' '.join(title.split())}"]
    # text2qti reads pictures from the working folder.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for number, pool in enumerate(pools, 1):
            lines += ["GROUP", "pick: 1", f"points per question: {pool.points}"]
            for variant, problem in enumerate(pool.problems, 1):
                # Students can see a question's title, and a topic's name may give it away.
                lines.append(f"Title: Question {number}, variant {variant}")
                lines += _canvas_question(problem, f"figure-{number}-{variant}.png")
            lines.append("END_GROUP")
        return QTI(Quiz("\n".join(lines) + "\n", config=Config())).zip_bytes()


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _moodle_question(problem: Problem, name: str, points: int) -> Element:
    question = Element("question", type="multichoice" if problem.choices else "numerical")
    _text(question, "name", name)
    picture, image = problem.picture(), ""
    if picture:
        image = f'<p><img src="@@PLUGINFILE@@/figure.png" alt="{html.escape(picture.alt)}"></p>'
    text = markup.material(problem) + image + _question(problem)
    holder = _text(question, "questiontext", text, format="html")
    if picture:
        file = SubElement(holder, "file", name="figure.png", path="/", encoding="base64")
        file.text = base64.b64encode(picture.png).decode()
    _text(question, "generalfeedback", markup.working(problem), format="html")
    SubElement(question, "defaultgrade").text = str(points)
    if problem.choices:
        for tag, value in {
            "single": "true",
            "shuffleanswers": "0",
            "answernumbering": "none",
        }.items():
            SubElement(question, tag).text = value
    for reply in problem.choices or [problem.answer, *dict(problem.slips)]:
        shown = html.escape(problem.worded(reply)) if isinstance(reply, str) else f"{reply:.4f}"
        fraction = "100" if reply == problem.answer else "0"
        answer = _text(question, "answer", shown, fraction=fraction, format="html")
        _text(answer, "feedback", html.escape(problem.hint_for(reply)), format="html")
        if not problem.choices:
            SubElement(answer, "tolerance").text = str(TOLERANCE)
    return question


def moodle_quiz(title: str, pools: Sequence[Pool]) -> bytes:
    """A category for each pool. In a category's path, a slash of its name is doubled."""
    quiz, top = Element("quiz"), re.sub(r"/+", "//", title.strip("/ "))
    for number, pool in enumerate(pools, 1):
        category = SubElement(quiz, "question", type="category")
        _text(category, "category", f"$course$/top/{top}/{number:02} {pool.name}")
        for variant, problem in enumerate(pool.problems, 1):
            quiz.append(_moodle_question(problem, f"{pool.name}, variant {variant}", pool.points))
    indent(quiz)
    return tostring(quiz, encoding="UTF-8", xml_declaration=True)
