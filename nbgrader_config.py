"""Makes nbgrader's own commands and its formgrader do what `knn release` and `knn grade` do."""

from pathlib import Path

from knn_helpers.instructor.course import Course

c = get_config()  # noqa: F821
_ROOT = Path(__file__).resolve().parent

# So that nbgrader finds the assignments of course.toml.
Course(_ROOT).add_placeholders()

_PLUGINS = "knn_helpers.instructor.nbgrader_plugins"
c.GenerateAssignment.exporter_class = f"{_PLUGINS}.KnnRelease"
c.Autograde.exporter_class = f"{_PLUGINS}.KnnAutograde"
c.GenerateFeedback.exporter_class = f"{_PLUGINS}.KnnFeedback"
c.GenerateSolution.exporter_class = f"{_PLUGINS}.KnnSolution"
c.ExportApp.plugin_class = f"{_PLUGINS}.KnnExport"
c.ExchangeFactory.release_feedback = f"{_PLUGINS}.KnnReleaseFeedback"
c.HTMLExporter.preprocessors = [
    "knn_helpers.instructor.lms.formgrader.ShowMarkScheme",
    "knn_helpers.instructor.lms.formgrader.WarnWhenNotSaved",
]
c.ShowMarkScheme.root = str(_ROOT)

# `nbgrader validate` would overlook a master's check that is not a graded cell.
c.Validator.validate_all = True

# The commands that are left as they are must not copy these.
c.CourseDirectory.ignore = [
    ".ipynb_checkpoints",
    "*.pyc",
    "__pycache__",
    "answer_bank",
    "answer_bank.py",
    "handed_out",
]

# True runs students' code with all your own rights, as `knn grade --unconfined` does.
# For one run: nbgrader autograde ID --KnnAutograde.unconfined=True
c.KnnAutograde.unconfined = False
