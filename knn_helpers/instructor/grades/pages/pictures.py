"""Students' figures, made safe to show: only their pixels are kept."""

import base64
import io
import warnings
from collections.abc import Sequence

from markupsafe import Markup
from PIL import Image

from knn_helpers.notebook.prose import figure_name

MOST_SHOWN = 20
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
