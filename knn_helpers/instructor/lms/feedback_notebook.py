"""A feedback page as a notebook, for an LMS that returns it under the name of the student's own."""

import functools
import json
import re

from bs4 import BeautifulSoup, PageElement, Tag
from markupsafe import escape

# Jupyter drops style sheets, so tags must do their work. Users' text holds no tag: it is escaped.
_WITHOUT_STYLES = {
    r"<(/?)div\b[^>]*>": r"<\1blockquote>",
    r'</span><span class="number">': ": ",
    r"<pre>(?!<code)(.*?)</pre>": r"<pre><code>\1</code></pre>",
    r'<details class="lesson"><summary>(.*?)</summary>.*?<!-- lesson -->': r"<p>\1</p>",
    r"</section>": "",
}
# It drops MathML too, which would turn a fraction into a product. Here formulas go on one line.
_FORMULAS = {
    **dict.fromkeys(("msup", "mover"), "{}<sup>{}</sup>"),
    **dict.fromkeys(("msub", "munder"), "{}<sub>{}</sub>"),
    **dict.fromkeys(("msubsup", "munderover"), "{}<sub>{}</sub><sup>{}</sup>"),
    "mfrac": "({})/({})",
    "msqrt": "√({})",
    "mroot": "<sup>{1}</sup>√({0})",
    "mtd": "{} ",
    "mtr": "{}; ",
}
# With no line break the cell is one block of HTML, in which Markdown means nothing. A tag around
# each of TeX's signs keeps MathJax from finding a formula in a student's text.
_INERT = str.maketrans(
    {sign: f"&#{ord(sign)};" for sign in "\n\r\u2028\u2029`@"}
    | {sign: f"<span>&#{ord(sign)};</span>" for sign in "$\\"}
)


def _on_one_line(node: PageElement) -> str:
    if not isinstance(node, Tag):
        return str(escape(str(node)))
    parts, form = [_on_one_line(child) for child in node.children], _FORMULAS.get(node.name, "{}")
    if (places := form.count("{")) == 1:
        return form.format("".join(parts))
    return form.format(*parts) if places == len(parts) else "".join(parts)


@functools.lru_cache  # every student's page has the prompts' formulas
def _formula(mathml: str) -> str:
    return _on_one_line(BeautifulSoup(mathml, "html.parser"))


def as_notebook(page: str) -> bytes:
    """Markdown cells only, so it shows untrusted and has nothing to run. Lessons are left out."""
    body = re.split(r"</?body>", page)[1]
    for pattern, replacement in _WITHOUT_STYLES.items():
        body = re.sub(pattern, replacement, body, flags=re.DOTALL)
    body = re.sub(r"(?s)<math\b.*?</math>", lambda math: _formula(math[0]), body)
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": f"<div>{part.translate(_INERT)}</div>"}
        for part in re.split(r"<section\b[^>]*>", body)
    ]
    kernel = {"name": "python3", "display_name": "Python 3"}  # or JupyterLab asks for one
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}}
    return json.dumps(notebook | {"cells": cells}, indent=1, ensure_ascii=False).encode()
