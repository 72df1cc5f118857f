"""The visible check, on answers that are in no bank."""

import ast
import functools
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from scipy.spatial import cKDTree, distance

from knn_helpers import CheckFailed, NotAttempted, check
from knn_helpers.checking import spec
from knn_helpers.checking.diagnosis import diagnose
from knn_helpers.checking.outcome import Example, observe
from knn_helpers.checking.show import show_call
from knn_helpers.checking.spec import FunctionSpec
from support import IDS, master_of


def report(**named):
    with pytest.raises(CheckFailed) as failure:
        check(**named)
    return " ".join(str(failure.value).split())


def hint(right, wrong, *inputs):
    """What is said of `wrong` when no mistake at all is known."""
    examples = [Example(*args, rule="The rule.") for args in inputs]
    expected = [observe(right, example) for example in examples]
    return diagnose(FunctionSpec("f", ["x"], True, "u#h", examples, expected, []), wrong).hint


@pytest.mark.parametrize("id", IDS)
def test_every_solution_passes_the_stored_check(id, capsys):
    solutions = master_of(id).solutions()
    check(**solutions)
    assert len(capsys.readouterr().out.splitlines()) == len(solutions)


def test_a_known_mistake_is_named_with_input_expected_and_actual():
    text = report(euclidean=lambda a, b: sum((x - y) ** 2 for x, y in zip(a, b, strict=False)))
    assert "squared distance" in text
    assert "Input: euclidean(np.array([0.0, 0.0]), np.array([3.0, 4.0]))" in text
    assert "Expected: 5 Yours: 25" in text


def test_a_stub_is_not_attempted():
    def euclidean(a, b):
        raise NotImplementedError()

    euclidean.__code__ = euclidean.__code__.replace(co_qualname="euclidean")
    with pytest.raises(NotAttempted):
        check(euclidean)


def unwritten_helper(labels):
    raise NotImplementedError()


def test_an_unwritten_helper_is_named():
    assert "`unwritten_helper` still raises" in report(majority_vote=lambda y: unwritten_helper(y))


def prints(a, b):
    print(5)


def with_caret(a, b):
    return sum((int(x) - int(y)) ^ 2 for x, y in zip(a, b, strict=True)) / 7


def returns_in_loop(a, b):
    total = 1
    for x, y in zip(a, b, strict=True):
        total += float(x) + float(y)
        return total


NOTEBOOK_POINT = [1, 1]


def reads_a_global(a, b):
    return float(np.sum(a)) + sum(NOTEBOOK_POINT)


def divides_by_zero(a, b):
    return len(a) / (len(b) * 0)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (prints, "printing is not returning"),
        (lambda a, b: None, "returned None"),
        (lambda a, b: [len(a), len(b)], "a sequence of 2 items where a single value"),
        (with_caret, "exclusive or"),
        (returns_in_loop, "stops in its first round"),
        (reads_a_global, "never uses its argument `b`"),
        (divides_by_zero, "raised ZeroDivisionError in `divides_by_zero`, on the line `return len"),
        (lambda a: a, "could not be called"),
        (lambda a, b: sys.exit(), "SystemExit"),
        (lambda a, b: ValueError(len(a) + len(b)), "must be raised"),
        (5, "no longer a function"),
    ],
)
def test_unlisted_faults_are_explained_in_a_sentence(answer, words):
    assert words in report(euclidean=answer)


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        (lambda x: x[::-1], "reversed"),
        (lambda x: sorted(x), "wrong order"),
        (lambda x: [v + 1 for v in x], "off by one"),
        (lambda x: x[:-1], "without its last item"),
        (lambda x: [2.5 * v for v in x], "2.5 times"),
        (lambda x: [v + 0.25 for v in x], "by 0.25"),
        (lambda x: [v * v for v in x], "the square of"),
        (lambda x: [str(v) for v in x], "text"),
        (lambda x: [np.nan for v in x], "nan"),
        (lambda x: x[:1], "only the first"),
        (lambda x: [x.pop(0) for _ in range(len(x))], "changed the caller's `x`"),
    ],
)
def test_plain_relations_are_named(wrong, words):
    inputs = [3.5, 7.0, 5.0], [9.0, 2.0, 4.0, 6.5], [8.0, 1.5]
    assert words in hint(list, wrong, *zip(inputs))


def test_a_result_that_is_always_zero_is_not_called_cut_or_rounded():
    said = hint(lambda x: x / 10, lambda x: 0, (1,), (2,), (3,))
    assert "fractional" not in said and "digits" not in said


