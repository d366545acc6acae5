"""Lists a solution's statements, with what their syntax alone says about each."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .liveness import is_never_read
from .recording import Statement
from .syntax import (
    find_cell_indexes,
    find_changed_names,
    find_copied_names,
    find_dropped_call,
    find_names,
    has_no_effect,
    stored_value,
)

KINDS: dict[type, str] = {
    ast.FunctionDef: "def",
    ast.If: "if",
    ast.While: "while",
    ast.For: "for",
    ast.Try: "try",
    ast.ExceptHandler: "except",
    ast.Return: "return",
    ast.Break: "break",
    ast.Continue: "continue",
    ast.Assign: "assignment",
    ast.AugAssign: "assignment",
    ast.AnnAssign: "assignment",
    ast.Expr: "expression",
}


def outline_files(sources: dict[str, bytes]) -> dict[str, list[Statement]]:
    trees = {file: ast.parse(source) for file, source in sources.items()}
    queueing = find_queueing_functions(list(trees.values()))
    return {file: Outline(sources[file], queueing).read(tree) for file, tree in trees.items()}


def find_queueing_functions(trees: list[ast.Module]) -> set[str]:
    """The names of the functions that lead to an `enqueue`, directly or through each other."""
    nodes = (node for tree in trees for node in ast.walk(tree))
    functions = [(n.name, mentioned_names(n)) for n in nodes if isinstance(n, ast.FunctionDef)]
    queueing = {"enqueue", "overflow"}
    while True:
        more = {name for name, mentioned in functions if mentioned & queueing} - queueing
        if not more:
            return queueing
        queueing |= more


def mentioned_names(node: ast.AST) -> set[str]:
    return {getattr(part, "id", "") or getattr(part, "attr", "") for part in ast.walk(node)}


class Outline:
    def __init__(self, source: bytes, queueing: set[str]) -> None:
        self.lines = source.lstrip(b"\xef\xbb\xbf").splitlines()
        self.queueing = queueing
        self.statements: list[Statement] = []

    def read(self, tree: ast.Module) -> list[Statement]:
        self.read_children([tree], None)
        return self.statements

    def read_children(self, ancestors: list[ast.AST], parent: int | None) -> None:
        for node in ast.iter_child_nodes(ancestors[-1]):
            if isinstance(node, (ast.stmt, ast.ExceptHandler)):
                self.statements.append(self.describe(node, ancestors, parent))
                self.read_children([*ancestors, node], len(self.statements) - 1)

    def describe(
        self, node: ast.stmt | ast.ExceptHandler, ancestors: list[ast.AST], parent: int | None
    ) -> Statement:
        # Of a statement that holds others, only the heading is described.
        parts: list[ast.AST] = [node]
        if hasattr(node, "body"):
            parts = [getattr(node, f) for f in ("target", "iter", "test") if hasattr(node, f)]
        return {
            "kind": KINDS.get(type(node), "other"),
            "line": node.lineno,
            "lastLine": getattr(parts[-1], "end_lineno", node.lineno) if parts else node.lineno,
            "parent": parent,
            "isInElse": node in getattr(ancestors[-1], "orelse", []),
            "text": self.read_text(parts[-1]) if parts else "",
            "reads": find_names(parts, ast.Load),
            "assigns": find_names(parts, ast.Store),
            "changes": find_changed_names(node),
            "droppedCall": find_dropped_call(node),
            "copies": find_copied_names(node),
            "cell": find_cell_indexes(node),
            "traits": list(self.find_traits(node, parts[-1] if parts else ast.Pass(), ancestors)),
        }

    def find_traits(
        self, node: ast.AST, heading: ast.AST, ancestors: list[ast.AST]
    ) -> Iterator[str]:
        functions = [each for each in ancestors if isinstance(each, ast.FunctionDef)]
        if self.queues(node):
            yield "queues"
        if not functions:
            return
        if functions[-1].name in self.queueing:
            yield "inQueueingFunction"
            if isinstance(node, (ast.If, ast.While)) and self.can_end_run(node, ancestors):
                yield "endsRun"
        value = stored_value(node)
        if isinstance(value, ast.Constant) and value.value == 0 and isinstance(node, ast.Assign):
            yield "storesZero"
        if isinstance(node, ast.Return) and value and getattr(value, "value", True) is not None:
            yield "returnsValue"
        if any(isinstance(part, ast.comprehension) for part in ast.walk(heading)):
            yield "hasComprehension"
        if has_no_effect(node):
            yield "hasNoEffect"
        if is_never_read(node, ancestors[ancestors.index(functions[-1]) :]):
            yield "isNeverRead"

    def can_end_run(self, test: ast.AST, ancestors: list[ast.AST]) -> bool:
        """It decides on a `return`, on the next step, or on a `break` from a loop over steps."""
        loops = [each for each in ancestors if isinstance(each, (ast.For, ast.While))]
        exits = (ast.Return, ast.Break) if loops and self.queues(loops[-1]) else (ast.Return,)
        return self.queues(test) or any(isinstance(part, exits) for part in ast.walk(test))

    def queues(self, node: ast.AST) -> bool:
        return bool(mentioned_names(node) & self.queueing)

    def read_text(self, node: ast.AST) -> str:
        """The node's source on one line. Its columns count bytes."""
        first, last = getattr(node, "lineno", 1), getattr(node, "end_lineno", 1)
        lines = self.lines[first - 1 : last]
        lines[-1] = lines[-1][: getattr(node, "end_col_offset", None)]
        lines[0] = lines[0][getattr(node, "col_offset", 0) :]
        return b" ".join(line.strip() for line in lines).decode(errors="replace")
