"""How workers can be isolated on this system, and shutting a freshly forked one in."""

import os
import signal
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from knn_helpers.instructor.sandbox import landlock, seccomp, syscalls
from knn_helpers.instructor.sandbox.launch import PACKAGE
from knn_helpers.instructor.sandbox.limits import Fault, Limits

_SET_PARENT_DEATH_SIGNAL, _SET_NO_NEW_PRIVILEGES = 1, 38
_NOBODY = 65534
_NO_SECCOMP = "confinement needs seccomp filters and a 64-bit Python on x86-64 or ARM"
_SYSTEM_FILES = ["/etc/ld.so.cache", "/dev/urandom", "/usr/share/fonts", "/usr/share/zoneinfo"]
_SYSTEM_LIBRARIES = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib"]


@dataclass(frozen=True)
class Isolation:
    """How workers are kept apart from everything else."""

    fork: bool = True  # or else each is a new interpreter, and none of the below applies
    landlock: bool = True
    seccomp: bool = True
    # The user and group to run as, which needs root. Workers with banned packages get the id
    # below, so that permissions can keep those from them where Landlock does not.
    user: int | None = None


def unconfined() -> Isolation:
    return Isolation(fork=sys.platform == "linux", landlock=False, seccomp=False)


def as_nobody() -> Isolation:
    """For a container, which may lack Landlock. Its secrets must be closed to all but root."""
    if os.geteuid() != 0:
        raise Fault("the grader must run as root, to run students' code as another user")
    if not seccomp.available():
        raise Fault(_NO_SECCOMP)
    return Isolation(landlock=bool(landlock.version()), user=_NOBODY)


def reserve_package(folder: Path) -> None:
    """Close it to the `as_nobody` workers that have banned packages: they are in another group."""
    os.chown(folder, 0, _NOBODY)
    folder.chmod(0o750)


def _file_system(path: Path) -> str:
    """Its type. Of the mounts above a path, the deepest counts, and of those the latest."""
    mounts = {Path(mount.mountpoint): mount.fstype for mount in psutil.disk_partitions(all=True)}
    return next((mounts[above] for above in (path, *path.parents) if above in mounts), "")


def confinement_problem() -> str:
    """Why this system cannot confine code, or nothing if it can."""
    if sys.platform != "linux":
        return "confinement needs Linux"
    if not landlock.version():
        return "this kernel or container does not offer Landlock (Linux 5.13 or later, enabled)"
    if not seccomp.available():
        return _NO_SECCOMP
    # On 9p a rule allows nothing. That does not matter for the course, which no rule names.
    for folder in (PACKAGE, sys.prefix, sys.base_prefix, tempfile.gettempdir()):
        if _file_system(Path(folder).resolve()) == "9p":
            return (
                f"{folder} is on a 9p file system, as Windows drives are under WSL 2, and Landlock "
                "does not work there (move it, with the course, to Linux's own disk, such as your "
                "home folder, and install again)"
            )
    return ""


def file_rules(hidden_folder: Path, scratch: Path, banned: Sequence[str]) -> Callable[[], int]:
    """What gives a worker its rules: read the libraries and this package, write in `scratch`."""
    imported = {Path(folder).resolve() for folder in sys.path}
    shared = [*_SYSTEM_LIBRARIES, f"{sys.base_prefix}/lib", sysconfig.get_path("stdlib")]
    libraries = {Path(folder).resolve() for folder in shared}
    # Other Pythons' packages are not needed, and may hold a banned one.
    foreign = {path for folder in libraries for path in folder.glob("python3*/*-packages")}
    hidden = [hidden_folder.resolve(), *(foreign - imported)]
    hidden += [folder / name for folder in imported for name in banned]
    readable = {*imported, *libraries, PACKAGE, *(Path(path).resolve() for path in _SYSTEM_FILES)}
    listable = [path for path in (*imported, PACKAGE) if not hidden[0].is_relative_to(path)]
    allowed = landlock.grants(readable, listable, hidden, scratch)
    if not banned:
        return lambda: landlock.ruleset([*allowed, landlock.OWN_MEMORY_MAP])
    # Leaving a package out takes a rule for each of its neighbours, too slow to do for each worker.
    rules = landlock.ruleset(allowed)
    return lambda: rules


def address_space() -> int:
    pages = int(Path("/proc/self/statm").read_bytes().split()[0])
    return pages * os.sysconf("SC_PAGE_SIZE")


def _cap_resources(limits: Limits) -> None:
    import resource  # Windows has none

    for kind, most in {
        resource.RLIMIT_AS: address_space() + limits.memory,
        resource.RLIMIT_FSIZE: limits.file_size,
        resource.RLIMIT_NOFILE: limits.open_files,
        resource.RLIMIT_CORE: 1,  # unlike 0, this also keeps a crash from the system's reporter
    }.items():
        ceiling = resource.getrlimit(kind)[1]
        most = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
        resource.setrlimit(kind, (most, most))


def confine(isolation: Isolation, limits: Limits, rules: Callable[[], int] | None) -> None:
    """There is no way back. The process must have one thread."""
    server = os.getppid()
    _cap_resources(limits)
    if (user := isolation.user) is not None:
        os.setgroups([])
        os.setresgid(user, user, user)
        os.setresuid(user, user, user)
    syscalls.prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
    if os.getppid() != server:
        os._exit(1)
    if isolation.landlock or isolation.seccomp:
        syscalls.drop_capabilities()
        syscalls.prctl(_SET_NO_NEW_PRIVILEGES, 1)
    if rules is not None:
        landlock.restrict(rules())
    if isolation.seccomp:
        seccomp.restrict()
