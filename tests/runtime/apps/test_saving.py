"""An app's state as plain data: what comes back, what is refused, and what a rebuild does."""

import json
import math
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kodizi.kit.app import App
from kodizi.kit.app_testing import Player
from kodizi.kit.controls import button
from kodizi.runtime.app_driver import begin, load, respond, resume
from kodizi.runtime.apps.saving import restore, save
from kodizi.runtime.apps.trust import NotPlain
from oyun.uygulama import app as game

CLASSES = """
import array, collections, dataclasses, datetime, decimal, enum, fractions, os, random, re, types
from typing import NamedTuple
from kodizi.kit.app import App
from kodizi.kit.html import raw, tag

class Colour(enum.Enum):
    RED = enum.auto()

class Rights(enum.Flag):
    READ = 1
    WRITE = 2

class Point(NamedTuple):
    x: int
    y: int = 0

@dataclasses.dataclass(frozen=True, slots=True)
class Card:
    rank: int

class Node:
    def __init__(self, value):
        self.value, self.next = value, self
    def step(self):
        return self.value

class Stack(list):
    pass

class Slotted:
    __slots__ = ("a",)

def zero():
    return 0

app = App(0, lambda state, action: state, str)
"""
HOME = "saved_classes"


@pytest.fixture(scope="module")
def names():
    load({"module": HOME, "code": CLASSES})
    return vars(sys.modules[HOME])


def again(value):
    return restore(save(value, None, HOME), None, HOME)


def saved(data):
    return json.dumps({"format": 1, "start": {"type": "NoneType", "parts": []}, "state": data})


