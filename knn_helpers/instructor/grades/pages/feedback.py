"""One student's feedback. It holds prompts, lessons and verdicts, never tests or solutions."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from markupsafe import Markup

from knn_helpers.instructor.authoring.lessons import sections
from knn_helpers.instructor.authoring.master import Master, Task
from knn_helpers.instructor.bank import Question
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.pages.markup import prose, render
from knn_helpers.instructor.grades.results import Result

# Where `knn start` serves the lessons, unless that port was taken.
_LESSONS_IN_JUPYTERLAB = "http://localhost:8888/lab/tree/lessons"


@dataclass(frozen=True)
class _Section:
    """A part of a lesson. The page carries its text, so that the link works anywhere."""

    anchor: str
    title: str
    url: str
    text: Markup


@dataclass(frozen=True)
class _Item:
    name: str
    points: float
    is_written: bool
    is_question: bool
    prompt: Markup
    section: _Section | None


def _section(course: Course, lesson: str) -> _Section:
    unit, _, heading = lesson.partition("#")
    text = sections(course, unit).get(heading, "") if course.lesson(unit).exists() else ""
    return _Section(
        anchor=re.sub(r"\W+", "-", f"lesson {unit} {heading}").lower(),
        title=f"Lesson {unit.partition('_')[0].lstrip('0')}: {heading}",
        url=f"{_LESSONS_IN_JUPYTERLAB}/lesson_{unit}.ipynb#{quote(heading.replace(' ', '-'))}",
        text=prose(re.sub(r"</?(details|summary)>", "", text)),
    )


class Feedback:
    """What every student's page shares is rendered once."""

    def __init__(self, course: Course, master: Master) -> None:
        self._master = master
        lessons = dict.fromkeys(master.lesson_of(task) for task in master.tasks)
        self._sections = {lesson: _section(course, lesson) for lesson in lessons if lesson}
        self._items = [self._item(task) for task in master.tasks]

    def _item(self, task: Task) -> _Item:
        prompt = prose(re.sub(r"(?m)^#+ .*$", "", task.prompt))
        section = self._sections.get(self._master.lesson_of(task))
        is_question = isinstance(task.entry, Question)
        return _Item(task.name, task.points, task.is_written, is_question, prompt, section)

    def page(self, result: Result) -> str:
        return render(
            "feedback.html",
            title=self._master.title,
            course_name=self._master.course_name,
            most=self._master.points,
            result=result,
            items=self._items,
            sections=self._sections.values(),
        )


def with_notice(page: str, text: str) -> str:
    box = Markup('<body>\n<div class="box"><p>{}</p></div>').format(text)
    return page.replace("<body>", box, 1)
