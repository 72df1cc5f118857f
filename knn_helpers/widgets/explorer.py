"""Controls above a picture: the frame of every widget."""

from collections.abc import Callable
from typing import Any

import ipywidgets
from IPython.display import display

from knn_helpers.display import Note, Picture, runs_student_code

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# Where a widget has no kernel, JupyterLab leaves a panel that holds nothing but its error text.
_HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ * .knn-still) > .jp-OutputArea-output:not(:has(*))"
    " {display: none}</style>"
)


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

    def _ipython_display_(self) -> None:
        show_live_or_still(self._box, self.shown.html(), repr(self), "get the controls")


def student_explorer(draw: Callable[..., Picture | Note], **controls: Any) -> Explorer | Note:
    """For a `draw` that runs a student's code. If it fails at once, only the line shows."""
    explorer = Explorer(runs_student_code(draw), **controls)
    return explorer.shown if isinstance(explorer.shown, Note) else explorer


def show_live_or_still(widget: ipywidgets.Widget, still: str, text: str, purpose: str) -> None:
    """Display the widget and, as a second output, HTML that the widget hides while it runs.

    In one output the two would not do: JupyterLab picks the widget even when its kernel is gone.
    """
    name = f"knn-{widget.model_id}"
    hider = ipywidgets.HTML(f"<style>.{name} {{display: none}}</style>", layout={"display": "none"})
    live = ipywidgets.VBox([hider, widget])
    view = {"version_major": 2, "version_minor": 0, "model_id": live.model_id}
    display({WIDGET_VIEW: view, "text/html": ""}, raw=True)
    advice = Note(f"Run this cell in Jupyter to {purpose}.").html()
    markup = f'<div class="knn-still {name}">{_HIDE_DEAD_WIDGET}{still}{advice}</div>'
    display({"text/html": markup, "text/plain": text}, raw=True)
