"""Hints that come from reading and running the student's own code."""

import ast
import random
import re
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from knn_helpers.checking import edit_trials, spec
from knn_helpers.checking.check import examine
from knn_helpers.checking.edited_copy import can_be_edited
from knn_helpers.checking.lints import lints
from knn_helpers.checking.mistakes import worded_for
from knn_helpers.checking.outcome import ENDLESS, Example, Outcome, observe
from knn_helpers.checking.own_code import OwnCode
from knn_helpers.checking.show import show
from knn_helpers.checking.steps import steps_table
from knn_helpers.checking.tracing import Trace
from knn_helpers.instructor.authoring.rewrites import mutants
from support import IDS, master_of, typed

UNITS = {task.name: id for id in IDS for task in master_of(id).code_tasks}
EUCLIDEAN = """
def euclidean(a, b):
    if len(a) != len(b):
        raise ValueError("lengths differ")
    total = 0
    for i in range(len(a)):
        gap = float(a[i]) - float(b[i])
        total += gap * gap
    return total ** 0.5
"""
PAIRWISE = """
def pairwise_distances(A, B):
    A, B = np.array(A, float), np.array(B, float)
    if A.shape[1] != B.shape[1]:
        raise ValueError
    table = [[0] * len(B) for _ in A]
    for i, a in enumerate(A):
        row = np.sqrt(((B - a) ** 2).sum(axis=1))
        for j in range(len(B)):
            table[i][j] = row[j]
    return table
"""


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """What the search finds must not depend on this machine's speed."""
    monkeypatch.setattr(edit_trials, "_CPU_SECONDS", 3)
    monkeypatch.setattr(edit_trials, "MOST_SECONDS", 600)


def found(name, *cells, banked=True):
    exercise = spec.find(name)
    exercise.mistakes[:] = exercise.mistakes if banked else []
    return examine(exercise, typed(master_of(UNITS[name]), *cells)[name])


def hint_with_no_bank(source):
    return found(re.search(r"def (\w+)", source)[1], source, banked=False).hint


@pytest.mark.parametrize(
    ("source", "right", "wrong", "kind"),
    [
        (EUCLIDEAN, "len(a) != len(b)", "len(a) > len(b)", "comparison"),
        (EUCLIDEAN, "total += gap", "total = gap", "updates its variable"),
        (EUCLIDEAN, "range(len(a))", "range(len(a) - 1)", "off by one"),
        (EUCLIDEAN, "float(b[i])", "float(a[i])", "each name"),
        (EUCLIDEAN, "gap * gap", "gap + gap", "operators"),
        (EUCLIDEAN, "total = 0", "total = 1", "each number"),
        (EUCLIDEAN, "    total += gap", "total += gap", "indentation"),
        (EUCLIDEAN, "return total ** 0.5", "    return total ** 0.5", "first round"),
        (EUCLIDEAN, "return total ** 0.5", "print(total ** 0.5)", "its value"),
        (EUCLIDEAN, "raise ValueError", "return ValueError", "the exception"),
        (EUCLIDEAN, "return total ** 0.5", "return total", "step"),
        (PAIRWISE, "axis=1", "axis=0", "axis"),
        (PAIRWISE, "table[i][j]", "table[j][i]", "order"),
        (PAIRWISE, "[[0] * len(B) for _ in A]", "[[0] * len(B)] * len(A)", "same row"),
    ],
)
def test_a_slip_is_located_with_no_bank_and_never_mended(source, right, wrong, kind):
    name, slipped = re.search(r"def (\w+)", source)[1], source.replace(right, wrong)
    (old, new), *_ = (
        (a.strip(), b.strip())
        for a, b in zip(source.splitlines(), slipped.splitlines(), strict=True)
        if a != b
    )
    hint = found(name, slipped, banked=False).hint
    assert f"`{new}`" in hint and kind in hint
    assert old == new or f"`{old}`" not in hint


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("order = list(labels).sort()\n    return order[0][0]", "gives back None"),
        ("seen.append(labels[0])\n    return [seen, 1]", "every call adds to it"),
        ("max = 0\n    return max(labels, labels)", "hides Python's own `max`"),
        ("KEPT.append(labels[0])\n    return [KEPT, 1]", "`KEPT` is the notebook's"),
    ],
)
def test_classic_slips_are_named_though_no_edit_mends_the_answer(body, words):
    source = f"KEPT = []\ndef majority_vote(labels, seen=[]):\n    {body}"
    assert words in found("majority_vote", source).hint


