"""What crosses between the processes arrives as it would in one, or is refused."""

import json
from collections import Counter
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desk import TIGHT, needs_confinement
from knn_helpers import codec
from knn_helpers.instructor.sandbox.confinement import Isolation
from knn_helpers.instructor.sandbox.factory import Guest, WorkerFactory
from knn_helpers.instructor.sandbox.limits import Stopped
from knn_helpers.instructor.sandbox.runner import preload
from knn_helpers.instructor.sandbox.worker import Worker
from knn_helpers.notebook.shell import Shell
from knn_helpers.testing import WrongForm
from knn_helpers.values import changed_positions, copies, plain

pytestmark = pytest.mark.filterwarnings("ignore")  # about the odd types and calls below

PRELUDE = """
import collections, decimal, enum, fractions, itertools, numpy as np, pandas as pd
"""
RESULTS = [
    "(n * n for n in range(4))",
    "map(np.array, [[1], [2]])",
    "range(2, 9, 3)",
    "collections.Counter('aab')",
    "collections.deque([1, 2])",
    "collections.namedtuple('Pair', 'a b')(1, 2.5)",
    "{'a': 1}.keys()",
    "{frozenset({1}), frozenset({2, 3})}",
    "[fractions.Fraction(1, 3), decimal.Decimal('0.5')]",
    "-7**9000",
    "[float('inf'), -0.0, np.float32(0.1), np.uint8(200), np.True_, np.str_('a')]",
    "np.array([[1, 2], [3, 4]], dtype='>i2').T",
    "np.array(3)",
    "np.empty((0, 3))",
    "np.matrix([[1, 2]])",
    "np.ma.array([1, 2], mask=[0, 1])",
    "np.array([fractions.Fraction(1, 2), 'a'], dtype=object)",
    "pd.Index(['a', 'b'])",
    "pd.Categorical(['a', 'b', 'a'])",
    "pd.Series([1, 2], dtype='Int64')",
    "pd.DataFrame({'a': [1, 2], 'b': ['x', 'y']}).set_index('b', drop=False)",
]
CHANGES = [
    ([3, 1], "x.sort()"),
    ([[1], [2]], "x[1].append(0)"),
    ([1], "x[0] = 1.0"),
    (([1], 2), "x[0].clear()"),
    ({"a": 1}, "x.clear()"),
    (np.arange(4.0), "x -= 1"),
    (np.arange(4), "x.resize(2, 2)"),
    (pd.Series([2, 1]), "x.sort_values(inplace=True)"),
    (pd.DataFrame({"a": [1], "b": ["x"]}), "x.pop('a')"),
    (pd.DataFrame({"a": [1], "b": ["x"]}), "x.drop(columns='a')"),
    (np.array([np.nan]), "x.sum()"),
]


@pytest.fixture(scope="module")
def factory(scoring_course):
    warm_up = partial(preload, ["pandas"])
    guest = Guest(partial(Shell, True), warm_up, scoring_course.root, ["scipy"])
    factory = WorkerFactory(guest, Isolation(), TIGHT)
    yield factory
    factory.close()


@pytest.fixture
def both(factory):
    """The `f` that a source defines: in a worker, and here."""
    worker = Worker(factory, [])
    worker.connection.meter.allow(5)

    def define(source):
        worker.guest("run", PRELUDE + source)
        exec(PRELUDE + source, here := {})
        return worker.guest("get", "f"), here["f"]

    yield define
    worker.connection.close()


@needs_confinement
@pytest.mark.parametrize("result", RESULTS)
def test_a_result_arrives_as_plain_would_see_it(both, result):
    there, here = (plain(f()) for f in both(f"def f(): return {result}"))
    assert there == here and type(there) is type(here)


@needs_confinement
@pytest.mark.parametrize("value, change", CHANGES)
@pytest.mark.parametrize("ending", ["return", "raise KeyError"])
def test_a_change_to_an_argument_is_seen(both, value, change, ending):
    outcomes = []
    for f in both(f"def f(x):\n    {change}\n    {ending}"):
        given = copies([value])
        try:
            f(*given)
        except KeyError:
            assert ending != "return"
        outcomes.append((changed_positions([value], given), repr(given)))
    assert outcomes[0] == outcomes[1]


@needs_confinement
def test_an_object_keeps_its_identity_its_state_and_the_arrays_it_was_given(both):
    model_class, _ = both("""
class f(dict):
    def fit(self, X, *, scale):
        self.X, self.scale = X, scale
        return self
    def spoil(self):
        self.X *= self.scale
""")
    model, X = model_class(), np.ones(2)
    assert model.fit(X, scale=3) is model and model.scale == 3
    model.spoil()
    assert X.tolist() == [3, 3]
    assert not hasattr(model, "missing") and not hasattr(model, "__array_interface__")


@needs_confinement
def test_errors_keep_their_class_their_place_and_their_origin(both):
    f, _ = both("def f(g):\n    g(1)\n    np.linalg.inv([[0]])")
    with pytest.raises(ValueError, match="Singular") as raised:
        f(abs)
    assert type(raised.value).__name__ == "LinAlgError"
    assert raised.value.raised_at == ("f", "np.linalg.inv([[0]])")

    def objecting(_):
        raise WrongForm("No.")

    with pytest.raises(WrongForm):
        f(objecting)


@needs_confinement
@pytest.mark.parametrize("result", ["'x' * 10**7", "(x := [], x.append(x))", "2**2_000_000"])
def test_a_huge_result_is_the_students_error(both, result):
    with pytest.raises(OverflowError, match="too large"):
        both(f"def f(): return {result}")[0]()


@needs_confinement
def test_callbacks_cannot_nest_without_end(both):
    f, _ = both("def f(g): return g(f, g)")
    with pytest.raises(Stopped):
        f(lambda theirs, ours: theirs(ours))


@pytest.mark.parametrize(
    "data",
    [
        {"array": ["x"], "dtype": "U999999999", "shape": [1]},
        {"array": ["x" * 100_000] + [""] * 100_000, "dtype": "U", "shape": [100_001]},
        {"array": [], "dtype": "int64", "shape": [10**9, 0]},
        {"array": [], "dtype": "int64", "shape": [10**9, 0, -1]},
        {"scalar": 10**9, "dtype": "V"},
        {"range": [0, 10**12]},
        {"set": [n * (2**61 - 1) for n in range(30_000)]},
        {"frame": [[1] * 100, {"range": [0, 100]}, list(range(100))]},
        {"other": "anything"},
    ],
    ids=lambda data: next(iter(data)),
)
def test_a_short_text_cannot_ask_for_much(data):
    with pytest.raises((TypeError, codec.TooLarge)):
        codec.decode(data)


scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
values = st.recursive(
    scalars | st.frozensets(scalars) | st.builds(range, st.integers(0, 9)),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(scalars, inner),
    max_leaves=10,
)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(values)
def test_plain_data_survives_json(value):
    decoded = codec.decode(json.loads(json.dumps(codec.encode(value))))
    assert decoded == value and type(decoded) is type(value)


def test_number_types_survive():
    for value in (np.uint8(3), np.float32(0.5), np.str_("a"), np.bool_(True)):
        assert type(codec.decode(codec.encode(value))) is type(value)
        assert codec.decode(codec.encode(np.array([value]))).dtype == value.dtype
    assert codec.decode(codec.encode(Counter("aa"))) == {"a": 2}
