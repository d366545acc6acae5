"""How a call of a solution ended. It goes by an exception's type, never by its wording."""

from __future__ import annotations

import dis
from collections import Counter
from types import TracebackType
from typing import Literal, TypedDict, Union

from .recording_queue import QueueFull, QueueMisuse
from .solution import Place, Solution
from .values import as_text

MAX_MESSAGE_LENGTH = 200


class Refused(PermissionError):
    """The sandbox stopped the solution. The text says what it tried, such as "open a socket"."""


class TimeUp(BaseException):
    """Raised into a call that has passed its time limit."""


class Completed(TypedDict):
    # A call is cut when it has filled the queue, or the trace.
    kind: Literal["returned", "cut"]


class Stopped(TypedDict):
    kind: Literal["timeout", "exit", "input", "memory", "recursion"]
    place: Place | None


class Rejected(TypedDict):
    kind: Literal["syntax", "encoding", "refused"]
    place: Place | None
    text: str


class Raised(TypedDict):
    kind: Literal["exception"]
    place: Place | None
    name: str
    text: str
    # The solution was misusing the queue, or adding two things that cannot be added.
    during: Literal["queue", "addition"] | None


Ending = Union[Completed, Stopped, Rejected, Raised]


def describe_ending(error: BaseException, solution: Solution) -> Ending:
    entries = own_traceback(error, solution)
    place = locate_entry(entries[-1], solution) if entries else None
    if isinstance(error, QueueFull):
        return {"kind": "cut"}
    if isinstance(error, TimeUp):
        return {"kind": "timeout", "place": place}
    if isinstance(error, SystemExit):
        return {"kind": "exit", "place": place}
    if isinstance(error, EOFError):
        return {"kind": "input", "place": place}
    if isinstance(error, MemoryError):
        return {"kind": "memory", "place": place}
    if isinstance(error, RecursionError):
        return {"kind": "recursion", "place": find_recursive_call(entries, solution)}
    if isinstance(error, Refused):
        return {"kind": "refused", "place": place, "text": str(error)}
    if isinstance(error, SyntaxError):
        place = solution.locate(error.filename, error.lineno) or place
        is_encoding = place is not None and not is_utf8(solution.folder + place["file"])
        return {"kind": "encoding" if is_encoding else "syntax", "place": place, "text": error.msg}

    during: Literal["queue", "addition"] | None = None
    if isinstance(error, QueueMisuse):
        during = "queue"
    elif isinstance(error, TypeError) and entries and is_adding(entries[-1]):
        during = "addition"
    text = read_message(error).replace(solution.folder, "")
    return {
        "kind": "exception",
        "place": place,
        "name": name_exception(error),
        "text": text,
        "during": during,
    }


def name_exception(error: BaseException) -> str:
    """A misuse of the queue is named as the ordinary error that it stands in for."""
    if isinstance(error, QueueMisuse):
        return "AttributeError" if isinstance(error, AttributeError) else "TypeError"
    return type(error).__name__


def read_message(error: BaseException) -> str:
    try:
        return str(error)[:MAX_MESSAGE_LENGTH]
    except Exception:  # noqa: BLE001 - it may hold a number that is too long to print
        return as_text(error.args)


def own_traceback(error: BaseException, solution: Solution) -> list[TracebackType]:
    entries = []
    entry = error.__traceback__
    while entry:
        if solution.owns(entry.tb_frame.f_code.co_filename):
            entries.append(entry)
        entry = entry.tb_next
    return entries


def locate_entry(entry: TracebackType, solution: Solution) -> Place | None:
    return solution.locate(entry.tb_frame.f_code.co_filename, entry.tb_lineno)


def find_recursive_call(entries: list[TracebackType], solution: Solution) -> Place | None:
    """The line that recurses says more than the one where the stack happened to run out."""
    lines = Counter((each.tb_frame.f_code.co_filename, each.tb_lineno) for each in entries[-500:])
    return solution.locate(*lines.most_common(1)[0][0]) if lines else None


def is_adding(entry: TracebackType) -> bool:
    """Whether the error came from `+` itself, as in `1 + overflow(...)` when that gave None."""
    for instruction in dis.get_instructions(entry.tb_frame.f_code):
        if instruction.offset == entry.tb_lasti:
            # From Python 3.11 on, one instruction serves all the operators.
            return instruction.opname.endswith("_ADD") or instruction.argrepr in ("+", "+=")
    return False


def is_utf8(path: str) -> bool:
    """Whether a file is UTF-8, apart from its comments, in which Python lets other bytes pass."""
    try:
        with open(path, "rb") as file:
            b"".join(line.partition(b"#")[0] for line in file).decode()
    except UnicodeDecodeError:
        return False
    except OSError:
        pass
    return True
