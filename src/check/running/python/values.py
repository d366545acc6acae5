"""What a solution made, as plain data that is the same in every run."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Sized
from itertools import chain
from typing import Any

MOST_CELLS = 50_000
LONGEST_TEXT = 60


def as_number(value: Any) -> float | None:
    is_real = isinstance(value, numbers.Real)
    return float(value) if is_real and abs(value) < 2**53 else None


def as_rows(value: Any) -> list[list[Any]] | None:
    """Rows of plain numbers, from lists, tuples or arrays; None from anything else."""
    if not isinstance(value, Sized) or not isinstance(value, Iterable):
        return None
    try:
        if sum(map(len, value)) + len(value) > MOST_CELLS:
            return None
        rows = list(map(list, value))
    except TypeError:
        return None
    if set(map(type, chain.from_iterable(rows))) <= {int}:
        return rows
    rows = [list(map(as_number, row)) for row in rows]
    return None if any(None in row for row in rows) else rows


def shown(value: Any) -> str:
    plain = value is None or isinstance(value, (int, float, str, list, tuple, set, dict))
    text = repr(value) if plain else ""
    fits = 0 < len(text) <= LONGEST_TEXT and " at 0x" not in text
    return text if fits else f"a {type(value).__name__}"