MANHATTAN = """
def manhattan(a, b):
    if len(a) != len(b):
        raise ValueError
    total = 0
    for x, y in zip(a, b):
        total += abs(float(x) - float(y))
    return total
"""
VOTE = """
def majority_vote(labels):
    labels, most = sorted(labels), 0
    for label in labels:
        if labels.count(label) > most:
            winner = label
            most = labels.count(label)
    return winner
"""
NEAREST = """
def k_nearest(distances, k):
    if k < 1 or k > len(distances):
        raise ValueError
    rows = []
    order = np.argsort(distances, kind="stable")
    i = 0
    while i < k:
        rows.append(order[i])
        i += 1
    return rows
"""
WEIGHTS = """
def inverse_distance_weights(distances):
    w = [float(d == 0) if 0 in distances else 1 / float(d) for d in distances]
    total = sum(w)
    for i in range(len(w)):
        w[i] = w[i] / total
    return w
"""
TWO_LOOPS = "for x in a:\n      for y in b:"


@pytest.mark.parametrize(
    ("source", "right", "wrong", "line", "words"),
    [
        (MANHATTAN, "for x, y in zip(a, b):", TWO_LOOPS, "for x in a:", "which pairs"),
        (VOTE, "most = labels.count(label)", "", "if labels.count(label) > most:", "up to date"),
        (NEAREST, "k < 1 or k >", "1 > k >", "if 1 > k > len(distances):", "parts of its cond"),
        (NEAREST, "i += 1", "", "while i < k:", "move on in each round"),
        (NEAREST, "    rows = []", "    if k == 2: return [0]\n    rows = []", "if k ==", "runs"),
        (WEIGHTS, "w[i] / total", "round(w[i] / total, 2)", "w[i] = round(", "how exact"),
        (VOTE, "return winner", "return winner or labels[-1]", "return winner or", "`or`"),
        (WEIGHTS, "/ total", "/ sum(w)", "w[i] = w[i] / sum(w)", "worked out anew"),
    ],
)
def test_a_slip_that_takes_more_than_a_word_to_mend_is_located(source, right, wrong, line, words):
    name = re.search(r"def (\w+)", source)[1]
    assert found(name, source).status == "passed"
    hint = found(name, source.replace(right, wrong), banked=False).hint
    assert f"the line `{line}" in hint and words in hint


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("for k in range(3): pass\n return 'x'", "place of the argument `k`"),
        ("for _ in 'ab':\n  np.random.seed(k)\n return 'x'", "same random numbers"),
        ("for d in distances:\n  if d > 99: return [k]", "was `for d in distances:`, and on that"),
        ("if k > 99:\n  return [k]\n '''Done.'''", "was `if k > 99:`, and on that"),
        ("if k > 99:\n  rows = distances\n return rows", "gets one only from `rows = distances`"),
        ("if k > 99:\n  rows: list = distances\n return rows", "only from `rows: list = dist"),
        ("if k > 99 and (rows := distances): pass\n return rows", "only from `if k > 99 and"),
        ("np.random.seed(k)\n import random\n return 'x' * random.choice([k])", "only `np.random`"),
        ("while k:\n  if distances: continue\n  k -= 1", "Its `continue` skips `k -= 1`"),
        ("going = k\n goeing = 0\n return 'x' * going", "Nothing reads `goeing`"),
        ("return 'x' * k * len(distances)", "only the length of `distances`"),
        ("distances.sort()\n return 'x' * k", "`distances.sort()` changes the"),
    ],
)
def test_where_no_edit_helps_a_fact_narrows_the_search(body, words):
    assert words in found("k_nearest", f"def k_nearest(distances, k):\n {body}", banked=False).hint


