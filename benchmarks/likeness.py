"""Print the false alarms of `worth_a_look`, the planted copies that it finds, and its speed.

    python benchmarks/likeness.py PROGRAMS.json.gz [SEED]

The file holds real students' programs: {"exercises": {name: {"setup", "right", "wrong"}}}. A
synthetic student takes one program for each exercise, and no program is dealt twice. The file does
not say who wrote what, so an alarm may be two attempts by one person, or a real copy.
"""

import ast
import contextlib
import gzip
import io
import json
import random
import re
import sys
import time
import tokenize
from collections import Counter, defaultdict
from pathlib import Path

from knn_helpers.instructor.authoring.master import Master
from knn_helpers.instructor.course import Course
from knn_helpers.instructor.demo import Answers
from knn_helpers.instructor.grades.likeness import worth_a_look

COURSE = Course(Path(__file__).resolve().parent.parent)
Work = dict[str, dict[str, str]]


def by_function(program: str) -> dict[str, str]:
    """A program as a notebook would hold it, with an answer for each function."""
    pieces = re.split(r"(?m)^(?=def )", program.replace("\r\n", "\n"))
    return {found[1]: piece for piece in pieces if (found := re.match(r"def (\w+)", piece))}


def deal(pools: list[list[str]], size: int, rng: random.Random) -> Work:
    hands = zip(*(rng.sample(pool, size) for pool in pools), strict=True)
    return {f"s{i}": by_function("\n".join(hand)) for i, hand in enumerate(hands)}


def disguised(code: str, rng: random.Random) -> str:
    """With every variable renamed, no comments, and a new line at a random place."""
    try:
        tree = ast.parse(code)
    except SyntaxError:
        return code
    names = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    names |= {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    code = re.sub(r"(?<![.\w])\w+", lambda m: f"my_{m[0]}" if m[0] in names else m[0], code)
    lines = re.sub("#.*", "", code).splitlines()
    lines.insert(rng.randint(1, len(lines)), "    print('here')")
    return "\n".join(lines)


def reworded(text: str, share: float, rng: random.Random) -> str:
    return " ".join("thing" if rng.random() < share else word for word in text.split(" "))


def finds(work: Work, source: str, copy: dict[str, str], given: str, prose: set[str]) -> bool:
    copier = next(student for student in work if student != source)
    found = worth_a_look(work | {copier: work[copier] | copy}, given, prose)
    return any({source, copier} <= set(likeness.students) for likeness in found)


def handed_out(exercises: dict) -> str:
    """The file has no stubs. A docstring that a tenth of the programs have is taken for theirs."""
    texts = [exercise["setup"] for exercise in exercises.values()]
    for programs in (exercise["right"] for exercise in exercises.values()):
        counts = Counter(d for p in programs for d in re.findall(r'(?s)""".*?"""', p))
        texts += [text for text, count in counts.items() if count > len(programs) / 10]
    return "\n".join(texts)


def thinned(programs: list[str]) -> list[str]:
    """Without likely second attempts: those with 70% of an earlier one's lines, names and all."""
    kept: dict[str, set[str]] = {}
    for program in programs:
        lines = {"".join(line.split()) for line in program.splitlines()} - {""}
        if all(len(lines & seen) < 0.7 * max(len(lines), len(seen)) for seen in kept.values()):
            kept[program] = lines
    return list(kept)


def real_code(exercises: dict, rng: random.Random) -> None:
    given = handed_out(exercises)
    whole = [e["right"] + e["wrong"] for e in exercises.values()]
    for label, pools in ("all", whole), ("thinned", list(map(thinned, whole))):
        print(f"Real programs, {label} ({' and '.join(str(len(pool)) for pool in pools)}):")
        for size, rounds in (5, 200), (30, 50), (min(300, *map(len, pools)), 40):
            alarms, exact, hidden = [], 0, 0
            for _ in range(rounds):
                work = deal(pools, size, rng)
                alarms.append(len(worth_a_look(work, given, ())))
                exact += finds(work, "s0", work["s0"], given, set())
                copy = {name: disguised(code, rng) for name, code in work["s0"].items()}
                hidden += finds(work, "s0", copy, given, set())
            print(
                f"  {rounds} classes of {size}: {sum(alarms)} alarms in {sum(map(bool, alarms))}"
                f" classes; found {exact} exact copies and {hidden} disguised ones"
            )


def written(rng: random.Random) -> None:
    alarms, found = 0, dict.fromkeys((0, 0.1, 0.2, 0.3), 0)
    for id in COURSE.ids():
        given = "\n".join(cell.source for cell in Master.load(COURSE, id).released.cells)
        ((name, voices),) = Answers.load(COURSE, id).written.items()
        work = {f"s{i}": {name: text} for i, text in enumerate(voices)}
        alarms += len(worth_a_look(work, given, {name}))
        for share in found:
            for student in work:
                copy = {name: reworded(work[student][name], share, rng)}
                found[share] += finds(work, student, copy, given, {name})
    print(f"The demo's model-written prose, 8 classes of 6: {alarms} alarms")
    for share, count in found.items():
        print(f"  found {count} of 48 copies with {share:.0%} of their words replaced")


def model_code() -> None:
    """Five writers for each unit: the solutions, the demo's, and three from blind_answers.txt."""
    blind = defaultdict(list)
    text = (COURSE.root / "benchmarks" / "blind_answers.txt").read_text("utf-8")
    for entry in re.split(r"(?m)^=== ", text)[1:]:
        blind[entry.split()[0]].append(entry.partition("\n")[2])
    alarms = found = 0
    for id in COURSE.ids():
        master, right = Master.load(COURSE, id), Answers.load(COURSE, id).right
        given = "\n".join(cell.source for cell in master.released.cells)
        work = {"demo": right, "solved": {name: master.solved_cells()[name] for name in right}}
        work |= {f"s{i}": {n: blind[n][i] for n in right if blind[n][i:]} for i in range(3)}
        alarms += len(worth_a_look(work, given, ()))
        for student, answers in work.items():
            copy = {name: disguised(code, random.Random(name)) for name, code in answers.items()}
            found += finds(work, student, copy, given, set())
    print(f"Model-written code, 8 classes of 5: {alarms} alarms; found {found} of 40 disguised")


def speed(exercises: dict, rng: random.Random) -> None:
    """Programs are dealt more than once here, as there are too few for 1,000 students."""
    pools = [(e["right"] + e["wrong"]) * 2 for e in exercises.values()]
    words = re.findall(r"\w+", (COURSE.root / "docs" / "instructors.md").read_text("utf-8"))
    for size in 300, 1000:
        work = deal(pools, size, rng)
        for answers in work.values():
            answers["written"] = " ".join(rng.choices(words, k=150))
        began = time.process_time()
        worth_a_look(work, "", {"written"})
        ours = time.process_time() - began
        for text in (text for answers in work.values() for text in answers.values()):
            with contextlib.suppress(SyntaxError, tokenize.TokenError):
                list(tokenize.generate_tokens(io.StringIO(text).readline))
        peer = time.process_time() - began - ours
        print(f"{size} students: {ours:.2f} s of CPU, {ours / peer:.1f} times Python's tokenize")


def main() -> None:
    exercises = json.loads(gzip.decompress(Path(sys.argv[1]).read_bytes()))["exercises"]
    seed = sys.argv[2] if len(sys.argv) > 2 else "0"
    real_code(exercises, random.Random(seed))
    model_code()
    written(random.Random(seed))
    speed(exercises, random.Random(seed))


if __name__ == "__main__":
    main()
