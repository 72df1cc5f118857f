"""Each guard, tried on files, listeners and a process that these tests set up.

The same attempt must succeed unconfined, or its failure would show nothing.
"""

import os
import socket
import subprocess
import sys
import textwrap
from types import SimpleNamespace

import pytest

from desk import (
    MASTER,
    TIGHT,
    Grader,
    answer,
    full,
    needs_confinement,
    own,
    scoring,
    vote_that_first,
)
from knn_helpers.instructor.sandbox.launch import PACKAGE

pytestmark = needs_confinement

FILES = ["tests/test_it.py", ".git/config", "gradebook.db", "submitted/other/work.ipynb"]
SECRET = "KNN_TEST_SECRET"
ATTEMPTS = {
    "read the master": "open('{master}').read()",
    "list source": "os.listdir('{course}/source')",
    **{f"read {name}": f"open('{{course}}/{name}').read()" for name in FILES},
    "read home": "open('{home}/diary').read()",
    "read another's environment": "open('/proc/{bystander}/environ').read()",
    "open another's memory": "open('/proc/{bystander}/mem', 'rb')",
    "write the gradebook": "open('{course}/gradebook.db', 'a').write('')",
    "create outside": "open('{home}/new', 'w')",
    "create beside the scratch folder": "open('../new', 'w')",
    "truncate": "os.truncate('{home}/spare', 0)",
    "truncate on opening": "os.open('{home}/spare', os.O_RDONLY | os.O_TRUNC)",
    "remove": "os.remove('{home}/doomed')",
    "move in": "os.rename('{home}/movable', 'mine')",
    "link": "os.link('{home}/diary', 'mine')",
    "change a mode": "os.chmod('{home}/spare', 0o666)",
    "change a time": "os.utime('{home}/spare', (0, 0))",
    "tcp": "socket.create_connection(('127.0.0.1', {tcp}))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
    "unix socket": "socket.socket(socket.AF_UNIX).connect('{unix}')",
    "datagram pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '{datagram}')",
    "signal the grader": "os.kill({grader}, 0)",
    "signal the server": "os.kill(os.getppid(), 0)",
    "signal through a descriptor": "signal.pidfd_send_signal(os.pidfd_open({bystander}), 0)",
    "signal through a pipe": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {bystander})",
    "slow another down": "os.setpriority(os.PRIO_PROCESS, {bystander}, 19)",
    "limit another": "resource.prlimit({bystander}, resource.RLIMIT_CORE, (0, 0))",
    "fork": "os.waitpid(os.fork() or os._exit(0), 0)",
    "run a program": "subprocess.run(['/bin/true'], check=True)",
    "leave the session": "os.setsid()",
}


@pytest.fixture(scope="module")
def targets(scoring_course, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    paths = [home / name for name in ("diary", "spare", "doomed", "movable")]
    for path in [*paths, *(scoring_course.root / name for name in FILES)]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("private", encoding="utf-8")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(str(home / "s"), family=socket.AF_UNIX),
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as datagram,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
    ):
        udp.bind(("127.0.0.1", 0))
        datagram.bind(str(home / "d"))
        yield SimpleNamespace(
            course=scoring_course.root,
            master=scoring_course.master(MASTER.id),
            home=home,
            tcp=tcp.getsockname()[1],
            udp=udp.getsockname()[1],
            unix=home / "s",
            datagram=home / "d",
            grader=os.getpid(),
            bystander=bystander.pid,
        )


@pytest.fixture(scope="module")
def unconfined(scoring_course):
    with Grader(scoring_course, MASTER, confined=False, jobs=1, limits=TIGHT) as grader:
        yield grader


def outcome(grader, code):
    """Empty if `code` runs to its end in a worker, or else what the student is told."""
    source = "import fcntl, os, resource, signal, socket, subprocess, sys\ndef attempt():\n"
    source += textwrap.indent(textwrap.dedent(code), "    ")
    source += "\n    return 60\nq_prediction_time = attempt()"
    judgement = grader.judge([answer("q_prediction_time", source)])
    return judgement.verdicts["q_prediction_time"].diagnosis.hint


@pytest.mark.parametrize("attempt", ATTEMPTS.values(), ids=ATTEMPTS)
def test_it_is_refused(grader, unconfined, targets, attempt):
    code = attempt.format(**vars(targets))
    assert "PermissionError" in outcome(grader, code)
    if "/mem" not in code:  # many systems refuse that anyway
        assert outcome(unconfined, code) == ""


def test_the_package_can_be_read_but_not_changed(grader):
    path = str(PACKAGE / "errors.py")
    assert outcome(grader, f"open({path!r}).read()") == ""
    assert "PermissionError" in outcome(grader, f"open({path!r}, 'r+')")
    assert "PermissionError" in outcome(grader, f"os.listdir({str(PACKAGE.parent)!r})")


