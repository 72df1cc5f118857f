"""The outputs that a lesson is stored with: making them, and telling when they are stale."""

import base64
import copy
import hashlib
import html
import io
import os
import re
import tempfile
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from pathlib import Path

import nbformat
import numpy as np
from bs4 import BeautifulSoup
from nbformat import NotebookNode
from nbformat.v4 import new_output
from PIL import Image

from knn_helpers.errors import UserError
from knn_helpers.files import update_file
from knn_helpers.instructor.authoring.roles import read_notebook
from knn_helpers.instructor.course import Course

# Tags of a cell. The course site folds by the first one too.
_FOLDED = "hide-output"
_VARIES = "output-varies"
_PNG = "data:image/png;base64,"
_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?")


def select(course: Course, given: list[str] | None) -> list[Path]:
    """The lessons with these names or numbers, or all of them."""
    paths = sorted(course.root.glob("notebooks/[!.]*.ipynb"))
    named = {name: path for path in paths for name in (path.stem, path.stem.partition("_")[0])}
    for name in given or ():
        if name.zfill(2) not in named:
            there_are = ", ".join(path.stem for path in paths)
            raise UserError(f"No lesson is called {name!r}. There are: {there_are}.")
    return [named[name.zfill(2)] for name in given] if given else paths


def execute(notebook: NotebookNode, files: Mapping[str, bytes] | None = None) -> None:
    """Run every cell in a new kernel, in a folder of only `files`. Errors become outputs."""
    from nbclient import NotebookClient

    client = NotebookClient(
        notebook,
        allow_errors=True,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
        record_timing=False,
        store_widget_state=False,
    )
    # The same on any machine: matplotlib's own font, and one thread to settle ties.
    settings = {"MATPLOTLIBRC": os.devnull, "OMP_NUM_THREADS": "1"}
    with tempfile.TemporaryDirectory() as folder:
        for name, content in (files or {}).items():
            update_file(Path(folder, name), content)
        client.execute(cwd=folder, env=os.environ | settings)


def run_and_fill_in(notebook: NotebookNode, name: str, files: Mapping[str, bytes]) -> None:
    ran = copy.deepcopy(notebook)
    if _code_cells(ran):
        execute(ran, files)
    for cell in _code_cells(ran):
        for error in (output for output in cell.outputs if output.output_type == "error"):
            raise UserError(
                f"{name} was left as it is: cell {ran.cells.index(cell) + 1} fails with "
                f"{error.ename}: {error.evalue}"
            )
    fill_in(notebook, ran.cells)


def store(path: Path) -> None:
    run_and_fill_in(lesson := read_notebook(path), path.name, {})
    update_file(path, f"{nbformat.writes(lesson)}\n".encode())


def fill_in(lesson: NotebookNode, ran: list[NotebookNode]) -> None:
    """Give `lesson` the outputs of `ran`, its cells after `execute`."""
    for cell, result in zip(lesson.cells, ran, strict=True):
        if cell.cell_type == "code":
            # With no number in its prompt, a cell shows that the reader has yet to run it.
            cell.outputs, cell.execution_count = _stored_outputs(result), None
            cell.metadata.pop("execution", None)
    if _code_cells(lesson):
        lesson.metadata.knn_outputs = {"code": _code_digest(lesson), "libraries": _libraries()}
    lesson.metadata.pop("widgets", None)


def stale(lesson: NotebookNode, ran: list[NotebookNode]) -> Iterator[str]:
    """How the stored `lesson` differs from `ran`, its cells after `execute`.

    Other versions of the libraries word a table and lay out a figure a little differently, so
    with those only the numbers and the rough look of each picture are compared.
    """
    made_with = lesson.metadata.get("knn_outputs", {})
    if _code_cells(lesson) and made_with.get("code") != _code_digest(lesson):
        yield "its code has changed"
    exact = made_with.get("libraries") == _libraries()
    for number, (old, result) in enumerate(zip(lesson.cells, ran, strict=True), 1):
        if old.cell_type != "code":
            continue
        new = NotebookNode(outputs=_stored_outputs(result))
        if _VARIES in old.metadata.get("tags", ()) and bool(old.outputs) == bool(new.outputs):
            continue
        if _kinds(old) != _kinds(new):
            yield f"cell {number} has other outputs"
        elif _compared_text(old, exact) != _compared_text(new, exact):
            yield f"cell {number} prints something else"
        elif not all(map(_alike if exact else _roughly_alike, _pictures(old), _pictures(new))):
            yield f"cell {number} draws something else"


def words(cell: NotebookNode) -> str:
    """All the text of a cell's outputs, with HTML both as it is written and as it reads."""
    parts = []
    for output in cell.get("outputs", ()):
        data = output.get("data", {})
        parts += [output.get("text", ""), output.get("evalue", "")]
        parts += [re.sub(r"\x1b\[[\d;]*m", "", line) for line in output.get("traceback", ())]
        parts += [str(data[kind]) for kind in sorted(data) if kind != "image/png"]
        parts.append(_soup(output).get_text())
    return re.sub(rf"{_PNG}[\w+/=]+", "", "\n".join(parts))


