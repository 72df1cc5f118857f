"""Numbers and choices as people type them, in the drill and beside a slider."""

import math
import re
import unicodedata
from collections.abc import Sequence
from itertools import product

_WRAPPING = " \"'`“”‘’„«»()[]{}$*"
_NAME = r"^.*[=≈~]|^[a-z ]+:|^(about|approximately|approx\.?|roughly)"  # as in "k = 3"
_FILLER = {"the", "answer", "is", "it", "label", "class", "feature", "add", "adds", "wins", "panel"}
# The thousands separators that go with each decimal mark.
_SEPARATORS = {",": " '.", ".": " ',"}


def read_choice(text: str, choices: Sequence[str]) -> str | None:
    """The one choice that `text` names, if it says nothing else."""
    return {_stems(choice): choice for choice in choices}.get(_stems(text.rpartition("=")[2]))


def _stems(text: str) -> str:
    """So that "it stops" is "stop", and "overfitting" is "overfits"."""
    words = (word for word in re.findall(r"\w+", text.lower()) if word not in _FILLER)
    return " ".join(re.sub(r"(?<=\w{3})(s|[pt]ing)$", "", word) for word in words)


def read_numbers(text: str) -> list[float]:
    """Every number that `text` can mean, smallest in size first. "1,234" can mean two."""
    text = re.sub("[−–—]", "-", " ".join(text.lower().split())).replace("∞", "inf")
    text = re.sub("[¼-¾⅐-⅞]", lambda part: " " + unicodedata.normalize("NFKC", part[0]), text)
    text = re.sub(_NAME, "", text.lstrip(_WRAPPING)).lstrip(_WRAPPING).rstrip(_WRAPPING + ".,;!?…")
    text, percent = re.subn(r" ?(%|per ?cent)$", "", text)
    sign = -1 if text.startswith("-") else 1
    text = re.sub("^[+-] ?", "", text)
    if fraction := re.fullmatch(r"(?:(\d+) )?([\d.,]+) ?[/⁄÷] ?(-?)([\d.,]+)", text):
        whole, above, minus, below = fraction.groups("0")
        sign = -sign if minus else sign
        pairs = product(_decimals(above), _decimals(below))
        sizes = [float(whole) + top / bottom for top, bottom in pairs if 0 < bottom < math.inf]
    else:
        sizes = _decimals(text)
    return sorted({sign * size / 100**percent for size in sizes}, key=abs)


def _decimals(text: str) -> list[float]:
    if re.fullmatch(r"(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?|inf(inity)?", text):
        found = [float(text.replace(",", "."))]
        # The course writes a decimal point, so "1.234" is not read as thousands.
        if "." in text:
            return found
    else:
        found = []
    for mark, separators in _SEPARATORS.items():
        if re.fullmatch(rf"[1-9]\d?\d?([{separators}]\d{{3}})+([{mark}]\d+)?", text):
            found.append(float(re.sub(f"[{separators}]", "", text).replace(mark, ".")))
    return found
