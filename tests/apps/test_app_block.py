import re
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from kodizi.kit.app import App, Refusal, Slider, with_sliders
from kodizi.kit.app_testing import Player
from kodizi.kit.controls import button
from kodizi.runtime.app_driver import load
from support.folder import Folder

MANUAL = Path(__file__).parents[2] / "docs/manual/apps.md"
HELLO = """\
from kodizi.kit.app import App
app = App("<i>", lambda state, action: state, lambda state: state, styles=["look.css"])
"""
FENCE = '```python exec="on" app="on" file="oyunlar/selam.py"\n```\n'


def manual_example(word):
    fences = re.findall(r"^```python[^\n]*\n(.*?)^```$", MANUAL.read_text("utf-8"), re.M | re.S)
    return next(code for code in fences if word in code)


def test_the_manuals_game_passes_the_manuals_test(tmp_path, monkeypatch):
    (tmp_path / "sticks.py").write_text(manual_example("class Game"), "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    names = {}
    exec(manual_example("Player(app)"), names)
    names["test_leaving_a_multiple_of_four_wins"]()

    player = Player(names["app"])
    while "Take 1" in player.buttons:
        player.press("Take 1")
        player.wait()
    assert "The computer wins." in player.text
    del sys.modules["sticks"]


def test_the_manuals_figure_follows_its_slider():
    player = Player(load({"module": "manual_figure", "code": manual_example("with_sliders(")}))
    player.set("Power", 3)
    assert "x to the power 3" in player.html


@pytest.mark.parametrize(("sent", "value"), [("0.1", "1/10"), ("0.333333333333", "1/3")])
def test_a_slider_gives_exact_numbers(sent, value):
    player = Player(with_sliders(lambda x: repr(x), x=Slider("x", 0, 1, step=Fraction(1, 30))))
    player.set("x", sent)
    assert repr(Fraction(value)) in player.text


def test_a_refusal_undoes_what_the_update_had_changed():
    def update(state, action):
        state.append(action.name)
        if action.name == "bad":
            raise Refusal("No.")
        return state

    player = Player(App([], update, lambda s: (s, button("A", "bad"), button("B", "good"))))
    player.press("A")
    assert player.message == "No."
    player.press("B")
    assert player.text == "good A B"


def test_an_update_that_returns_nothing_names_the_action():
    player = Player(App(0, lambda state, action: None, lambda state: button("A", "go")))
    with pytest.raises(TypeError, match="no state for the action 'go'"):
        player.press("A")


def test_an_overlong_link_never_reaches_the_app():
    player = Player(App("", lambda s, a: s, lambda s: s, open_link=lambda state, text: text))
    player.open_link("x" * 8001)
    assert (player.text, "8000" in player.message) == ("", True)


def test_the_build_writes_the_first_view_and_the_styles(tmp_path):
    files = {"course_code/oyunlar/selam.py": HELLO, "course_code/oyunlar/look.css": "a > b {}"}
    html = Folder(tmp_path).write(files).page(FENCE).html()
    assert '<style>a > b {}</style><div data-part="view">&lt;i&gt;</div>' in html


@pytest.mark.parametrize(
    ("code", "cause"), [(HELLO, "there is no 'look.css'"), ("x = 1", "defines no app")]
)
def test_a_faulty_app_fails_the_build(tmp_path, code, cause):
    [problem] = (
        Folder(tmp_path).write({"course_code/oyunlar/selam.py": code}).page(FENCE).problems()
    )
    assert "docs/index.md:1" in problem
    assert cause in problem


def test_an_error_in_a_fence_names_its_line(tmp_path):
    [problem] = Folder(tmp_path).page('```python exec="on" app="on"\nx = 0\n1 / x\n```').problems()
    assert "docs/index.md:3" in problem
    assert "ZeroDivisionError" in problem
