"""Plain relations between a wrong value and the right one, for mistakes that nobody listed."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from knn_helpers.checking.show import show
from knn_helpers.values import is_number, matches, plain

_BEYOND_CHANCE = 3


class Miss(NamedTuple):
    args: Sequence[Any]
    actual: Any
    expected: Any


def _leaves(value: Any) -> list[Any]:
    if isinstance(value, list):
        return [leaf for item in value for leaf in _leaves(item)]
    return [value]


def _shape(value: Any) -> tuple[int, ...]:
    if not isinstance(value, list):
        return ()
    inner = {_shape(item) for item in value}
    return (len(value), *inner.pop()) if len(inner) == 1 else (len(value),)


def _row_lengths(value: Any) -> list[int]:
    """Empty unless it is a list of flat lists."""
    shapes = [_shape(row) for row in value] if isinstance(value, list) else []
    return [shape[0] for shape in shapes] if all(len(shape) == 1 for shape in shapes) else []


def _describe(value: Any) -> str:
    shape = _shape(value)
    if len(shape) > 1:
        return f"a table of shape {shape}"
    if shape:
        return f"a sequence of {shape[0]} item{'s' * (shape[0] != 1)}"
    if is_number(value) or isinstance(value, str):
        return "a single value"
    return "a function, without calling it," if callable(value) else f"a {type(value).__name__}"


def _flat_inputs(miss: Miss) -> list[list[Any]]:
    return [arg for arg in map(plain, miss.args) if len(_shape(arg)) == 1]


def _is_position(miss: Miss) -> bool:
    """Whether the result indexes the right value in an input, or in its sorted distinct items."""
    positions = _leaves(miss.actual)
    if _shape(miss.actual) != _shape(miss.expected) or min(positions) < 0:
        return False
    return any(
        max(positions) < len(items)
        and matches([items[i] for i in positions], _leaves(miss.expected))
        for arg in _flat_inputs(miss)
        for items in (arg, sorted(set(arg)))
    )


def _is_item(miss: Miss) -> bool:
    return _is_position(Miss(miss.args, miss.expected, miss.actual))


def _becomes(change: Callable[[Any], Any]) -> Callable[[Miss], bool]:
    return lambda miss: matches(miss.actual, plain(change(np.array(miss.expected))))


def _is_reordered(miss: Miss) -> bool:
    return isinstance(miss.expected, list) and matches(sorted(miss.actual), sorted(miss.expected))


def _is_text(miss: Miss) -> bool:
    texts = _leaves(miss.actual)
    numbers = [float(text) for text in texts if isinstance(text, str)]
    return len(numbers) == len(texts) and matches(numbers, _leaves(miss.expected))


def _is_rounded(miss: Miss) -> bool:
    return any(_becomes(lambda x, d=d: np.round(x, d))(miss) for d in range(6))  # type: ignore[misc]


def _is_one_end(at: int) -> Callable[[Miss], bool]:
    alone, in_a_list = _becomes(lambda x: x[at]), _becomes(lambda x: x[[at]])
    return lambda miss: len(miss.expected) > 1 and (alone(miss) or in_a_list(miss))


_RELATIONS: list[tuple[Callable[[Miss], bool], str]] = [
    (_becomes(np.transpose), "Your result is transposed: rows and columns have changed places."),
    (_becomes(lambda x: x[::-1]), "Your result is the right one reversed."),
    (_becomes(lambda x: x[:, ::-1]), "Each row of your result is reversed."),
    (_is_reordered, "You have the right items in the wrong order."),
    (_becomes(lambda x: x + 1), "Your result is off by one: 1 too high."),
    (_becomes(lambda x: x - 1), "Your result is off by one: 1 too low."),
    (_becomes(lambda x: -x), "Your result has the wrong sign."),
    (_becomes(lambda x: 1 - x), "Your result is the opposite: 1 minus the right value."),
    (_becomes(np.square), "Your result is the square of the right value."),
    (_becomes(np.sqrt), "Your result is the square root of the right value."),
    (_becomes(lambda x: 1 / x), "Your result is upside down: 1 over the right value."),
    (_becomes(np.abs), "Your result has lost its minus signs."),
    (_becomes(np.trunc), "Your result has lost its fractional part."),
    (_is_rounded, "Your result lacks the last digits of the right value."),
    (_is_text, "You returned text where numbers were expected."),
    (_is_position, "You returned a position, where the label or value there was expected."),
    (_is_item, "You returned the values themselves, where their positions were expected."),
    (_becomes(lambda x: x[:-1]), "Your result is the right one without its last item."),
    (_becomes(lambda x: x[1:]), "Your result is the right one without its first item."),
    (
        lambda miss: isinstance(miss.actual, list) and matches(miss.actual[:-1], miss.expected),
        "Your result is off by one: it has an item too many.",
    ),
    (_is_one_end(0), "You returned only the first item."),
    (_is_one_end(-1), "You returned only the last item."),
]


def _holds(relation: Callable[[Miss], bool], misses: Sequence[Miss]) -> bool:
    try:
        with np.errstate(all="ignore"):
            return all(relation(miss) for miss in misses)
    except (TypeError, ValueError, IndexError, OverflowError):
        return False  # the relation means nothing for values of this kind


def _constant_relation(misses: Sequence[Miss]) -> str:
    actual, expected = _leaves([m.actual for m in misses]), _leaves([m.expected for m in misses])
    if len(actual) != len(expected) or not all(map(is_number, actual + expected)):
        return ""
    if not any(expected) or not all(abs(n) < 1e300 for n in actual + expected):
        return ""
    got, right = next((a, e) for a, e in zip(actual, expected, strict=True) if e)
    if got and _holds(_becomes(lambda x: x * (got / right)), misses):
        factor = show(got / right, 4)
        return f"On inputs like the one below, your result is {factor} times the right value."
    if _holds(_becomes(lambda x: x + (got - right)), misses):
        return f"On inputs like the one below, your result is off by {show(got - right, 4)}."
    return ""


def _has_nan_or_inf(value: Any) -> bool:
    return any(isinstance(n, float) and not np.isfinite(n) for n in _leaves(value))


def relate(misses: Sequence[Miss]) -> str:
    """A sentence on how the misses differ from the right values, or nothing."""
    first = misses[0]
    # Any two small numbers or labels are related somehow, so a pattern needs several values.
    sides = [miss.expected for miss in misses], [miss.actual for miss in misses]
    is_varied = all(len(set(map(repr, _leaves(side)))) >= _BEYOND_CHANCE for side in sides)
    for relation, sentence in _RELATIONS if is_varied else ():
        if _holds(relation, misses):
            return sentence
    got, right = _row_lengths(first.actual), _row_lengths(first.expected)
    if got and right and got != right and (len({*got}) > 1 or len({*right}) > 1):
        return f"The lists in your result have the lengths {show(got)}, not {show(right)}."
    if _describe(first.actual) != _describe(first.expected):
        return (
            f"You returned {_describe(first.actual)} where {_describe(first.expected)} was "
            "expected."
        )
    if _has_nan_or_inf(first.actual) and not _has_nan_or_inf(first.expected):
        return "Your result holds nan or inf, where an ordinary number was expected."
    return _constant_relation(misses) if is_varied else ""
