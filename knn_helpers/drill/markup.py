"""A problem as HTML on one line, for the drill and for an LMS's quiz."""

import html
from collections.abc import Iterable

from knn_helpers.drill.problem import Problem


def numbered(lines: Iterable[str]) -> str:
    items = "".join(f"<li>{html.escape(line)}</li>" for line in lines)
    return f'<ol style="line-height:1.5">{items}</ol>'


def material(problem: Problem) -> str:
    """All that the question is about, but for its picture."""
    parts = [f"<p>{html.escape(problem.setting)}</p>"] if problem.setting else []
    if problem.steps:
        parts.append(numbered(problem.steps))
    if problem.code:
        parts.append(f"<pre>{html.escape(problem.code)}</pre>".replace("\n", "&#10;"))
    if rows := problem.shown_rows():
        # On each cell, because JupyterLab's style sheet overrides what a row says.
        look = 'style="text-align:right;padding:0 0.8em"'
        lines = (
            "".join(
                f"<{tag} {look}>{html.escape(cell)}</{tag}>"
                for column, cell in enumerate(row)
                for tag in ["td" if line and column else "th"]
            )
            for line, row in enumerate(rows)
        )
        parts.append(f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>")
    return "".join(parts)


def working(problem: Problem) -> str:
    answer = problem.worded(problem.answer)
    return f"{numbered(problem.working)}<p>Answer: {html.escape(answer)}</p>"
