"""From an answer's outcomes on the examples to a hint."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from knn_helpers.checking.outcome import Outcome, observe
from knn_helpers.checking.relations import Miss, relate
from knn_helpers.checking.show import input_names, show, show_call
from knn_helpers.checking.slips import slip_in, type_slip
from knn_helpers.checking.spec import FunctionSpec, Mistake, QuestionSpec
from knn_helpers.testing import chosen, number
from knn_helpers.values import matches

_UNWRITTEN = "NotImplementedError"


@dataclass(frozen=True)
class Diagnosis:
    """What the check or the feedback says of one exercise. Every field is plain text."""

    status: Literal["passed", "failed", "not attempted"]
    hint: str = ""
    mistake: str = ""  # the known mistake's own hint, if one was recognised
    rule: str = ""
    call: str = ""
    expected: str = ""
    actual: str = ""
    printed: str = ""

    def example_rows(self) -> list[tuple[str, str]]:
        """The failing example, as labels and texts."""
        labels = ("Rule", "Input", "Expected", "Yours", "Printed")
        texts = (self.rule, self.call, self.expected, self.actual, self.printed)
        return [(label, text) for label, text in zip(labels, texts, strict=True) if text]


def handed_to(library: str) -> Diagnosis:
    hint = (
        f"This answer relies on {library}. The exercise is from scratch, so it earns no points "
        "that way. Use NumPy, pandas and the standard library."
    )
    return Diagnosis("failed", hint, mistake=hint)


def not_a_function(name: str) -> Diagnosis:
    hint = f"`{name}` is no longer a function: a later line gave that name to a value."
    return Diagnosis("failed", hint + " Rename that value, and run your answer's cell again.")


def diagnose_form(spec: QuestionSpec, answer: Any) -> Diagnosis:
    """Whether a question is answered in the right form. The answer itself is not looked at."""
    if answer is None or answer is ...:
        return Diagnosis("not attempted", "Put your answer in place of the dots.")
    if spec.options and chosen(answer) not in list(spec.options):
        letters = ", ".join(f'"{letter}"' for letter in spec.options)
        return Diagnosis("failed", f"Answer with one letter in quotes: {letters}.")
    if not spec.options and number(answer) is None:
        return Diagnosis("failed", "Answer with a single number, such as 1.25.")
    return Diagnosis("passed")


def has_signature(spec: FunctionSpec, mistake: Mistake) -> bool:
    """Whether outputs can single this mistake out. Crashing on everything cannot."""
    ordinary = [i for i, expected in enumerate(spec.expected) if not expected.error]
    return not all(i in mistake.outcomes and mistake.outcomes[i].is_error_or_none for i in ordinary)


def _recognise(spec: FunctionSpec, outcomes: Sequence[Outcome], first: int) -> Mistake | None:
    """The known mistake that best explains the first failure.

    Real answers often have a second fault, so a mistake need not explain every example: only
    all those of the first failing rule, and at least half of those that it gets wrong itself.
    """
    outcomes = [got.as_symptom(right) for got, right in zip(outcomes, spec.expected, strict=True)]
    must_fit = {i for i, e in enumerate(spec.examples) if e.rule == spec.examples[first].rule}
    if outcomes[first].is_error_or_none:
        must_fit |= {
            i for i, outcome in enumerate(outcomes) if outcome.agrees_with(outcomes[first])
        }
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
    return best


def _explain_error(spec: FunctionSpec, outcome: Outcome, expected: Outcome) -> str:
    if outcome.error == _UNWRITTEN:
        return (
            f"`{outcome.function or spec.name}` still raises NotImplementedError. Finish it first."
        )
    if outcome.error == "WrongForm":
        return outcome.message
    if not outcome.function:
        return (
            "Your answer could not be called, or its result could not be used, as the prompt "
            "describes. Compare its parameters and what it returns with the prompt."
        )
    instead = f" instead of {expected.error}" if expected.error else ""
    line = f", on the line `{outcome.line}`" if outcome.line else ""
    return f"Your code raised {outcome.error}{instead} in `{outcome.function}`{line}."


def _differing(actual: Any, expected: Any) -> tuple[Any, Any]:
    """Of a probe's facts, only those that are wrong."""
    if isinstance(actual, dict) and isinstance(expected, dict) and actual.keys() == expected.keys():
        keys = [key for key in expected if not matches(actual[key], expected[key])] or expected
        return {key: actual[key] for key in keys}, {key: expected[key] for key in keys}
    return actual, expected


