"""Widgets of unit 8: the fitness table under three distances, and the drill."""

import html
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.patches import Patch

from knn_helpers import datasets
from knn_helpers.display import Picture
from knn_helpers.drill import TOPICS, make_problem, markup
from knn_helpers.drill.problem import Problem
from knn_helpers.plots import style
from knn_helpers.plots.style import INK, figure, picture
from knn_helpers.widgets.controls import choice, slider
from knn_helpers.widgets.explorer import Explorer, show_live_or_still

__all__ = ["drill", "fitness_explorer"]

_MIXED = "Mixed"


def fitness_explorer() -> Explorer:
    """Move a query and k, and see the ten people ranked under three distances."""
    from scipy.spatial.distance import cdist
    from scipy.stats import mode, rankdata

    people = datasets.fitness()
    X, fit = people.drop(columns="fit").to_numpy(dtype=float), people["fit"]
    names = ("unfit", "fit")
    unfit_color, fit_color = style.class_colors(names)
    looks: list[dict[str, Any]] = [
        {"facecolor": unfit_color, "edgecolor": "white"},
        {"facecolor": fit_color, "edgecolor": "white", "hatch": "//"},
    ]

    def draw(age: int, height: int, weight: int, k: int) -> Picture:
        query = [age, height, weight]
        measures = {
            "Euclidean": cdist([query], X),
            "Manhattan": cdist([query], X, "cityblock"),
            "Standardised": cdist([query], X, "seuclidean", V=X.var(axis=0)),
        }
        fig, axes = figure(3, size=(8.6, 3.8))
        # Fixed margins: working them out again for each slider position is slow.
        fig.set_layout_engine(None)
        fig.subplots_adjust(left=0.07, right=0.98, bottom=0.22, top=0.92)
        facts = []
        for ax, (title, distances) in zip(axes, measures.items(), strict=True):
            places = rankdata(distances[0].round(9), "ordinal") - 1
            bars = ax.barh(places, distances[0])
            for bar, place, label in zip(bars, places, fit, strict=True):
                bar.set(alpha=1 if place < k else 0.3, **looks[label])
            votes = fit[places < k]
            winner = names[mode(votes).mode]
            ax.axhline(k - 0.5, color=INK, linestyle="dashed", linewidth=1)
            ax.set_yticks(places, people.index + 1)
            ax.set(title=f"{title}: {winner}", xlabel="distance (raw units)")
            ax.set_ylim(len(X) - 0.4, -0.6)
            facts.append(f"{title}: {votes.sum()} fit, {k - votes.sum()} unfit.")
        axes[-1].set_xlabel("distance (standard deviations)")
        axes[0].set_ylabel("person, nearest first")
        key = [Patch(label=name, **look) for name, look in zip(names, looks, strict=True)]
        style.legend(fig, "lower center", *key)
        alt = f"Three bar charts of the distance from {query} to each of ten people."
        return picture(fig, alt, f"Votes at k = {k}. {' '.join(facts)}")

    return Explorer(
        draw,
        age=slider("age (years)", 20, 42, 27),
        height=slider("height (cm)", 155, 185, 176),
        weight=slider("weight (kg)", 65, 92, 73),
        k=slider("k", 1, 10, 1),
    )


def _question(problem: Problem) -> str:
    picture = drawn.html() if (drawn := problem.picture()) else ""
    options = zip(problem.choices, map(html.escape, problem.options), strict=False)
    asked = f"<p><b>{html.escape(problem.question)}</b> {problem.reply_form}</p>"
    asked += "".join(f"<p>{letter}. {option}</p>" for letter, option in options)
    about = f'<div style="margin:0.5em 0">{markup.material(problem)}{picture}</div>'
    return (
        f'<div style="line-height:1.5">{about + asked if problem.setting else asked + about}</div>'
    )


class Drill:
    """One problem at a time. It counts as solved if it is answered before the working shows."""

    def __init__(self, topic: str, seed: int | None) -> None:
        self._rng = np.random.default_rng(seed)
        self._to_come: list[str] = []
        self.solved = 0
        self.topic = choice("topic", [_MIXED, *TOPICS])
        self.question, self.feedback, self.tally = (ipywidgets.HTML() for _ in range(3))
        # Without continuous updates, the value arrives on Enter or on leaving the box.
        self.reply = ipywidgets.Text(
            description="Your answer", continuous_update=False, layout={"width": "220px"}
        )
        self.buttons = {}
        actions = {"Check": self._check, "Show working": self._reveal, "New problem": self._next}
        for name, action in actions.items():
            self.buttons[name] = ipywidgets.Button(description=name, layout={"width": "120px"})
            self.buttons[name].on_click(action)
        self._pose(topic)
        self.topic.value = topic
        self.topic.observe(self._next, names="value")
        self.reply.observe(self._check, names="value")
        top = ipywidgets.HBox([self.topic, self.tally])
        row = ipywidgets.HBox([self.reply, *self.buttons.values()], layout={"flex_flow": "wrap"})
        self._box = ipywidgets.VBox([top, self.question, row, self.feedback])

    def _pose(self, topic: str) -> None:
        if topic == _MIXED:
            # Every topic comes up once before any comes up again.
            self._to_come = self._to_come or self._rng.permutation(list(TOPICS)).tolist()
            topic = self._to_come.pop()
        parts = make_problem(topic, self._rng).parts
        self.problem = parts[self._rng.integers(len(parts))]
        self._working_shown = False
        self.reply.value = ""
        self.question.value = _question(self.problem)
        self.feedback.value = ""

    def _next(self, _event: object) -> None:
        self._pose(self.topic.value)

    def _check(self, _event: object) -> None:
        result = self.problem.judge(self.reply.value)
        if result.right and not self._working_shown:
            self._working_shown = True
            self.solved += 1
            self.tally.value = f"Solved: {self.solved}"
        working = markup.working(self.problem) if self._working_shown else ""
        self.feedback.value = f'<p role="status"><b>{html.escape(result.message)}</b></p>{working}'

    def _reveal(self, _event: object) -> None:
        self._working_shown = True
        self.feedback.value = markup.working(self.problem)

    def __repr__(self) -> str:
        return "\n".join([self.problem.question, *map("  ".join, self.problem.shown_rows())])

    def _ipython_display_(self) -> None:
        folded = f"<details><summary>Show working</summary>{markup.working(self.problem)}</details>"
        show_live_or_still(self._box, _question(self.problem) + folded, repr(self), "practise")


def drill(topic: str = _MIXED, seed: int | None = None) -> Drill:
    """Fresh problems to work by hand. The same `seed` gives the same problems again."""
    return Drill(topic, seed)
