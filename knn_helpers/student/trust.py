"""Telling Jupyter that the outputs which come with the lessons are safe to show."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def trust_lessons(lessons: Iterable[Path], originals: Iterable[Path]) -> None:
    """Sign each of `lessons` that has no outputs but those of `originals`.

    Otherwise a half-run lesson is saved as untrusted, and a page reload stops its widgets.
    """
    import nbformat
    from jupyter_core.paths import jupyter_data_dir
    from nbformat.sign import NotebookNotary

    def outputs(notebook: nbformat.NotebookNode) -> list[object]:
        return [output for cell in notebook.cells for output in cell.get("outputs", ())]

    known = [output for path in originals for output in outputs(nbformat.read(path, 4))]
    Path(jupyter_data_dir()).mkdir(parents=True, exist_ok=True)
    notary = NotebookNotary(data_dir=jupyter_data_dir())
    for path in lessons:
        with suppress(Exception):  # a damaged file stays untrusted, and JupyterLab names the fault
            notebook = nbformat.read(path, 4)
            if all(output in known for output in outputs(notebook)):
                notary.sign(notebook)
    notary.store.close()