ATOMS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
KEYS = ATOMS | st.fractions() | st.binary() | st.tuples(ATOMS, ATOMS)
VALUES = st.recursive(
    KEYS | st.sets(KEYS),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(KEYS, inner),
    max_leaves=12,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(VALUES)
def test_nested_values_come_back(value):
    back = again([value, value])
    assert back == [value, value]
    assert type(back[0]) is type(value)


@pytest.mark.parametrize(
    "source",
    [
        "[1.0, 1, True, 10**40, float('inf'), 2j, range(3), b'\\xff', bytearray(2)]",
        "[Colour.RED, Rights.READ | Rights.WRITE, Point(1), Card(7), Stack([1]), zero, Card]",
        "collections.deque([1, 2], 5), collections.Counter('aab'), collections.OrderedDict(a=1)",
        "collections.defaultdict(list, a=[1]), collections.defaultdict(zero)",
        "datetime.datetime(2026, 1, 2, tzinfo=datetime.UTC), datetime.timedelta(3)",
        "decimal.Decimal('1.50'), fractions.Fraction(1, 3), array.array('i', [1])",
        "types.SimpleNamespace(a=1), re.compile('a+'), frozenset('a'), [sorted, max, len]",
        "tag.li(tag.b('a < b'), class_='x', style='color: var(--kz-bad)')",
    ],
)
def test_what_an_instructor_may_keep_comes_back(names, source):
    value = eval(source, names)
    back = again(value)
    assert (repr(back), type(back)) == (repr(value), type(value))


def test_shared_and_circular_parts_stay_so(names):
    row, node, slotted = [0], names["Node"](5), names["Slotted"]()
    slotted.a = row
    first, second, node, slotted, step = again([row, row, node, slotted, node.step])
    assert first is second is slotted.a
    assert node.next is node is step.__self__


def test_dice_go_on_where_they_were(names):
    dice = names["random"].Random(3)
    assert again(dice).random() == dice.random()
    assert math.isnan(again(math.nan))


def test_arrays_and_tables_come_back():
    import numpy as np
    import pandas as pd

    table = pd.DataFrame({"ad": ["Ada", None], "not": [1.5, 2], "n": [1, 2]})
    table["gün"] = pd.to_datetime(["2026-01-01", "2026-01-02"])
    table["tür"] = pd.Categorical(["a", "b"])
    for each in table, table.set_index(["n", "gün"]), table["not"], table.set_index("gün"):
        assert again(each).equals(each)
    grid, number, dice = again([np.eye(2), np.int64(3), np.random.default_rng(1)])
    assert (grid.tolist(), repr(number)) == ([[1, 0], [0, 1]], "np.int64(3)")
    assert dice.random() == np.random.default_rng(1).random()


@pytest.mark.parametrize(
    "data",
    [
        ["call", "builtins:print", ["ran"], [], [], None],
        ["call", "builtins:getattr", ["", "upper"], [], [], None],
        ["call", ":zero", [], [], [], None],
        ["call", ":os.getcwd", [], [], [], None],
        ["name", "builtins:eval"],
        ["name", ":App"],
        ["name", "this:s"],
        ["method", "", "format"],
        ["method", ["name", ":zero"], "__globals__"],
        ["new", "subprocess:Popen", [], [], [], None],
        ["new", "kodizi.kit.html:Html", ['<b onclick="f()">'], [], [], None],
        ["call", "kodizi.kit.html:Html", ["<img src=x>"], [], [], None],
        ["anything"],
    ],
)
def test_a_saved_text_can_name_only_what_builds_values(names, data, capsys):
    with pytest.raises(NotPlain):
        restore(saved(data), None, HOME)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("state", [Path(), "x" * 400_001], ids=["path", "long"])
def test_a_state_that_is_not_plain_still_plays_and_a_test_can_tell(state):
    player = Player(App(0, lambda *_: state, lambda now: (type(now).__name__, button("Go", "go"))))
    player.press("Go")
    assert type(state).__name__ in player.text
    with pytest.raises(ValueError, match="cannot be saved"):
        player.reload()


def test_a_long_linked_list_is_saved(names):
    head = None
    for value in range(100):
        head, head.next = names["Node"](value), head
    assert again(head).next.value == 98


def rebuilt(before, after):
    """What the app `after` shows of a step that was taken in `before`."""
    header = "from dataclasses import *\nfrom typing import *\nfrom kodizi.kit.app import *\n"
    old, new = ({"module": f"app_{abs(hash(c))}", "code": header + c} for c in (before, after))
    first = begin(old)["state"]
    event = {"kind": "value", "name": "a", "value": 7, "fields": {}}
    reply = resume(new, begin(new)["state"], respond(old, first, first, event)["saved"])
    return reply.get("html", "unfit")


def holding(head, start="S(0)"):
    return f"{head}\napp = App({start}, lambda s, a: S(a.value), repr)"


DATA, RECORD = "@dataclass\nclass S:\n  a: int\n", "class S(NamedTuple):\n  a: int\n"
FROZEN = "@dataclass(frozen=True, slots=True)\nclass S:\n  a: int = 0\n"
SLIDERS = "app = with_sliders(lambda {0}: f'<{{{0}}}>', {1})"


@pytest.mark.parametrize(
    ("before", "after", "shown"),
    [
        (holding(DATA), holding(DATA + "  b: list = field(default_factory=tuple)"), "S(a=7, b=())"),
        (holding(DATA), holding(DATA + "  b: int", "S(0, 4)"), "S(a=7, b=4)"),
        (
            holding(FROZEN),
            holding(FROZEN.replace("  a", "  b: int = 2\n  a"), "S(a=0)"),
            "b=2, a=7",
        ),
        (holding(DATA, "None"), holding(DATA + "  b: int", "None").replace("repr", "id"), "unfit"),
        (holding(RECORD), holding(RECORD + "  b: int = 2"), "S(a=7, b=2)"),
        (holding(RECORD), holding(RECORD + "  b: int", "S(0, 4)"), "unfit"),
        (holding(DATA), "app = App(0, max, str)", "unfit"),
        (
            SLIDERS.format("a", "a=Slider('a', 0, 9)"),
            SLIDERS.format("a, b", "a=Slider('a', 0, 9), b=Slider('b', 3, 9)"),
            "(7, 3)",
        ),
        (
            SLIDERS.format("a", "a=Slider('a', 0, 9)"),
            SLIDERS.format("a", "a=Slider('a', 0, 5)"),
            "unfit",
        ),
    ],
)
def test_a_state_follows_a_changed_app_where_it_can(before, after, shown):
    assert shown in rebuilt(before, after)


def test_the_game_is_the_same_after_a_reload_at_every_step():
    player = Player(game)
    for label in ["Pasta", "Yeni oyun", "Kendi mallarım", "Başlat", "İpucu", "Kitap"]:
        player.press(label)
        player.wait()
        before = player.html
        player.reload()
        assert player.html == before
