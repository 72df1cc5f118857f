"""The notebook that the formgrader shows: the handout, with the student's text and the verdicts.

Only text and pixels of the submitted file are copied, and no text is left as Markdown or HTML.
"""

import html
import json
from collections.abc import Iterator, Sequence
from typing import Any

from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.roles import nbgrader_role
from knn_helpers.instructor.authoring.student_copy import for_marking
from knn_helpers.instructor.grades.gradebook.records import Record
from knn_helpers.instructor.grades.pages.pictures import Pictures, with_figures
from knn_helpers.instructor.scoring.verdicts import Verdict

_INERT = str.maketrans({"\n": "<br>", **{c: f"&#{ord(c)};" for c in "\r$\\`[*_"}})
_WRAPPED = "white-space: pre-wrap; word-break: normal; font: inherit; margin: 0.5em 0"


def _verbatim(text: str) -> str:
    """One line of HTML, in an element that neither Markdown nor MathJax looks into."""
    return f'<pre style="{_WRAPPED}">{html.escape(text).translate(_INERT)}</pre>'


def _text_cell(heading: str, texts: Sequence[str]) -> dict[str, Any]:
    source = "\n\n".join([f"**{heading}**", *map(_verbatim, texts)])
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _code_cell(source: str) -> dict[str, Any]:
    blank: dict[str, Any] = {"metadata": {}, "execution_count": None, "outputs": []}
    return {"cell_type": "code", "source": source, **blank}


def _output(verdict: Verdict, grade_id: str) -> dict[str, Any]:
    if grade_id in verdict.passed:
        text = "\n".join(["Passed.", *verdict.notes])
        return {"output_type": "stream", "name": "stdout", "text": text}
    found = verdict.diagnosis
    unsure = f"No score until you give it points here, 0 included: {verdict.doubt}"
    lines = [unsure if verdict.doubt else "Failed.", found.hint, *verdict.notes]
    lines += [f"{label}: {text}" for label, text in found.example_rows()]
    shown = list(filter(None, lines))
    return {"output_type": "error", "ename": "Failed", "evalue": found.hint, "traceback": shown}


def _cells(master: Master, record: Record, pictures: Pictures) -> Iterator[dict[str, Any]]:
    if notes := [*record.repairs, *record.run_notes]:
        yield _text_cell("Notes from the grader", ["\n".join(notes)])
    for given in map(for_marking, master.released.cells):
        cell, role = dict(given), nbgrader_role(given)
        id = role.get("grade_id", "")
        if role.get("solution"):
            answer = record.answers[id]
            cell["source"] = answer
            if master.task(id).is_written:
                cell = {key: cell[key] for key in ("id", "metadata") if key in cell}
                shown = with_figures(answer or "(blank)", pictures.get(id, ()), _verbatim)
                cell |= {"cell_type": "markdown", "source": f"<div>{shown}</div>"}
        elif role.get("grade"):
            cell["outputs"] = [_output(record.verdicts[record.task_of[id]], id)]
        yield cell
        for mark in record.retired_marks:
            if mark.grade_id == id:
                yield _text_cell(f"An earlier answer, which was marked {mark}", [mark.answer])
        for task, answer, comment in record.earlier_comments:
            if task == id:
                yield _text_cell("An earlier answer, and your comment on it", [answer, comment])
    if record.own_code or record.remarks:
        yield _text_cell("The student's other cells", record.remarks)
        yield from map(_code_cell, record.own_code)


def autograded_notebook(master: Master, record: Record, pictures: Pictures) -> str:
    notebook = master.released
    cells = list(_cells(master, record, pictures))
    if notebook.nbformat_minor >= 5:
        cells = [{"id": f"knn-added-{i}", **cell} for i, cell in enumerate(cells)]
    return json.dumps({**notebook, "cells": cells})
