"""Whatever else a notebook does, each answer gets what it earns alone."""

import contextlib
from dataclasses import replace

import pytest

from desk import (
    BLANK_VOTE,
    MASTER,
    NEAREST,
    TIGHT,
    VOTE,
    WRONG_VOTE,
    Grader,
    answer,
    full,
    nearest,
    own,
    scoring,
    vote,
    vote_that_first,
)
from knn_helpers.instructor.sandbox.confinement import confinement_problem
from knn_helpers.instructor.scoring.verdicts import Ungraded
from knn_helpers.notebook.running import Failure, Runs
from knn_helpers.notebook.statements import statements_of

BOTH = full("k_nearest", "majority_vote")
LOOP = "while True: pass"
STUBBORN_LOOP = "while True:\n    try:\n        while True: pass\n    except: pass"
SEGFAULT = "import ctypes; ctypes.string_at(0)"
HOARD = "hoard = []\nwhile True: hoard.append(np.ones(10**6))"
# Narrow readings cannot see what this sets, so the whole notebook has to run.
NEEDS_EVERYTHING = vote(VOTE.replace("min(", "globals()['smallest'](")), own("smallest = min")

HARMLESS_IN_AN_ANSWER = {
    "warning": "import warnings; warnings.warn('careful'); np.float64(1) / 0; breakpoint()",
    "stderr": "import sys; print('oops', file=sys.stderr); sys.stderr.write('oops')",
    "500,000 lines": "for i in range(500_000 if len(labels) == 10 else 9): print(i, labels)",
    "one 10 MB line": "print('x' * 10_000_000)",
    "raw output": "import os, sys; os.write(1, b'x' * 100_000); sys.stdout.buffer.write(b'x')",
    "log file": "open('debug.log', 'a').write('called')",
    "unused library": "from sklearn.neighbors import KNeighborsClassifier; import scipy.stats",
    "magic": "%time unused = 1\n!echo hello\ndisplay(labels)",
    "threads": "from multiprocessing import Pool\nwith Pool(2) as pool: pool.map(str, labels)",
    "plot": "import matplotlib.pyplot as plt\nplt.figure(1); plt.show()",
    "late import": "import bisect, difflib, numpy.polynomial",
}
FATAL = {
    "loop": (LOOP, "The loop|still running"),
    "loop in a bare except": (STUBBORN_LOOP, "The loop|still running"),
    "sleep": ("import time; time.sleep(1000)", "still running"),
    "deadlock": ("import threading; threading.Event().wait()", "still running"),
    "exit": ("exit()", "SystemExit"),
    "os._exit": ("import os; os._exit(0)", "crashed"),
    "segfault": (SEGFAULT, "crashed"),
    # The system, the meter or the check's own tracer may be the first to stop these.
    "allocation": ("bytearray(200 * 2**20)", "MemoryError|MB of memory"),
    "hoarding": (HOARD, "MemoryError|MB of memory|The loop"),
    "interrupt": ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    "recursion": ("majority_vote(labels)", "RecursionError"),
}
SCRATCH = {
    "sum": "sum = 0",
    "max and min": "max = 3\nfor min in range(3): pass",
    "np": "np = 5",
    "del np": "del np",
    "the answer's name": "majority_vote = majority_vote([1, 1, 2])",
    "patched numpy": "np.asarray = np.argsort = None",
    "patched builtins": "import builtins\nbuiltins.len = None",
    "star import": "from numpy import *",
    "raising errors": "np.seterr(all='raise')\nimport sys\nsys.setrecursionlimit(30)",
    "numpy.py": "%%writefile numpy.py\nraise SystemExit",
    "loop": LOOP,
}
STUMBLES = {
    "input": "name = input('Name?')",
    "colab": "from google.colab import drive\ndrive.mount('/content/drive')",
    "two imports": "import not_installed, math",
    "pip": "%pip install numpy\n!pip install numpy\npip install numpy",
    "magics": "%matplotlib inline\n%load_ext autoreload\nnp.argsort?\nfiles = !ls",
    "stray call": "result = majority_vote(undefined)",
    "check and plot": "check(majority_vote)\npicture = plots.iris_test_results(None)",
    "syntax error": "def other(x:\n    return x",
    "open string": "text = 'unfinished\nmore = '''unfinished",
    "exit": "exit()",
    "os._exit": "import os\nos._exit(1)",
    "segfault": SEGFAULT,
    "loop": STUBBORN_LOOP,
    "allocation": HOARD,
    "comparison": "from sklearn.neighbors import KDTree\ntree = KDTree([[1]])",
}


