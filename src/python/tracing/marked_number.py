"""A whole number that reports each use of itself, so that one cell can be followed through tests."""

from __future__ import annotations

import operator
import sys
from types import FrameType
from typing import Any, Callable, Optional

from ..harness.values import as_text
from .recording import Comparison

Reporter = Callable[[FrameType, Optional[Comparison]], None]

COMPARISONS = {"lt": "<", "le": "<=", "eq": "==", "ne": "!=", "ge": ">=", "gt": ">"}
# What these give is still the cell's value in another form, such as its number of items.
DERIVATIONS = ("abs", "neg", "pos", "mul", "rmul", "add", "radd", "sub", "rsub", "pow", "floordiv")
OTHER_USES = ("bool", "int", "float", "repr", "format", "mod", "truediv", "hash")


class MarkedNumber(int):
    value: int
    report: Reporter

    def __deepcopy__(self, _: Any) -> MarkedNumber:
        return self


def mark(value: int, report: Reporter) -> MarkedNumber:
    number = MarkedNumber(value)
    number.value, number.report = value, report
    return number


def make_comparison(name: str) -> Callable[[MarkedNumber, Any], Any]:
    def compare(number: MarkedNumber, other: Any) -> Any:
        result = getattr(operator, name)(number.value, other)
        comparison = (number.value, COMPARISONS[name], as_text(other), bool(result))
        number.report(sys._getframe(1), comparison)
        return result

    return compare


def make_operation(name: str) -> Callable[..., Any]:
    def operate(number: MarkedNumber, *operands: Any) -> Any:
        number.report(sys._getframe(1), None)
        result = getattr(int, f"__{name}__")(number.value, *operands)
        return (
            mark(result, number.report) if name in DERIVATIONS and type(result) is int else result
        )

    return operate


for method in COMPARISONS:
    setattr(MarkedNumber, f"__{method}__", make_comparison(method))
for method in DERIVATIONS + OTHER_USES:
    setattr(MarkedNumber, f"__{method}__", make_operation(method))
MarkedNumber.__name__ = "int"  # As it is to appear in an error's message.
