"""The lines of JSON that the checker and the runner exchange. protocol.ts explains each field."""

from __future__ import annotations

from typing import Literal, TypedDict, Union

from ..harness.calls import ImportReport, ListReport, OverflowReport
from ..harness.recursion import RecursionReport
from ..harness.values import Grid
from ..tracing.recording import Recording, TracePlan
from .right_list import ListForm
from .sandbox import Refusal


class ImportRequest(TypedDict):
    kind: Literal["import"]
    rightList: ListForm | None
    isTraced: bool


class ListRequest(TypedDict):
    kind: Literal["list"]
    grid: Grid
    trace: TracePlan | None


class OverflowRequest(TypedDict):
    kind: Literal["overflow"]
    grid: Grid
    held: int
    room: int
    trace: TracePlan | None


class RecursionRequest(TypedDict):
    kind: Literal["recursion"]
    grid: Grid | None


Request = Union[ImportRequest, ListRequest, OverflowRequest, RecursionRequest]
Report = Union[ImportReport, ListReport, OverflowReport, RecursionReport]


class Reply(TypedDict):
    report: Report
    seconds: float
    refusals: list[Refusal]
    recording: Recording | None
    calledRightList: bool
    isLast: bool