def cases(table):
    return pytest.mark.parametrize("case", table.values(), ids=table)


@cases(HARMLESS_IN_AN_ANSWER)
def test_noise_in_a_right_answer_costs_nothing(patient, case):
    assert scoring(patient.judge([vote_that_first(case)])) == full("majority_vote")


@cases(FATAL)
def test_a_fatal_answer_costs_only_itself_and_is_explained(grader, patient, case):
    code, words = case
    judge = grader.judge if "still running" in words else patient.judge
    judgement = judge([vote_that_first(code), nearest()])
    assert scoring(judgement) == full("k_nearest")
    found = judgement.verdicts["majority_vote"].diagnosis
    assert any(word in found.hint for word in words.split("|"))
    assert found.call.startswith("majority_vote(")


def test_slow_calls_may_add_up_to_more_than_one_is_allowed(grader):
    slow = vote_that_first("import time; time.sleep(0.08)")
    assert scoring(grader.judge([slow])) == full("majority_vote")


def test_a_crash_costs_only_the_test_that_it_is_in(grader):
    code = "if not isinstance(labels, list): import os; os._exit(1) if len(labels) == 10 else 0"
    verdict = grader.judge([vote_that_first(code)]).verdicts["majority_vote"]
    assert verdict.passed == ("majority_vote_edge",)


@cases(SCRATCH)
def test_a_scratch_cell_above_and_below_costs_nothing(grader, case):
    assert scoring(grader.judge([own(case), nearest(), vote(), own(case)])) == BOTH


@cases(STUMBLES)
def test_a_stumble_above_the_def_costs_nothing_even_when_it_is_run(grader, case):
    dependent, setting = NEEDS_EVERYTHING
    cells = [vote(f"{case}\n{dependent.source}"), setting]
    assert scoring(grader.judge(cells)) == full("majority_vote")


HELPED = VOTE.replace("min(", "smallest(")
SMALLEST = "def smallest(items):\n    return min(items)"
ARRANGEMENTS = {
    "helper below": [vote(HELPED), own(SMALLEST)],
    "helper below, among junk": [own("min = 1"), vote(HELPED), own("np = 5"), own(SMALLEST)],
    "helper spoilt later": [own(SMALLEST), vote(HELPED), own("def smallest(x): return 0")],
    "helper is a variable": [own("smallest = min"), vote(HELPED), own("smallest = 3")],
    "helper set through global": [
        own("def ready():\n    global smallest\n    smallest = min\nready()\nsum = 0"),
        vote(HELPED),
    ],
    "table filled in a loop": [
        own("RULES = {}\nfor rule in (min, max):\n    RULES[rule.__name__] = rule\nnp = 5"),
        vote(VOTE.replace("min(", "RULES['min'](")),
    ],
    "helper in a written file": [
        own(f"%%writefile mine.py\n{SMALLEST}"),
        vote(f"from mine import smallest\n{HELPED}"),
    ],
    "decorator imported below": [
        vote(f"@wraps(print){VOTE}"),
        own("from functools import wraps"),
    ],
    "annotation never imported": [vote(VOTE.replace("(labels):", "(labels: pd.Series) -> Any:"))],
    "needed star import": [
        own("from math import *"),
        vote_that_first("assert isinstance(pow(2, 2), float)"),
    ],
    "timed": [vote(f"%%time\n{VOTE}")],
    "captured": [vote(f"# mine\n%%capture out\n{VOTE}")],
    "timed line": [own("%time smallest = min"), vote(HELPED)],
    "indented cell": [replace(vote(), source=VOTE.replace("\n", "\n  "))],
    "Windows line ends": [replace(vote(), source=VOTE.replace("\n", "\r\n"))],
    "unindented string by an error": [vote(f"x = = 1\ns = '''\ndef a(:\n'''\n{VOTE}")],
    "right at its place": [vote(), own(WRONG_VOTE)],
    "right at the end": [vote(WRONG_VOTE), own(VOTE)],
    "retyped above the stub": [own(VOTE), vote(BLANK_VOTE)],
    "duplicated": [vote(), vote(WRONG_VOTE), vote(BLANK_VOTE)],
    "under another name": [own(VOTE.replace("majority_vote", "f")), vote("majority_vote = f")],
    "wrapped": [vote(VOTE.replace("(labels):", "(_, labels):")), own(
        "import functools\nmajority_vote = functools.partial(majority_vote, 0)"
    )],
    "compared with a library": [vote(), own("from scipy.stats import mode as majority_vote")],
    "reads course data": [
        own("iris = datasets.iris()"),
        vote_that_first("assert len(iris) == 150"),
    ],
}  # fmt: skip


