"""A step looks only at what its line can change, and still holds the program's whole true state."""

import gc
import random
import sys
from collections import deque
from textwrap import dedent, indent

import pytest

from support.replay import replay

SHOWN = 50  # entries of a container
OPENING = """\
import heapq
from bisect import insort
from collections import {imported}
class Node:
    def __init__(self, held):
        self.held = held
        self.link = self
    def push(self, value):
        self.held.append(value)
        return self.held
    def __add__(self, other):
        self.link = other
        return 1
def give(xs):
    for k in range(2):
        xs.append([k])
        got = yield xs[-1]
def fresh(n):
    made = [[n], [n + 1]]
    return made
def swap():
    global ys, n
    n += 1
    ys = [[n]]
    return [n]
def down(depth, mine, outer):
    outer.append([depth])
    got = depth and down(depth - 1, [depth], mine)
    mine.append(got)
    return len(mine)
def counter():
    total = 0
    def bump():
        nonlocal total
        total += 1
    return bump
def work(xs, ys, n):
{work}
    return xs
n, xs, ys, row = 0, [[1], [2]], [[3]], [0]
d, seen, queue = {{0: [[0]]}}, set(), deque([[5], [6]])
groups, bump = {groups}, counter()
node, other = Node([[7]]), Node([[8]])
heap, long, table = [1], list(range(49)), [[0] * 60, [0] * 60]
"""
# Lists of lists, which are never empty.
LISTS = ["xs", "ys", "d[0]", "node.held", "node.link.held", "other.held"]
ROWS = ["[n]", "row", "L[0]", "L[-1]", "fresh(n)[0]", "[fresh(n + 2)[1][0]]", "swap()", "list(row)"]
TEXT = """\
n += 1
n = (n * 7 + 3) % 60
L = L
L = [R, R]
L = fresh(n)
L = [each for each in L]
L, L = L, L
L[0], L[-1] = R, R
L[0] = R
L[0][0] = n
L[-1][0] += 1
L[-1] += [n]
L += [R]
L[1:] = [R]
del L[1:]
L.append(R)
L.insert(0, R)
L.reverse()
L.sort(key=lambda each: -each[0])
xs.append([xs.pop()[0] + 1]) if len(xs) > 1 else 0
row = [queue.pop()[0] + 1] if queue else R
row = R
row.append(n)
if n % 2: row = R
row = None; row = [n]
queue.append(R)
queue.extend([[n], [n + 1]])
row = queue.popleft() if queue else row
queue.rotate(1)
L.append(queue.popleft() if queue else [0])
d[n % 3 + 1] = L
d.pop(n % 3 + 1, None)
d.setdefault(n % 5, [[n]]).append(R)
d.update({4: L})
seen.add(n)
seen ^= {n % 4}
seen.discard(n)
groups[n % 3].append(n)
n += len(groups[n % 7])
node.link = other
node.link.link = Node(L)
node, other = other.link, node
other = Node(fresh(n))
node.push(R)
n += node + other
bump()
heapq.heappush(heap, n)
insort(heap, n)
n += heapq.heappushpop(heap, n) % 2
long.append(n)
long[n % len(long)] += 1
table[1][n % 60] = n
long[n % 45] = table[1][n % 60 - 1]
long.insert(0, long.pop())
long.pop(0) if len(long) > 45 else 0
table[n % 2][n % 60] = table[0][n % 59] + 1
for row in give(L): pass
n += sum(each[0] for each in L) % 2
n += len([row.append(k) for k in range(2)])
n, (row, *rest) = 1, fresh(n)
n += (last := len(L))
down(23 if n % 5 == 0 else 2, [], [])
"""
LINES = TEXT.splitlines()
# Each makes a change that the line which causes it does not name.
INDIRECT = {
    "a method that is passed on": "lazy = map(xs.append, [[1], [2]])\nfor _ in lazy:\n    n += 1",
    "a key": "n = max([[1], [2]], key=lambda each: xs.append(each) or 0)[0]",
    "a generator expression": "lazy = (xs.append([k]) for k in (1, 2))\nn = len(list(lazy))",
    "an instance's dict": "own = vars(node)\nown['link'] = other\nnode.held = ys",
    "the globals": "globals()['n'] = 5\nrow = [n]",
    "a library": "import random\nrandom.Random(1).shuffle(long)\nn = 1",
    "a library's method": "import operator\noperator.setitem(xs, 0, [9])\nn = 1",
    "a function in a variable": "push = heapq.heappush\npush(heap, 0)\nn = 1",
    "a full deque": "last = deque([[0]], 1)\nlast.extend(map(list, [(1,), (2,), (3,)]))\nn = 1",
    "a path that a call moves": "def move():\n    node.held = ys\n    return [0]\n"
    "old = node.held\nnode.held.append(move())\nn = 1",
    "a key that a call moves": "xs[n] += swap()\nn = 0",
    "a list that holds itself": "xs[0] = xs\nxs[0][0] = [4]\nxs[0] = xs\nxs = ys\nn = 1",
    "an exception's name": "try:\n    n = 1 // n\nexcept Exception as error:\n    n = 2\nn = 3",
    "more objects than are drawn": "many = [[[k], [k], [k], [k]] for k in range(50)]\nrow = [1]\n"
    "for each in many:\n    each[3].append(1)\n    row = each[2]\nmany = None\nn = 1",
}


