"""What nbgrader_config.py adds to the formgrader's marking page."""

from pathlib import Path
from typing import Any

from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from traitlets import Unicode

from knn_helpers.errors import UserError
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.authoring.roles import nbgrader_role
from knn_helpers.instructor.course import Course

_WARNING = """
<div id="knn-not-saved" class="alert alert-danger" role="alert"
     style="display: none; position: fixed; top: 60px; left: 20%; width: 60%; z-index: 2000">
  <strong>Your last change was not saved.</strong> The work may have been graded again since you
  opened this page. Copy any comment that you want to keep, reload, and read the answer again.
</div>

<script>
jQuery(document).ajaxError(function (event, request, sent) {
  if (sent.type === "PUT") jQuery("#knn-not-saved").show();
});
</script>
"""


class WarnWhenNotSaved(Preprocessor):
    """The formgrader itself goes on showing a mark that the gradebook has refused."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        if "submission_id" in resources:
            nb.cells.append(new_markdown_cell(_WARNING))
        return nb, resources


class ShowMarkScheme(Preprocessor):
    """It is added as the page is made, so no stored notebook of a student's ever holds it."""

    root = Unicode(".", help="The course folder.").tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        if "submission_id" not in resources:
            return nb, resources
        try:
            master = Master.load(Course(Path(self.root)), resources["assignment_id"])
        except UserError:
            return nb, resources
        tasks, cells, links = {t.name: t for t in master.tasks if t.is_written}, [], []
        for cell in nb.cells:
            if task := tasks.get(nbgrader_role(cell).get("grade_id", "")):
                links.append(f"[{master.handout.title_of(task.name)}](#knn-{task.name})")
                scheme = f'<a id="knn-{task.name}"></a>**Mark scheme**\n\n{task.scheme}'
                cells.append(new_markdown_cell(scheme))
            cells.append(cell)
        jump = [new_markdown_cell(f"To be marked by hand: {', '.join(links)}")] if links else []
        nb.cells = [*jump, *cells]
        return nb, resources