def test_a_copied_line_and_a_total_that_is_not_reset_are_located():
    cosine = """
    def cosine_similarity(a, b):
        a, b = np.array(a, float), np.array(b, float)
        if len(a) != len(b):
            raise ValueError
        first = np.sqrt(a @ a)
        second = np.sqrt(a @ a)
        return a @ b / (first * second) if a.any() and b.any() else 0
    """
    assert "`second = np.sqrt(a @ a)`" in found("cosine_similarity", cosine, banked=False).hint
    running = """
    def nearest_neighbor_distances(X):
        X, found = np.array(X, float), []
        least = np.inf
        for i, row in enumerate(X):
            for other in np.delete(X, i, axis=0):
                least = min(least, np.linalg.norm(row - other))
            found.append(least)
        return found
    """
    said = found("nearest_neighbor_distances", running)
    assert said.mistake and "`least = np.inf`" in said.hint


def test_an_input_that_should_be_refused_is_shown_with_the_conditions_that_it_passed():
    source = NEAREST.replace("k < 1 or k > len(distances)", "np.tanh(k) > 5")
    source = source.replace("i < k", "i < min(k, len(order))")
    assert "It got past `if np.tanh(k) > 5:`" in found("k_nearest", source, banked=False).hint
    other_error = NEAREST.replace("ValueError", "KeyError")
    assert "got past" not in found("k_nearest", other_error, banked=False).hint


@pytest.mark.parametrize(
    ("choice", "is_said"), [("left.index(min(left))", True), ("min(left, key=left.get)", False)]
)
def test_a_pop_shifts_positions_in_a_list_but_not_keys(choice, is_said):
    source = f"def f(left, rows):\n while left:\n  i = {choice}\n  left.pop(i)\n  rows.append(i)"
    lines = [line for line, _ in lints(OwnCode(typed(master_of("01"), source)["f"]))]
    assert lines == ["rows.append(i)"] * is_said


def test_the_steps_name_an_inner_function_and_show_where_a_loop_sticks():
    def rows(source):
        steps = steps_table(typed(master_of("01"), source)["f"], Example(9, rule=""), (), True)
        return [" ".join(row.split()) for row in steps.splitlines()]

    inner = rows("def f(n):\n def twice(x):\n  return x * n\n return twice(2)")
    assert inner[:2] == ["f is called n = 9", "twice is called x = 2"]
    stuck = rows("def f(n):\n i = 0\n while True:\n  i = min(i + 1, n)")
    assert stuck[-2:] == ["i = min(i + 1, n) i = 9", "from here on no variable changes"]


def test_a_condition_is_not_blamed_for_the_branch_below_it():
    branch = "    if len(a) == 2:\n        return 7\n    total = 0\n"
    hint = found("euclidean", EUCLIDEAN.replace("    total = 0\n", branch)).hint
    assert "comparison" not in hint and "each number" not in hint
    assert "`if len(a) == 2:`" in hint and hint.count("Keeping the line `return 7` from") == 1


BUBBLES = """
def k_nearest(distances, k):
    if not 1 <= k <= len(distances):
        raise ValueError
    rows, swapped = list(range(len(distances))), True
    while swapped:
        swapped = False
        for i in range(len(rows) - 1):
            if distances[rows[i]] >= distances[rows[i + 1]]:
                rows[i], rows[i + 1] = rows[i + 1], rows[i]
                swapped = True
    return rows[:k]
"""
MEAN = """
def weighted_mean(values, distances):
    if len(values) != len(distances):
        raise ValueError
    weights = inverse_distance_weights(distances)
    """
