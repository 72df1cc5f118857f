"""`knn grade --container`: each judge runs in a container, and all else on the instructor's system.

A container sees the course read-only and writes nothing there, so the files, their owners and the
lock are as without it. `main` is the part that runs inside.
"""

import contextlib
import csv
import hashlib
import io
import os
import shutil
import stat
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from knn_helpers.checking.libraries import LIBRARIES
from knn_helpers.errors import UserError
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.sandbox.confinement import Isolation, as_nobody, reserve_package
from knn_helpers.instructor.sandbox.launch import PACKAGE
from knn_helpers.instructor.sandbox.limits import Fault, Limits, Stopped
from knn_helpers.instructor.scoring.grader import Grader, cores, launch_judge

_RECIPE = Path(".devcontainer", "Dockerfile")
_COURSE, _PACKAGE = "/private/course", "/private/knn_helpers"  # the recipe closes /private
_OPTIONS = "--rm --interactive --pull=never --network=none --log-driver=none"
# SELinux would otherwise want the instructor's files relabelled.
_NO_LABELS = "--security-opt=label=disable"
# Workers must read the package, and neither permissions nor Landlock hold on a shared folder.
_START = (
    f"cp -R {_PACKAGE} /opt/ && chmod -R go+rX,go-w /opt/knn_helpers && "
    f'PYTHONPATH=/opt exec python -P -m {__package__}.container {_COURSE} "$1"'
)
_READY = b"ready\n"
_MOST_JUDGES = 4  # an engine's virtual machine has only a part of the laptop's memory
_OPEN_TO_ALL = [Path(p) for p in ("/tmp", "/var/tmp", "/run/lock", "/dev/shm", "/dev/mqueue")]


def _succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def _engine() -> str:
    installed = [path for name in ("docker", "podman") if (path := shutil.which(name))]
    if not installed:
        raise UserError(
            "--container needs Docker Desktop or Podman, and neither `docker` nor `podman` is on "
            "the path. Install one, start it, and run this again."
        )
    for engine in installed:
        if _succeeds(engine, "info"):
            return engine
    name = Path(installed[0]).stem
    raise UserError(
        f"`{name}` is installed, but its engine does not answer. Start Docker Desktop, or run "
        f"`podman machine start`, and run this again. `{name} info` says more."
    )


def _image(engine: str, course: Course) -> str:
    """Built when first needed, with this system's versions of all that can change a verdict."""
    from knn_helpers.instructor.grades import digests

    home = next((p for p in (PACKAGE.parent, course.root) if (p / _RECIPE).is_file()), None)
    if home is None:
        raise UserError(f"{course.root} lacks {_RECIPE}. Copy it from the course repository.")
    python = "--build-arg=PYTHON={}.{}".format(*sys.version_info)
    pins = "--build-arg=PINS=" + " ".join(f"{name}=={version(name)}" for name in digests.LIBRARIES)
    files = [(home / name).read_bytes() for name in (_RECIPE, "pyproject.toml")]
    image = f"knn-grader:{hashlib.sha256(ascii([python, pins, files]).encode()).hexdigest()[:12]}"
    if not _succeeds(engine, "image", "inspect", image):
        print("Building the container's image, once. It needs the internet.", file=sys.stderr)
        build = [engine, "build", f"--tag={image}", f"--file={_RECIPE}", python, pins, "."]
        if subprocess.run(build, cwd=home).returncode:
            raise UserError("The container's image could not be built. The cause is above.")
    return image


def _mount(source: Path, target: str) -> str:
    """Engines read this option as a row of CSV."""
    row = io.StringIO()
    csv.writer(row).writerow(["type=bind", f"source={source}", f"target={target}", "readonly"])
    return f"--mount={row.getvalue().rstrip()}"


def container_grader(course: Course, id: str) -> Grader:
    engine = _engine()
    mounts = _mount(course.root, _COURSE), _mount(PACKAGE, _PACKAGE)
    command = [engine, "run", *_OPTIONS.split(), _NO_LABELS, *mounts, _image(engine, course)]
    command += ["sh", "-c", _START, "sh", id]

    def start_judge() -> "subprocess.Popen[bytes]":
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert process.stdout
        if (said := process.stdout.readline()) != _READY:
            process.communicate()
            why = said.decode(errors="replace").strip()
            raise UserError(why or "The container did not start. The cause is above.")
        return process

    return Grader(course, id, jobs=min(cores(), _MOST_JUDGES), start_judge=start_judge)


def _site_packages() -> Path:
    return Path(sysconfig.get_path("purelib"))


def breaches(course: Course, id: str, isolation: Isolation) -> Iterator[str]:
    """What a real worker of either kind can do here, and must not."""
    from knn_helpers.instructor.scoring.workers import Factories

    secrets = [course.root, course.master(id), course.root / "submitted"]
    libraries = [_site_packages() / name / "__init__.py" for name in LIBRARIES]
    with contextlib.closing(Factories(course.root, isolation, Limits())) as factories:
        for from_scratch in (True, False):
            factories.get(from_scratch)  # they start side by side
        for from_scratch in (True, False):
            reads = [*secrets, *(libraries if from_scratch else ())]
            tries = {f"read {path}": f"os.open({str(path)!r}, os.O_RDONLY)" for path in reads}
            for folder in (PACKAGE, *_OPEN_TO_ALL):
                made = str(folder / f"knn-trial-{os.getpid()}")
                tries[f"write in {folder}"] = f"os.open({made!r}, os.O_CREAT); os.remove({made!r})"
            with factories.worker(from_scratch, "") as worker:
                for what, code in tries.items():
                    with contextlib.suppress(PermissionError, FileNotFoundError):
                        worker.guest("run", f"import os; {code}")
                        yield what


def main(course: Course, id: str) -> int:
    """Says on its first line whether workers are confined. If so, a judge takes over."""
    try:
        isolation = as_nobody()
        for name in LIBRARIES:
            reserve_package(_site_packages() / name)
        # Or one student's code could leave something there for the next.
        for folder in filter(Path.exists, _OPEN_TO_ALL):
            folder.chmod(stat.S_IMODE(folder.stat().st_mode) & ~0o022)
        if found := dict.fromkeys(breaches(course, id, isolation)):
            raise Fault(f"a trial could {', '.join(found)}")
    except (Fault, Stopped, OSError) as cause:
        print(f"Students' code cannot be confined in this container, so none was run: {cause}.")
        return 1
    os.write(1, _READY)
    return launch_judge(course.root, id, isolation, Limits()).wait()


if __name__ == "__main__":
    sys.exit(main(Course(Path(sys.argv[1])), sys.argv[2]))
