"""The autograder zip: two scripts, this package, and one assignment's master and bank."""

import sys
from importlib.metadata import requires, version
from pathlib import Path

from packaging.requirements import Requirement

from knn_helpers.errors import UserError
from knn_helpers.files import write_zip
from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.grades.digests import LIBRARIES
from knn_helpers.instructor.sandbox.launch import PACKAGE

_SCRIPTS = Path(__file__).parent / "scripts"
_PACKAGE_FILES = ("**/*.py", "data/**/*.*", "checking/data/*.json")


def _requirements() -> str:
    needs = [need for need in map(Requirement, requires("knn-helpers") or ()) if not need.marker]
    lines = (f"{n.name}=={version(n.name)}" if n.name in LIBRARIES else str(n) for n in needs)
    return "".join(f"{line}\n" for line in lines)


def _contents(course: Course, master: Master) -> dict[str, bytes]:
    package = (path for pattern in _PACKAGE_FILES for path in PACKAGE.glob(pattern))
    paths = {
        **{path.relative_to(PACKAGE.parent).as_posix(): path for path in package},
        **{f"course/{path.relative_to(course.root).as_posix()}": path for path in master.sources},
    }
    return {
        **{name: path.read_bytes() for name, path in paths.items() if "/." not in name},
        # Git on Windows may have given the scripts line ends that bash cannot read.
        **{path.name: path.read_text(encoding="utf-8").encode() for path in _SCRIPTS.iterdir()},
        "course/course.toml": course.settings_for([master.id]).encode(),
        "requirements.txt": _requirements().encode(),
        "python-version": b"%d.%d\n" % sys.version_info[:2],
    }


def write_archive(course: Course, master: Master, out: Path) -> None:
    if out.suffix != ".zip":
        raise UserError(f"{out} is not the name of a zip. Give one that ends in .zip.")
    course.refuse_shared(out, "The solutions in this zip")
    write_zip(out, _contents(course, master), executable=[p.name for p in _SCRIPTS.iterdir()])