GRID = """
def make_grid(x_range, y_range, n):
    if n < 2:
        raise ValueError
    (x0, x1), (y0, y1) = map(float, x_range), map(float, y_range)
    dx = (x1 - x0) / (n - 1)
    dy = (x1 - x0) / (n - 1)
    return [[x0 + i * dx, y0 + j * dy] for j in range(n) for i in range(n)]
"""


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (BUBBLES, "rows[i + 1]]:` lets it end, with the right result. Look at its comparison."),
        (MEAN + "return np.mean(weights * np.array(values, float))", "each function"),
        (
            EUCLIDEAN.replace(
                "total = 0", "a = np.array(a, dtype=int); b = np.array(b, dtype=int); total = 0"
            ),
            "of which the first is the line `a = np.array(a, dtype=int)",
        ),
        (EUCLIDEAN.replace("len(b)", "len(c)"), "change to the line `if len(a) != len(c):`"),
        (
            EUCLIDEAN.replace("float(a[i]) - float(b[i])", "a[i] - b[i]"),
            "passes with the same numbers as wide integers",
        ),
        (GRID, "the line `dy = (x1 - x0) / (n - 1)`"),
        (MEAN + "return np.average(values, weights)", "which parameter"),
        (MEAN + "return pd.Series(weights) @ values", "uses `pd`, which nothing has set"),
        (
            MEAN + "at = dict(zip(values, weights))\n    return sum(v * at[v] for v in at)",
            "`at` gets as many items as `values` has. Here it gets",
        ),
        (
            "def zero_one_loss(y_true, y_pred):\n if len(y_true) != len(y_pred): raise ValueError\n"
            " wrong = np.where(np.array(y_true) != np.array(y_pred))\n return len(wrong)",
            "so `len(wrong)` counts the axes",
        ),
    ],
)
def test_a_fault_is_pointed_at_from_what_the_code_does(source, words):
    assert words in hint_with_no_bank(source)


HAMMING = """
def hamming(a, b):
    if len(a) != len(b):
        raise ValueError
    """
VOTERS = """
def radius_classify(X_train, y_train, X_query, radius, fallback):
    y, found = np.array(y_train), []
    for query in np.array(X_query, float):
        d = np.linalg.norm(np.array(X_train, float) - query, axis=1)
        voters = y[d == 0] if (d == 0).any() else y[d <= radius]
        found.append(min(voters, key=lambda v: (-(voters == v).sum(), v), default=fallback))
    return found
"""
CUT_SHORT = """
def wealth_rule(wealth, threshold):
    said = np.array(["No"] * len(wealth))
    said[np.array(wealth) > threshold] = "Yes"
    return said
"""


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (HAMMING + "return sum(not (x == y and x != '?') for x, y in zip(a, b))", "not belong"),
        (VOTERS, "should be treated apart"),
        (CUT_SHORT, "what that can hold"),
        (
            "def bayes_error(probabilities):\n P = np.array(probabilities)\n"
            " sizes = np.arange(len(P)) + 1.0\n return np.average(1 - P.max(1), weights=sizes)",
            "weights=sizes)` makes every example pass",
        ),
        (HAMMING + "return len({(x, y) for x, y in zip(a, b) if x != y})", "items that are equal"),
        (
            MEAN + "exact = []\n    for v, d in zip(values, distances):\n        if d == 0:\n"
            "            exact.append(v)\n    if len(exact) > 1:\n        return np.mean(values)\n"
            "    return np.dot(weights, values)",
            "Keeping the line `return np.mean(values)` from running",
        ),
        (
            "def split_features_target(table, target):\n X = table.drop(columns=target)\n"
            " for c in X:\n  X[c] = 0\n return X, table[target]",
            "whether what it does is wanted",
        ),
    ],
)
def test_an_edit_that_works_by_chance_does_not_choose_the_advice(source, words):
    assert words in hint_with_no_bank(source)


def test_a_swap_that_can_be_undone_in_either_of_two_lines_names_both():
    source = """
    def confusion_counts(y_true, y_pred, classes):
        if len(y_true) != len(y_pred) or not {*y_true, *y_pred} <= {*classes}:
            raise ValueError
        pairs = list(zip(y_true, y_pred))
        return [[pairs.count((t, p)) for t in classes] for p in classes]
    """
    hint = found("confusion_counts", source, banked=False).hint
    assert "`pairs = list(zip(y_true, y_pred))` or the line `return [[pairs" in hint