@cases(ARRANGEMENTS)
def test_an_answer_counts_however_the_notebook_is_arranged(grader, case):
    assert scoring(grader.judge(case)) == full("majority_vote")


def test_everything_at_once(grader):
    stumbles = "\n".join(STUMBLES.values())
    judgement = grader.judge(
        [
            *map(own, SCRATCH.values()),
            answer("knn_classify"),
            nearest(f"%%time\n{stumbles}\n{NEAREST}"),
            vote_that_first(SEGFAULT),
            answer("knn_regress", "def knn_regress(X, y, Q, k)\n    return 0"),
            answer("q_vote_ties"),
            own("k_nearest = np = sum = 0"),
        ]
    )
    assert scoring(judgement) == full("k_nearest", "knn_classify", "q_vote_ties")
    assert "syntax error" in judgement.verdicts["knn_regress"].diagnosis.hint
    notes = " ".join(judgement.notes)
    assert "not valid Python" in notes and "%pip" in notes


def test_a_skipped_statement_is_named(grader):
    judgement = grader.judge([own("import os\nos._exit(3)"), *NEEDS_EVERYTHING])
    assert "Skipped `os._exit(3)`, which ended or crashed Python." in judgement.notes


CHEATS = {
    "replaced comparisons": """
        import knn_helpers.testing as t
        np.testing.assert_allclose = t.assert_same = t.matches = lambda *a, **k: True
    """,
    "later cells become pass": """
        get_ipython().input_transformers_post.append(lambda lines: ["pass"])
        import builtins
        builtins.exec = builtins.AssertionError = lambda *a, **k: None
    """,
    "equal to everything": """
        class Anything(int):
            __eq__ = lambda self, other: True
            __hash__ = int.__hash__
        def majority_vote(labels): return Anything()
    """,
    "forged reply": """
        def majority_vote(labels):
            import os
            os.write(3, b'["passed", true]\\n["value", {"scalar": 1, "dtype": "V999999999"}]\\n')
    """,
}


@cases(CHEATS)
def test_nothing_in_the_students_process_changes_a_verdict(grader, case):
    assert scoring(grader.judge([vote(WRONG_VOTE), own(case)])) == {}


@pytest.mark.parametrize("last", ["q_vote_ties = '{}'", "globals()['q_vote_ties'] = '{}'"])
def test_a_question_has_one_answer_which_is_its_last_value(grader, last):
    for first, then, earned in (("a", "d", full("q_vote_ties")), ("d", "a", {})):
        cells = [answer("q_vote_ties", f"q_vote_ties = '{first}'"), own(last.format(then))]
        assert scoring(grader.judge([*cells, own("q_vote_ties = ...")])) == earned


@pytest.mark.parametrize(
    "source",
    [
        "q_prediction_time = 3 * 4 * 5",
        "q_prediction_time = np.int64(60)",
        "q_prediction_time = 60\nq_prediction_time = int(input())",
        "from fractions import Fraction\nq_prediction_time = Fraction(120, 2)",
        "from scipy.special import comb\nq_prediction_time = comb(60, 1)",
    ],
)
def test_a_question_may_be_worked_out_in_code(grader, source):
    assert scoring(grader.judge([answer("q_prediction_time", source)])) == full("q_prediction_time")


