"""The drill. Each oracle reads only what the student sees, and shares no code with the makers."""

import functools
import math
import re
import statistics
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from knn_helpers import widgets
from knn_helpers.drill import TOPICS, make_problem
from knn_helpers.drill.problem import Problem, Response
from knn_helpers.errors import UserError

DRAWS = 40


@functools.cache
def problems(topic):
    rng = np.random.default_rng(8)
    return [make_problem(topic, rng) for _ in range(DRAWS)]


def stated(problem, pattern):
    return [int(group) for group in re.search(pattern, problem.question).groups()]


def on_rows(formula):
    return lambda problem: formula(*problem.table.to_numpy().tolist())


def gaps(a, b):
    return [abs(x - y) for x, y in zip(a, b, strict=True)]


def cosine(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True)) / math.hypot(*a) / math.hypot(*b)


def minkowski(problem):
    (p,) = stated(problem, r"p = (\d+)")
    return sum(gap**p for gap in on_rows(gaps)(problem)) ** (1 / p)


def scaled(origin, unit):
    def oracle(problem):
        (query,), ages = stated(problem, r"age (\d+)"), problem.table["age"].tolist()
        return (query - origin(ages)) / unit(ages)

    return oracle


def nearest_values(problem):
    *query, k = stated(problem, r"\((\d+), (\d+)\).* k = (\d+)")
    power = 2 if "Euclidean" in problem.question else 1
    ranked = sorted(
        (sum(gap**power for gap in gaps(point, query)), value)
        for *point, value in problem.table.to_numpy().tolist()
    )
    assert ranked[k - 1][0] < ranked[k][0], "the k-th neighbour is tied with the next"
    return [value for _, value in ranked[:k]]


def weight_of_each(problem):
    totals = Counter()
    for distance, value in problem.table.to_numpy().tolist():
        totals[value] += 1 / Fraction(str(distance))
    return totals


def clear_winner(totals, lead):
    (winner, most), *others = Counter(totals).most_common()
    assert all(most - total >= lead for _, total in others), "the vote is tied or too close"
    return winner


def weighted_mean(problem):
    totals = weight_of_each(problem)
    return sum(value * weight for value, weight in totals.items()) / totals.total()


def second_step(problem):
    scores = {frozenset(row.split(", ")): score for row, score in problem.table.itertuples()}
    first = clear_winner({name: scores[frozenset(name)] for name in "ABCD"}, 1)
    options = {name: scores[frozenset({first, name})] for name in "ABCD"}
    best = clear_winner(options, 1)
    return "stop" if best == first else best


def baseline(problem):
    counts = problem.table.to_numpy().tolist()
    winner = clear_winner({row: training for row, (training, _) in enumerate(counts)}, 1)
    return counts[winner][1] / sum(test for _, test in counts)


def leave_one_out(problem):
    rows, mistakes = problem.table.to_numpy().tolist(), 0
    for x, label in rows:
        _, first, second, *_ = sorted((abs(x - other), vote) for other, vote in rows)
        assert first[0] < second[0], "two neighbours are equally near"
        mistakes += first[1] != label
    return mistakes / len(rows)


def bayes(problem):
    rows = problem.table.to_numpy().tolist()
    return statistics.mean(sum(sorted(row)[:-1]) for row in rows)


def edge(problem):
    n, d, k = problem.table.loc[["n", "d", "k"], "value"]
    return math.exp(math.log(k / n) / d)


ORACLES = {
    "Majority baseline": baseline,
    "Leave-one-out error": leave_one_out,
    "Bayes error": bayes,
    "Edge of a neighbourhood": edge,
    "Euclidean distance": on_rows(math.dist),
    "Manhattan distance": on_rows(lambda a, b: sum(gaps(a, b))),
    "Minkowski distance": minkowski,
    "Chebyshev distance": on_rows(lambda a, b: max(gaps(a, b))),
    "Hamming distance": on_rows(lambda a, b: sum(map(str.__ne__, a, b))),
    "Cosine similarity": on_rows(cosine),
    "Standardising": scaled(statistics.mean, statistics.pstdev),
    "Min-max scaling": scaled(min, lambda ages: max(ages) - min(ages)),
    "Plain vote": lambda problem: clear_winner(nearest_values(problem), 1),
    "Weighted vote": lambda problem: clear_winner(weight_of_each(problem), Fraction(1, 20)),
    "Vote share": lambda problem: weight_of_each(problem)["A"] / weight_of_each(problem).total(),
    "Regression": lambda problem: statistics.mean(nearest_values(problem)),
    "Weighted regression": weighted_mean,
    "Selection step": second_step,
}


@pytest.mark.parametrize("topic", ORACLES)
def test_exactly_the_oracles_answer_is_accepted(topic):
    for problem in problems(topic):
        expected = ORACLES[topic](problem)
        if problem.choices:
            assert [reply for reply in problem.choices if problem.judge(reply).right] == [expected]
            continue
        expected = float(expected)
        assert problem.answer == pytest.approx(expected, abs=1e-9)
        assert round(expected - 0.0009, 2) == round(expected + 0.0009, 2), "it rounds both ways"
        assert float(problem.shown_answer) == round(expected, 2)
        replies = [f"{expected + error:.2f}" for error in (-0.02, 0, 0.02)]
        assert [problem.judge(reply).right for reply in replies] == [False, True, False]