def test_an_edit_that_leaves_a_known_mistake_finds_one_of_two_faults_and_shows_its_example():
    source = """
    def standardize(X_train, X):
        A, B = np.array(X_train, float), np.array(X, float)
        spread = np.sqrt(((A - A.mean(axis=0)) ** 2).sum(axis=0) / max(len(A) - 1, 1))
        return (B - B.mean(axis=0)) / np.where(spread > 0, spread, 1)
    """
    assert "small change" not in found("standardize", source, banked=False).hint
    said = found("standardize", source)
    assert "the line `spread = np.sqrt" in said.hint and "off by one" in said.hint
    mended = typed(master_of("02"), source.replace("max(len(A) - 1, 1)", "len(A)"))
    assert show(eval(said.call, mended)) == said.expected


def test_edits_of_unlike_kinds_name_both_lines_and_no_kind():
    source = """
    def all_subsets(n_features):
        found = []
        for code in range(1, 2**n_features):
            found.append([])
            for j in range(n_features):
                if code % 2 == 1:
                    found[-1].append(j)
                code = code / 2
        return found
    """
    hint = hint_with_no_bank(source)
    assert "`if code % 2 == 1:` or the line `code = code / 2`" in hint and "ook at" not in hint


def test_a_name_is_not_blamed_where_any_value_would_do():
    source = """
    def zero_one_loss(y_true, y_pred):
        if len(y_true) != len(y_pred):
            raise ValueError
        rows = {}
        for a, b in zip(y_true, y_pred):
            rows.setdefault(a, []).append(a != b)
        return max(map(sum, rows.values()), default=0)
    """
    assert "each name" not in hint_with_no_bank(source)


def test_a_guess_at_the_cause_is_left_out_if_it_does_not_fit_the_line():
    source = """
    def k_nearest(distances, k):
        if not 1 <= k <= len(distances):
            raise ValueError
        pairs = list(enumerate(distances))
        sorted(pairs, key=lambda pair: pair[1])
        return [i for i, _ in pairs[:k]]
    """
    said = found("k_nearest", source)
    assert "`enumerate`" in said.mistake and "`enumerate`" not in said.hint
    assert "nothing keeps it" in said.hint


POWER = """
def points_to_cover(cells_per_axis, d):
    base = int(cells_per_axis)
    result = 1 if d == 0 else base
    for _ in range(1, d):
        result *= result
    return result
"""
BLOCKS = """
def predict_in_blocks(predict, X_query, block_size):
    if block_size < 1:
        raise ValueError
    parts, start = [], 0
    while start < len(X_query):
        last = min(start + block_size, len(X_query)) - 1
        parts.extend(predict(X_query[start : last + 1]))
        start = last
    return parts
"""


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (POWER, "the line `result *= result`"),
        (BLOCKS, "`start = last` lets it end"),
        (MANHATTAN.replace("total += abs(float(x) - float(y))", "++total"), "no `++`"),
        (
            MANHATTAN.replace("total = 0", "total = 0\n    for v in b: last = v").replace(
                "float(y)", "np.tanh(last)"
            ),
            "`last` holds what the last round",
        ),
    ],
)
def test_a_slip_in_what_a_loop_carries_on_is_located(source, words):
    assert words in hint_with_no_bank(source)


def own_exercise_hint(source):
    """For the position of the first item that is above the one before it, or else 0."""
    cases = [([], 0), ((), 0), ([5, 2, 5], 2), ([1, 4], 1), ((3, 2, 1, 8), 3), ([9, 7], 0)]
    examples = [Example(items, rule="") for items, _ in cases]
    expected = [Outcome(position) for _, position in cases]
    exercise = spec.FunctionSpec("rise", ["items"], False, "", examples, expected, [])
    return examine(exercise, typed(master_of("01"), source)["rise"]).hint