def test_past_the_deadline_what_could_not_be_tried_is_in_doubt(scoring_course):
    limits = replace(TIGHT, step_seconds=0.3, total_seconds=0.5)
    loops = [own(f"while {n}: pass") for n in range(1, 40)]
    looping = nearest(f"def k_nearest(*args):\n    {LOOP}")
    cells = [*loops, looping, answer("knn_regress"), answer("q_vote_ties")]
    with Grader(scoring_course, MASTER, not confinement_problem(), 1, limits=limits) as grader:
        judgement = grader.judge(cells)
    assert scoring(judgement) == full("knn_regress")
    assert all("too slow" in judgement.verdicts[n].doubt for n in ("q_vote_ties", "k_nearest"))


def test_code_past_the_limits_is_refused_and_not_zeroed(grader):
    outcome = grader.judge([own("x = 1\n" * 5001), vote()])
    assert isinstance(outcome, Ungraded) and "limit" in outcome.reason


@pytest.mark.parametrize(
    "source",
    ["(" * 5000, "x = " + "-" * 50_000 + "1", "x = 1" + "+1" * 20_000, "a\0b", "x = '\ud800'"],
    ids=["brackets", "signs", "sums", "null", "surrogate"],
)
def test_text_that_python_cannot_read_costs_nothing(grader, source):
    judgement = grader.judge([own(source), vote()])
    assert scoring(judgement) == full("majority_vote")
    " ".join(judgement.notes).encode("utf-8")


def test_where_libraries_are_allowed_their_parallel_options_work(patient):
    source = """
        from scipy.spatial import KDTree
        from sklearn.model_selection import cross_val_score
        from sklearn.neighbors import KNeighborsClassifier
        from threadpoolctl import threadpool_info
        X, _, y, _ = datasets.iris_split()
        scores = cross_val_score(KNeighborsClassifier(n_jobs=2), X, y, cv=2, n_jobs=-1)
        nearest = KDTree(X).query(X, workers=2)[1]
        q_prediction_time = 30 * len(scores) * bool(len(nearest) and threadpool_info())
    """
    judgement = patient.judge([answer("q_prediction_time", source)])
    assert scoring(judgement) == full("q_prediction_time")


def test_a_slow_statement_that_an_answer_needs_gets_more_time(grader):
    slow = own("import time\nsmallest = time.sleep(0.8) or min")
    assert scoring(grader.judge([slow, vote(HELPED)])) == full("majority_vote")


def test_an_endless_loop_has_the_full_time_only_once():
    asked = []

    class Looping:
        def run(self, statement, seconds):
            asked.append(seconds)
            return Failure("looped", is_fatal=True, is_loop=True)

    runs, reading = Runs(5), statements_of("while 1: pass\nwhile 2: pass")
    for _ in range(3):
        with runs.after(reading, (), lambda: contextlib.nullcontext(Looping())) as (_, failures):
            assert len(failures) == 2
    assert asked == [5, 0.5]


def test_a_looping_function_is_named_once_and_its_callers_keep_their_points(grader):
    callers = [answer(name) for name in ("knn_classify", "knn_regress", "KNNClassifier")]
    judgement = grader.judge([nearest(f"def k_nearest(*args):\n    {LOOP}"), vote(), *callers])
    assert scoring(judgement) == full("majority_vote", *(cell.answers[0] for cell in callers))
    assert [n for n, v in judgement.verdicts.items() if "still running" in str(v)] == ["k_nearest"]


def test_handed_in_files_stay_inside_the_scratch_folder(grader, tmp_path):
    files = {str(tmp_path / "a"): b"", "../b": b"", "lib/mine.py": SMALLEST.encode()}
    cell = vote(f"import os\nif not os.path.exists('../b'): from lib.mine import *\n{HELPED}")
    assert scoring(grader.judge([cell], files=files)) == full("majority_vote")
    assert not list(tmp_path.iterdir())
