from concurrent.futures import ThreadPoolExecutor

import pytest

from kodizi.kit.app import App
from kodizi.kit.app_testing import Player
from kodizi.kit.controls import button, field, form
from kodizi.kit.html import tag
from kodizi.runtime.formatting import SiteLocale, format_value

ENGLISH = SiteLocale.of({"language": "en", "decimal": ".", "percent": "#%"})


def test_a_locale_ends_with_its_job_even_after_an_error():
    with pytest.raises(ZeroDivisionError), ENGLISH:
        assert format_value(0.5) == "0.5"
        raise ZeroDivisionError
    assert format_value(0.5) == "0,5"


def test_a_locale_holds_in_the_programs_threads():
    with ENGLISH, ThreadPoolExecutor() as pool:
        assert pool.submit(format_value, 0.5, ".0%").result() == "50%"


def test_a_player_speaks_the_language_in_force():
    app = App(
        0.5,
        lambda _, action: action.number("x"),
        lambda ratio: (tag.p(ratio), form(field("Ratio", "x"), button("OK", "ok"))),
    )
    with ENGLISH:
        player = Player(app)
        player.set("Ratio", "abc")
        player.press("OK")
    assert "0.5" in player.text
    assert "is not a number" in player.message
