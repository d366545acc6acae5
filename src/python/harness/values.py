"""Turns what a solution made into plain data that is the same in every run."""

from __future__ import annotations

import numbers
import reprlib
from collections.abc import Iterable, Sized
from itertools import chain
from typing import Any, List

Grid = List[List[Any]]

MAX_CELLS = 50_000
MAX_TEXT_LENGTH = 80
# JSON's readers round a whole number from here on.
TOO_LARGE = 2**53


def copy_grid(grid: Grid) -> Grid:
    return [row[:] for row in grid]


def as_number(value: Any) -> float | None:
    if not isinstance(value, numbers.Real) or not -TOO_LARGE < value < TOO_LARGE:  # type: ignore[operator]
        return None
    number = float(value)
    return int(number) if number.is_integer() else number


def as_rows(value: Any) -> Grid | None:
    """Rows of plain numbers, from lists, tuples or arrays; None from anything else."""
    if not isinstance(value, Sized) or not isinstance(value, Iterable):
        return None
    try:
        if len(value) > MAX_CELLS or sum(map(len, value)) > MAX_CELLS:
            return None
        rows = list(map(list, value))
    except TypeError:
        return None
    cells = list(chain.from_iterable(rows))
    if set(map(type, cells)) == {int} and max(map(abs, cells)) < TOO_LARGE:
        return rows
    rows = [list(map(as_number, row)) for row in rows]
    return None if any(None in row for row in rows) else rows


class ShortRepr(reprlib.Repr):
    """Writes a value briefly, with no address in it, and without running the solution's code."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 3
        self.maxlist = self.maxtuple = self.maxset = self.maxdict = self.maxdeque = 12

    def repr_int(self, x: int, level: int) -> str:
        return int.__repr__(x) if int.bit_length(x) < 64 else "a huge number"

    def repr_instance(self, x: Any, level: int) -> str:
        if x is None or type(x) in (bool, float, range):
            return repr(x)
        if isinstance(x, numbers.Real):
            return str(as_number(x))
        name = type(x).__name__
        return f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}"


short_repr = ShortRepr().repr


def as_text(value: Any) -> str:
    """The value as Python writes it. A long one ends in three dots."""
    text = short_repr(value)
    return text if len(text) <= MAX_TEXT_LENGTH else text[: MAX_TEXT_LENGTH - 3] + "..."
