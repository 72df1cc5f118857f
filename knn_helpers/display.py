"""What plots and widgets put on the page: a picture with a text alternative, or a line of text."""

import base64
import functools
import html
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")
# What a student wrote may take and return anything.
Function = Callable[..., Any]


@dataclass(frozen=True, repr=False)
class Picture:
    """A PNG image. `alt` says what it shows; `caption` is printed below it."""

    png: bytes
    alt: str
    caption: str = ""

    def __repr__(self) -> str:
        return f"{self.alt} {self.caption}".strip()

    def html(self) -> str:
        caption = f'<p style="margin:0.3em 0;line-height:1.4">{html.escape(self.caption)}</p>'
        return (
            f'<img alt="{html.escape(self.alt)}" style="max-width:100%;height:auto" '
            f'src="data:image/png;base64,{base64.b64encode(self.png).decode()}">'
            + (caption if self.caption else "")
        )

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        # Only the HTML carries the text alternative; the bare image serves PDF export.
        return {"text/html": self.html(), "image/png": base64.b64encode(self.png).decode()}


@dataclass(frozen=True, repr=False)
class Note:
    """A sentence in place of a picture."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def html(self) -> str:
        return f'<p style="line-height:1.4"><em>{html.escape(self.text)}</em></p>'

    _repr_html_ = html


def runs_student_code(draw: Callable[P, R]) -> Callable[P, R | Note]:
    """Make `draw` answer in a line when a function that it was given is unwritten or fails."""

    @functools.wraps(draw)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R | Note:
        try:
            return draw(*args, **kwargs)
        except NotImplementedError as error:
            *_, (frame, _line) = traceback.walk_tb(error.__traceback__)
            return Note(f"Write {frame.f_code.co_qualname} first, then run this cell again.")
        except Exception as error:
            reason = str(error).partition("\n")[0][:120]
            return Note(
                f"This could not be shown with your code ({type(error).__name__}: {reason}). "
                "Get the checks above to pass, then run this cell again."
            )

    return guarded
