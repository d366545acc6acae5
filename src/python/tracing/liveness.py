"""Finds a dead store: an assignment to a variable that nothing can read afterwards.

    for value in row:
        value = 0          # Dead: the loop assigns `value` again, and the row is unchanged.

Where it is unsure, it takes the variable to be read.
"""

from __future__ import annotations

import ast
from collections.abc import Sequence

from .syntax import find_names, find_targets

NESTED_SCOPES = (ast.FunctionDef, ast.Lambda, ast.GeneratorExp, ast.ClassDef)


def is_never_read(node: ast.AST, ancestors: list[ast.AST]) -> bool:
    """`ancestors` goes from the function down to the statement that holds this one."""
    targets = find_targets(node)
    if len(targets) != 1 or not isinstance(targets[0], ast.Name):
        return False
    name = targets[0].id
    # `cells += [cell]` changes a list that another variable may hold too.
    is_extending = isinstance(node, ast.AugAssign) and isinstance(node.value, ast.List)
    if name.startswith("_") or is_extending or is_shared(name, ancestors[0]):
        return False

    child = node
    for parent in reversed(ancestors):
        if isinstance(parent, ast.Try) and reads(parent, name):
            return False
        block = next(b for _, b in ast.iter_fields(parent) if isinstance(b, list) and child in b)
        use = find_first_use(block[block.index(child) + 1 :], name)
        if use:
            return use == "overwritten"
        if isinstance(parent, (ast.For, ast.While)) and is_read_in_next_turn(parent, name):
            return False
        child = parent
    return True


def is_shared(name: str, function: ast.AST) -> bool:
    """Whether code outside the function's own lines can see the variable."""
    for part in ast.walk(function):
        if isinstance(part, (ast.Global, ast.Nonlocal)) and name in part.names:
            return True
        if part is not function and isinstance(part, NESTED_SCOPES) and reads(part, name):
            return True
    return False


def is_read_in_next_turn(loop: ast.For | ast.While, name: str) -> bool:
    if any(reads(statement, name) for statement in loop.orelse):
        return True
    if isinstance(loop, ast.For) and name in find_names([loop.target], ast.Store):
        return False
    if isinstance(loop, ast.While) and reads(loop.test, name):
        return True
    return find_first_use(loop.body, name) == "read"


def find_first_use(statements: Sequence[ast.AST], name: str) -> str | None:
    may_be_skipped = False
    for statement in statements:
        if reads(statement, name):
            return "read"
        is_overwritten = name in find_names(list(find_targets(statement)), ast.Store)
        if not may_be_skipped and (is_overwritten or isinstance(statement, ast.Return)):
            return "overwritten"
        jumps = (ast.Break, ast.Continue)
        may_be_skipped |= any(isinstance(part, jumps) for part in ast.walk(statement))
    return None


def reads(node: ast.AST, name: str) -> bool:
    for part in ast.walk(node):
        used = part.target if isinstance(part, ast.AugAssign) else part
        is_load = used is not part or isinstance(getattr(part, "ctx", None), ast.Load)
        if is_load and isinstance(used, ast.Name) and used.id == name:
            return True
    return False
