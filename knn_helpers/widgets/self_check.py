"""The lessons' self-check questions."""

import html
from importlib.resources import files
from tomllib import loads
from typing import Any

import ipywidgets

from knn_helpers.widgets.explorer import show_live_or_still

__all__ = ["quiz"]


class Quiz:
    """A question whose every option explains itself once it is chosen."""

    def __init__(self, question: str, options: list[dict[str, Any]]) -> None:
        self.question = question
        self.options = options
        self.reply = ipywidgets.HTML()
        self.buttons = ipywidgets.RadioButtons(
            options=[(option["text"], i) for i, option in enumerate(options)],
            value=None,
            layout={"width": "auto"},
        )
        self.buttons.observe(self._explain, names="value")
        self._heading = _paragraph(f"<b>Check yourself.</b> {html.escape(question)}")
        self._box = ipywidgets.VBox([ipywidgets.HTML(self._heading), self.buttons, self.reply])

    def _explain(self, change: dict[str, Any]) -> None:
        self.reply.value = _explanation(self.options[change["new"]])

    def __repr__(self) -> str:
        return "\n".join([self.question, *(f"- {option['text']}" for option in self.options)])

    def _ipython_display_(self) -> None:
        folded = "".join(
            f'<details class="knn-option"><summary>{html.escape(option["text"])}</summary>'
            f"{_explanation(option)}</details>"
            for option in self.options
        )
        show_live_or_still(self._box, self._heading + folded, repr(self), "answer")


def _paragraph(markup: str) -> str:
    return f'<p style="line-height:1.4;margin:0.4em 0">{markup}</p>'


def _explanation(option: dict[str, Any]) -> str:
    verdict = "Right." if option.get("right") else "Not quite."
    return _paragraph(f"<b>{verdict}</b> {html.escape(option['why'])}")


def quiz(unit: int, name: str) -> Quiz:
    """A self-check question of a lesson. It is kept in a file so that the cell spoils nothing."""
    path = files("knn_helpers") / "data" / "quizzes" / f"{unit:02}.toml"
    return Quiz(**loads(path.read_text(encoding="utf-8"))[name])
