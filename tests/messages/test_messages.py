import json
from pathlib import Path
from string import Formatter

import pytest

import kodizi.messages
from kodizi.runtime.errors import HINTS

FOLDER = Path(kodizi.messages.__file__).parent


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_both_languages_have_the_same_messages_and_fields(path):
    def fields(messages):
        return {
            key: {f for _, f, _, _ in Formatter().parse(text) if f}
            for key, text in messages.items()
        }

    catalogue = json.loads(path.read_bytes())
    assert fields(catalogue["tr"]) == fields(catalogue["en"])


def test_every_hint_has_an_explanation():
    explained = json.loads((FOLDER / "errors.json").read_bytes())["tr"]
    assert {key for _, _, key in HINTS} <= explained.keys()
