"""Sliders and drop-down lists."""

from collections.abc import Sequence
from typing import Any

import ipywidgets

from knn_helpers.plots.style import COLORS

_FULL_LABEL = {"description_width": "initial"}


def slider(label: str, low: float, high: float, value: float, step: float = 1, **extra: Any) -> Any:
    """A slider, over integers if all its numbers are. It reports when it is let go."""
    whole = all(isinstance(number, int) for number in (low, high, value, step))
    kind = ipywidgets.IntSlider if whole else ipywidgets.FloatSlider
    return kind(value=value, min=low, max=high, step=step, **{**_slider_look(label), **extra})


def steps(label: str, options: Sequence[Any], value: Any) -> Any:
    """A slider over the given values, or over `(text, value)` pairs."""
    return ipywidgets.SelectionSlider(options=list(options), value=value, **_slider_look(label))


def choice(label: str, options: Sequence[Any]) -> Any:
    """A drop-down list of values, or of `(text, value)` pairs. The first is chosen."""
    return ipywidgets.Dropdown(
        options=list(options),
        description=label,
        style=_FULL_LABEL,
        layout={"width": "max-content", "margin": "2px 16px 2px 2px"},
    )


def _slider_look(label: str) -> dict[str, Any]:
    return {
        "description": label,
        "continuous_update": False,
        "style": {**_FULL_LABEL, "handle_color": COLORS[0]},  # the default is white on white
        "layout": {"width": "380px", "max_width": "100%"},
    }
