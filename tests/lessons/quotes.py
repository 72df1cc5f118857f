"""Comparing a figure in a notebook's text with what the notebook itself shows."""

import re
from dataclasses import dataclass
from decimal import Decimal

WORDS = {"none": 0, "one": 1, "three": 3, "six": 6, "eight": 8}
NUMBER = r"(?<![\d.])\d+(?:,\d{3})*(?:\.\d+)?%?(?!\.?\d)|" + "|".join(WORDS)


@dataclass(frozen=True)
class Quote:
    """`text` is in a Markdown cell, and `shown` is in the nearest output that has it.

    In both, `{a}` stands for a figure and `...` for anything. Figures of one name must agree, to
    as many digits as the text gives. If the reader has to move a control or count, `action` does
    so in the notebook's kernel, with the text's figures, and `shown` is in its result.
    """

    text: str
    shown: str
    action: str = ""


def plain(text):
    return " ".join(re.sub(r"[$*`]", "", text).split())


def value(figure):
    number = Decimal(WORDS.get(figure, figure.rstrip("%").replace(",", "")))
    return number.scaleb(-2) if figure.endswith("%") else number


def agree(quoted, shown):
    half_a_digit = Decimal(5).scaleb(value(quoted).as_tuple().exponent - 1)
    return abs(value(quoted) - value(shown)) <= half_a_digit


def figures(template, text):
    """The figures by name, or None if `text` does not have `template`."""
    pattern = re.escape(template).replace(re.escape("..."), ".*?")
    found = re.search(re.sub(r"\\\{([a-z])\\\}", lambda m: f"(?P<{m[1]}>{NUMBER})", pattern), text)
    return found and found.groupdict()


def quoted(quote, cells):
    """The position of the first Markdown cell that has the quote, and its figures."""
    for position, cell in enumerate(cells):
        if cell.cell_type == "markdown":
            found = figures(quote.text, plain(cell.source))
            if found is not None:
                return position, found
    return None, {}


def action_code(quote, cells):
    _, said = quoted(quote, cells)
    code = re.sub(r"\{([a-z])\}", lambda m: str(value(said.get(m[1], "0"))), quote.action)
    return f"print({code})"


def output_text(cell):
    outputs = cell.get("outputs", ())
    return plain(
        " ".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)
    )


def assert_borne_out(quote, cells, result=None):
    """`cells` have been run, and `result` is the cell that ran the quote's action."""
    position, said = quoted(quote, cells)
    assert position is not None, f"The text no longer says {quote.text!r}."
    unchecked = [name for name in said if f"{{{name}}}" not in quote.shown + quote.action]
    assert not unchecked, f"Nothing checks {unchecked} of {quote.text!r}."
    nearest_first = [result] if result else cells[:position][::-1] + cells[position:]
    matches = (figures(quote.shown, output_text(cell)) for cell in nearest_first)
    shown = next((match for match in matches if match is not None), None)
    assert shown is not None, f"No output has {quote.shown!r}. {result.outputs if result else ''}"
    for name, figure in shown.items():
        assert agree(said[name], figure), f"The text says {said[name]}; the cell shows {figure}."
