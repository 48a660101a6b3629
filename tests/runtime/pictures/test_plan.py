"""Which values become pictures, and what points into them."""

import ast

import pytest

from kodizi.runtime.pictures.indexes import find_indexes
from support.pictures import GALLERY, STYLES
from support.replay import replay

EXPECTED = {
    "binary-search": {"cells"},
    "sort": {"cells"},
    "reversal": {"chain"},
    "tree": {"tree"},
    "table": {"grid"},
    "graph": {"graph", "cells"},
    "recursion": {"calls"},
    "avl": {"tree", "calls"},
    "class_expression": {"tree"},
    "cycle": {"chain"},
    "dataclass_tree": {"tree", "calls"},
    "dict_nodes": {"chain"},
    "dijkstra": {"graph", "cells"},
    "directed_dfs": {"graph", "calls"},
    "doubly_linked": {"chain"},
    "folders": {"tree", "calls"},
    "hanoi": {"calls"},
    "large_table": {"grid"},
    "long_search": {"cells"},
    "maze": {"grid", "cells"},
    "merge_sort": {"cells", "calls"},
    "numpy_heat": {"grid"},
    "palindrome": {"cells"},
    "pandas_grades": {"grid"},
    "parent_rotation": {"tree"},
    "quicksort": {"cells", "calls"},
    "ring_buffer": {"cells"},
    "slots_queue": {"chain"},
    "trie": {"tree"},
    "tuple_expression": {"tree", "calls"},
    "weighted_pairs": {"graph"},
}


def kinds(result):
    assert result["error"] is None
    assert not result["trace"]["truncated"]
    plan = result["trace"].get("pictures")
    if not plan:
        return set()
    named = {"cells": "cells", "strings": "cells", "grids": "grid", "graphs": "graph"}
    found = {kind for key, kind in (named | {"calls": "calls"}).items() if plan[key]}
    return found | {family["picture"] for family in plan["families"]}


@pytest.mark.parametrize("name", GALLERY | STYLES)
def test_each_program_gets_its_pictures_and_prints_what_it_would(run, name):
    code = (GALLERY | STYLES)[name]
    result = run(code)
    assert kinds(result) == EXPECTED[name]
    assert result["output"] == run(code, trace=False)["output"]


@pytest.mark.parametrize(
    "code",
    [
        "xs = [3, 1, 2]\nprint(sum(xs))",
        "nested = [1, [2, 3]]\nnested.append(4)",
        "ragged = [[1], [2, 3], [4, 5, 6]]",
        "marks = {'Ali': [70, 80], 'Can': [55, 90]}",
        "likes = {'Ali': ['çay'], 'Can': ['kahve', 'çay']}",
        "people = {1: {'name': 'Ali', 'age': 20}, 2: {'name': 'Can', 'age': 21}}",
        "class P:\n    def __init__(s):\n        s.left = s.right = s.next = 1\np = P()",
        "class A: pass\nclass B: pass\na, b = A(), B()\na.owner, b.pet = b, a",
        "def f(n):\n    return n\nf(f(1))",
    ],
)
def test_what_fits_no_shape_gets_no_picture(run, code):
    assert kinds(run(code)) == set()


@pytest.mark.parametrize(
    ("name", "links", "back"),
    [
        ("doubly_linked", ["sonraki"], "önceki"),
        ("parent_rotation", ["a", "b"], "up"),
        ("dict_nodes", ["'rest'"], None),
        ("tuple_expression", ["1", "2"], None),
    ],
)
def test_links_are_known_by_where_they_lead(run, name, links, back):
    (family,) = run(STYLES[name])["trace"]["pictures"]["families"]
    assert (family["links"], family.get("back")) == (links, back)


def test_a_search_tree_of_sorted_keys_is_still_a_tree(run):
    code = GALLERY["tree"].replace("[3, 10, 1, 6, 14, 7]", "[9, 10, 11]").split("print")[0]
    assert kinds(run(code)) == {"tree"}