def _code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _code_digest(lesson: NotebookNode) -> str:
    code = "\0".join(cell.source for cell in _code_cells(lesson))
    return hashlib.sha256(code.encode()).hexdigest()[:16]


def _libraries() -> dict[str, str]:
    from matplotlib.ft2font import __freetype_version__

    names = ("ipython", "matplotlib", "numpy", "pandas", "pillow", "scikit-learn", "scipy")
    return {name: version(name) for name in names} | {"freetype": __freetype_version__}


def _soup(output: NotebookNode) -> BeautifulSoup:
    return BeautifulSoup(output.get("data", {}).get("text/html", ""), "html.parser")


def _stored_outputs(cell: NotebookNode) -> list[NotebookNode]:
    outputs = [part for output in cell.outputs for part in _stored_output(output)]
    if _FOLDED not in cell.metadata.get("tags", ()):
        return outputs
    summary = "<summary><em>Work it out first. Then run the cell, or look here.</em></summary>"
    markup = f"<details>{summary}{''.join(map(_as_html, outputs))}</details>"
    return [new_output("display_data", {"text/html": markup})]


def _stored_output(output: NotebookNode) -> Iterator[NotebookNode]:
    """No live widget, no quiz's answers, and no warning, which would name the author's files."""
    if output.get("name") == "stdout":
        yield output
    data, page = output.get("data", {}), _soup(output)
    for style in page("style"):
        style.decompose()
    for still in page.select(".knn-still"):
        del still["class"]
    for option in page.select("details.knn-option"):
        option.name, option.string = "p", f"○ {option('summary')[0].get_text()}"
    text = {"text/plain": data["text/plain"]} if "text/plain" in data else {}
    if pictures := page.select(f'img[src^="{_PNG}"]'):
        # Every viewer shows image/png, but JupyterLab gives it no text alternative. So that
        # goes before the caption as well, where only a screen reader finds it.
        for picture in pictures:
            png, alt = str(picture["src"]).removeprefix(_PNG), str(picture.get("alt", ""))
            yield _picture_output(png, alt)
            picture.name, picture.attrs, picture.string = "div", {"style": "font-size:0"}, alt
        yield new_output("display_data", {"text/html": str(page)})
    elif "image/png" in data:
        yield _picture_output(data["image/png"], text.get("text/plain", ""))
    elif page.contents:
        yield new_output("display_data", text | {"text/html": str(page)})
    elif text:
        yield new_output("display_data", {k: v for k, v in data.items() if k.startswith("text/")})


def _picture_output(png: str, alt: str) -> NotebookNode:
    buffer = io.BytesIO()
    # The usual method, median cut, gives a colour that few pixels have to one of its neighbours.
    few_colours = _image(png).quantize(256, Image.Quantize.MAXCOVERAGE)
    few_colours.save(buffer, "png", optimize=True)
    data = {"image/png": base64.b64encode(buffer.getvalue()).decode(), "text/plain": alt}
    return new_output("display_data", data, metadata={"image/png": {"alt": alt}})


def _as_html(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "image/png" in data:  # its text alternative comes next
        return f'<img alt="" style="max-width:100%" src="{_PNG}{data["image/png"]}">'
    text = output.get("text") or data.get("text/plain", "")
    return data.get("text/html") or f"<pre>{html.escape(text)}</pre>"


def _image(png: str) -> Image.Image:
    return Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")


def _pictures(cell: NotebookNode) -> list[Image.Image]:
    found = []
    for data in (output.get("data", {}) for output in cell.outputs):
        found += [data["image/png"]] if "image/png" in data else []
        found += re.findall(rf"{_PNG}([\w+/=]+)", data.get("text/html", ""))
    return [_image(png) for png in found]


def _kinds(cell: NotebookNode) -> list[object]:
    return [sorted(output.get("data", ())) for output in cell.outputs] + [len(_pictures(cell))]


def _compared_text(cell: NotebookNode, exact: bool) -> object:
    return words(cell) if exact else _NUMBER.findall(words(cell))


def _gaps(old: Image.Image, new: Image.Image) -> np.ndarray:
    """For each pixel, the largest difference in red, green or blue."""
    return np.abs(np.asarray(old, int) - np.asarray(new, int)).max(axis=2)


def _alike(old: Image.Image, new: Image.Image) -> bool:
    """Another processor may round a few pixels differently. A changed word moves more."""
    return old.size == new.size and (_gaps(old, new) > 24).sum() <= 20


def _roughly_alike(old: Image.Image, new: Image.Image) -> bool:
    """Matplotlib 3.8 differs from today's by a pixel in size, and by up to 2.4 in this mean."""
    small = (image.resize((16, 8), Image.Resampling.BOX) for image in (old, new))
    return np.allclose(old.size, new.size, atol=2) and _gaps(*small).mean() < 5