@pytest.mark.parametrize("topic", ORACLES)
def test_working_reaches_the_answer_and_its_sums_add_up(topic):
    for problem in problems(topic):
        working = " ".join(problem.working)
        if problem.choices:
            assert problem.answer in problem.working[-1]
        else:
            assert f"{round(problem.answer, 3) + 0:g}" in working
        for terms, total in re.findall(r"((?:[\d.]+ \+ )+[\d.]+) = (\d+(?:\.\d+)?)", working):
            assert sum(map(Fraction, terms.split(" + "))) == Fraction(total)


@pytest.mark.parametrize("topic", ORACLES)
def test_no_slip_passes_and_slips_are_named(topic):
    responses = [(p.judge(str(slip)), hint) for p in problems(topic) for slip, hint in p.slips]
    assert not any(response.right for response, _ in responses)
    assert statistics.mean(hint in response.message for response, hint in responses) > 0.6


@pytest.mark.parametrize("topic", ORACLES)
def test_problems_are_fresh_and_no_one_answer_will_do(topic):
    assert len({(p.question, p.table.to_csv()) for p in problems(topic)}) >= DRAWS - 1
    assert max(Counter(p.shown_answer for p in problems(topic)).values()) < 0.65 * DRAWS


def asking(answer, *choices):
    return Problem("?", pd.DataFrame(), answer, [], [], choices)


TYPED_NUMBERS = {
    1 / 3: ["2/6", "2 / 6", "33%", "33.3 %", "33,3%", "33 per cent", ".33", ",33", "0,333", "⅓"]
    + ["0.333...", "2/6 = 0.33", "≈ 0.33", "about 1/3", "3.3e-1", "1/3.", "0.5/1.5", "(33%)"],
    3: ["3.", "+3", "k = 3", "k=3.", "[3]", "`3`", "'3'", "“3”.", "Answer: 3", "3\xa0", "３"],
    1.5: ["1 1/2", "1½", "3/2", "1,5", "150%", "1,500"],
    -1.2345: ["-1.23", " −1,23 ", "–1.2345", "- 1.24", "z = −1.23", "(-1.23)", "-16/13", "16/-13"],
    1234.5: ["1,234.5", "1.234,5", "1 234,5", "1\u202f234.5", "1'234.5", "1234,500"],
    1234567: ["1,234,567", "1.234.567", "1 234 567"],
}


@pytest.mark.parametrize("answer", TYPED_NUMBERS)
def test_a_number_is_taken_as_people_type_it(answer):
    for reply in TYPED_NUMBERS[answer]:
        assert asking(answer).judge(reply).right, reply
        assert not any(asking(other).judge(reply).right for other in (-answer, answer + 0.03))


def test_what_is_not_one_number_is_not_called_wrong():
    problem = asking(3)
    unread = [
        "",
        "nan",
        "inf",
        "one",
        "1+2",
        "<b>3</b>",
        "3/0",
        "3 or 4",
        "3, 4",
        "1:3",
        "3²",
        "√9",
    ]
    for reply in [*unread, "3-", "--3", "1,2,3", "3 3", "%", "/", "1e999", "9" * 5000, "inf/inf"]:
        assert problem.judge(reply).message == problem.reply_form, reply


def test_the_drill_asks_where_a_number_can_mean_two_things():
    assert asking(3).judge("1,296").message == "Do you mean 1.296 or 1296? Type it that way."
    assert asking(1 / 3).judge("33") == Response(False, "Do you mean 33%? Type the % sign too.")


def test_a_choice_is_taken_as_people_type_it():
    choices = ("A", "B", "stop")
    for reply in ["b", '"B"', "B.", "(b)", "['B']", "‘B’", "label B", "Add B!", "B wins", "y = B"]:
        assert asking("B", *choices).judge(reply).right, reply
        assert asking("A", *choices).judge(reply).message.startswith("Not quite.")
    assert all(asking("stop", *choices).judge(reply).right for reply in [" Stop ", "It stops."])
    for reply in ["", "C", "A, B", "AB", "not B", "A or B", "2"]:
        assert asking("B", *choices).judge(reply).message == "Reply with A, B or stop."


def test_a_problem_counts_once_and_not_after_a_look_at_the_working():
    drill = widgets.drill("Euclidean distance", seed=1)
    drill.reply.value = f"{drill.problem.answer**2:.0f}"
    assert "squared distance" in drill.feedback.value and "<ol" not in drill.feedback.value
    drill.reply.value = drill.problem.shown_answer
    drill.buttons["Check"].click()
    assert "Right" in drill.feedback.value and "<ol" in drill.feedback.value
    drill.buttons["New problem"].click()
    assert drill.reply.value == drill.feedback.value == ""
    drill.buttons["Show working"].click()
    drill.reply.value = drill.problem.shown_answer
    assert drill.tally.value == "Solved: 1"


def test_mixed_drill_meets_every_topic_and_a_seed_repeats_it(monkeypatch):
    asked = []

    def recording(topic, rng):
        asked.append(topic)
        return make_problem(topic, rng)

    monkeypatch.setattr(widgets.practice, "make_problem", recording)
    drill = widgets.drill(seed=3)
    first = drill.question.value
    for _ in range(len(TOPICS) - 1):
        drill.buttons["New problem"].click()
    assert sorted(asked) == sorted(TOPICS)
    drill.topic.value = "Hamming distance"
    assert "Hamming" in drill.question.value
    assert widgets.drill(seed=3).question.value == first


def test_unknown_topic_lists_the_topics():
    with pytest.raises(UserError, match="Choose from: .*Euclidean distance"):
        widgets.drill("Euclid")
