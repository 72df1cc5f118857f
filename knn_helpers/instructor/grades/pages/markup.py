"""Text to inert HTML: Markdown with maths, and code. All of it may be a student's."""

import functools
import html
import re
from collections.abc import Sequence
from typing import Any
from xml.etree import ElementTree

import jinja2
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

# Longer text is shown as it is, since parsers can be slow on text that is made to be.
_LONGEST_FORMULA = 1_000
_LONGEST_PARSED = 10_000
_LONGEST_SHOWN = 100_000
_MATH_ATTRIBUTES = frozenset(
    {"accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness"}
    | {"mathvariant", "maxsize", "minsize", "stretchy", "width"}
)
_NOT_EMPHASIS = re.compile(r"(?<=[\w)\]])\*+(?=[\w(\[])|__[a-z]+__")
_LEXER, _FORMATTER = PythonLexer(), HtmlFormatter(nowrap=True)


def mathml(latex: str, block: bool) -> str:
    """Browsers typeset MathML themselves. The converter's own string is not escaped; ours is."""
    if len(latex) > _LONGEST_FORMULA:
        return escape(latex)
    try:
        math = convert_to_element(latex, display="block" if block else "inline")
    except Exception:  # its errors share no base class
        return escape(latex)
    for node in math.iter():
        node.tag = node.tag if re.fullmatch("m[a-z]+", node.tag) else "mrow"
        node.attrib = {k: v for k, v in node.attrib.items() if k in _MATH_ATTRIBUTES}
        node.text = node.text and html.unescape(node.text)
    return ElementTree.tostring(math, encoding="unicode", short_empty_elements=False)


def _typed_signs(state: StateInline, silent: bool) -> bool:
    """Keep the signs of `2*3*4` and `__init__`, which Markdown would take for emphasis."""
    if not (found := _NOT_EMPHASIS.match(state.src, state.pos)):
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _link_end(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    """A link to the web shows its address, and is not live."""
    opening = next(token for token in reversed(tokens[:at]) if token.type == "link_open")
    address = str(opening.attrs["href"])
    is_said = not address.startswith(("http", "mailto:")) or tokens[at - 1].content == address
    return "" if is_said else f" ({escape(address)})"


def _markdown(breaks: bool) -> MarkdownIt:
    def highlighted(text: str, language: str, _: str) -> str:
        return highlight(text, _LEXER, _FORMATTER) if language == "python" else ""

    parser = MarkdownIt("commonmark", {"html": False, "breaks": breaks, "highlight": highlighted})
    parser.enable("table").disable(["image", "autolink"]).use(
        dollarmath_plugin,
        renderer=lambda latex, options: mathml(latex, options["display_mode"]),
        allow_labels=False,
        allow_digits=False,  # as in "$5 or $10"
        allow_space=False,  # as in "$5 for $k$"
        double_inline=True,
    )
    parser.inline.ruler.before("emphasis", "typed_signs", _typed_signs)
    parser.add_render_rule("link_open", lambda *_: "")
    parser.add_render_rule("link_close", _link_end)
    return parser


_MARKDOWN, _WITH_BREAKS = _markdown(breaks=False), _markdown(breaks=True)


def _verbatim(text: str) -> Markup:
    rest = "\n[The rest is not shown.]" if len(text) > _LONGEST_SHOWN else ""
    return Markup("<pre>{}</pre>").format(text[:_LONGEST_SHOWN] + rest)


def prose(text: str) -> Markup:
    return _verbatim(text) if len(text) > _LONGEST_PARSED else Markup(_MARKDOWN.render(text))


def typed_text(text: str) -> Markup:
    """An answer or a comment, whose lines stay apart."""
    return _verbatim(text) if len(text) > _LONGEST_PARSED else Markup(_WITH_BREAKS.render(text))


def phrase(text: str) -> Markup:
    return escape(text) if len(text) > _LONGEST_PARSED else Markup(_MARKDOWN.renderInline(text))


def sentence(text: str) -> Markup:
    """Plain text in which only `backticks` mean anything."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text)))


@functools.lru_cache(maxsize=4096)  # the report shows it again
def code(source: str) -> Markup:
    if len(source) > _LONGEST_PARSED:
        return _verbatim(source)
    return Markup(f"<pre>{highlight(source, _LEXER, _FORMATTER)}</pre>")


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("knn_helpers.instructor.grades.pages"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(
    typed_text=typed_text,
    phrase=phrase,
    prose=prose,
    sentence=sentence,
    code=code,
    points=lambda number: f"{round(number, 2):g}",
)


def render(template: str, **values: Any) -> str:
    # A notebook's JSON can spell half of a surrogate pair, which no file can hold.
    return _TEMPLATES.get_template(template).render(values).encode(errors="replace").decode()
