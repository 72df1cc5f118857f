"""The notebook that students get."""

import copy
import logging
import re

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors
from nbgrader.nbgraderformat import ValidationError

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring import markers
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.roles import is_check, is_open, nbgrader_role
from knn_helpers.instructor.bank import Question
from knn_helpers.notebook.handout import OPEN_STUB

# The same for every author, whatever their JupyterLab saved: widget state can hold outputs.
_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_REMOVE_SECRETS = (
    preprocessors.LockCells,
    preprocessors.ClearSolutions,
    preprocessors.ClearOutput,
    preprocessors.ClearHiddenTests,
    preprocessors.ClearMarkScheme,
)
_ADD_CHECKSUMS = (preprocessors.ComputeChecksums, preprocessors.CheckCellMetadata)
_WRITTEN_STUB = (
    "<mark>YOUR ANSWER HERE</mark>\n\n"
    "Double-click here, select this text, and type your answer. Then press Shift+Enter."
)
_LOG = logging.getLogger(__name__)  # or their debug lines fill the formgrader's dialogs


def for_marking(cell: NotebookNode) -> NotebookNode:
    """A released cell as the gradebook and the formgrader take it: a check has no score."""
    if is_check(cell):
        cell = copy.deepcopy(cell)
        cell.metadata.nbgrader.grade = False
        cell.metadata.nbgrader.pop("points", None)
    return cell


def student_notebook(master: Master) -> NotebookNode:
    """The master with its secrets taken out. `master.released` keeps the result."""
    notebook = copy.deepcopy(master.notebook)
    notebook.metadata = nbformat.from_dict(_METADATA)
    for step in _REMOVE_SECRETS:
        notebook, _ = step(log=_LOG).preprocess(notebook, {})
    for cell in notebook.cells:
        role = nbgrader_role(cell)
        cell.metadata.pop("execution", None)
        if is_check(cell):
            # Without a configuration, nbgrader's Validate overlooks all but graded cells.
            role.update(grade=True, points=0)
            # With this tag, Run All goes on past a failed check, to the table in the last cell.
            cell.metadata.tags = ["raises-exception"]
        if role.get("solution"):
            cell.pop("attachments", None)
            # nbgrader's stub raises, which suits a function's body but not a cell of its own.
            if isinstance(master.task(role["grade_id"]).entry, Question):
                cell.source = f"{role['grade_id']} = ...  # your answer, in place of the dots"
            elif is_open(cell):
                # Its stub must not raise, or Run All would stop there.
                given = re.sub(
                    r"(?m)^# YOUR CODE HERE\nraise NotImplementedError\(\)$", "", cell.source
                )
                cell.source = f"{given.strip()}\n{OPEN_STUB}".lstrip()
            elif cell.cell_type == "markdown" and not markers.inside(
                master.task(role["grade_id"]).solution, markers.SOLUTION
            ):
                cell.source = _WRITTEN_STUB
    try:
        for step in _ADD_CHECKSUMS:
            notebook, _ = step(log=_LOG).preprocess(notebook, {})
    except ValidationError as error:
        raise UserError(f"{master.id}: nbgrader rejects a cell: {error.message}") from error
    return notebook
