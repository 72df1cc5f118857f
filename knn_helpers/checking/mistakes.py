"""Recognising a mistake of the answer bank by its outputs, and saying only what is so of it."""

import re
from collections.abc import Sequence

from knn_helpers.checking.outcome import Outcome
from knn_helpers.checking.own_code import OwnCode
from knn_helpers.checking.spec import FunctionSpec, Mistake


def has_signature(spec: FunctionSpec, mistake: Mistake) -> bool:
    """Whether outputs can single this mistake out. Crashing on everything cannot."""
    ordinary = [i for i, expected in enumerate(spec.expected) if not expected.error]
    return not all(i in mistake.outcomes and mistake.outcomes[i].is_error_or_none for i in ordinary)


def recognise(
    spec: FunctionSpec, outcomes: Sequence[Outcome], first: int
) -> tuple[Mistake | None, bool]:
    """The known mistake that best explains the first failure, and whether it explains all.

    Real answers often have a second fault, so a mistake need only explain the examples of the
    first failing rule, and half of those that it gets wrong itself. An error says too little for
    that, as many faults give the same one.
    """
    outcomes = [got.as_symptom(right) for got, right in zip(outcomes, spec.expected, strict=True)]
    rule, is_vague = spec.examples[first].rule, outcomes[first].is_error_or_none
    must_fit = {i for i, example in enumerate(spec.examples) if is_vague or example.rule == rule}
    best, best_fit = None, 0
    for mistake in spec.mistakes:
        if first not in mistake.outcomes or not has_signature(spec, mistake):
            continue
        fits = {
            i
            for i, outcome in enumerate(outcomes)
            if outcome.agrees_with(mistake.outcomes.get(i, spec.expected[i]))
        }
        enough = 2 * len(fits & mistake.outcomes.keys()) >= len(mistake.outcomes)
        if must_fit <= fits and enough and len(fits) > best_fit:
            best, best_fit = mistake, len(fits)
    return best, best_fit == len(outcomes)


def _holds(code: str, piece: str) -> bool:
    """Whether the code holds this piece outside its strings, however that is spaced."""
    parts = re.findall(r"\w+|\S", piece)
    pattern = r"\s*".join(rf"\b{p}\b" if p.isidentifier() else re.escape(p) for p in parts)
    return bool(re.search(pattern, re.sub(r"'[^'\n]*'|#.*", "''", code)))


def worded_for(code: OwnCode, spec: FunctionSpec, hint: str, pointer: str = "") -> str:
    """The hint, less any sentence that quotes code which the student did not write.

    Such a sentence guesses at the cause, so where a `pointer` quotes lines, it must fit those.
    """
    lines = "\n".join(re.findall("`(.+?)`", pointer)) or code.text
    given = {spec.name, *spec.parameters}
    return " ".join(
        sentence
        for sentence in re.split(r"(?<=[.?!]) ", hint)
        if all(piece in given or _holds(lines, piece) for piece in re.findall("`(.+?)`", sentence))
    )
