"""Students' figures, made safe to show: only their pixels are kept."""

import base64
import io
import re
import warnings
from collections.abc import Callable, Mapping, Sequence

from markupsafe import Markup
from PIL import Image

from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.versions import read_submission
from knn_helpers.instructor.submissions.submission import Submission
from knn_helpers.notebook.prose import FIGURE_TAG, figure_name

Pictures = Mapping[str, Sequence[str]]  # by answer
MOST_SHOWN = 20
_MENTION = re.compile(
    FIGURE_TAG + r"|!\[[^\]\n]{0,200}\]\(attachment:[^)\n]{0,300}\)"
    r"|<img[^>]{0,300}attachment:[^>]{0,300}>"
)
_MOST_PIXELS = 25_000_000
_LARGEST_SHOWN = (1000, 1000)


def _redrawn(picture: str) -> str:
    with warnings.catch_warnings(action="ignore"):
        image = Image.open(io.BytesIO(base64.b64decode(picture)), formats=["PNG", "JPEG"])
        if image.width * image.height > _MOST_PIXELS:
            raise ValueError
        pixels = image.convert("RGBA")
    pixels.thumbnail(_LARGEST_SHOWN)
    # On white, since a notebook's figures are often transparent with black text.
    flat = Image.alpha_composite(Image.new("RGBA", pixels.size, "white"), pixels).convert("RGB")
    flat.save(png := io.BytesIO(), "PNG")
    return base64.b64encode(png.getvalue()).decode()


def figures(pictures: Sequence[str]) -> dict[str, Markup]:
    """A line of HTML for each, by its name in the answer."""
    shown = {}
    for number, picture in enumerate(pictures):
        name = figure_name(picture)
        shown[name] = Markup("<p>[figure {} is only in the original file]</p>").format(name)
        if number < MOST_SHOWN:
            try:
                image = (
                    '<img alt="figure {}" style="max-width:100%" src="data:image/png;base64,{}">'
                )
                shown[name] = Markup(image).format(name, _redrawn(picture))
            except Exception:  # the decoders' errors share no base class
                continue
    return shown


def pictures_in(master: Master, submission: Submission, answers: str) -> Pictures:
    """They would swell the gradebook, so they are read again from the few files that have any."""
    if not _MENTION.search(answers):
        return {}
    return read_submission(master, submission.read())[0].pictures


def without_figures(answer: str) -> str:
    """For the student, who has them."""
    return _MENTION.sub(lambda found: "(Your picture.)" if found[1] else "", answer)


def with_figures(answer: str, pictures: Sequence[str], render: Callable[[str], str]) -> Markup:
    """The answer's text through `render`, with each figure at its place, or else at the end."""
    shown, parts = figures(pictures), []
    for i, piece in enumerate(_MENTION.split(answer) if pictures else [answer]):
        if i % 2:
            parts.append(shown.pop(piece or next(iter(shown), ""), ""))
        elif piece.strip():
            parts.append(render(piece.strip() if pictures else piece))
    return Markup("".join([*parts, *shown.values()]))
