"""The lessons and the start page, as they read in the instructor's own course."""

import re
from collections.abc import Sequence

from nbformat import NotebookNode

from knn_helpers.instructor.authoring.composing import lessons_of
from knn_helpers.instructor.authoring.master import Master, with_course_name
from knn_helpers.instructor.authoring.roles import read_notebook
from knn_helpers.instructor.course import Course

START, CHEAT_SHEET = "00_start_here", "cheat_sheet"
_MINUTES_A_LESSON = 25
_LINK = re.compile(r"\[([^\]]+)\]\((\.\./release/\w+/)?(\w+)\.ipynb[^)]*\)")


def lessons_for(course: Course, master: Master) -> list[str]:
    """Its own, or those that a composed assignment's opening names."""
    ids = lessons_of(master.notebook.cells[:1]) if master.homes else [master.id]
    return [id for id in ids if course.lesson(id).exists()]


def hours_for(course: Course, masters: Sequence[Master]) -> float:
    """To the half hour, with each lesson read once."""
    lessons = {id for master in masters for id in lessons_for(course, master)}
    stated = (re.search(r"(\d+) minutes", master.notebook.cells[0].source) for master in masters)
    minutes = _MINUTES_A_LESSON * len(lessons) + sum(int(found[1]) for found in stated if found)
    return round(minutes / 30) / 2


def _link(master: Master) -> str:
    title = re.sub(r"([\[\]|])", r"\\\1", master.title)
    return f"[{title}](../release/{master.id}/{master.id}.ipynb)"


class CoursePages:
    """`bundled` are the assignments being handed out now. Every composed one counts as planned."""

    def __init__(self, course: Course, bundled: Sequence[Master]) -> None:
        self._course, ids = course, {master.id for master in bundled}
        later = (id for id, plan in course.plans().items() if plan.exercises and id not in ids)
        self._planned = [*bundled, *(Master.load(course, id) for id in later)]
        self._planned.sort(key=lambda master: course.ids().index(master.id))
        self._lessons = {master: lessons_for(course, master) for master in self._planned}
        self._is_as_shipped = all(self._lessons[master] == [master.id] for master in self._planned)
        own = (id for master in bundled for id in self._lessons[master])
        self.ids = [START, CHEAT_SHEET, *dict.fromkeys(own)]

    def _lesson_link(self, id: str) -> str:
        title = read_notebook(self._course.lesson(id)).cells[0].source.partition("\n")[0]
        return f"[{title.removeprefix('# ')}]({id}.ipynb)"

    def _way_through(self) -> str:
        rows, read = [], set()
        for master, lessons in self._lessons.items():
            new = [id for id in lessons if id not in read]
            read.update(new)
            links = ", ".join(map(self._lesson_link, new))
            rows.append(f"| {links} | {_link(master)} | {master.points:g} |")
        return (
            "## The way through\n\nRead the lessons first, running each cell and moving each "
            "slider. "
            f"Allow about {hours_for(self._course, self._planned):g} hours for all of it. Your "
            "instructor may hand the assignments out one at a time, so a later link may not work "
            "yet.\n\n| Lessons | Assignment | Points |\n|---|---|---|\n" + "\n".join(rows) + "\n\n"
            f"The [cheat sheet and glossary]({CHEAT_SHEET}.ipynb) sum up the subject on two pages."
        )

    def _relinked(self, found: re.Match[str]) -> str:
        """A unit's assignment gives way to the one that stands for it. A dead link becomes text."""
        text, is_assignment, id = found[1], bool(found[2]), found[3]
        users = [master for master, lessons in self._lessons.items() if id in lessons]
        if not is_assignment:
            return found[0] if users or id in self.ids else text
        users.sort(key=lambda m: (m.id != id, all(p.stem != id for p in m.homes.values())))
        return _link(users[0]) if users and users[0].id != id else found[0] if users else text

    def page(self, id: str) -> NotebookNode:
        notebook = read_notebook(self._course.lesson(id))
        first = notebook.cells[0]
        first.source = with_course_name(first.source, self._course.settings.name)
        opener = next((ids[0] for ids in self._lessons.values() if ids), None)
        onward = self._lesson_link(opener) if opener else _link(self._planned[0])
        for cell in () if self._is_as_shipped else notebook.cells:
            if id == START and cell.get("id") == "way-through":
                cell.source = self._way_through()
            elif id == START:
                cell.source = re.sub(r"(?<=Now open )\[.*\)", lambda _: onward, cell.source)
            elif cell.cell_type == "markdown":
                cell.source = _LINK.sub(self._relinked, cell.source)
        return notebook