def generated(seed):
    chance = random.Random(seed)

    def line(template):
        while "R" in template:
            template = template.replace("R", chance.choice(ROWS), 1)
        while "L" in template:
            template = template.replace("L", chance.choice(LISTS), 1)
        return template.replace(": pass", ":\n    pass")

    def lines(count, templates):
        return "\n".join(line(chance.choice(templates)) for _ in range(count))

    local = [each for each in LINES if not each.startswith(("seen ^", "node,", "other ="))]
    work = "global row\n" + lines(6, local)
    main = lines(25, [*LINES, *["L = work(L, L, n)"] * 4])
    return program(f"for _ in range(2):\n{indent(main, '    ')}", work, has_defaults=seed % 2)


def program(main, work="pass", has_defaults=False):
    return (
        OPENING.format(
            imported="defaultdict, deque" if has_defaults else "deque",
            groups="defaultdict(list)" if has_defaults else "{k: [] for k in range(7)}",
            work=indent(work, "    "),
        )
        + main
    )


def true_states(source):
    """Every frame's variables, wherever the tracer makes a step."""
    states, stack, running = [], [], {}

    def take(frame, event, argument):
        name = frame.f_code.co_name
        if frame.f_code.co_filename != "plain" or name in ("<genexpr>", "<listcomp>", "<dictcomp>"):
            return None
        if name == "Node" or (event == "exception" and argument[0] is StopIteration):
            return take if name != "Node" else None
        if event == "call":
            stack.append(frame)
        is_step = event != "line" or running.get(frame) not in (None, frame.f_lineno)
        if is_step and (len(stack) > 1 or event != "call"):
            shown = [stack[0], *stack[1:][-20:]]
            copies = {}
            states.append([copy_of(dict(each.f_locals), copies) for each in shown])
        is_entered = event == "call" and frame.f_lineno <= frame.f_code.co_firstlineno
        running[frame] = None if event == "exception" or is_entered else frame.f_lineno
        if event == "return":
            del running[stack.pop()]
        return take

    previous = sys.gettrace()
    gc.disable()  # or a finalizer of pytest's could be traced
    sys.settrace(take)
    try:
        exec(compile(source, "plain", "exec"), {"__name__": "__main__"})
    finally:
        sys.settrace(previous)
        gc.enable()
    return states


def copy_of(value, copies):
    """An object is [its kind, its items as the tracer lists them]. Sharing is kept."""
    if value is None or isinstance(value, int | str):
        return repr(value)
    if id(value) not in copies:
        if isinstance(value, dict):
            kind, items = "dict", [each for pair in value.items() for each in pair]
        elif isinstance(value, list | tuple | set | deque):
            kind, items = "sequence", list(value)
        elif type(value).__name__ == "Node":
            kind, items = "object", [each for pair in vars(value).items() for each in pair]
        elif getattr(value, "__name__", "") == "bump":
            kind, items = "object", ["total", value.__closure__[0].cell_contents]
        else:
            return None
        copies[id(value)] = copy = [kind, [], value]
        is_hidden = kind == "dict" and "__builtins__" in value
        copy[1] += [
            None if is_hidden and at % 2 and items[at - 1][:2] == "__" else copy_of(each, copies)
            for at, each in enumerate(items)
        ]
    return copies[id(value)]


