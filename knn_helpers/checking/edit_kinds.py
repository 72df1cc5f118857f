"""The kinds of edit, in the order in which they are tried, each with what to tell the student."""

from collections.abc import Sequence

from knn_helpers.checking import edits, loop_edits
from knn_helpers.checking.edits import (
    Editor,
    replacing,
    rewriting,
    throughout,
    with_option,
    wrapped,
)

Kind = tuple[Editor, str]

_CONFUSED = (
    "min max argmin argmax",
    "sort argsort",
    "sum mean median len",
    "std var",
    "any all",
    "append extend",
    "keys values items",
    "vstack hstack concatenate column_stack",
    "floor ceil round int",
    "int float str object",
    "zeros ones",
    "sqrt square abs",
    "log log2 log10 exp",
    "index count",
    "rand randn",
    "random standard_normal",
    "minimum maximum",
    "sort_values sort_index",
    "combinations permutations",
    "normal uniform",
    "split array_split",
    "repeat tile",
    "linspace arange",
    "isinf isnan",
)
_NUDGED = {r"(?<=[\w)\]])(?=[)\]:,]| [<>]=? |$)": [" + 1", " - 1"]}
_NUDGED_ENDS = {
    r"\brange\(([^()]|\([^()]*\))*(?=\))|:\w+(?=\])": [r"\g<0> + 1", r"\g<0> - 1"],
    r"\[:(?=\w)": ["[1:"],
}
_CONDITIONS = {
    r"(\w+)\.any\(\)|(?:np\.)?any\((\w+)\)": [r"len(\1\2)"],
    r"\b(el)?if ": ["if ", "elif ", r"\g<0>not "],
    r"(?<=if )not (\w+)": [r"\1 is None", r"len(\1) == 0"],
    r"(?<=if )\w+(?=:| and | else )": [r"\g<0> is not None", r"len(\g<0>)"],
}
_CASTS = {r"(?<=dtype=)(?!float|bool|object)[\w.]+|(?<=astype\()(np\.)?u?int\d*": ["float"]}
_STORED = r"(?<=append\()\w+(?=\))|(?<=yield )\w+$"
_EMPTY = r"(?:\[\]|\(\))"
_EMPTY_TESTS = {
    rf"(\w+) (?:==|is) {_EMPTY}(?: or {_EMPTY})?": [r"len(\1) == 0"],
    rf"(\w+) (?:!=|is not) {_EMPTY}": [r"len(\1) != 0"],
}

_ON_A_CONDITION = "Look at its condition: when is it tested, and when is it true?"
ON_A_BRANCH = "Look at when its condition is true, and at what is done in each case."
_ON_CASTS = "Look at the type that it gives its numbers."
ON_NAMES = "Look at whether each name in it stands for the value that is needed there."
_OR_NEARBY = " The fault may also lie where those values are made, or are used."
ON_A_STEP = (
    "Look at the values that it works with: a step may be missing, or be the wrong one."
    + _OR_NEARBY
)
ON_AN_EXTRA = "Look for a step in it that does not belong there."
_ON_GOING_ON = "Look at whether the loop should go on after it."
_ON_A_COUNT = "Look for a count or a position that is off by one."
_ON_INDEXING = "Look at its indexing: which items does it take?"
_ON_TYPES = "Look at the type of each value in it."
ON_A_BLOCK = "Look at whether all that the block does is wanted, and is done in full."
_ON_A_COMPARISON = "Look at its comparison."
_ON_AN_UPDATE = "Look at how it updates its variable."
_ON_SIGNS = "Look at its operators and signs."
_ON_NUMBERS = "Look at each number, True or False in it."
_ON_ORDER = "Look at the order of its parts."
REMOVAL = (edits.removed, "Look at whether what it does is wanted.")
_ON_AXES = "Look at the axis that it works along, and the shape that results."
_ON_CALLS = "Look at whether each function or keyword in it is the one that you mean."

_ALL_CASTS = (throughout(_CASTS), _ON_CASTS)
_ALL_BOUNDS = (
    throughout(
        {r"\b0 < ": ["0 <= "], r" > 0\b": [" >= 0"], r" < (?!0)": [" <= "], " <= ": [" < "]}
    ),
    _ON_A_COMPARISON,
)
_ALL_CALLS = (
    throughout(
        {rf"\b{word}(?=\()": group.split() for group in _CONFUSED for word in group.split()}
    ),
    _ON_CALLS,
)
THROUGHOUT = (_ALL_CASTS, _ALL_BOUNDS, _ALL_CALLS)

