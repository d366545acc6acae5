"""Rewrites a solution so that it tells what `sys.settrace` cannot see.

    grid[r][c] = 0      becomes     watch(watch(grid)[r])[c] = 0
    if cells is None:   becomes     if test(cells is None):

So a write is seen even if it leaves the cell as it was. The lines stay where they are.
"""

from __future__ import annotations

import ast
import builtins
from importlib.machinery import SourceFileLoader
from typing import Any

from ..harness.solution import Solution
from .listener import Listener

WATCH, TEST = "__overflow_grid_watch__", "__overflow_grid_test__"


class Instrumenter:
    """Takes part in every import of the student's files, and rewrites them while it is enabled."""

    def __init__(self, solution: Solution) -> None:
        self.is_enabled = False
        self.listener: Listener | None = None
        self.sources: dict[str, bytes] = {}
        compile_plainly = SourceFileLoader.source_to_code

        def source_to_code(loader: Any, source: Any, path: Any, *more: Any, **options: Any) -> Any:
            if not self.is_enabled or not solution.owns(path):
                return compile_plainly(loader, source, path, *more, **options)
            self.sources[path[len(solution.folder) :]] = source
            tree = ast.fix_missing_locations(Rewriter().visit(ast.parse(source, path)))
            return compile(tree, path, "exec", dont_inherit=True)

        SourceFileLoader.source_to_code = source_to_code  # type: ignore[method-assign, assignment]
        vars(builtins).update({WATCH: self.watch, TEST: self.test})

    def watch(self, value: Any) -> Any:
        return WatchedList(value, self.listener) if self.listener and type(value) is list else value

    def test(self, value: Any) -> bool:
        result = bool(value)
        if self.listener:
            self.listener.on_test(result)
        return result


class Rewriter(ast.NodeTransformer):
    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        node.value = wrap(WATCH, node.value)
        return node

    def visit_If(self, node: ast.If | ast.While) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.test, ast.Constant):
            node.test = wrap(TEST, node.test)
        return node

    visit_While = visit_If


def wrap(function: str, value: ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name(function, ast.Load()), value)
    return ast.copy_location(ast.Call(name, [value], []), value)


class WatchedList:
    """Stands in for a list during one indexing. No variable ever holds it."""

    def __init__(self, items: list[Any], listener: Listener) -> None:
        self.items, self.listener = items, listener

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int):
            self.listener.on_read(self.items, index)
        return self.items[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, int):
            self.listener.on_write(self.items, index, value)
        self.items[index] = value

    def __delitem__(self, index: Any) -> None:
        del self.items[index]
