"""Keeping a student's choice when a question's options change places."""

import re

from knn_helpers.notebook.handout import options_in
from knn_helpers.student.editions import Json, source


class Unsafe(Exception):
    """An update could change what an answer means. The message says why."""


def moves(then: str, now: str) -> dict[str, str] | None:
    """The new letter of each option that is still there, or None if every letter can stay."""
    old, new = options_in(then), options_in(now)
    kept = {letter: new[text] for text, letter in old.items() if text in new}
    is_in_place = all(a == b for a, b in kept.items()) and {*old.values()} <= {*new.values()}
    return None if not new or (old and is_in_place) else kept


def carry_over(name: str, letters: dict[str, str], cells: list[Json]) -> list[str]:
    """Rewrite each `name = "b"` in the cells, and say what was done."""
    plain = re.compile(rf"""(\s*{name} *= *["'][( ]*)([a-zA-Z])([). ]*["'] *(?:#.*)?)\s*""")
    harmless = re.compile(rf"\s*(#|(check|print)\(|{name} *(= *\.\.\. *)?(#|$))")
    said = []
    for cell in cells:
        lines = source(cell).split("\n")
        mention = re.compile(rf"\b{name}\b" if cell["cell_type"] == "code" else rf"\b{name} *=")
        for i, line in enumerate(lines):
            if (found := plain.fullmatch(line)) and (then := found[2].lower()) in letters:
                if (now := letters[then]) != then:
                    lines[i] = f"{found[1]}{now}{found[3]}  # was {then} before the options moved"
                    cell["source"] = "\n".join(lines).splitlines(keepends=True)
                    said.append(
                        f'The options of {name} moved: your choice "{then}" is now "{now}".'
                    )
            elif mention.search(line) and not harmless.match(line):
                raise Unsafe(f"the options of {name} changed, and your choice would not follow")
    return said
