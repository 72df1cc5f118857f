"""What a call in the student's code is made on, and what it does."""

import ast

IN_PLACE = {"append", "extend", "insert", "remove", "reverse", "sort", "update", "add", "shuffle"}
SEEDERS = {"default_rng", "seed", "RandomState", "Random"}


def method_of(node: ast.AST) -> tuple[str, str]:
    """What a call is made on, and the name that is called."""
    owner, _, name = (
        ast.unparse(node.func).rpartition(".") if isinstance(node, ast.Call) else ("",) * 3
    )
    return owner, name


def changes_in_place(node: ast.AST) -> bool:
    owner, name = method_of(node)
    return name in IN_PLACE and owner not in ("", "np", "numpy")
