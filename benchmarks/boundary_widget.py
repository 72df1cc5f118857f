"""Time the boundary widget against refitting and redrawing with scikit-learn.

Run `python benchmarks/boundary_widget.py [--moves N]`. Both sides show 300 synthetic points on a
200 by 200 grid, at values of k spread evenly from 1 to 300, and end in PNG bytes. The widget also
draws the error curves. It works out a metric and weighting when they are first chosen, which is
timed too. Times are CPU times on one thread. The exit status is 1 if the moves, with the set-up
counted, are less than 10 times as fast.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.datasets import make_moons
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits

from knn_helpers import widgets
from knn_helpers.plots.style import figure, picture, scatter_classes
from knn_helpers.widgets.boundaries import GRID_SIDE

POINTS = 300
TARGET_RATIO = 10


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def refit_and_redraw(X: np.ndarray, y: np.ndarray, k: int) -> bytes:
    fig, ax = figure(size=(4.3, 4.3))
    model = KNeighborsClassifier(k).fit(X, y)
    DecisionBoundaryDisplay.from_estimator(
        model, X, grid_resolution=GRID_SIDE, response_method="predict", eps=0.1, ax=ax
    )
    scatter_classes(ax, X, y, s=20)
    return picture(fig, "Decision regions.").png


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=20, choices=range(2, POINTS + 1), metavar="N")
    ks = np.linspace(1, POINTS, parser.parse_args().moves).round().astype(int).tolist()
    X, y = make_moons(POINTS, noise=0.3, random_state=0)
    X_val, y_val = make_moons(1000, noise=0.3, random_state=1)
    refit_and_redraw(X, y, 1)  # Neither side pays for imports or fonts.

    start = time.process_time()
    controls = widgets.boundary_explorer(X, y, X_val, y_val).controls
    set_up, slider = time.process_time() - start, controls["k"]
    slider.value = POINTS  # So that the first timed move is a change.
    ours, theirs = [], []
    for k in ks:
        ours.append(cpu_seconds(partial(setattr, slider, "value", k)))
        theirs.append(cpu_seconds(partial(refit_and_redraw, X, y, k)))

    for name, times in [("widget", ours), ("DecisionBoundaryDisplay", theirs)]:
        print(f"{name:24} mean {np.mean(times) * 1e3:5.0f} ms, slowest {max(times) * 1e3:5.0f} ms")
    print(f"A move is {sum(theirs) / sum(ours):.1f} times as fast.")
    ratio = sum(theirs) / (set_up + sum(ours))
    print(
        f"With the widget's set-up of {set_up:.2f} s counted, these {len(ks)} moves are "
        f"{ratio:.1f} times as fast (target: {TARGET_RATIO})."
    )
    change = cpu_seconds(partial(setattr, controls["weights"], "value", "distance"))
    print(f"The first change to weights 1/d takes {change:.1f} s.")
    return int(ratio < TARGET_RATIO)


if __name__ == "__main__":
    with threadpool_limits(1):
        raise SystemExit(main())
