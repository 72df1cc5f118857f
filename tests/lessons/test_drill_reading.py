"""The drill's pictures and experiments. Each oracle reads what is drawn or said, not the table."""

import re
from collections import Counter, defaultdict

import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.stats import mode
from sklearn.neighbors import KNeighborsClassifier

from knn_helpers import widgets
from knn_helpers.drill import make_problem
from knn_helpers.plots import style


@pytest.fixture
def drawn(monkeypatch):
    """Problems on a topic, each with its figure's axes."""
    monkeypatch.setattr(style, "picture", lambda figure, alt: figure.axes)

    def draws(topic, count):
        rng = np.random.default_rng(17)
        problems = [make_problem(topic, rng) for _ in range(count)]
        for parts in zip(*(problem.parts for problem in problems), strict=True):
            assert Counter(part.answer for part in parts).most_common()[0][1] < 0.8 * count
        return [(problem, problem.draw()) for problem in problems]

    return draws


def markers(ax):
    return {c.get_label(): np.asarray(c.get_offsets()) for c in ax.collections}


def labelled(ax):
    a, b = markers(ax)["A"], markers(ax)["B"]
    return np.vstack([a, b]), np.array([0] * len(a) + [1] * len(b))


def k_of(part):
    return int(re.search(r"k = (\d+)", part.question)[1])


def test_a_scatter_plots_key_is_the_vote_of_the_drawn_points(drawn):
    for problem, (ax,) in drawn("Reading a scatter plot", 20):
        X, y = labelled(ax)
        distances, rows = KDTree(X).query(markers(ax)["query"][0], 6)
        for part in problem.parts:
            k = k_of(part)
            assert part.answer == "AB"[mode(y[rows[:k]]).mode]
            assert distances[k] - distances[k - 1] > 0.25


def test_the_keys_panel_is_the_only_one_drawn_with_that_k(drawn):
    spots = np.random.default_rng(0).uniform(-1, 1, (300, 2))
    for problem, axes in drawn("Matching boundaries to k", 6):
        for part in problem.parts:
            is_a = KNeighborsClassifier(k_of(part)).fit(*labelled(axes[0])).predict(spots) == 0
            fits = {}
            for ax in axes:
                rings = ax.collections[0].get_paths()[0].to_polygons()
                inside = sum(type(ax.patch.get_path())(r).contains_points(spots) for r in rings)
                fits[ax.get_title()] = np.mean((inside % 2 == 1) == is_a)
            assert [title for title in fits if fits[title] > 0.95] == [f"Panel {part.answer}"]


def test_the_key_of_error_curves_is_read_from_the_lines(drawn):
    for problem, (ax,) in drawn("Reading error curves", 20):
        (ks, training), (_, validation) = (map(np.asarray, line.get_data()) for line in ax.lines)
        choice, fit = problem.parts
        best = ks[validation.argmin()]
        assert choice.answer == str(best) and np.diff(np.sort(validation))[0] > 0.02
        assert training[0] == 0 and (np.diff(training) > 0).all() and (training < validation).all()
        at = ks == k_of(fit)
        (gap,) = (validation - training)[at]
        assert validation[at] > validation.min() + 0.045
        assert gap > 0.07 if fit.answer == "overfits" else gap < 0.04
        assert fit.answer == ("overfits" if k_of(fit) < best else "underfits")


def test_the_k_that_is_asked_about_does_not_tell_how_the_model_fits():
    rng, answers = np.random.default_rng(5), defaultdict(Counter)
    for _ in range(600):
        fit = make_problem("Reading error curves", rng).parts[1]
        answers[k_of(fit)][fit.answer] += 1
    assert all(0.35 < seen["overfits"] / seen.total() < 0.65 for seen in answers.values())


@pytest.mark.parametrize("typed", ["{}s", "{}", "It {}s.", "{}ting", "'{}S'"])
def test_how_it_fits_may_be_typed_in_any_form(typed):
    fit = make_problem("Reading error curves", np.random.default_rng(0)).parts[1]
    right = [w for w in ("overfit", "underfit") if fit.judge(typed.format(w)).right]
    assert [f"{word}s" for word in right] == [fit.answer]


def flaws_in(steps):
    text = " ".join(steps)
    signs = {
        "in both the training and the test": "Deal the rows",
        "set the scale": r"deviation of all [\d,]+ rows.*Deal",
        "different scales": "its own means",
        "choose the features": r"label in all [\d,]+ rows.*Deal",
        "scores best on the test": "best test accuracy",
        "favours k = 1": "best training accuracy",
        "does not come from the test": "accuracy on the validation rows",
    }
    return [flaw for flaw, sign in signs.items() if re.search(sign, text)] or ["Nothing"]


def test_an_experiment_has_exactly_the_flaw_of_its_key():
    rng, seen = np.random.default_rng(3), Counter()
    for problem in (make_problem("Finding the flaw", rng) for _ in range(200)):
        (flaw,) = flaws_in(problem.steps)
        assert [o for o in problem.options if flaw in o] == [problem.worded(problem.answer)]
        assert [c for c in problem.choices if problem.judge(c.lower()).right] == [problem.answer]
        seen[flaw] += 1
    assert len(seen) == 8 and min(seen.values()) > 10


@pytest.mark.parametrize("topic", ["Matching boundaries to k", "Finding the flaw"])
def test_the_drill_shows_the_picture_or_the_options_and_takes_the_answer(topic, page):
    drill = widgets.drill(topic, seed=2)
    page.set_content(drill.question.value)
    assert page.locator("img[alt^=Panel], ol").count() == 1 and page.locator("table").count() == 0
    assert all(option in page.inner_text("body") for option in drill.problem.options)
    drill.reply.value = drill.problem.answer
    assert drill.tally.value == "Solved: 1"
