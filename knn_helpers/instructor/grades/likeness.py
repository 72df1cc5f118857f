"""Students whose work shares what is rare in their class. It is a reason to look, not a finding.

An answer is read as code, as comments and as prose, and each of these parts as overlapping runs of
tokens. A run is rare if it was not handed out and only a few students have it. Two parts match if
they share a good deal of what is rare in them, and students are listed if their matches add up.
"""

import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass

_MOST_LISTED = 10
_LARGEST_GROUP = 6
_MOST_READ = 20_000  # characters of one answer
_EXCERPT = 400  # characters
_MOST_SHOWN = 5  # pieces of evidence
_ENOUGH = 12  # the strength that gets students listed: about one sentence, word for word

_STRING = r""""(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?"""
_TEXT_IN_CODE = re.compile(
    rf"""(#[^\n]*|\"\"\".*?(?:\"\"\"|\Z)|'''.*?(?:'''|\Z))|{_STRING}""", re.S
)
_FENCED = re.compile(r"^ *(?:```|~~~)[^\n]*\n(.*?)(?:^ *(?:```|~~~)|\Z)", re.S | re.M)
_WORD = re.compile(r"[^\W\d_]+")
# An attribute keeps its dot and a call its bracket, so that only variables look like names.
_TOKEN = re.compile(rf"{_STRING}|\.?\w+\(?|[-+*/<>=!]+|\S")
_KEYWORDS = frozenset(keyword.kwlist)


@dataclass(frozen=True)
class Evidence:
    name: str  # of the first student's answer
    what: str
    texts: tuple[str, ...]  # an excerpt from each student


@dataclass(frozen=True)
class Likeness:
    students: tuple[str, ...]
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True, eq=False)
class _Kind:
    what: str
    token: re.Pattern[str]
    run: int  # tokens in a run
    share: float  # of the smaller part's rare runs, that a match needs
    worth: float = 1  # the most that one run adds to the strength


# benchmarks/likeness.py measures what these numbers find, and their false alarms.
_CODE = _Kind("the same code, apart from names", _TOKEN, run=12, share=0.4, worth=0.22)
_COMMENT = _Kind("the same comment or message", _WORD, run=4, share=0.3)
_PROSE = _Kind("the same wording", _WORD, run=4, share=0.25)


@dataclass(frozen=True, eq=False)
class _Part:
    name: str
    kind: _Kind
    text: str


def _runs(text: str, kind: _Kind) -> list[int]:
    """The hash of the run that starts at each token. Code loses its variables and strings."""
    tokens = kind.token.findall(text)
    if kind is _CODE:
        tokens = [
            "" if t[0] in "'\"" or (t.isidentifier() and t not in _KEYWORDS) else t for t in tokens
        ]
    else:
        tokens = list(map(str.lower, tokens))
    return list(map(hash, zip(*(tokens[i:] for i in range(kind.run)), strict=False)))


def _without_comments(code: str) -> str:
    return _TEXT_IN_CODE.sub(lambda found: "" if found[1] else found[0], code)


def _parts(name: str, text: str, is_prose: bool, given_lines: set[str]) -> Iterator[_Part]:
    pieces = _FENCED.split(text[:_MOST_READ]) if is_prose else ["", text[:_MOST_READ]]
    code = "\n".join(pieces[1::2])
    yield _Part(name, _CODE, _without_comments(code))
    comments = [found[0] for found in _TEXT_IN_CODE.finditer(code)]
    for kind, texts in (_COMMENT, comments), (_PROSE, pieces[::2]):
        lines = (line.strip() for text in texts for line in text.splitlines())
        yield _Part(name, kind, "\n".join(line for line in lines if line not in given_lines))


