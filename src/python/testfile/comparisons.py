"""Compares what a solution did with the answers in a written test file, and words each fault."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..harness.calls import ListReport, OverflowReport
from ..harness.endings import Ending
from ..harness.values import Grid

LONGEST_QUOTED_GRID = 64


class Case(NamedTuple):
    """A grid and its right answers."""

    grid: Grid
    overflowing: list[tuple[int, int]] | None
    steps: int
    touching: list[int]  # The steps in which neighbours both overflow.
    frames: dict[int, Grid]  # The grid after each step.


class Fault(NamedTuple):
    check: str
    sentence: str
    pictures: str
    crash: str  # The same for all the faults that are one crash, and empty for any other.


def make_fault(
    check: str, start: Grid, held: int, text: str, pictures: str = "", crash: str = ""
) -> Fault:
    fits = len(str(start)) <= LONGEST_QUOTED_GRID
    name = str(start) if fits else f"a grid of {len(start)}x{len(start[0])}"
    queue = f" with {count_grids(held)} already in the queue" if held else ""
    return Fault(check, f"On {name}{queue}, {text}", draw("Start", start) + pictures, crash)


def compare_list(case: Case, report: ListReport) -> Iterator[Fault]:
    text = describe_wrong_list(case.overflowing or [], report)
    if text:
        yield make_fault("list", case.grid, 0, f"get_overflow_list {text}")


def describe_wrong_list(right: list[tuple[int, int]], report: ListReport) -> str | None:
    answer = report["answer"]
    if not answer:
        return describe_problem(report["ending"])
    is_none = answer["type"] == "NoneType"
    if not right and not answer["cells"]:
        text = f"returned {answer['text']}, but should return None when no cell overflows"
        return None if is_none else text
    listed = [] if is_none else answer["cells"]
    if listed is None or any(len(cell) != 2 for cell in listed):
        return f"returned {answer['text']}, which is not a list of (row, column) pairs"
    cells = [(row, column) for row, column in listed]
    for cell in sorted({*right} ^ {*cells}):
        return f"{'left out' if cell in {*right} else 'wrongly listed'} cell {cell}"
    if len(cells) > len(right):
        return f"listed cell {max(cells, key=cells.count)} more than once"
    return None


class RunComparison:
    """One call of overflow. With no solution here, it cannot be followed past a wrong step."""

    def __init__(self, case: Case, held: int, report: OverflowReport) -> None:
        self.case, self.held, self.report = case, held, report
        self.frames = report["frames"]
        self.repeats = self.count_repeats()
        steps = enumerate(self.frames[: len(self.frames) - self.repeats], start=1)
        self.wrong_step = next((n for n, grid in steps if grid != case.frames.get(n, grid)), 0)

    def count_repeats(self) -> int:
        """How often the last grid was queued again, which is a way of stopping and not a step."""
        grids = [self.case.grid, *self.frames]
        while self.report["count"] and len(grids) > 1 and grids[-1] == grids[-2]:
            step = len(grids) - 1
            is_real_step = step <= self.case.steps and grids[-1] == self.case.frames.get(step)
            # A grid that is repeated before the run's end counts only as the very last one.
            if is_real_step or (step <= self.case.steps and step < len(self.frames)):
                break
            grids.pop()
        return len(self.frames) + 1 - len(grids)

    def find_faults(self) -> Iterator[Fault]:
        yield from self.compare_steps()
        yield from self.compare_queue()
        count, added = self.report["count"], len(self.frames)
        if count and count["value"] not in (added, added - self.repeats):
            text = f"overflow returned {count['text']}, but added {count_grids(added)}"
            yield self.fault("count", text)
        if count and self.frames and self.frames[-1] not in (None, self.report["given"]):
            text = "the grid passed in should end equal to the last grid queued"
            yield self.fault("grid", text, draw_pair(self.frames[-1], self.report["given"]))

    def compare_steps(self) -> Iterator[Fault]:
        added, steps, ending = len(self.frames), self.case.steps, self.report["ending"]
        if self.wrong_step:
            right, queued = self.case.frames[self.wrong_step], self.frames[self.wrong_step - 1]
            text = f"at step {self.wrong_step} {describe_wrong_grid(right, queued)}"
            yield self.fault(self.name_step_check(self.wrong_step), text, draw_pair(right, queued))
        elif added > steps:
            text = f"overflow went on from {name_frame(steps)}, although the run is over there"
            yield self.fault("stop", text, draw_pair(None, self.frames[steps]))
        elif ending["kind"] != "returned":
            problem = describe_problem(ending)
            check = self.name_crash_check()
            crash = str(ending.get("place") or problem)
            yield make_fault(check, self.case.grid, self.held, f"overflow {problem}", crash=crash)
        elif added - self.repeats < steps:
            last = added - self.repeats
            text = f"overflow stopped at {name_frame(last)}, although the run is not over"
            following = self.case.frames.get(last + 1)
            yield self.fault("stop", text, draw_pair(following, None) if following else "")

    def compare_queue(self) -> Iterator[Fault]:
        alteration = self.report["alteration"]
        if not self.report["isQueueIntact"]:
            yield self.fault("queue", "overflow removed, moved or changed what was in the queue")
        elif alteration:
            index = alteration["index"]
            text = f"overflow changed the grid of step {index + 1} after queueing it"
            pictures = draw_pair(self.frames[index], alteration["frames"][index])
            yield self.fault("queue", text, pictures)

    def name_step_check(self, step: int) -> str:
        return "touching" if step in self.case.touching else "step"

    def name_crash_check(self) -> str:
        """A crash belongs to what the solution should have been doing at the time."""
        during = self.report["ending"].get("during")
        if during == "queue":
            return "queue"
        if len(self.frames) < self.case.steps:
            return self.name_step_check(len(self.frames) + 1)
        return "count" if during == "addition" else "stop"

    def fault(self, check: str, text: str, pictures: str = "") -> Fault:
        return make_fault(check, self.case.grid, self.held, text, pictures)


def describe_wrong_grid(right: Grid, queued: Grid | None) -> str:
    if queued and list(map(len, queued)) == list(map(len, right)):
        for row, (right_row, queued_row) in enumerate(zip(right, queued)):
            for column, (wanted, found) in enumerate(zip(right_row, queued_row)):
                if found != wanted:
                    wrong = "sign" if found == -wanted else "number of items"
                    values = f"its value is {found} and should be {wanted}"
                    return f"cell {row, column} has the wrong {wrong}: {values}"
    return f"overflow queued something that is not a {len(right)}x{len(right[0])} grid"


def describe_problem(ending: Ending) -> str:
    place = ending.get("place")
    at = f" on line {place['line']} of {place['file']}" if isinstance(place, dict) else ""
    if ending["kind"] == "exception":
        return f"raised {ending['name']}{at}: {ending['text']}"
    return {
        "timeout": "did not finish in time, so it may loop forever",
        "recursion": f"raised RecursionError{at}",
        "memory": f"raised MemoryError{at}",
        "exit": f"called exit(){at}",
        "input": f"asked for input{at}",
        "encoding": f"met a character that is not saved as UTF-8{at}",
    }.get(ending["kind"], f"ran into a syntax error{at}: {ending.get('text')}")


def name_frame(step: int) -> str:
    return f"its grid of step {step}" if step else "the starting grid"


def count_grids(count: int) -> str:
    return "1 grid" if count == 1 else f"{count} grids"


def draw_pair(right: Grid | None, solution: Grid | None) -> str:
    return draw("Right", right) + draw("Solution", solution)


def draw(title: str, grid: Grid | None) -> str:
    if grid is None:
        return f"\n{title}: no grid"
    lines = ("\n" + " ".join(f"{value:>3}" for value in row) for row in grid)
    return f"\n{title}:{''.join(lines)}"
