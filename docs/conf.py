"""Sphinx's settings for the course site. `make site` builds it from the repository's root."""

import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from knn_helpers.instructor.grades.pages.markup import mathml

project = html_title = "k-nearest neighbours"
extensions = ["myst_nb"]
root_doc = "docs/index"
# Named one by one, so that nothing in source/ or tests/ can reach the site.
include_patterns = ["docs/*.md", "notebooks/*.ipynb", "knn_helpers/data/CREDITS.md"]

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "force"
nb_execution_in_temp = True
nb_execution_raise_on_error = True
nb_execution_timeout = 120
# A static page has no kernel, so each widget shows the still that it carries.
nb_mime_priority_overrides = [("html", "application/vnd.jupyter.widget-view+json", None)]
nb_ipywidgets_js: dict[str, dict[str, str]] = {}

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "navbar_persistent": [],
    "footer_content_items": [],
}
html_static_path = ["site.css"]
html_css_files = ["site.css"]
html_math_renderer = "mathml"
html_copy_source = False
html_show_copyright = False


def _write_math(translator: HTML5Translator, node: nodes.Element) -> None:
    translator.body.append(mathml(node.astext(), isinstance(node, nodes.math_block)))
    raise nodes.SkipNode


def _unlink_assignments(_app: Sphinx, _name: str, source: list[str]) -> None:
    """Assignments are the instructor's to hand out."""
    source[0] = re.sub(r"\[([^\[\]]*)\]\(\.\./release/[^)]*\)", r"\1", source[0])


def _write_front_door(app: Sphinx, _error: Exception | None) -> None:
    page = f'<!DOCTYPE html><meta http-equiv="refresh" content="0; url={root_doc}.html">'
    (Path(app.outdir) / "index.html").write_text(page, encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_write_math, None), (_write_math, None))
    app.connect("source-read", _unlink_assignments)
    app.connect("build-finished", _write_front_door)