def test_transposes_positions_and_types_are_named():
    assert "transposed" in hint(np.array, np.transpose, ([[1, 2, 3], [4, 5, 6]],))
    assert "position" in hint(max, np.argmax, ([7, 30, 9],), (["b", "a", "z"],), ([8, 5],))
    assert "in place of its lists" in hint(lambda x: np.array(x) * 2, lambda x: x * 2, ([1, 5],))
    assert "wraps" in hint(lambda x: x * 2.0, lambda x: x * 2, (np.uint8([200, 7]),))


def test_an_unlisted_tie_rule_is_shown_that_rule():
    def middle_of_the_tied(labels):
        counts = Counter(list(labels))
        tied = sorted(label for label in counts if counts[label] == max(counts.values()))
        return tied[min(1, len(tied) - 1)]

    text = report(majority_vote=middle_of_the_tied)
    assert " tie" in text.partition("Rule:")[2] and "right but" not in text


def through_a_helper(a, b):
    return by_scipy(a, b)


def by_scipy(a, b):
    return distance.euclidean(a, b)


TABLE = {"best": functools.partial(distance.minkowski, p=2)}


def through_a_table(a, b):
    return TABLE["best"](a, b)


def by_hand(a, b):
    if len(a) != len(b):
        raise ValueError
    return np.linalg.norm(np.array(a, float) - np.array(b, float))


def with_a_fallback(a, b):
    try:
        return distance.euclidean(a, b)
    except ImportError:
        return by_hand(a, b)


def by_a_compiled_class(a, b):
    return cKDTree([a]).query(b)[0]


def test_a_library_that_is_named_but_never_called_costs_nothing(capsys):
    def euclidean(a, b, debug=False):
        import sklearn.metrics

        if debug:
            print(distance.euclidean(a, b), sklearn.metrics)
        return by_hand(a, b)

    check(euclidean)
    assert "Passed" in capsys.readouterr().out and distance.euclidean([0], [2]) == 2


def by_local_import(a, b):
    from sklearn.metrics import pairwise_distances

    return pairwise_distances([a], [b])[0, 0]


@pytest.mark.parametrize(
    "answer",
    [
        by_scipy,
        through_a_helper,
        by_local_import,
        distance.euclidean,
        functools.partial(distance.minkowski, p=2),
        through_a_table,
        with_a_fallback,
        by_a_compiled_class,
    ],
)
def test_a_library_answer_is_told_that_it_earns_nothing(answer):
    assert "earns no points" in report(euclidean=answer)


def test_a_question_is_checked_for_form_alone(capsys):
    for answer in ("a", "b", "(C)", " d. "):
        check(q_vote_ties=answer)
    assert len(set(capsys.readouterr().out.splitlines())) == 1
    assert "one letter" in report(q_vote_ties="ab")
    assert "single number" in report(q_prediction_time=[1, 2])
    assert report(q_vote_ties=...).startswith("Not attempted")


def test_an_unknown_name_is_explained():
    assert "No exercise is called euclid" in report(euclid=prints)


def test_importing_the_package_and_the_command_line_stays_light():
    code = "import sys, knn_helpers.cli; from knn_helpers import *; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sklearn", "scipy", "nbgrader", "pandas", "knn_helpers.instructor"} & set(loaded)


def test_chance_arithmetic_between_labels_is_not_reported():
    assert hint(min, max, ([4, 5],)) == hint(min, max, ([-5, -2],))
    assert "single value" in hint(lambda x: x[:1], lambda x: 0, ([7, 9],))


def test_a_list_of_another_length_is_not_called_a_wrong_shape():
    said = hint(lambda x: x[:1], lambda x: x, ([7, 7],))
    assert "2 items" in said and "shape" not in said


@pytest.mark.parametrize("answer", [20, -3, True, np.True_, 1.01, "33%"])
def test_a_fraction_must_lie_from_0_to_1(answer):
    assert "Answer with a" in report(q_share_by_hand=answer)
    check(q_share_by_hand=0.25)


def test_a_count_must_be_whole():
    assert "whole number that is 0 or more" in report(q_prediction_time=2.5)


@pytest.mark.parametrize("id", IDS)
def test_every_shown_input_can_be_pasted_into_its_notebook(id):
    master = master_of(id)
    namespace = master.run_answers({task.name: task.solution for task in master.code_tasks})
    for task, _ in master.exercises():
        exercise = spec.find(task.name)
        for example, expected in zip(exercise.examples, exercise.expected, strict=True):
            call = show_call(task.name, example)
            *first, last = ast.parse(call).body
            assert "\n" not in call and len(call) < 500

            def pasted(first=first, last=last):
                names = dict(namespace)
                exec(compile(ast.Module(first, []), "<cell>", "exec"), names)
                return eval(ast.unparse(last), names)

            got = observe(pasted, Example(rule=""))
            assert got.error == expected.error, (call, got)
            if not example.probe or task.name == "KNNClassifier":
                assert got.agrees_with(expected), call
