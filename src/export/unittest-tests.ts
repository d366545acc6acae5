/** The part of a Python test file that is the same for any grids. */
export const TESTS = String.raw`

class TooManyGrids(BaseException):
    """Ends a run that would never stop."""


class Queue:
    """The course's queue, so that these tests do not depend on another part."""

    def __init__(self, earlier, room):
        self.items = deque(copy.deepcopy(earlier))
        self.taken = []
        self.added = []  # Each new grid, as it was when it was queued.
        self.room = room

    def enqueue(self, item):
        if self.taken and item in self.taken:
            self.taken.remove(item)
        elif len(self.added) < self.room:
            self.added.append(rows(item))
        else:
            raise TooManyGrids
        self.items.append(item)

    def dequeue(self):
        self.taken.append(self.items.popleft())
        return self.taken[-1]

    def get_front(self):
        return self.items[0] if self.items else None

    def is_empty(self):
        return not self.items

    def capacity(self):
        return max(10, len(self.items))

    def __len__(self):
        return len(self.items)


class Call:
    """One call of overflow, and what came of it."""

    def __init__(self, start, steps, held=0):
        self.earlier = [[[n % 2] * len(row) for row in start] for n in range(held)]
        self.grid, self.queue = rows(start), Queue(self.earlier, steps + 1)
        self.added, self.count, self.returned = self.queue.added, None, False
        # A recursive solution goes deeper with every step.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + 4 * steps))
        try:
            self.count = limited(steps, overflow, self.grid, self.queue)
            self.returned = True
        except TooManyGrids:
            pass


def limited(steps, function, grid, *more):
    """Calls a function. One that loops forever ends the tests, which print where it was."""
    seconds = 10 + (steps + 1) * len(grid) * len(grid[0]) / 10000
    faulthandler.dump_traceback_later(seconds, exit=True, file=sys.__stderr__)
    try:
        return function(grid, *more)
    except Exception as error:
        raise AssertionError(said(f"{function.__name__} raised {error!r}")) from error
    finally:
        faulthandler.cancel_dump_traceback_later()


def nesting(grid):
    """For each function that overflow uses, the most calls of it that are open at once."""
    deepest, stack = {}, []

    def measure(frame, event, _):
        if event == "call":
            stack.append(frame.f_code)
            if not any(code.co_name in ("get_overflow_list", "deepcopy") for code in stack):
                deepest[stack[-1]] = max(deepest.get(stack[-1], 0), stack.count(stack[-1]))
        elif event == "return" and stack:
            stack.pop()

    sys.setprofile(measure)
    try:
        Call(grid, 8)
    finally:
        sys.setprofile(None)
    return deepest


def rows(grid):
    try:
        return [list(row) for row in grid]
    except TypeError:
        return [[grid]]


def said(message, **grids):
    """A failure's text, with the stop rule and the grids that it is about."""
    lines = [f"{message} (stop rule: {STOP_RULE})."]
    for name, grid in grids.items():
        lines.append(f"{name.capitalize()}:")
        lines.extend(" ".join(f"{value!s:>3}" for value in row) for row in grid)
    return "\n".join(lines)


def first_wrong_step(case, call):
    for step, grid in enumerate(call.added, start=1):
        if step in case.frames and grid != case.frames[step]:
            return step
    return None


class OverflowTest(unittest.TestCase):
    def calls(self):
        """Each grid twice: with an empty queue, and then with one that holds two grids."""
        return [(case, Call(case.grid, case.steps, held)) for case in CASES for held in (0, 2)]

    def check(self, holds, case, message, **grids):
        if not holds:
            self.fail(said(message, start=case.grid, **grids))

    def check_steps(self, touching):
        for case, call in self.calls():
            step = first_wrong_step(case, call)
            if step and (step in case.touching) == touching:
                grids = {"right": case.frames[step], "queued": call.added[step - 1]}
                self.fail(said(f"The grid after step {step} is wrong", start=case.grid, **grids))

    def test_list(self):
        for case in CASES * 2:
            found = limited(0, get_overflow_list, rows(case.grid))
            cells = None if found is None else sorted(map(tuple, rows(found)))
            message = f"get_overflow_list returned {found}, but should return {case.overflowing}"
            self.check(cells == case.overflowing, case, message)

    def test_step(self):
        self.check_steps(touching=False)

    def test_touching(self):
        self.check_steps(touching=True)

    def test_stop(self):
        for case, call in self.calls():
            added = f"{'' if call.returned else 'over '}{len(call.added)}"
            message = f"The number of grids queued is {added}, but should be {case.steps}"
            # After a wrong step, the run may rightly take another number of steps.
            self.check(first_wrong_step(case, call) or len(call.added) == case.steps, case, message)

    def test_count(self):
        for case, call in self.calls():
            message = (
                f"overflow returned {call.count}, but added {len(call.added)}"
                f" to a queue that held {len(call.earlier)}"
            )
            self.check(not call.returned or call.count == len(call.added), case, message)

    def test_queue(self):
        for case, call in self.calls():
            held, items = len(call.earlier), [rows(item) for item in call.queue.items]
            self.check(items[:held] == call.earlier, case, "What the queue held was changed")
            self.check(items[held:] == call.added, case, "A grid changed after it was queued")

    @unittest.skipIf(STOP_RULE == "stable", "only the takeover edition asks for this")
    def test_grid(self):
        for case, call in self.calls():
            if call.returned and call.added:
                message = "The grid passed in should end equal to the last one queued"
                grids = {"queued": call.added[-1], "left": rows(call.grid)}
                self.check(grids["left"] == grids["queued"], case, message, **grids)

    def test_recursion(self):
        short, long = nesting(SHORT_RUN), nesting(LONG_RUN)
        if not any(depth > short.get(code, 1) for code, depth in long.items()):
            self.fail(said("overflow must be recursive, but goes no deeper in 8 steps than in 2"))


if __name__ == "__main__":
    unittest.main()
`;