def test_a_graph_knows_its_direction_and_what_a_search_keeps(run):
    def graph(code):
        return run(code)["trace"]["pictures"]["graphs"][0]

    assert [graph(STYLES[name])["directed"] for name in ("dijkstra", "directed_dfs")] == [
        False,
        True,
    ]
    assert len(graph(STYLES["dijkstra"])["values"]) == len(graph(GALLERY["graph"])["marks"]) == 1
    assert graph(STYLES["weighted_pairs"])["position"] == 0


def test_calls_are_told_apart_by_the_arguments_that_differ(run):
    assert run(STYLES["quicksort"])["trace"]["pictures"]["calls"] == {"sırala": ["alt", "üst"]}


@pytest.mark.parametrize(
    ("code", "function", "expected"),
    [
        (GALLERY["binary-search"], "search", {("items", 0): {"lo", "mid", "hi"}}),
        (GALLERY["table"], "", {("paths", 0): {"i"}, ("paths", 1): {"j"}}),
        (STYLES["quicksort"], "sırala", {("dizi", 0): {"alt", "üst", "p"}}),
        (STYLES["ring_buffer"], "Ring.put", {("self.slots", 0): {"self.front", "self.rear"}}),
        ("n = len(a)\nfor i in range(n):\n    total += a[n - i - 1] + a[i]", "", {("a", 0): {"i"}}),
        ("for i, x in enumerate(a):\n    best = i", "", {("a", 0): {"i", "best"}}),
    ],
)
def test_pointers_are_the_names_used_as_places(code, function, expected):
    indexes = find_indexes(ast.parse(code))[function]
    assert {(each["of"], each["axis"]): set(each["names"]) for each in indexes} == expected


def test_a_step_tells_the_cells_that_it_read(run):
    reads = [step["read"] for step in run(GALLERY["table"])["trace"]["steps"] if "read" in step]
    assert [[read[1:] for read in step] for step in reads[:2]] == [
        [[0, 1], [1, 0]],
        [[0, 2], [1, 1]],
    ]


def test_a_long_list_is_recorded_where_the_work_is(run):
    runs = {}
    for state in replay(run(STYLES["long_search"])):
        runs |= {start: texts for _, start, texts in state.step.get("far", [])}
        known = {at + n: text for at, texts in runs.items() for n, text in enumerate(texts or [])}
        middle = state.values().get("orta")
        if middle and state.step["line"] < 10:
            assert known[middle] == str(middle**2)
            assert len(known) <= 32
    assert known[777] == "-1"


def test_a_step_that_changes_nothing_stores_nothing(run):
    code = "import numpy as np\nm = np.ones((99, 99))\nxs = [0] * 999\nxs[500] = m[50, 50]\n"
    steps = run(code + "for i in range(9):\n    pass")["trace"]["steps"]
    assert {key for step in steps[5:] for key in step} == {"event", "line", "variables"}


def test_arrays_and_frames_show_their_entries(run):
    *_, last = replay(run(STYLES["pandas_grades"]))
    frame = last.heap[last.variables["notlar"]]
    assert frame["table"]["columns"] == ["vize", "final", "ortalama", "geçti"]
    assert frame["table"]["rows"] == ["Ali", "Işıl", "Can"]
    assert last.values()["notlar"][:4] == [55, 70, 64.0, "evet"]
    *_, last = replay(run("import numpy as np\nm = np.arange(6).reshape(2, 3)\nx = m[1, 2]"))
    assert (last.value(last.variables["m"]), last.variables["x"]) == ([*range(6)], ["number", "5"])


def test_the_state_after_the_step_limit_keeps_its_picture(run):
    result = run("xs = [0] * 5\nfor i in range(9000):\n    xs[i % 5] += 1")
    *_, last = replay(result)
    assert last.variables["xs"] in result["trace"]["pictures"]["cells"]