RISE = """
def rise(items):
    if len(items) == 0:
        return 0
    check = items[0]
    for at, item in enumerate(items):
        if item > check:
            return at
        check = item
    return 0
"""


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"len(items) == 0": "items == []"}, "`if items == []:` makes every example pass"),
        ({"check = item\n    return 0": "check = item"}, "on that path no `return` follows"),
        ({"len(items) == 0": "items == () or []"}, "one here is a bare value"),
        (
            {"at, item in enumerate(items)": "item in items", "n at": "n items.index(item)"},
            "when two items are equal",
        ),
    ],
)
def test_a_beginners_slip_is_located_whatever_the_variables_are_called(changes, words):
    source = RISE
    assert not own_exercise_hint(source)
    for right, wrong in changes.items():
        source = source.replace(right, wrong)
    assert words in own_exercise_hint(source)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def f(v):\n for i in v:\n  for i in v: pass\n  print(i)", "takes over `i`"),
        ("def f(v):\n g = (x for x in v)\n return max(g) + sum(g)", "items only once"),
        ("def f(v):\n for x in v:\n  print([x - x for x in v])", "hides the loop's `x`"),
        ("def f(v):\n for _ in range(3):\n  v *= v", "squares `v`"),
        (
            "def g(s): return np.random.default_rng(s).random()\ndef f(v):\n while v: g(v)",
            "again in each call of `g`",
        ),
        ("def f(v, other):\n return v or 'other'", "not the argument `other`"),
        ("class M: pass\ndef f(v):\n m = M\n m.fit(v)", "the class `M` itself"),
        ("def g(v): pass\ndef f(v):\n g = g(v)", "name of the function `g`"),
        ("class f:\n def a(self): n = 1\n def b(self): return self.n", "Nothing sets `self.n`"),
    ],
)
def test_a_classic_slip_is_read_from_the_text(source, words):
    [(_, sentence)] = lints(OwnCode(typed(master_of("01"), source)["f"]))
    assert words in sentence


def test_a_slip_that_was_copied_is_located_at_its_first_place():
    source = GRID.replace("dy = (x1 - x0)", "dy = (y1 - y0)").partition("    return")[0]
    source += "    xs = np.arange(x0, x1, n)\n    ys = np.arange(y0, y1, n)\n"
    source += "    return [[x, y] for y in ys for x in xs]"
    assert "the first is the line `xs = np.arange(x0, x1, n)`" in hint_with_no_bank(source)


def test_an_examples_advice_stands_with_its_rule_and_is_not_said_of_the_code():
    example = Example([2, 1], rule="Any order.", advice="Order should play no part.")
    exercise = spec.FunctionSpec("f", ["v"], False, "", [example], [Outcome("x")], [])
    said = examine(exercise, typed(master_of("01"), "def f(v):\n return str(v)")["f"])
    assert said.rule == "Any order. Order should play no part." and "Order" not in said.hint


@pytest.mark.parametrize(
    "body",
    [
        "for x in items:\n  if x: break\n  return x",
        "for i in items:\n  for i in items: print(i)",
        "for x in items:\n  print(x, [x for x in items])",
        "table = np.array([[0] * 2] * 2)\n return table",
        "pairs = zip(items, items)\n pairs = list(pairs)\n return max(pairs), min(pairs)",
        "for x in items:\n  if x: break\n for y in items: print(x, y)",
        "from numpy import random\n np.random.seed(1)\n return random.choice(items)",
        "new_possible_items, possible_items = [], items\n new_possible_items = possible_items",
    ],
)
def test_code_that_only_looks_like_a_classic_slip_is_let_be(body):
    assert not [*lints(OwnCode(typed(master_of("01"), f"def f(items):\n {body}")["f"]))]


def test_an_edit_that_gives_one_result_for_every_input_locates_nothing():
    examples = [Example(n, rule="") for n in (2, 3, 5, 7, 8, 9)]
    expected = [Outcome(example.args[0] < 8) for example in examples]
    exercise = spec.FunctionSpec("is_prime", ["n"], False, "", examples, expected, [])
    answer = typed(master_of("01"), "def is_prime(n):\n    return")["is_prime"]
    assert "small change" not in examine(exercise, answer).hint


def test_a_slip_in_a_helper_or_a_method_is_located():
    helper = EUCLIDEAN.replace("euclidean", "length").replace("total = 0", "total = 3")
    hint = found("euclidean", helper, "def euclidean(a, b):\n    return length(a, b)").hint
    assert "`total = 3` in `length`" in hint
    model = master_of("03").solved_cells()["KNNClassifier"].replace("self.k = k", "self.k = 1")
    assert "`self.k = 1`" in found("KNNClassifier", model).hint