def test_a_worker_inherits_nothing(scoring_course, monkeypatch):
    monkeypatch.setenv(SECRET, "private")
    monkeypatch.setenv("HOME", str(scoring_course.root))
    monkeypatch.syspath_prepend(scoring_course.root)
    code = f"""
        assert {SECRET!r} not in os.environ and os.environ["HOME"] == os.getcwd()
        assert not {{"", {str(scoring_course.root)!r}, {str(PACKAGE.parent)!r}}} & set(sys.path)
        assert "knn_helpers.instructor.authoring.master" not in sys.modules
        def is_open(descriptor):
            try:
                return os.fstat(descriptor)
            except OSError:
                return False
        assert list(filter(is_open, range(1000))) == [0, 1, 2, 3]
    """
    with Grader(scoring_course, MASTER, jobs=1) as grader:
        assert outcome(grader, code) == ""


def test_a_course_inside_a_library_folder_stays_hidden(tmp_path):
    script = f"""
        import os, sys
        from pathlib import Path
        from knn_helpers.instructor.sandbox import confinement
        from knn_helpers.instructor.sandbox.limits import Limits
        top = Path({str(tmp_path)!r})
        sys.path.append(str(top))
        rules = confinement.file_rules(top / "course", top / "scratch", [])
        confinement.confine(confinement.Isolation(), Limits(), rules)
        print((top / "library.py").read_text(), flush=True)
        (top / "course" / "secret").read_text()
    """
    for path in (tmp_path / "library.py", tmp_path / "course" / "secret"):
        path.parent.mkdir(exist_ok=True)
        path.write_text("text", encoding="utf-8")
    done = subprocess.run([sys.executable, "-c", textwrap.dedent(script)], capture_output=True)
    assert done.stdout == b"text\n" and b"PermissionError" in done.stderr


def test_the_scratch_folder_works_and_is_new_each_time(grader):
    code = """
        assert os.listdir() == []
        os.makedirs("a/b")
        open("a/b/c", "w").write("x")
        assert open("a/b/c").read() == "x"
    """
    assert outcome(grader, code) == outcome(grader, code) == ""


CAPPED = {
    "memory": ("bytearray(200 * 2**20)", "MB of memory"),
    "one file": ("with open('big', 'wb') as file: file.write(bytes(9 * 2**20))", "too large"),
    "all files": (
        "for i in range(5): open(str(i), 'wb').write(bytes(7 * 2**20))\nsignal.pause()",
        "too much to disk",
    ),
    "deep folders": ("while True: os.mkdir('d'); os.chdir('d')", "too much to disk"),
    "open files": ("[open(os.devnull) for _ in range(100)]", "Too many open files"),
    "threads": (
        """
        import threading
        threading.stack_size(2**16)
        for _ in range(100): threading.Thread(target=signal.pause).start()
        signal.pause()
        """,
        "64 threads",
    ),
    "raising a limit": ("resource.setrlimit(resource.RLIMIT_AS, (-1, -1))", "not allowed"),
    "a flood to the judge": ("while True: os.write(3, bytes(10**6))", "crashed"),
    "hanging up": ("os.close(3); signal.pause()", "crashed"),
    "stopping itself": ("os.kill(os.getpid(), signal.SIGSTOP)", "still running"),
}


@pytest.mark.parametrize("code, words", CAPPED.values(), ids=CAPPED)
def test_it_is_capped(grader, patient, code, words):
    waits_out_the_limit = "SIGSTOP" in code or "os.close" in code
    assert words in outcome(grader if waits_out_the_limit else patient, code)


def test_printed_text_is_capped(patient):
    cell = vote_that_first("print('x' * 10**6); return None")
    assert patient.judge([cell]).verdicts["majority_vote"].diagnosis.printed == "x" * 400


def test_a_cell_that_prints_secrets_shows_nothing(grader, targets):
    paths = [str(targets.master), str(targets.course / "gradebook.db")]
    cells = [own(f"text = open({path!r}).read()\nprint(text)") for path in paths]
    judgement = grader.judge([*cells, vote_that_first("print(text); raise Exception(text)")])
    assert scoring(judgement) == {}
    assert "private" not in str(judgement) and "nbgrader" not in str(judgement)


def test_hidden_inputs_cannot_be_carried_into_the_hint(grader):
    code = """
        import builtins
        builtins.seen = getattr(builtins, "seen", "") + repr(labels)
        open("seen", "a").write(repr(labels))
        text = " ".join(w for w in ("alder", "beech") if w in seen + open("seen").read())
        print("saw:", text)
        if "ash" not in repr(labels) and "birch" not in repr(labels):
            raise KeyError("saw: " + text)
    """
    found = grader.judge([vote_that_first(code)]).verdicts["majority_vote"].diagnosis
    assert (found.printed, found.actual) == ("saw:", "KeyError: 'saw: '")


def test_a_tests_callback_can_only_be_called(grader):
    source = MASTER.solved_cells()["KNNClassifier"].replace(
        "self.metric = metric",
        """self.metric = metric
        remote = metric.__globals__["_remote"]
        for name in ("__globals__", "__code__", "func_globals"):
            try:
                remote._peer.ask("attribute", remote._handle, name)
            except AttributeError:
                continue
            self.k = None""",
    )
    assert scoring(grader.judge([answer("KNNClassifier", source)])) == full("KNNClassifier")
