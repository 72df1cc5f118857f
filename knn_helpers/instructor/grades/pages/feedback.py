"""One student's feedback. It holds prompts, lessons and verdicts, never tests or solutions."""

import re
from dataclasses import dataclass

from markupsafe import Markup

from knn_helpers.instructor.authoring.lessons import sections
from knn_helpers.instructor.authoring.master import Master, Task
from knn_helpers.instructor.bank import Question
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.pages.markup import prose, render, typed_text
from knn_helpers.instructor.grades.pages.pictures import without_figures
from knn_helpers.instructor.grades.results import Result


@dataclass(frozen=True)
class Item:
    name: str
    title: str
    points: float
    is_written: bool
    is_question: bool
    prompt: Markup
    lesson: str  # the title of the section that teaches it
    lesson_text: Markup  # the page carries it, since a link would not work everywhere

    @staticmethod
    def shown(answer: str) -> Markup:
        return typed_text(without_figures(answer) or "(blank)")


def _item(course: Course, master: Master, task: Task) -> Item:
    unit, _, heading = master.lesson_of(task).partition("#")
    text = sections(course, unit).get(heading, "") if heading else ""
    return Item(
        task.name,
        master.handout.title_of(task.name),
        task.points,
        task.is_written,
        isinstance(task.entry, Question),
        prose(re.sub(r"(?m)^#+ .*$", "", task.prompt)),
        heading and f"Lesson {unit.partition('_')[0].lstrip('0')}: {heading}",
        prose(re.sub(r"</?(details|summary)>", "", text)),
    )


class Feedback:
    """What every student's page shares is rendered once."""

    def __init__(self, course: Course, master: Master) -> None:
        self.master = master
        self.items = [_item(course, master, task) for task in master.tasks]
        self._titles = {
            item.name: f"“{item.title}”" for item in self.items if item.title != item.name
        }
        for task, item in zip(master.tasks, self.items, strict=True):
            self._titles |= {test.grade_id: f"a test of {item.title}" for test in task.tests}

    def in_words(self, note: str) -> str:
        """With titles in place of the cells' names. Quoted code stays as it is."""
        return re.sub(r"`[^`]*`|\w+", lambda word: self._titles.get(word[0], word[0]), note)

    def page(self, result: Result) -> str:
        return render("feedback.html", feedback=self, master=self.master, result=result)


def with_notice(page: str, text: str) -> str:
    box = Markup('<body>\n<div class="box"><p>{}</p></div>').format(text)
    return page.replace("<body>", box, 1)