def _rare_runs(
    work: Mapping[str, Mapping[str, str]], given: str, prose: Container[str]
) -> dict[str, dict[int, _Part]]:
    """Each student's rare runs, with the first part that has each: a habit counts once."""
    given_lines = {line.strip() for line in given.splitlines()}
    runs: dict[str, dict[int, _Part]] = {}
    for student, answers in work.items():
        runs[student] = {}
        for name, text in reversed(list(answers.items())):
            for part in _parts(name, text, name in prose, given_lines):
                runs[student] |= dict.fromkeys(_runs(part.text, part.kind), part)
    counts: Counter[int] = Counter()
    for found in runs.values():
        counts.update(found.keys())
    few = min(max(2, len(work) // 4), _LARGEST_GROUP)
    common = {run for run, count in counts.items() if count > few}
    common.update(_runs(given, _PROSE), _runs(_without_comments(given), _CODE))
    return {s: {run: p for run, p in runs[s].items() if run not in common} for s in runs}


def _candidates(rare: dict[str, dict[int, _Part]]) -> list[tuple[str, str]]:
    """The pairs with enough runs in common to be worth comparing, found without trying each."""
    holders: dict[int, list[str]] = defaultdict(list)
    at_most: dict[tuple[str, str], float] = defaultdict(float)
    for student in sorted(rare):
        for run, part in rare[student].items():
            for earlier in holders[run]:
                at_most[earlier, student] += part.kind.worth
            holders[run].append(student)
    return [pair for pair, strength in at_most.items() if strength >= _ENOUGH]


def _excerpt(part: _Part, shared: set[int]) -> str:
    """From the line on which the shared runs begin, or just before them on a long line."""
    tokens = list(part.kind.token.finditer(part.text))
    places = [i for i, run in enumerate(_runs(part.text, part.kind)) if run in shared]
    first, last = tokens[places[0]].start(), tokens[places[-1] + part.kind.run - 1].end()
    line = part.text.rfind("\n", 0, first) + 1
    start = line if first - line < _EXCERPT // 4 else first
    text = part.text[start:last] + part.text[last:].partition("\n")[0]
    return text if len(text) <= _EXCERPT else text[:_EXCERPT] + "…"


@dataclass(frozen=True)
class _Match:
    strength: float
    parts: tuple[_Part, ...]  # one from each student
    runs: set[int]

    def evidence(self) -> Evidence:
        texts = tuple(_excerpt(part, self.runs) for part in self.parts)
        return Evidence(self.parts[0].name, self.parts[0].kind.what, texts)


def _strength(kind: _Kind, runs: int) -> float:
    """A stock phrase counts for little, and one function must be long to be enough alone."""
    return kind.worth * (min(runs, 30 + runs / 4) if kind is _CODE else runs - 3)


def worth_a_look(
    work: Mapping[str, Mapping[str, str]], given: str, prose: Container[str]
) -> list[Likeness]:
    """The few pairs or small groups that share the most, strongest first.

    `work` has each student's answers by name: code, or Markdown for the names in `prose`. `given`
    is all the text that students were handed, which is never evidence.
    """
    rare = _rare_runs(work, given, prose)
    sizes = Counter(part for runs in rare.values() for part in runs.values())

    def matches(group: tuple[str, ...]) -> list[_Match]:
        shared = defaultdict(set)
        for run in (rare[group[0]].keys() & rare[group[1]]).intersection(
            *(rare[s] for s in group[2:])
        ):
            shared[tuple(rare[student][run] for student in group)].add(run)
        found = [
            _Match(_strength(parts[0].kind, len(runs)), parts, runs)
            for parts, runs in shared.items()
            if len(runs) >= max(4, parts[0].kind.share * min(sizes[part] for part in parts))
        ]
        return sorted(found, key=lambda m: (-m.strength, m.parts[0].name, m.parts[0].kind.what))

    def strength(group: tuple[str, ...]) -> float:
        return sum(match.strength for match in matches(group))

    strengths = {pair: strength(pair) for pair in _candidates(rare)}
    pairs = [pair for pair in strengths if strengths[pair] >= _ENOUGH]
    groups: list[tuple[str, ...]] = []
    for pair in sorted(pairs, key=lambda pair: (-strengths[pair], pair)):
        for i, group in enumerate(groups):
            joined = tuple(sorted({*group, *pair}))
            if strength(joined) >= _ENOUGH:
                groups[i] = joined
                break
        else:
            if len(groups) == _MOST_LISTED:
                break
            groups.append(pair)
    return [
        Likeness(group, tuple(m.evidence() for m in matches(group)[:_MOST_SHOWN]))
        for group in groups
    ]
