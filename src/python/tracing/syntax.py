"""Questions about one statement that its syntax answers."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .recording import IndexSum

CHANGING_METHODS = {"append", "add", "extend", "insert", "update", "remove", "pop", "clear"}
COPYING_FUNCTIONS = {
    "deepcopy",
    "copy",
    "list",
    "tuple",
    "map",
    "zip",
    "enumerate",
    "int",
    "tolist",
}
SIZING_FUNCTIONS = {"range", "len"}
# Calling one of these and dropping the result does nothing.
PURE_FUNCTIONS = {"abs", "len", "min", "max", "sum", "sorted", "list", "int", "copy", "deepcopy"}


def dotted_name(node: ast.AST) -> str | None:
    """`grid` or `self.cells`."""
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        return f"{node.value.id}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else None


def called_name(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", "") or getattr(call.func, "id", ""))


def find_names(nodes: list[ast.AST], context: type) -> list[str]:
    """The variables that are loaded, or stored, in the order of the source. `x += 1` does both."""
    parts = [part for node in nodes for part in ast.walk(node)]
    found = [part for part in parts if isinstance(getattr(part, "ctx", None), context)]
    found += [part.target for part in parts if isinstance(part, ast.AugAssign)]
    found.sort(key=lambda part: (getattr(part, "lineno", 0), getattr(part, "col_offset", 0)))
    targets = [part.target for part in parts if isinstance(part, ast.comprehension)]
    # A comprehension's variables are its own.
    own = {dotted_name(part) for target in targets for part in ast.walk(target)}
    names = [dotted_name(part) for part in found]
    return list(dict.fromkeys(name for name in names if name and name not in own))


def find_targets(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, (ast.AugAssign, ast.AnnAssign)):
        return [node.target]
    return node.targets if isinstance(node, ast.Assign) else []


def stored_value(node: ast.AST) -> ast.expr | None:
    """What a statement assigns, returns, yields or passes to a method such as `append` or `enqueue`."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and node.value.args:
        return node.value.args[-1]
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Yield):
        return node.value.value
    is_storing = isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Return))
    return getattr(node, "value", None) if is_storing else None


def find_changed_names(node: ast.AST) -> list[str]:
    """The lists that a statement changes in place: `grid` in `grid[r][c] = 0`."""
    changed = [target for target in find_targets(node) if isinstance(target, ast.Subscript)]
    bases: list[ast.AST] = [*changed]
    if isinstance(node, ast.AugAssign) and isinstance(node.value, ast.List):
        bases.append(node.target)
    call = node.value if isinstance(node, ast.Expr) else None
    if isinstance(call, ast.Call) and called_name(call) in CHANGING_METHODS:
        bases.append(getattr(call.func, "value", call.func))
    names = []
    for base in bases:
        while isinstance(base, ast.Subscript):
            base = base.value
        names.append(dotted_name(base))
    return [name for name in names if name]


def find_dropped_call(node: ast.AST) -> str | None:
    """`enqueue` in `a_queue.enqueue(step(grid))`, where the result of `step` is used."""
    call = node.value if isinstance(node, ast.Expr) else None
    return called_name(call) if isinstance(call, ast.Call) else None


def find_copied_names(node: ast.AST) -> list[str] | None:
    """If a statement only copies, the variables that it copies from; otherwise None.

    `new = [row[:] for row in grid]` copies from `grid`, and `grid[r][c] = new[r][c]` from `new`.
    """
    value = node.iter if isinstance(node, ast.For) else stored_value(node)
    if value is None or isinstance(node, ast.AugAssign):
        return None
    sources = list(find_sources(value))
    return None if None in sources else [name for name in sources if name]


def find_sources(node: ast.AST) -> Iterator[str | None]:
    """None stands for anything that works out a new value."""
    if dotted_name(node):
        yield dotted_name(node)
    elif isinstance(node, (ast.Subscript, ast.Starred)):
        yield from find_sources(node.value)
    elif isinstance(node, (ast.ListComp, ast.GeneratorExp)):
        for part in (node.elt, *(generator.iter for generator in node.generators)):
            yield from find_sources(part)
    elif isinstance(node, ast.List):
        for part in node.elts:
            yield from find_sources(part)
    elif isinstance(node, ast.Call) and called_name(node) in COPYING_FUNCTIONS:
        for part in node.args or [getattr(node.func, "value", node.func)]:
            yield from find_sources(part)
    elif not isinstance(node, ast.Call) or called_name(node) not in SIZING_FUNCTIONS:
        yield None


def find_cell_indexes(node: ast.AST) -> tuple[IndexSum, IndexSum] | None:
    """The two indexes of a write such as `grid[r - 1][c] = …`, if they only add and subtract."""
    for target in find_targets(node):
        if isinstance(target, ast.Subscript) and isinstance(target.value, ast.Subscript):
            row, column = as_sum(target.value.slice, 1), as_sum(target.slice, 1)
            return (row, column) if row and column else None
    return None


def as_sum(node: ast.AST, sign: int) -> IndexSum | None:
    if type(node).__name__ == "Index":  # Python 3.8 wraps each index in this.
        return as_sum(next(ast.iter_child_nodes(node)), sign)
    if isinstance(node, ast.Name):
        return {"names": [(node.id, sign)], "constant": 0}
    if isinstance(node, ast.Constant) and type(node.value) is int:
        return {"names": [], "constant": sign * node.value}
    if isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub)):
        left = as_sum(node.left, sign)
        right = as_sum(node.right, sign if isinstance(node.op, ast.Add) else -sign)
        if left and right:
            names = left["names"] + right["names"]
            return {"names": names, "constant": left["constant"] + right["constant"]}
    return None


def has_no_effect(node: ast.AST) -> bool:
    """Such as `grid[r][c] == 0`, `count + 1` or `abs(value)`, but not a docstring."""
    if not isinstance(node, ast.Expr) or isinstance(node.value, ast.Constant):
        return False
    acting = (ast.Yield, ast.YieldFrom, ast.Await, ast.NamedExpr)
    if isinstance(node.value, (ast.Compare, ast.BinOp)):
        return True  # Whatever its operands do, its own result is dropped.
    return not any(
        isinstance(part, acting)
        or (isinstance(part, ast.Call) and called_name(part) not in PURE_FUNCTIONS)
        for part in ast.walk(node)
    )
