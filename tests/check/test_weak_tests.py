"""`kodizi check` shows the changes to an answer that its tests do not notice."""

from kodizi.runtime.exercises.changes import changes_of
from support.suites import page_of

ANSWER = """\
def say(sayilar):
    adet = 0
    i = 0
    while i < len(sayilar):
        if sayilar[i] >= 10:
            adet += 1
        i += 1
    return adet"""
STARTER = "def say(sayilar): ..."


def advice(folder):
    checked = folder.check()
    assert checked.exit_code == 0, checked.output
    return [line for line in checked.output.split("\n") if line.startswith("docs/")]


def test_changes_that_pass_are_shown_with_their_lines_until_tests_catch_them(folder):
    folder.page(page_of(starter=STARTER, answer=ANSWER, tests="assert say([20, 3, 30]) == 2"))
    first, told = advice(folder), "docs/index.md:{}: the tests of 'x' still pass with {}."
    assert told.format(16, "`sayilar[i] > 10` for `sayilar[i] >= 10`") in first
    assert told.format(18, "`i += 2` for `i += 1`") in first
    entries = {path: path.stat().st_ino for path in (folder.root / ".cache").rglob("runs/*")}
    assert advice(folder) == first
    assert entries and entries == {path: path.stat().st_ino for path in entries}
    folder.page(
        page_of(
            starter=STARTER,
            answer=ANSWER,
            tests="assert say([10, 10, 9]) == 2\nassert say([10]) == 1",
        )
    )
    assert advice(folder) == []


def test_an_answer_in_a_file_is_named_there(folder):
    folder.write({"course_code/say.py": ANSWER + "\n"})
    page = page_of(starter=STARTER, answer="", tests="assert say([10, 10, 3]) == 2")
    folder.page(page.replace("@answer\n```python\n\n", '@answer\n```python file="say.py"\n'))
    assert (
        "course_code/say.py:5: the tests of 'x' still pass with `sayilar[i] >= 9`"
        in folder.check().output
    )


def test_a_distractor_is_also_tried_as_an_added_line(folder):
    lines = "def f(a, b):\n    if a > b:\n        return a\n    return b"
    tests = "assert f(2, 1) == 2\nassert f(1, 3) == 3"
    folder.page(page_of(parsons=lines, **{"distractor: Yanlış.": "if a > 0:"}, tests=tests))
    assert any("the distractor `if a > 0:` added" in line for line in advice(folder))


def test_comparisons_bounds_constants_and_lines_are_changed():
    code = (
        'def f(n):\n    """Doc."""\n    for i in range(n):\n        n = min(n, 2)\n    return n < 0'
    )
    found = {change.description for change in changes_of(code)}
    assert found >= {
        "`n <= 0` for `n < 0`",
        "`for i in range(n - 1):` for `for i in range(n):`",
        "`min(n, 3)` for `min(n, 2)`",
        "`max(n, 2)` for `min(n, 2)`",
        "`n = min(n, 2)` left out",
    }
    assert not any("Doc" in description for description in found)
