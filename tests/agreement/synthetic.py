"""Synthetic submissions: the released notebook, filled in by the ways of `ways.toml`."""

import random
import re
import textwrap
import tomllib
from dataclasses import dataclass, field
from math import ceil
from pathlib import Path

import nbformat

from support import ROOT

CLASS = "KNNClassifier"
POINTS = {"k_nearest": 5, "majority_vote": 5, "knn_classify": 7, "knn_regress": 5, CLASS: 7}
MEASURING = ("knn_classify", "knn_regress")
CALLS = {
    "knn_classify": ("k_nearest", "majority_vote"),
    "knn_regress": ("k_nearest",),
    CLASS: ("k_nearest", "majority_vote"),
}
RIGHT_AND_WRONG = {
    "q_vote_ties": ("d", "a"),
    "q_prediction_time": (60, 12),
    "q_sharing_a_model": ("b", "c"),
    "q_everyone_votes": (0.2, 0.5),
}

# $sign is "-" in a wrong answer, which then fails every hidden test.
_PREDICTOR = """\
def $name(X_train, y_train, X_query, k):
    one = $one
    X_train, X_query = np.asarray(X_train, dtype=float), np.asarray(X_query, dtype=float)
    if X_train.shape[1] != X_query.shape[1]:
        raise $raises("the columns differ")
    predictions = []
    for query in X_query:
        distances = $sign($measures)
        predictions.append(COMBINE(np.asarray(y_train)[k_nearest(distances, k * one)]))
    return np.array(predictions)"""
_METHODS = {
    "init": "def __init__(self, k, metric):\n    self.k, self.metric = k, metric",
    "fit": "def fit(self, X, y):\n    self.X, self.y = np.array(X), np.array(y)\n    return self",
    "predict": """\
def predict(self, X):
    one = $one
    table = [[$signself.metric(row, query) for row in self.X] for query in np.asarray(X)]
    return [majority_vote(self.y[k_nearest(distances, self.k * one)]) for distances in table]""",
    "score": "def score(self, X, y):\n    return np.mean(np.array(self.predict(X)) == np.array(y))",
}
_CODE = {
    "k_nearest": """\
def $name(distances, k):
    one = $one
    if not 1 <= k <= len(distances):
        raise $raises("k is out of range")
    return np.argsort($signnp.asarray(distances, dtype=float), kind="stable")[: k * one]""",
    "majority_vote": """\
def $name(labels):
    one = $one
    candidates, counts = np.unique(labels, return_counts=True)
    return candidates[np.argmax($signcounts * one)]""",
    "knn_classify": _PREDICTOR.replace("COMBINE", "majority_vote"),
    "knn_regress": _PREDICTOR.replace("COMBINE", "np.mean"),
    CLASS: "class $name:\n" + textwrap.indent("\n".join(_METHODS.values()), "    "),
}


@dataclass(frozen=True)
class Way:
    name: str = "plain"
    top: str = ""
    above: str = ""
    answer: str = ""
    below: str = ""
    end: str = ""
    files: dict = field(default_factory=dict)
    fault: str = ""
    measures: str = ""
    one: str = ""
    raises: str = ""
    only: str = ""
    calls: str = ""


PLAIN = Way(answer="$right")
PLAIN_VALUE = Way(answer="$name = $right")
WRONG = Way("wrong", answer="$wrong", fault="wrong")
WAYS = {
    f"{kind}.{name}": Way(f"{kind}.{name}", **fields)
    for kind, ways in tomllib.loads(Path(__file__).with_name("ways.toml").read_text()).items()
    for name, fields in ways.items()
}


def _filled(template, **values):
    """Replace each $key. A value of several lines takes the indentation of its key."""

    def value(match):
        indent, key = match[1] or "", match[2] or match[3]
        return textwrap.indent(values[key], indent)

    keys = "|".join(values)
    return re.sub(rf"(?m)(^ +)?\$(?:({keys})|\{{({keys})\}})", value, template)


def released(unit):
    (path,) = ROOT.glob(f"release/{unit}_*/*.ipynb")
    return nbformat.read(path, 4)


def draws(cell):
    return bool(re.search(r"(?m)^(plots|widgets)\.", cell.source))


def position(notebook, id):
    return [cell.id for cell in notebook.cells].index(id)