def _explain(spec: FunctionSpec, outcomes: Sequence[Outcome], same_rule: Sequence[int]) -> str:
    """Describe an unrecognised failure, by the first of those that fail the `same_rule`."""
    outcome, expected = outcomes[same_rule[0]], spec.expected[same_rule[0]]
    if outcome.error and outcome.error != expected.error:
        return _explain_error(spec, outcome, expected)
    if isinstance(outcome.value, Exception):
        return "You returned the exception as a value. An exception must be raised."
    if expected.error and not outcome.error:
        return f"This input should be refused with {expected.error}, but your code accepted it."
    if outcome.value is None and expected.value is not None:
        if outcome.printed:
            return "Your function returned None. It prints, but printing is not returning."
        return "Your function returned None. Does every path through it end in `return`?"
    if outcome.changed:
        names = input_names(spec.examples[same_rule[0]], spec.parameters)
        which = f"`{names[outcome.changed[0]]}`" if outcome.changed[0] < len(names) else "data"
        return f"Your code changed the caller's {which}. Work on a copy, or build a new value."
    misses = [
        Miss(spec.examples[i].args, outcomes[i].value, spec.expected[i].value)
        for i in same_rule
        if not outcomes[i].is_error_or_none
        and not matches(outcomes[i].value, spec.expected[i].value)
    ]
    return relate(misses) if misses else ""


def _already_right(spec: FunctionSpec, failing: Sequence[int]) -> str:
    """What is already right, if only special cases fail."""
    plainest = spec.examples[0].rule
    if spec.examples[failing[0]].rule == plainest:
        return ""
    # The random examples at the end name the plainest rule, but run into the special cases too.
    rules = {spec.examples[i].rule for i in failing} - {plainest}
    if all(re.search(r"\btie[sd]?\b", rule) for rule in rules):
        return "Your answer is right but for ties: see the rule below."
    if len(rules) == 1:
        return "Your answer is right but for the rule below."
    return "The plain examples pass. The rule below is the first that your answer misses."


def _shown(outcome: Outcome, expected: Outcome) -> tuple[str, str]:
    """The student's outcome and the expected one, as text."""
    values = _differing(outcome.value, expected.value)
    actual, right = map(show, values)
    if outcome.error == "WrongForm":
        actual = "a result of another form"
    elif outcome.error:
        actual = f"{outcome.error}: {outcome.message}".removesuffix(": ")
    if outcome.changed:
        actual += ", and an input was changed"
    return actual, expected.error or right


def diagnose(spec: FunctionSpec, answer: Callable[..., Any], source: str = "") -> Diagnosis:
    """Run `answer` on every example. `source`, its text if known, can sharpen the hint."""
    return interpret(spec, answer, source, [observe(answer, example) for example in spec.examples])


def interpret(
    spec: FunctionSpec, answer: Callable[..., Any], source: str, outcomes: Sequence[Outcome]
) -> Diagnosis:
    """What the answer's `outcomes` on the examples come to. It may be called again for a hint."""
    failing = [i for i, got in enumerate(outcomes) if not got.agrees_with(spec.expected[i])]
    if not failing:
        return Diagnosis("passed")
    own = ("", spec.name, f"{spec.name}.__init__", f"{spec.name}.fit")
    if all(got.error == _UNWRITTEN and got.function in own for got in outcomes):
        return Diagnosis(
            "not attempted",
            "Replace `raise NotImplementedError()` with your code, and run that cell again.",
        )

    rule = spec.examples[failing[0]].rule
    same_rule = [i for i in failing if spec.examples[i].rule == rule]
    # The author's own first example of a rule is chosen to teach, so only a far shorter one wins.
    sizes = {i: len(show_call(spec.name, spec.examples[i])) for i in same_rule}
    same_rule.sort(key=lambda i: sizes[i] / (2 if i == failing[0] else 1))
    example, outcome = spec.examples[same_rule[0]], outcomes[same_rule[0]]
    actual, expected = _shown(outcome, spec.expected[same_rule[0]])
    found = Diagnosis(
        "failed",
        rule=rule,
        call=show_call(spec.name, example),
        expected=expected,
        actual=actual,
        printed=outcome.printed,
    )

    if mistake := _recognise(spec, outcomes, failing[0]):
        return replace(found, hint=mistake.hint, mistake=mistake.hint)
    sentences = [_explain(spec, outcomes, same_rule)]
    if outcome.error != _UNWRITTEN:
        retry = not outcome.changed and not spec.expected[same_rule[0]].error
        cause = type_slip(answer, example, spec.expected[same_rule[0]]) if retry else ""
        if cause and not outcome.is_error_or_none:
            sentences.clear()  # a relation between the values would only distract from their cause
        sentences.append(cause or slip_in(source, spec.name))
    if not any(sentences):
        sentences.append(example.advice)
    sentences.append(_already_right(spec, failing))
    hint = " ".join(filter(None, sentences))
    return replace(found, hint=hint or "Work this example by hand, and compare each step.")
