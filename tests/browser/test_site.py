"""Three pages of the course site, in a browser."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from support import ROOT

PAGES = "docs/index.md,notebooks/00_start_here.ipynb,notebooks/cheat_sheet.ipynb"
INKS = """elements => elements.map(e => getComputedStyle(e))
    .map(look => `${look.color} on ${look.backgroundColor}`)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    pytest.importorskip("myst_nb", reason="the `site` extra is not installed")
    folder = tmp_path_factory.mktemp("site") / "html"
    options = ["--quiet", "--conf-dir", ROOT / "docs", "--define", f"include_patterns={PAGES}"]
    subprocess.run([sys.executable, "-m", "sphinx", *options, ROOT, folder], check=True)
    return folder.as_uri()


def test_a_table_keeps_its_words_apart_and_no_author_is_missed(page, site):
    page.goto(f"{site}/notebooks/00_start_here.html")
    gaps = page.locator("table.dataframe :is(td, th)").evaluate_all(
        "cells => cells.map(cell => parseFloat(getComputedStyle(cell).paddingLeft))"
    )
    assert min(gaps) >= 8
    assert "Author name" not in page.content()


def test_the_cheat_sheet_prints_from_the_dark_theme_in_black_with_its_title(page, site):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{site}/notebooks/cheat_sheet.html")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.emulate_media(media="print")
    expect(page.get_by_role("heading", name="Cheat sheet and glossary")).to_have_count(1)
    inks = page.locator("body, article *").evaluate_all(INKS)
    assert set(inks) == {"rgb(0, 0, 0) on rgba(0, 0, 0, 0)"}
    for paper in ("A4", "Letter"):
        assert page.pdf(format=paper).count(b"/Type /Page\n") == 2