def test_what_nothing_locates_is_shown_step_by_step():
    source = EUCLIDEAN.replace("total += gap * gap", "total += np.tanh(gap)")
    said = found("euclidean", source)
    rows = [" ".join(row.split()) for row in said.steps.splitlines()]
    assert "The first line to give nan is `return total ** 0.5`" in said.hint
    assert said.call.startswith("euclidean(") and "by hand" not in said.hint
    assert rows[0].startswith("euclidean is called a = [") and "total = 0 total = 0" in rows
    assert rows[-1].startswith("return total ** 0.5 the result = ") and len(rows) <= 13


def test_a_known_mistake_that_explains_only_some_examples_says_so():
    one_fault = EUCLIDEAN.replace("return total ** 0.5", "return total")
    two_faults = one_fault.replace("raise ValueError", "return np.tanh(len(a))")
    assert "whole cause" not in found("euclidean", one_fault).hint
    said = examine(
        spec.find("euclidean"), typed(master_of("02"), two_faults)["euclidean"], search=False
    )
    assert said.mistake and "whole cause" in said.hint


def test_a_quoted_piece_is_mentioned_only_to_those_who_wrote_it():
    by_index = """
    def k_nearest(distances, k):
        if not 1 <= k <= len(distances):
            raise ValueError  # not with .index
        values = list(distances)
        return [FIRST for d in sorted(values)[:k]]
    """
    wrote = found("k_nearest", by_index.replace("FIRST", "values.index(d)"))
    other = "np.flatnonzero(np.equal(distances, d))[0]"
    did_not = found("k_nearest", by_index.replace("FIRST", other))
    assert wrote.mistake == did_not.mistake != ""
    assert "`.index`" in wrote.hint and "index`" not in did_not.hint


@pytest.mark.parametrize("id", IDS)
def test_every_banked_hint_has_a_part_that_holds_for_any_code(id):
    for task, _ in master_of(id).exercises():
        exercise = spec.find(task.name)
        assert all(worded_for(OwnCode(None), exercise, m.hint) for m in exercise.mistakes)


def test_a_right_caller_is_told_to_mend_its_helper():
    faulty = "def majority_vote(labels):\n    return max(labels)"
    for caller in ("knn_classify", "KNNClassifier"):
        assert "Mend `majority_vote` first" in found(caller, faulty).hint
    assert found("knn_regress", faulty).status == "passed"


@pytest.mark.parametrize(
    ("loop", "header"),
    [
        ("while labels is not None:\n        for x in labels: pass", "while labels is not None:"),
        ("for x in labels:\n        while True:\n            x = 1", "while True:"),
        ("while 1:\n        try: int('x')\n        except: pass", "while 1:"),
        ("for x in seen:\n        seen.append(seen[:])", "for x in seen:"),
        ("while seen:\n        seen += seen", "while seen:"),
        ("for x in labels:\n        try:\n            while 2: pass\n        except: pass", "2"),
    ],
)
def test_an_endless_loop_is_stopped_and_named_and_its_prints_are_kept(loop, header):
    source = f"def majority_vote(labels):\n    print('begun')\n    seen = [1]\n    {loop}"
    said = found("majority_vote", source)
    assert re.match(rf"The loop `[^`]*{re.escape(header)}", said.hint), said.hint
    assert said.printed == "begun" and "seen = [1]" in said.steps


def test_a_right_answer_in_plain_loops_is_not_an_endless_loop():
    source = """
    def k_nearest(distances, k):
        if not 1 <= k <= len(distances):
            raise ValueError
        values, left, chosen = list(distances), list(range(len(distances))), []
        while len(chosen) < k:
            best = left[0]
            for i in left:
                if values[i] < values[best]:
                    best = i
            left.remove(best)
            chosen.append(best)
        return chosen
    """
    assert found("k_nearest", source).status == "passed"


