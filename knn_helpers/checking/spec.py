"""What the check knows of an exercise: inputs, outputs and hints. `knn release` stores it."""

import functools
import json
import math
import pkgutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from knn_helpers.checking.outcome import Example, Outcome
from knn_helpers.codec import decode, encode


@dataclass(frozen=True)
class Mistake:
    """A known mistake, and its outcome on each example (by position) that it gets wrong."""

    hint: str
    outcomes: dict[int, Outcome]


@dataclass(frozen=True)
class FunctionSpec:
    name: str
    parameters: Sequence[str]
    from_scratch: bool
    lesson: str  # "<unit>#<heading>"
    examples: Sequence[Example]
    expected: Sequence[Outcome]
    mistakes: Sequence[Mistake]


@dataclass(frozen=True)
class QuestionSpec:
    """Only the form of the answer: one of the letters in `options`, or else a number."""

    name: str
    options: str
    between: Sequence[float] = (-math.inf, math.inf)
    whole: bool = False


Spec = FunctionSpec | QuestionSpec


def _rounded(value: Any) -> Any:
    """Drop the last digits, which differ between machines."""
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, float) and math.isfinite(value) and not value.is_integer():
        return float(f"{round(value, 8):.8g}") + 0.0
    return value


def _dump_outcome(outcome: Outcome) -> list[Any]:
    value = encode(_rounded(outcome.value), other=lambda item: type(item).__name__)
    return [value, outcome.error, outcome.changed]


def _load_outcome(value: Any, error: str, changed: list[int]) -> Outcome:
    return Outcome(decode(value, other=str), error, tuple(changed))


def _dump_example(example: Example) -> dict[str, Any]:
    probe = example.probe and f"{example.probe.__module__}:{example.probe.__name__}"
    return {**vars(example), "args": encode(list(example.args)), "probe": probe}


def _load_example(args: list[Any], rule: str, advice: str, probe: str | None) -> Example:
    function = pkgutil.resolve_name(probe) if probe else None
    return Example(*decode(args), rule=rule, advice=advice, probe=function)


def _dump(spec: Spec) -> dict[str, Any]:
    if isinstance(spec, QuestionSpec):
        return vars(spec)
    return {
        **vars(spec),
        "examples": [_dump_example(example) for example in spec.examples],
        "expected": [_dump_outcome(outcome) for outcome in spec.expected],
        "mistakes": [
            [mistake.hint, {i: _dump_outcome(o) for i, o in mistake.outcomes.items()}]
            for mistake in spec.mistakes
        ],
    }


def _load(data: dict[str, Any]) -> Spec:
    if "options" in data:
        return QuestionSpec(**data)
    fields: dict[str, Any] = {
        **data,
        "examples": [_load_example(**example) for example in data["examples"]],
        "expected": [_load_outcome(*outcome) for outcome in data["expected"]],
        "mistakes": [
            Mistake(hint, {int(i): _load_outcome(*o) for i, o in outcomes.items()})
            for hint, outcomes in data["mistakes"]
        ],
    }
    return FunctionSpec(**fields)


def loads(text: str) -> list[Spec]:
    return [_load(data) for data in json.loads(text)]


def dumps(specs: Sequence[Spec]) -> str:
    """One assignment's file: JSON with a line for each exercise."""
    return "[\n" + ",\n".join(json.dumps(_dump(spec)) for spec in specs) + "\n]\n"


@functools.cache
def _stored() -> dict[str, dict[str, Any]]:
    paths = sorted((files("knn_helpers.checking") / "data").iterdir(), key=str)
    assignments = (json.loads(path.read_bytes()) for path in paths if path.name.endswith(".json"))
    return {data["name"]: data for assignment in assignments for data in assignment}


def find(name: str) -> Spec | None:
    return _load(_stored()[name]) if name in _stored() else None


class OtherFunctions(Mapping[str, FunctionSpec]):
    """The installed function exercises but one. Each is loaded only if it is needed."""

    def __init__(self, name: str) -> None:
        self._data = {n: data for n, data in _stored().items() if n != name and "examples" in data}

    def __getitem__(self, name: str) -> Any:
        return _load(self._data[name])

    def __contains__(self, name: object) -> bool:
        return name in self._data

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)
