"""What nbgrader_config.py adds to the formgrader's marking page."""

from typing import Any

from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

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
