"""The types of a recording. src/trace/trace.ts and recording.ts explain each field."""

from __future__ import annotations

from typing import List, Literal, Optional, Tuple, TypedDict, Union

# A value that cannot change is its text. Any other is the number of its object.
Value = Union[str, int]


class TracePlan(TypedDict):
    skip: int
    room: int
    mark: tuple[int, int] | None


class Numbers(TypedDict):
    kind: Literal["numbers"]
    values: list[float]
    text: str


class Rows(TypedDict):
    kind: Literal["rows"]
    rows: list[int]


class Array(TypedDict):
    kind: Literal["array"]
    values: list[list[float]]


class Other(TypedDict):
    kind: Literal["other"]
    text: str


HeapObject = Union[Numbers, Rows, Array, Other]
VariableChanges = List[Tuple[int, str, Optional[Value]]]
ObjectChanges = List[Tuple[int, HeapObject]]


class TracedCall(TypedDict):
    name: str
    file: str
    line: int
    caller: int | None
    queuedBefore: int
    isGenerator: bool


class Access(TypedDict):
    row: int
    column: int
    value: float
    before: float | None  # None for a read.
    negativeIndex: int | None


Comparison = Tuple[float, str, str, bool]


class Use(TypedDict):
    line: int
    comparison: Comparison | None


class Enqueued(TypedDict):
    value: Value
    isGivenQueue: bool


MomentKind = Literal["starts", "resumes", "runs", "calls", "returns", "yields", "raises"]


class MomentBasics(TypedDict):
    call: int
    line: int
    kind: MomentKind
    queued: int


class Moment(MomentBasics, total=False):
    variables: VariableChanges
    objects: ObjectChanges
    result: Value
    exception: str
    printed: str
    testResult: bool
    accesses: list[Access]
    badIndex: tuple[int, int]
    uses: list[Use]
    enqueued: Enqueued
    dequeued: bool


class IndexSum(TypedDict):
    names: list[tuple[str, int]]
    constant: int


class Statement(TypedDict):
    kind: str
    line: int
    lastLine: int
    parent: int | None
    isInElse: bool
    text: str
    reads: list[str]
    assigns: list[str]
    changes: list[str]
    droppedCall: str | None
    copies: list[str] | None
    cell: tuple[IndexSum, IndexSum] | None
    traits: list[str]


class Recording(TypedDict):
    calls: list[TracedCall]
    moments: list[Moment]
    statements: dict[str, list[Statement]]
