"""Recording must not use up a student's time limit, and the clock must not change a build."""

import pytest

from kodizi.course.settings import course_from
from kodizi.run.runner import Runner

SLOW = """
import time
before = 1
end = time.monotonic() + 4.1
{wait}
after = 2
print("done")
"""
WAITS = {
    "in its own lines": "time.sleep(4.1)",
    "in a library": "exec('while time.monotonic() < end: time.sleep(0.001); (lambda: 0)()')",
}


@pytest.mark.parametrize("wait", WAITS)
def test_only_a_students_recording_ends_with_the_clock(tmp_path, wait):
    settings = {"theme": "kodizi", "extra": {"kodizi": {"limits": {"seconds": 10}}}}
    runner = Runner(course_from(settings, tmp_path))
    code = SLOW.format(wait=WAITS[wait])
    program = {"kind": "program", "code": code, "path": "slow.py", "cwd": "."}
    program |= {"answers": [], "trace": True, "notes": []}
    try:
        jobs = [runner.submit([cell]) for cell in (program, {**program, "original": code})]
        (built,), (students,) = (job.result() for job in jobs)
    finally:
        runner.close()
    for result, is_whole in ((built, True), (students, False)):
        steps = result["trace"]["steps"]
        names = {
            name
            for step in steps
            if step["event"] != "end"
            for _, name, _ in step.get("variables", [])
        }
        assert ("before" in names, "after" in names) == (True, is_whole)
        assert result["trace"]["truncated"] is not is_whole
        assert ([*result["output"][0]], result["stop"]) == (["out", "done\n"], None)