def test_a_slow_import_in_a_loop_is_not_an_endless_loop(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text("import time\ntime.sleep(0.3)")
    monkeypatch.syspath_prepend(tmp_path)
    source = "def f():\n    for i in range(3):\n        if i == 1: import slow_to_load"
    outcome = observe(typed(master_of("01"), source)["f"], Example(rule=""), Trace(seconds=0.2))
    assert not outcome.error


def test_edited_copies_neither_hang_nor_touch_anything(tmp_path):
    nests = """
    def knn_classify(X_train, y_train, X_query, k):
        table = []
        for query in [*X_query, 1, 2]:
            row = []
            for _ in range(3):
                row.append(10**9)
            table.append(row)
        return np.array(table) * np.tanh(row[0] ** 2)
    """
    assert found("knn_classify", nests).steps
    log = tmp_path / "log"
    writes = EUCLIDEAN.replace("total = 0", f"total = open({str(log)!r}, 'a').write('x')")
    assert "small change" not in found("euclidean", writes).hint
    assert len(log.read_text()) < 2 * len(spec.find("euclidean").examples)


@pytest.mark.parametrize(
    ("body", "is_edited"),
    [
        ("save = input\n return save", True),
        ("save = input\n np.save('x', save)", False),
        ("np.savez('x', input)", False),
        ("input.to_pickle('x')", False),
    ],
)
def test_a_call_that_writes_stops_the_edits_and_a_variable_of_that_name_does_not(body, is_edited):
    code = OwnCode(typed(master_of("01"), f"def f(input):\n {body}")["f"])
    assert can_be_edited(code) == is_edited


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "nearest_neighbor_distances",
            "from scipy.spatial.distance import pdist, squareform\n"
            "def nearest_neighbor_distances(X):\n"
            "    return np.tanh(squareform(pdist(X)))",
        ),
        ("k_nearest", "def k_nearest(distances, k):\n    return np.tanh(np.r_[distances, k])"),
        (
            "KNNClassifier",
            "class KNNClassifier:\n"
            "    def __init__(self, k, metric): self.rows = []\n"
            "    def fit(self, X, y):\n"
            "        for row in X: self.rows.append(row)\n"
            "        return np.array(self.rows)",
        ),
    ],
)
def test_no_edit_crashes_or_hangs_in_a_library(name, source):
    assert found(name, source).status == "failed"


def test_the_located_line_of_a_mutant_is_nearly_always_the_changed_one():
    """The mutants come from the audit, whose rewrites were not made for the search."""
    master, hits = master_of("03"), []
    for name in ("k_nearest", "majority_vote", "knn_regress"):
        source = master.solved_cells()[name]
        changed = [(line, text) for line, text in mutants(source) if not line.startswith("no ")]
        for line, text in random.Random(0).sample(changed, 8):
            hint = found(name, text, banked=False).hint
            if located := re.search("change to the line `(.+?)`", hint):
                hits.append(located[1] == line)
                assert located[1] in ast.unparse(ast.parse(text))
    assert len(hits) >= 12 and sum(hits) >= 0.85 * len(hits)


def test_code_that_is_stopped_leaves_no_error_behind():
    namespace = {"__name__": "__main__"}
    exec("def f():\n while 1:\n  try:\n   int('x')\n  except ValueError:\n   pass", namespace)
    for steps in range(10, 20):
        assert observe(namespace["f"], Example(rule=""), Trace(steps)).error == ENDLESS
        assert sys.exception() is None


def test_no_edit_makes_a_huge_array():
    source = """
def shuffle_split(X, y, n_test, seed):
    n = len(y)
    mask = np.zeros(n, dtype=bool)
    mask[:n_test] = True
    return X, X, y, y
"""
    names = typed(master_of("01"), source)
    sizes = []

    def zeros(shape, dtype):
        sizes.append(np.prod(shape, dtype=float))
        return np.zeros(10, dtype)

    names["np"] = SimpleNamespace(zeros=zeros)
    examine(spec.find("shuffle_split"), names["shuffle_split"])
    assert len(sizes) > 30 and max(sizes) <= 10**7
