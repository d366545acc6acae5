"""What each line of a solution is for, as far as its syntax says."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from importlib.util import decode_source
from pathlib import Path
from typing import Any

LOOPS = (ast.For, ast.While)


def read_source(path: str) -> str:
    source = Path(path).read_bytes()
    try:
        return decode_source(source)
    except (SyntaxError, UnicodeDecodeError):
        return source.decode("latin-1")


def parse(path: str) -> ast.AST:
    try:
        return ast.parse(read_source(path))
    except (OSError, SyntaxError, ValueError):  # The solution has changed its own file.
        return ast.parse("")


def loop_around(path: str, lines: set[int]) -> int:
    """The innermost `while` that holds all the lines, or else such a `for`, or else the first."""
    loops = [
        (isinstance(node, ast.While), node.lineno)
        for node in ast.walk(parse(path))
        if isinstance(node, LOOPS) and node.lineno <= min(lines) <= max(lines) <= last_line(node)
    ]
    return max(loops)[1] if loops else min(lines)


def last_line(node: ast.stmt | ast.expr) -> int:
    return node.end_lineno or node.lineno


def names_in(node: ast.AST) -> set[str]:
    parts = ast.walk(node)
    return {getattr(part, "id", "") or getattr(part, "attr", "") for part in parts} - {""}


def holds(node: ast.AST, kind: type[ast.AST]) -> bool:
    return any(isinstance(part, kind) for part in ast.walk(node))


def clauses(test: ast.AST) -> list[ast.AST]:
    """What a test joins with `and`, `or` and `not`, apart from constants."""
    if isinstance(test, ast.BoolOp):
        return [clause for part in test.values for clause in clauses(part)]
    if isinstance(test, ast.UnaryOp):
        return clauses(test.operand)
    return [] if isinstance(test, ast.Constant) else [test]


class Outline:
    """Gives each statement its roles. reply.ts says what they mean."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.trees = {path: parse(path) for path in paths}
        nodes = [node for tree in self.trees.values() for node in ast.walk(tree)]
        functions = [(n.name, names_in(n)) for n in nodes if isinstance(n, ast.FunctionDef)]
        self.queueing = {"enqueue", "overflow"}
        while True:
            more = {name for name, used in functions if used & self.queueing} - self.queueing
            if not more:
                break
            self.queueing |= more
        self.listing = {"get_overflow_list"}
        for node in nodes:
            if isinstance(node, ast.Assign) and "get_overflow_list" in names_in(node.value):
                self.listing |= names_in(node.targets[0])

    def statements(self, path: str) -> list[dict[str, Any]]:
        return list(self.within(self.trees[path], False, False))

    def within(self, parent: ast.AST, drives: bool, repeats: bool) -> Iterator[dict[str, Any]]:
        if isinstance(parent, ast.FunctionDef):
            drives, repeats = parent.name in self.queueing, False
        elif isinstance(parent, LOOPS):
            repeats = self.queues(parent)
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.stmt) and not isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                head = getattr(node, "test", None) or getattr(node, "iter", None) or node
                if head is not node or not hasattr(node, "body"):
                    roles = self.roles(node, head, drives, repeats)
                    yield {"line": node.lineno, "last": last_line(head), "roles": roles}
            yield from self.within(node, drives, repeats)

    def roles(self, node: ast.stmt, head: ast.AST, drives: bool, repeats: bool) -> list[str]:
        names = names_in(head)
        leaves = holds(node, ast.Return) or (repeats and holds(node, ast.Break))
        targets = getattr(node, "targets", [node.target] if isinstance(node, ast.AugAssign) else [])
        tests = isinstance(node, (ast.If, ast.While))
        roles = {
            "driver": drives,
            "exit": drives and tests and (leaves or self.queues(node)),
            "listing": bool(names & self.listing),
            "sides": tests and any(not names_in(part) & self.listing for part in clauses(head)),
            "loop": isinstance(node, LOOPS),
            "rounds": isinstance(node, LOOPS) and self.queues(node),
            "return": isinstance(node, ast.Return),
            "write": any(holds(target, ast.Subscript) for target in targets),
            "append": isinstance(node, ast.Expr) and bool(names & {"append", "add", "extend"}),
        }
        return [role for role, has in roles.items() if has]

    def queues(self, node: ast.AST) -> bool:
        return bool(names_in(node) & self.queueing)