def check(source, result):
    assert (result["error"], result["trace"]["truncated"]) == (None, False)
    far = {}
    for state, frames in zip(list(replay(result))[1:], true_states(source), strict=True):
        far |= {(number, start): texts for number, start, texts in state.step.get("far", [])}
        place = state.step["event"], source.split("\n")[state.step["line"] - 1]
        waiting = []
        shown = [state.frames[0], *state.frames[1:][-20:]]
        for (_, variables), (_, items, _) in zip(shown, frames, strict=True):
            true = {name[1:-1]: each for name, each in zip(items[::2], items[1::2], strict=True)}
            names = {name for name in true if name[:2] != "__"}
            assert variables.keys() <= names, place
            # From 3.12 on, a comprehension's variable is in the frame while it runs.
            assert names - variables.keys() <= {"each", "k"}, place
            waiting += [(variables[name], true[name]) for name in variables]
        found = compare(waiting, state.heap, far, place)
        assert "value" in state.step or found == state.heap.keys(), place


def compare(waiting, heap, far, place):
    """Gives the objects that it met."""
    copies, numbers = {}, {}
    for recorded, true in waiting:
        if not isinstance(recorded, int):
            is_cut = recorded[0] == "opaque" and len(heap) >= 160
            assert true is None or is_cut or recorded[1].strip("'") == true.strip("'"), place
        elif recorded in copies:
            assert copies[recorded] is true, place
        else:
            copies[recorded], described, (kind, items, _) = true, heap[recorded], true
            assert numbers.setdefault(id(true), recorded) == recorded, place
            width = 1 if kind == "sequence" else 2
            assert described.get("more", 0) == max(len(items) // width - SHOWN, 0), place
            waiting += zip(described["items"], items[: SHOWN * width], strict=True)
            for (number, start), texts in far.items():
                if number == recorded and texts:
                    waiting += [
                        (text if isinstance(text, int) else ("far", text), items[start + at])
                        for at, text in enumerate(texts)
                    ]
    return copies.keys()


@pytest.mark.parametrize("seed", range(12))
def test_each_step_of_a_generated_program_holds_the_true_state(run, seed):
    source = generated(seed)
    check(source, run(source))


@pytest.mark.parametrize("name", INDIRECT)
def test_a_change_that_its_line_does_not_name_is_seen_at_once(run, name):
    source = program(INDIRECT[name])
    check(source, run(source))


def test_a_change_by_a_thread_is_seen(run):
    source = """
        import threading, time
        xs, go = [], threading.Lock()
        go.acquire()
        threading.Thread(target=lambda: (go.acquire(), xs.append(1))).start()
        go.release()
        while not xs:
            time.sleep(0.01)
        n = 1
    """
    *_, last = replay(run(dedent(source)))
    assert last.values()["xs"] == [1]


def test_a_change_by_a_finalizer_is_seen_whenever_the_collector_runs(run):
    source = """
        class A:
            def __del__(self):
                log.append(1)
        log, a = [], A()
        a.own = a
        a = None
        while not log:
            a = [[] for _ in range(5)]
    """
    *_, last = replay(run(source))
    assert last.values()["log"] == [1]


def test_the_objects_of_a_cycle_go_together_and_in_a_fixed_order(run):
    source = "a = first = []\nfor _ in range(20):\n    a = [a]\nfirst.append(a)\nfirst = 0\na = 0"
    gone = run(source)["trace"]["steps"][-1]["heap"]
    assert gone == [[number, None] for number in [21, *range(1, 21)]]


def test_a_large_heap_does_not_end_the_recording_early(run):
    source = "t = [[[r], [r]] for r in range(50)]\nfor i in range(4000):\n    t[i % 50][0][0] += 1"
    assert not run(source)["trace"]["truncated"]


@pytest.mark.parametrize(
    "line", ["d[0] += 1", "d[99] = 0", "xs.append(0)", "xs.pop(0)", "queue.popleft()"]
)
def test_a_small_change_is_stored_without_the_rest_of_its_object(run, line):
    opening = "xs = list(range(40))\nd, queue = dict.fromkeys(xs, 0), deque(range(80))"
    step = run(f"from collections import deque\n{opening}\n{line}")["trace"]["steps"][-1]
    assert "heap" not in step
    assert len(step.get("entries", [])) <= 2