@dataclass
class Submission:
    student: str
    ways: dict = field(default_factory=dict)
    supports: dict = field(default_factory=dict)
    pictures: bool = False  # whether the course's plots, which are slow to run, are left in

    def way(self, name):
        return self.ways.get(name, PLAIN if name in POINTS else PLAIN_VALUE)

    def all_ways(self, name):
        return [*self.supports.get(name, []), self.way(name)]

    def __str__(self):
        rows = [
            f"  {name}: {', '.join(way.name for way in self.all_ways(name))}"
            for name in [*POINTS, *RIGHT_AND_WRONG]
        ]
        return "\n".join([f"{self.student} combines", *rows])

    def statuses(self, name):
        """What the check may say. A right caller of a faulty exercise does not pass."""
        fault = self.way(name).fault
        if fault == "blank":
            return {"not attempted"}
        if name in RIGHT_AND_WRONG:
            return {"passed"}
        faults = {self.way(helper).fault for helper in CALLS.get(name, ())} - {""}
        if "blank" in faults:
            return {"failed", "not attempted"}
        return {"failed"} if fault or faults else {"passed"}

    def points(self, name):
        """A right caller of a faulty exercise earns its points. A wrong value never does."""
        way = self.way(name)
        if way.fault or (way.calls and self.way(way.calls).fault):
            return 0
        return POINTS.get(name, 1)

    def _values(self, name):
        if name in RIGHT_AND_WRONG:
            right, wrong = map(repr, RIGHT_AND_WRONG[name])
            return {"name": name, "right": right, "wrong": wrong}
        raised = [way.raises for ways in self.supports.values() for way in ways if way.raises]
        parts = {
            "one": " * ".join(f"int({way.one})" for way in self.supports.get(name, [])) or "1",
            "raises": raised[0] if raised else "ValueError",
            "measures": self.way(name).measures or "np.linalg.norm(X_train - query, axis=1)",
        }
        return {
            "name": name,
            "right": _filled(_CODE[name], name=name, sign="", **parts),
            "wrong": _filled(_CODE[name], name=name, sign="-", **parts),
            "draft": _filled(_CODE[name], name=f"{name}_draft", sign="", **parts),
            **{key: _filled(code, sign="", **parts) for key, code in _METHODS.items()},
        }

    def files(self):
        return {
            file: _filled(text, **self._values(name)) + "\n"
            for name in [*POINTS, *RIGHT_AND_WRONG]
            for way in self.all_ways(name)
            for file, text in way.files.items()
        }

    def notebook(self):
        notebook = released("03")
        notebook.cells = [cell for cell in notebook.cells if self.pictures or not draws(cell)]
        for name in [*POINTS, *RIGHT_AND_WRONG]:
            values = self._values(name)
            for way in self.all_ways(name):
                at = position(notebook, name)
                if way.answer:
                    notebook.cells[at].source = _filled(way.answer, **values)
                top = position(notebook, "setup") + 1
                places = [(len(notebook.cells), way.end), (at + 1, way.below), (at, way.above)]
                for index, text in [*places, (top, way.top)]:
                    sources = filter(None, _filled(text, **values).split("\n# ---\n"))
                    notebook.cells[index:index] = map(nbformat.v4.new_code_cell, sources)
        return notebook


def _of_kind(kind):
    return [way for name, way in WAYS.items() if name.startswith(f"{kind}.")]


def _with_faulty_helpers(student, rng):
    """Right callers of faulty exercises. The kernel cannot vouch for these, so they are plain."""
    ways = {
        "k_nearest": rng.choice([WRONG, WAYS["function.right_scratch_above_wrong"]]),
        "majority_vote": rng.choice([WRONG, PLAIN, WAYS["function.blank"]]),
        rng.choice(list(RIGHT_AND_WRONG)): WAYS["question.computed_with_k_nearest"],
    }
    return Submission(student, ways)


def combined(seed):
    """A few submissions that between them use every way."""
    rng = random.Random(seed)
    classes, functions, questions = map(_of_kind, ("class", "function", "question"))
    # A fault goes where nothing calls it, so that it hides no other way from the kernel.
    uncalled = [way for way in functions if way.fault or way.measures]
    count = ceil(max(len(classes), len(uncalled) / 2, len(functions) / 4, len(questions) / 4))
    submissions = [Submission(f"seed{seed}-{n}", pictures=n == 0) for n in range(count)]

    def deal(ways, names):
        free = [(s, name) for s in submissions for name in names if name not in s.ways]
        for way, (submission, name) in zip(ways, rng.sample(free, len(ways)), strict=True):
            submission.ways[name] = way

    deal(classes, [CLASS])
    deal(uncalled, MEASURING)
    deal([way for way in functions if way not in uncalled], list(POINTS)[:-1])
    deal(questions, RIGHT_AND_WRONG)
    right = [(s, name) for s in submissions for name in POINTS if s.points(name)]
    for way in _of_kind("support"):
        submission, name = rng.choice([(s, name) for s, name in right if way.only in ("", name)])
        submission.supports.setdefault(name, []).append(way)
    return [*submissions, _with_faulty_helpers(f"seed{seed}-callers", rng)]


def alone(way_name):
    """A submission that is plain and right but for this way."""
    way, student = WAYS[way_name], way_name.replace(".", "-")
    kind = way_name.partition(".")[0]
    if kind == "support":
        return Submission(student, supports={way.only or "knn_classify": [way]}, pictures=True)
    name = {"function": "knn_classify", "class": CLASS, "question": "q_vote_ties"}[kind]
    return Submission(student, {name: way}, pictures=True)
