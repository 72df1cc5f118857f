import json
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from knn_helpers.codec import decode, encode
from knn_helpers.testing import assert_inputs_unchanged, assert_refuses, assert_same


@pytest.mark.parametrize(
    "actual",
    [
        (1, 2),
        np.array([1.0, 2.0], dtype=np.float32),
        np.array([1, 2], dtype=object),
        pd.Series([1, 2], index=[7, 3]),
        pd.Index([1, 2]),
        range(1, 3),
        map(int, "12"),
        [Fraction(1), np.uint8(2)],
    ],
)
def test_containers_and_number_types_do_not_matter(actual):
    assert_same(actual, [1, 2])


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        ([[1, 2]], [1, 2]),
        ([1], 1),
        ("1", 1),
        (None, 0),
        (np.nan, 0.0),
        (5.0**30, 5**30),
        (1_000_001, 1_000_000),
        (1.414, 2**0.5),
        ("ab", ["a", "b"]),
    ],
)
def test_shape_value_and_exactness_do(actual, expected):
    with pytest.raises(AssertionError):
        assert_same(actual, expected)


def test_refusals_and_changed_inputs_are_noticed():
    with pytest.raises(AssertionError):
        assert_refuses(abs, 1)
    with pytest.raises(AssertionError):
        assert_inputs_unchanged(lambda table: table.pop("a"), pd.DataFrame({"a": [1], "b": [2]}))


@pytest.mark.parametrize(
    "value",
    [
        {(1, 2): [np.inf, None, "é"], 3: {4}},
        np.array([[0, 255]], dtype=np.uint8),
        np.array(["a", "bb"]),
        np.float32(0.5),
        pd.DataFrame({"a": [1, 2], "b": ["x", "y"]}, index=[5, 3]),
        pd.Series([1.5], index=["k"], name="n"),
    ],
)
def test_plain_data_survives_json(value):
    assert repr(decode(json.loads(json.dumps(encode(value))))) == repr(value)
