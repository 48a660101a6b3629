"""An app's state as versioned text, and its way back into an app that may have changed since."""

import json
from copy import deepcopy
from typing import Any

from kodizi.runtime.apps.plain_data import Reader, Writer
from kodizi.runtime.apps.trust import NotPlain

FORMAT = 1
LONGEST = 400_000  # characters; a browser has about 5,000,000 for all of a site's work


def save(state: object, start: object, home: str) -> str:
    """Raises NotPlain. `start` is the app's first state, and `home` its module."""
    try:
        data = Writer(home).write(state)
        saved = {"format": FORMAT, "start": _outline(start), "state": data}
        text = json.dumps(saved, separators=(",", ":"))
    except RecursionError:
        raise NotPlain("a state that is nested this deeply") from None
    except (ValueError, TypeError, AttributeError) as error:
        raise NotPlain(str(error)) from None
    if len(text) > LONGEST:
        raise NotPlain(f"a state of over {LONGEST:,} characters")
    return text


def restore(text: str, start: object, home: str) -> object:
    """Any exception means that the text does not fit this app."""
    saved = json.loads(text)
    then, now = saved["start"], _outline(start)
    if saved["format"] != FORMAT or then["type"] != now["type"]:
        raise NotPlain("the state of another app")
    reader = Reader(home)
    state = reader.read(saved["state"])
    if type(state) is type(start):
        # A part that the first state has gained or lost since, such as a slider.
        parts = _parts(state)
        for name in set(then["parts"]) - set(now["parts"]):
            parts.pop(name, None)
        for name in now["parts"]:
            if name not in then["parts"]:
                parts.setdefault(name, deepcopy(_parts(start)[name]))
    reader.check_complete()
    return state


def _outline(start: object) -> dict[str, Any]:
    names = [name for name in _parts(start) if isinstance(name, str)]
    return {"type": type(start).__name__, "parts": names}


def _parts(state: object) -> dict[Any, Any]:
    return state if isinstance(state, dict) else getattr(state, "__dict__", {})
