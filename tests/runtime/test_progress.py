"""What a running program tells the page."""

import ast
from unittest.mock import Mock

import pytest

from kodizi.course.settings import course_from
from kodizi.runtime import progress
from kodizi.runtime.position import Locator


@pytest.fixture
def limits(tmp_path):
    return course_from({"theme": "kodizi"}, tmp_path).limits


def test_a_pulse_after_the_program_has_failed_keeps_its_last_place(monkeypatch, limits):
    monkeypatch.setattr(progress, "MONITORING", Mock())  # pulses alone, on any Python
    tree, events = ast.parse("a = []\npulse()\nraise MemoryError"), []
    code = compile(tree, "main.py", "exec")
    reports = progress.Progress(
        Locator("main.py", tree, limits), Mock(is_busy=False), None, events.append
    )
    reports.start(code)
    with pytest.raises(MemoryError):
        exec(code, {"pulse": reports.pulse})
    reports.pulse()
    assert [event["position"] for event in events] == [{"line": 2}]
