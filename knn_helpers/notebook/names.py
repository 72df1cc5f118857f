"""Which of the notebook's names a top-level statement sets, changes and reads.

This is read from the text, so it can be wrong. The plain run never depends on it.
"""

import ast
import symtable
from collections.abc import Iterator
from dataclasses import dataclass, field

ANY_NAME = "*"  # set by a star import, `%run`, `exec` or `globals()`
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = ("listcomp", "setcomp", "dictcomp", "genexpr")
_MOST_SCOPES = 200  # each look-up in a symbol table searches all its children


@dataclass(frozen=True)
class Names:
    """A module's file counts as a name: `%%writefile a.py` sets it, and `import a` reads it."""

    sets: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)  # `a.b = c`, `a.b()`, `f(a)`, `a = f(a)`
    reads: set[str] = field(default_factory=set)  # as it runs
    reads_later: set[str] = field(default_factory=set)  # when its functions are called
    changes_later: set[str] = field(default_factory=set)


def root_name(node: ast.AST) -> str:
    """The `a` of `a.b[c](d)`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _changed_by_call(call: ast.expr) -> Iterator[str]:
    function = call.func if isinstance(call, ast.Call) else call
    if isinstance(function, ast.Attribute):
        yield root_name(function)
    if isinstance(call, ast.Call):
        yield from (arg.id for arg in call.args[:1] if isinstance(arg, ast.Name))


def _changed(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
            yield root_name(node)
        case ast.Expr(ast.Call() as call):
            yield from _changed_by_call(call)
        case ast.Assign([ast.Name(name)], ast.Call(args=[ast.Name(wrapped), *_])):
            yield from {name} & {wrapped}
        case ast.FunctionDef() | ast.ClassDef():
            for decorator in node.decorator_list:
                yield from _changed_by_call(decorator)


def _add_from_tree(names: Names, statement: ast.stmt) -> None:
    pending: list[tuple[ast.AST, bool]] = [(statement, False)]
    while pending:
        node, later = pending.pop()
        if later:
            names.changes_later.update(names.reads_later.intersection(_changed(node)))
        else:
            names.changes.update(_changed(node))
        match node:
            case ast.Import(aliases):
                names.reads_later.update(f"{a.name.partition('.')[0]}.py" for a in aliases)
            case ast.ImportFrom(str(module), aliases):
                names.reads_later.add(f"{module.partition('.')[0]}.py")
                names.sets.update({ANY_NAME} & {alias.name for alias in aliases})
            case ast.Call(ast.Name("exec" | "globals")) if not later:
                names.sets.add(ANY_NAME)
            case ast.Call(ast.Attribute(attr="run_line_magic"), [ast.Constant("run"), *_]):
                names.sets.add(ANY_NAME)
            case ast.Call(args=[ast.Constant("writefile" | "file"), ast.Constant(str(line)), _]):
                names.sets.update(line.split()[-1:])
        inner = later or isinstance(node, _FUNCTIONS)
        pending += ((child, inner) for child in ast.iter_child_nodes(node))


def _add_from_scope(names: Names, scope: symtable.SymbolTable, is_top: bool, later: bool) -> None:
    reads, children = names.reads_later if later else names.reads, scope.get_children()
    if len(children) > _MOST_SCOPES:
        reads.update(scope.get_identifiers())
        names.sets.update(scope.get_identifiers() if is_top else ())
        return
    is_function = isinstance(scope, symtable.Function)
    for symbol in scope.get_symbols():
        # A class body reads a global too where it says `vote = vote`.
        if symbol.is_referenced() and (symbol.is_global() or not is_function):
            reads.add(symbol.get_name())
        if (symbol.is_assigned() or symbol.is_imported()) and (
            is_top or symbol.is_declared_global()
        ):
            (names.changes_later if later else names.sets).add(symbol.get_name())
    for child in children:
        waits = isinstance(child, symtable.Function) and child.get_name() not in _COMPREHENSIONS
        _add_from_scope(names, child, False, later or waits)


def names_in(statement: ast.stmt, source: str) -> Names:
    names = Names()
    if not isinstance(statement, ast.Delete):
        _add_from_scope(names, symtable.symtable(source, "<cell>", "exec"), True, False)
        _add_from_tree(names, statement)
    if isinstance(statement, ast.AugAssign):
        names.reads.update(names.sets)
    return names
