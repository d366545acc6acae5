"""Puts a right get_overflow_list in place of a wrong one, so that overflow is judged by itself."""

from __future__ import annotations

from typing import Any, Literal, TypedDict

from ..harness.solution import Solution

TYPES = {"list": list, "tuple": tuple, "set": set}


class ListForm(TypedDict):
    """The types that the solution's own list has, on which its overflow may rely."""

    container: Literal["list", "tuple", "set", "dict"]
    cell: Literal["tuple", "list"]
    isNoneWhenEmpty: bool


class RightList:
    """Takes the place of get_overflow_list, whatever further arguments that is given."""

    def __init__(self, form: ListForm) -> None:
        self.form = form
        self.was_called = False

    def __call__(self, grid: Any, *_: Any, **__: Any) -> Any:
        self.was_called = True
        last_row, last_column = len(grid) - 1, len(grid[0]) - 1
        cells = [
            (r, c)
            for r, row in enumerate(grid)
            for c, value in enumerate(row)
            if abs(value) >= (r > 0) + (r < last_row) + (c > 0) + (c < last_column)
        ]
        if not cells and self.form["isNoneWhenEmpty"]:
            return None
        if self.form["container"] == "dict":
            return {(r, c): grid[r][c] for r, c in cells}
        return TYPES[self.form["container"]](map(TYPES[self.form["cell"]], cells))

    def install(self, solution: Solution) -> None:
        wrong = solution.names.get("get_overflow_list")
        solution.names["get_overflow_list"] = self
        # A helper module may have defined the function, or imported it under another name.
        for names in [solution.names, *map(vars, solution.find_modules().values())]:
            for name in [name for name, value in names.items() if wrong and value is wrong]:
                names[name] = self
