"""The sandbox, set up for this course: workers that hold a notebook's `Shell`.

The fork server imports this module, so it must import nothing that loads a master.
"""

import contextlib
import functools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from knn_helpers.checking.libraries import LIBRARIES
from knn_helpers.instructor.sandbox.confinement import Isolation
from knn_helpers.instructor.sandbox.factory import Guest, WorkerFactory
from knn_helpers.instructor.sandbox.limits import Limits
from knn_helpers.instructor.sandbox.runner import preload
from knn_helpers.instructor.sandbox.worker import Worker
from knn_helpers.notebook.shell import Shell

_COMMON = "dataclasses decimal fractions heapq statistics numpy.ma knn_helpers.datasets"
_ALLOWED = "scipy.spatial scipy.stats sklearn.model_selection sklearn.neighbors"
# Slow imports, made ahead if the code has the word. The server hears only the module's name.
_SLOW_IMPORTS = {
    "matplotlib|seaborn": "matplotlib.pyplot",
    "IPython": "IPython.display",
    "ipywidgets": "ipywidgets",
    "sklearn": "sklearn.neighbors",
    "scipy": "scipy.spatial",
}


def _warm_up(from_scratch: bool) -> None:
    preload(_COMMON.split())
    if not from_scratch:
        from sklearn.neighbors import KNeighborsClassifier

        preload(_ALLOWED.split())
        KNeighborsClassifier(1, algorithm="brute").fit([[0.0], [1.0]], [0, 1]).predict([[0.0]])


@functools.cache
def _table(name: str) -> Any:
    from knn_helpers import datasets

    return getattr(datasets, name)()


# These come from scikit-learn, so the judge loads them for workers that have none.
DATA_LOADERS = {name: functools.partial(_table, name) for name in ("iris", "wine", "diabetes")}


class Factories:
    """One for from-scratch workers and one for the others, each started when first needed."""

    def __init__(self, course: Path, isolation: Isolation, limits: Limits) -> None:
        self.limits, self._course, self._isolation = limits, course, isolation
        self._started: dict[bool, WorkerFactory] = {}

    def get(self, from_scratch: bool) -> WorkerFactory:
        if from_scratch not in self._started:
            guest = Guest(
                functools.partial(Shell, from_scratch),
                functools.partial(_warm_up, from_scratch),
                hidden_folder=self._course,
                banned_packages=list(LIBRARIES) if from_scratch else [],
            )
            self._started[from_scratch] = WorkerFactory(guest, self._isolation, self.limits)
        return self._started[from_scratch]

    @contextlib.contextmanager
    def worker(self, from_scratch: bool, code: str, secret: bool = False) -> Iterator[Worker]:
        """A fresh one, for running `code`."""
        modules = [module for word, module in _SLOW_IMPORTS.items() if re.search(word, code)]
        worker = Worker(self.get(from_scratch), modules, secret)
        try:
            # Where there is no fork, the first imports may be slow.
            worker.connection.meter.allow(self.limits.wall_seconds)
            yield worker
        finally:
            worker.connection.close()

    def close(self) -> None:
        while self._started:
            self._started.popitem()[1].close()
