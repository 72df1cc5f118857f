"""One marker's page: the questions, their rubrics, and the answers without names."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files

from markupsafe import Markup

from knn_helpers.instructor import stored
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.rubric import rubric_of
from knn_helpers.instructor.grades.gradebook.records import answer_digest
from knn_helpers.instructor.grades.marking.waiting import Waiting
from knn_helpers.instructor.grades.pages.markup import render, typed_text
from knn_helpers.instructor.grades.pages.pictures import pictures_in, with_figures


def marking_page(master: Master, marker: str, answers: Sequence[Waiting]) -> str:
    tasks = [master.task(name) for name in dict.fromkeys(waiting.name for waiting in answers)]
    rubrics = {task.name: rubric_of(task) for task in tasks}
    script = (files(__package__) / "templates" / "marking.js").read_text(encoding="utf-8")
    data = {
        "format": stored.FORMAT,
        "assignment": master.id,
        "marker": marker,
        "questions": {
            task.name: {
                "points": task.points,
                "items": [[item.text, item.share] for item in rubrics[task.name][1]],
            }
            for task in tasks
        },
        "answers": [[w.key, answer_digest(w.answer), w.name] for w in answers],
    }
    return render(
        "marking.html",
        master=master,
        marker=marker,
        tasks=tasks,
        rubrics=rubrics,
        answers=[
            with_figures(
                w.answer, pictures_in(master, w.submission, w.answer).get(w.name, ()), typed_text
            )
            for w in answers
        ],
        data=data,
        script=Markup(script),
        # The browser runs this script and no other.
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
