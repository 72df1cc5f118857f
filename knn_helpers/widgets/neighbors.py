"""Widgets for unit 3: move a query and watch its neighbours."""

import numpy as np
from matplotlib.ticker import MaxNLocator

from knn_helpers import datasets
from knn_helpers.display import Function, Note, Picture
from knn_helpers.plots import style
from knn_helpers.plots.neighbors import BMI_LABEL, PETAL_AXES, PROGRESSION_LABEL, SPECIES
from knn_helpers.plots.style import COLORS, figure, picture
from knn_helpers.widgets.controls import k_slider, slider
from knn_helpers.widgets.explorer import Explorer, student_explorer

__all__ = ["bmi_neighbors", "iris_vote"]


def iris_vote(
    k_nearest: Function | None = None, majority_vote: Function | None = None
) -> Explorer | Note:
    """A query among the 100 reference irises. scikit-learn does the steps that are not given."""
    from scipy.spatial.distance import cdist
    from sklearn.neighbors import KNeighborsClassifier

    X_train, _, species, _ = datasets.iris_split()
    petals = X_train[:, 2:]
    model = KNeighborsClassifier().fit(petals, species)

    def draw(length: float, width: float, k: int) -> Picture:
        query = np.array([length, width])
        model.set_params(n_neighbors=k)
        if k_nearest:
            rows = np.array(list(k_nearest(cdist([query], petals)[0], k)))
        else:
            rows = model.kneighbors([query], return_distance=False)[0]
        winner = majority_vote(species[rows]) if majority_vote else model.predict([query])[0]

        fig, (ax, tally_ax) = figure(2, size=(8.6, 3.3), width_ratios=[3.3, 1])
        style.scatter_classes(ax, petals, species, SPECIES)
        radius = float(np.hypot(*(petals[rows] - query).T).max())
        style.link_neighbors(ax, query, petals[rows], radius, 0.9 if len(rows) < 20 else 0.3)
        ax.set(xlim=(0.8, 7.2), ylim=(-0.1, 2.8), aspect="equal", **PETAL_AXES)
        style.legend(fig, "upper left")

        tally = [int((species[rows] == name).sum()) for name in SPECIES]
        bars = tally_ax.barh(SPECIES, tally, color=style.class_colors(SPECIES))
        tally_ax.bar_label(bars, padding=3)
        tally_ax.set(xlabel="votes", xlim=(0, 1.25 * max(tally)))
        tally_ax.xaxis.set_major_locator(MaxNLocator(4, integer=True))
        tally_ax.invert_yaxis()
        votes = ", ".join(f"{name} {count}" for name, count in zip(SPECIES, tally, strict=True))
        tied = " The vote is tied." if tally.count(max(tally)) > 1 else ""
        return picture(
            fig,
            f"Irises by petal size, with lines from the query to its {len(rows)} nearest.",
            f"Votes: {votes}.{tied} Prediction: {winner}.",
        )

    return student_explorer(
        draw,
        length=slider("petal length (cm)", 1.0, 7.0, 4.4, 0.05),
        width=slider("petal width (cm)", 0.1, 2.6, 2.0, 0.05),
        k=k_slider([*range(1, 11), 15, 25, 50, 75, len(petals)], 5),
    )


def bmi_neighbors() -> Explorer:
    """The diabetes patients nearest to a chosen BMI, and the mean of their progression."""
    from sklearn.neighbors import KNeighborsRegressor

    points = datasets.diabetes()[["bmi", "progression"]].to_numpy()
    model = KNeighborsRegressor().fit(points[:, :1], points[:, 1])

    def draw(bmi: float, k: int) -> Picture:
        model.set_params(n_neighbors=k)
        rows = model.kneighbors([[bmi]], return_distance=False)[0]
        mean = model.predict([[bmi]])[0]

        fig, ax = figure(size=(7.4, 3.7))
        ax.scatter(*points.T, s=12, color="#BBBBBB", label="patients")
        ax.scatter(*points[rows].T, s=26, color=COLORS[0], marker="s", label="neighbours")
        style.mark_query(ax, (bmi, mean), "prediction")
        ax.set(xlabel=BMI_LABEL, ylabel=PROGRESSION_LABEL)
        style.legend(fig, "right upper")
        low, high = points[rows, 1].min(), points[rows, 1].max()
        return picture(
            fig,
            f"Progression against BMI, with the {k} patients nearest to BMI {bmi:g} marked.",
            f"The neighbours' progression runs from {low:.0f} to {high:.0f}. "
            f"Prediction: {mean:.1f}.",
        )

    return Explorer(
        draw,
        bmi=slider("BMI (kg/m²)", 18.0, 42.0, 36.0, 0.5),
        k=k_slider([1, 2, 3, 5, 10, 20, 50, 100], 5),
    )
