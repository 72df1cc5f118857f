"""Controls above a picture: the frame of every widget."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from knn_helpers.display import Note, Picture, runs_student_code


class Explorer:
    """Calls `draw` with the controls' values whenever one moves, and shows the result.

    The picture is replaced in place, so nothing flickers. Where widgets do not run, as on
    the course site, the picture shows as a still.
    """

    def __init__(self, draw: Callable[..., Picture | Note], **controls: Any) -> None:
        self.draw = draw
        self.controls = controls
        self._view = ipywidgets.HTML()
        row = ipywidgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        self._box = ipywidgets.VBox([row, self._view])
        self._redraw()
        for control in controls.values():
            control.observe(self._redraw, names="value")

    def _redraw(self, _change: object = None) -> None:
        self.shown = self.draw(**{name: control.value for name, control in self.controls.items()})
        self._view.value = self.shown.html()

    def __repr__(self) -> str:
        return repr(self.shown)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return live_or_still(self._box, self.shown.html())


def student_explorer(draw: Callable[..., Picture | Note], **controls: Any) -> Explorer | Note:
    """For a `draw` that runs a student's code. If it fails at once, only the line shows."""
    explorer = Explorer(runs_student_code(draw), **controls)
    return explorer.shown if isinstance(explorer.shown, Note) else explorer


def live_or_still(widget: ipywidgets.Widget, still: str) -> dict[str, Any]:
    """A display bundle with the widget, and HTML for front ends that cannot run it."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {"application/vnd.jupyter.widget-view+json": view, "text/html": still}