# An edit elsewhere can often make up for a slip. These seldom do.
SURE_SLIPS: Sequence[Kind] = (
    (replacing({r"\breturn(?= \w+Error)": ["raise"]}), "Look at what becomes of the exception."),
    (edits.kept, "Look at what becomes of its value."),
    (rewriting(loop_edits.spelt_out), "Look at how Python reads the parts of its condition."),
    (loop_edits.best_kept, "Look at whether what it compares with is kept up to date."),
    (loop_edits.counted_on, "Look at whether all that should move on in each round does."),
    (loop_edits.in_step, "Look at which pairs of items it goes through."),
    (loop_edits.own_position, "Look at what `index` finds when two items are equal."),
    (replacing(_EMPTY_TESTS), "Look at which kinds of empty value it knows: `[]` is not `()`."),
    (loop_edits.old_value_kept, "Look at what it leaves for the next round of the loop."),
    (
        replacing(
            {
                r"(?<=\w = )[a-zA-Z_][\w.]*(\[\w+\])?$": [r"\g<0>.copy()"],
                "asarray": ["array"],
                _STORED: [r"\g<0>.copy()"],
            }
        ),
        "Look at whether it makes a copy, or a second name for the same thing.",
    ),
    (loop_edits.reset, "Look at when it runs: once, or for each round of the loop below?"),
    (loop_edits.read_before_set, "Look at which value the next line needs: the old or the new?"),
    (rewriting(loop_edits.one_side), "Look at which values its `or` passes over."),
    (rewriting(edits.unrounded), "Look at how exact its result is."),
    (
        replacing({r"axis=-?\d": ["axis=0", "axis=1", "axis=2", "axis=None"]}),
        "Look at the axis that it works along.",
    ),
    (replacing(_CASTS), _ON_CASTS),
    _ALL_CASTS,
    (
        replacing({r" (and|or) ": [" and ", " or "]}),
        "Look at how the parts of its condition are joined.",
    ),
    (
        replacing(
            {
                r" (<|<=|>|>=|==|!=|is|is not) ": [" < ", " <= ", " > ", " >= ", " == ", " != "],
                r" not in ": [" in ", " != "],
                r"(?<!not) in ": [" not in ", " == "],
            }
        ),
        _ON_A_COMPARISON,
    ),
    (
        replacing({r" (=|[-+*/&|]=|==) ": [" = ", " += ", " -= ", " *= ", " /= ", " |= "]}),
        _ON_AN_UPDATE,
    ),
    (replacing({r" [-+] 1\b": [""]}), _ON_A_COUNT),
    (loop_edits.moved_further, _ON_A_COUNT),
)
SLIPS: Sequence[Kind] = (
    # Many edits work only by keeping some code from having any effect, so that is tried first.
    (edits.case_dropped, "Look at whether the case that it picks out should be treated apart."),
    (edits.settled, ON_A_BRANCH),
    REMOVAL,
    *SURE_SLIPS,
    _ALL_BOUNDS,
    (loop_edits.loop_left, _ON_GOING_ON),
    (replacing({r"(\.\w+)(?![\w(])": [r"\1()"]}), "Look at whether each method is called."),
    (replacing(_CONDITIONS), _ON_A_CONDITION),
    (replacing({r"\b(break|continue)$": ["break", "continue"]}), _ON_GOING_ON),
    (with_option("kind='stable'"), "Look at what it does with values that are equal."),
    (
        replacing({r"\bset(?=\()": ["list"], r"\{([^{}:]+ for [^{}]+)\}": [r"[\1]"]}),
        "Look at what becomes of items that are equal.",
    ),
    (with_option("replace=False"), "Look at whether it can pick the same item twice."),
    (with_option("dtype=float"), _ON_TYPES),
    (with_option("dtype=object"), "Look at the type of the array, and at what that can hold."),
    (rewriting(edits.named_argument), "Look at which parameter each of its arguments goes to."),
    (rewriting(edits.given_an_argument), "Look at whether a call in it lacks an argument."),
    (edits.other_letter, ON_NAMES),
    (edits.indented, "Look at its indentation: which block does it belong to?"),
    (replacing({r"\.i?loc\b": [".loc", ".iloc"]}), _ON_INDEXING),
    (replacing({r"\.size\b": [".shape[0]"]}), "Look at what it counts: rows, or entries?"),
    (rewriting(edits.parts), ON_AN_EXTRA),
    (
        replacing({rf"\b({'|'.join(g.split())})\b": g.split() for g in _CONFUSED}),
        _ON_CALLS,
    ),
    _ALL_CALLS,
    (
        replacing(
            {
                r" ([-+*/%^@]|//|\*\*) ": [" + ", " - ", " * ", " / ", " // ", " % ", " @ "],
                r" (<<|>>) ": [" << ", " >> "],
                r" [*^] (?=2\b|0\.5|\(?p\b|\(1 /)": [" ** "],
                r" (and|or|&|\|) ": [" and ", " or ", " & ", " | "],
                r"\bnot |~|(?<![\w)\] ])-|(?<=[=,n] )-(?! )": [""],
            }
        ),
        _ON_SIGNS,
    ),
    (edits.as_else, "Look at when it runs: always, or only in some cases?"),
    (replacing({r"\[0\] \*": ["[0.0] *"], rf"(?<= = ){_EMPTY}$": ["[]", "()"]}), _ON_TYPES),
    (rewriting(edits.other_number), _ON_NUMBERS),
    (rewriting(edits.other_name), ON_NAMES),
    (edits.other_name_throughout, ON_NAMES),
    (edits.like_another_line, _ON_INDEXING),
    (rewriting(edits.name_for_item), "Look at whether each value in it is the one needed there."),
    (rewriting(edits.name_for_number), _ON_NUMBERS),
    (edits.other_target, "Look at the name that it sets."),
    (rewriting(edits.regrouped), "Look at how its parts are grouped: what is done first?"),
    (edits.reordered, _ON_ORDER),
    (edits.moved, "Look at where it stands: when, and how often, should it run?"),
    (rewriting(loop_edits.looked_up), "Look at its indexing: of which list is that a position?"),
    (replacing(_NUDGED_ENDS), _ON_A_COUNT),
    (
        replacing(_NUDGED),
        "Look at each value in it, worked out for the input below: is it the one needed?",
    ),
    (with_option("axis=0", "axis=1", "keepdims=True"), _ON_AXES),
    (
        replacing(
            {r"\[(?!:)": ["[:, ", "[:"], r"\[:, ": ["["], r"\[:(\w+)\]": [r"[\1:]", r"[\1]"]}
        ),
        _ON_INDEXING,
    ),
)
_WRAPPINGS = (
    ("_np.array({0})", "_np.array({0}, float)", "list({0})", "float({0})", "int({0})"),
    ("abs{0}", "{0} ** 2", "{0} ** 0.5", "-{0}", "1 / {0}", "1 - {0}", "len{0}"),
    ("{0}[0]", "{0}[1]", "{0}[-1]", "[{0}]", "{0}.T", "{0}[:, None]", "{0}[::-1]"),
    ("range(len{0})", "range{0}", "enumerate{0}", "{0}.items()", "sorted{0}", "set{0}"),
    ("_np.sum{0}", "_np.mean{0}", "_np.array({1})[{0}]", "{0}[{1}]", "{0}[:{1}]"),
    ("{0} / {1}", "{0} - {1}", "{0} * {1}", "{0} / len({1})"),
)
# These find a step that is missing. They are many, and say less about where it belongs.
STEPS: Sequence[Kind] = (
    (with_option("reverse=True"), "Look at the options of the calls in it." + _OR_NEARBY),
    (rewriting(edits.its_length), ON_NAMES),
    *((wrapped(*group), ON_A_STEP) for group in _WRAPPINGS),
)
# The advice of those kinds whose edit may only make up for a fault in another line.
LOOSE = {ON_AN_EXTRA, _ON_TYPES, ON_A_STEP}
# The advice of those that change one sign, number or axis. Others too often work in a sound line.
TELLING = {
    _ON_A_COMPARISON,
    _ON_AN_UPDATE,
    _ON_A_COUNT,
    _ON_SIGNS,
    _ON_NUMBERS,
    _ON_ORDER,
    _ON_AXES,
}
