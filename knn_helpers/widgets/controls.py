"""Sliders and drop-down lists."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

import ipywidgets
import traitlets

from knn_helpers.drill.replies import read_numbers
from knn_helpers.plots.style import COLORS

_FULL_LABEL = {"description_width": "initial"}


class Slider(ipywidgets.HBox):
    """A handle that moves over `stops`, and a box in which to type a value.

    The value is always the nearest of `allowed`, which are the stops unless they are given.
    Both are in rising order.

    ipywidgets' own readouts will not do: those of IntSlider and FloatSlider pass on a value
    that is off the step and read "1,000" as 1, and SelectionSlider's ignores what is typed.
    """

    value = traitlets.Any()

    def __init__(
        self, label: str, stops: Sequence[float], value: float, allowed: Sequence[float] = ()
    ) -> None:
        self.options, self.allowed = stops, allowed or stops
        self.handle = ipywidgets.IntSlider(
            max=len(stops) - 1,
            description=label,
            readout=False,
            style={**_FULL_LABEL, "handle_color": COLORS[0]},  # the default is white on white
            layout={"width": "auto", "flex": "1"},
        )
        # Without continuous updates, the text arrives on Enter or on leaving the box.
        self.box = ipywidgets.Text(
            placeholder=label, continuous_update=False, layout={"width": "60px"}
        )
        layout = {"width": "360px", "max_width": "100%", "margin": "0 20px 0 0"}
        super().__init__([self.handle, self.box], layout=layout)
        self.observe(self._show, names="value")
        self.value = value
        self.handle.observe(self._dragged, names="value")
        self.box.observe(self._typed, names="value")

    @traitlets.validate("value")
    def _snap(self, proposal: Any) -> float:
        return self.allowed[_nearest(self.allowed, proposal["value"])]

    def _show(self, _change: object = None) -> None:
        self.handle.value = _nearest(self.options, self.value)
        self.box.value = number_text(self.value)

    def _dragged(self, change: Any) -> None:
        # The handle also moves to follow a typed value, which may lie between two stops.
        if change["new"] != _nearest(self.options, self.value):
            self.value = self.options[change["new"]]

    def _typed(self, change: Any) -> None:
        if numbers := read_numbers(change["new"]):
            # "1,000" is a thousand on a slider of whole numbers, and one on any other.
            whole = all(isinstance(number, int) for number in self.allowed)
            self.value = numbers[-1 if whole else 0]
        self._show()


def _nearest(values: Sequence[float], number: float) -> int:
    above = min(bisect_left(values, number), len(values) - 1)
    below = max(above - 1, 0)
    return below if number - values[below] < values[above] - number else above


def number_text(number: float) -> str:
    return f"{number:g}".replace("inf", "∞")


def slider(label: str, low: float, high: float, value: float, step: float = 1) -> Slider:
    """A slider with evenly spaced stops, which are integers if `low` and `step` are."""
    count = round((high - low) / step) + 1
    return Slider(label, [round(low + i * step, 9) for i in range(count)], value)


def k_slider(stops: Sequence[int], value: int) -> Slider:
    """The stops keep a small k easy to reach by dragging. Any k up to the last can be typed."""
    return Slider("k", stops, value, range(1, stops[-1] + 1))


def choice(label: str, options: Sequence[Any]) -> Any:
    """A drop-down list of values, or of `(text, value)` pairs. The first is chosen."""
    return ipywidgets.Dropdown(
        options=list(options),
        description=label,
        style=_FULL_LABEL,
        layout={"width": "max-content", "margin": "2px 16px 2px 2px"},
    )
