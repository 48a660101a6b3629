"""An instructor cannot publish a broken exercise, and is told where and how to mend it."""

import json
import re
from html import unescape

import pytest

SOLUTION = "@solution: Böyle."
CHOICES = "@right: a\n@reason: r\n@wrong: b\n@reason: s"
HERE = "<<"  # marks the line that the message must name


def fence(word, code):
    return f"@{word}\n```python\n{code}\n```\n"


def exercise(parts, options="", name="x", first=""):
    return f"/// exercise | Başlık{first}\n    id: {name}\n{options}\nSoru?\n\n{parts}\n///\n"


def whole(parts, options=""):
    """A fault of the exercise as a whole, which is reported at its first line."""
    return exercise(parts, options, first=HERE)


def code(tests="assert f(2) == 4", starter="def f(x): ...", more="", answer="return x * x"):
    answer = fence("answer", f"def f(x):\n    {answer}")
    return exercise(fence("starter", starter) + answer + fence("tests", tests) + more + SOLUTION)


def number(parts, options=""):
    return exercise(f"{parts}\n{SOLUTION}", options)


def traced(parts, program="a = 1\nb = [a]\na = 2"):
    return number(fence("trace", program) + parts)


def parsons(lines, more=""):
    return number(
        fence("parsons" + HERE * (not more), lines) + more + fence("tests", "assert f() == 1")
    )


BROKEN = {
    "block name": ("/// exercize | A<<\n///", "Did you mean 'exercise'"),
    "unclosed": ("/// exercise | A<<\n    id: a\n\nSoru", "Close it with ///"),
    "no title": ("/// exercise<<\n    id: a\n///", "needs a plain title"),
    "no id": ("/// exercise | A<<\n\nSoru\n@open\n///", "Write `id: some-name`"),
    "same id": (exercise(CHOICES) + whole(CHOICES), "already used at docs/index.md:1"),
    "option": (whole(CHOICES, "    selct: all\n"), "Did you mean 'select'"),
    "option form": (exercise(CHOICES, "    select all<<\n"), "`name: value`"),
    "foreign option": (whole(CHOICES, "    tolerance: 1\n"), "no option 'tolerance'"),
    "no question": ("/// exercise | A<<\n    id: a\n\n" + CHOICES + "\n///", "no question"),
    "no answer": (whole(SOLUTION), "asks for no answer"),
    "no solution": (whole("@number 1: n"), "no @solution"),
    "part": (number("@number 1: n\n@hnit: a<<"), "Did you mean '@hint'"),
    "two kinds": (number("@number 1: n\n@open<<"), "Make two exercises"),
    "foreign part": (number("@open\n@mistake 1: a<<"), "has no @mistake"),
    "part twice": (exercise("@open\n@solution: a\n@solution: b<<"), "only one @solution"),
    "no colon": (number("@open\n@hint Bak<<"), "`@hint: text`"),
    "no argument": (number("@number: n<<"), "needs Python before its colon"),
    "no label": (number("@number 1<<"), "has no text"),
    "no code": (number("@open\n@setup<<"), "Put a ```python fence"),
    "lost text": (number("@open\n" + fence("setup<<", "a = 1") + "Metin"), "never be shown"),
    "exec": (number('@open\n@setup\n```python exec="on"<<\n1\n```'), "Remove exec"),
    "file": (number('@open\n@setup\n```python file="yok.py"<<\n```'), "yok.py"),
    "setup raises": (number("@open\n" + fence("setup", "a = 1\nb = c<<")), "NameError"),
    "value raises": (number("@open\n@hint: a\n`#!value yok`<<"), "`yok` raised NameError"),
    "answer raises": (number("@number 1 / 0: n<<"), "ZeroDivisionError"),
    "decimal comma": (number("@number 0,5: n<<"), "decimal with a point"),
    "nan": (number("@number float('nan'): n<<"), "Make it a number"),
    "tolerance": (number("@number 1 ± çok: n<<"), "is not a tolerance"),
    "right mistake": (number("@number 1 / 3: n\n@mistake 0.33: a<<"), "would be marked right"),
    "same mistake": (number("@number 1: n\n@mistake 2: a\n@mistake 2: b<<"), "never be shown"),
    "early mistake": (number("@mistake 2: a<<\n@number 1: n"), "below the @number"),
    "no reason": (exercise("@right: a<<\n@wrong: b\n@reason: s"), "`@reason: why`"),
    "stray reason": (exercise(CHOICES + "\n@reason: t<<"), "follows no choice"),
    "same choice": (exercise(CHOICES + "\n@wrong: a<<\n@reason: t"), "repeats"),
    "none right": (whole(CHOICES.replace("@right", "@choice 1 > 2")), "no choice is right"),
    "two right": (whole(CHOICES.replace("@wrong", "@right")), "`select: all`"),
    "all right": (whole(CHOICES.replace("wrong", "right"), "    select: any\n"), "no answer could"),
    "not a bool": (exercise(CHOICES.replace("@right: a", "@choice 3: a<<")), "True or False"),
    "no draw": (whole(CHOICES, "    deal: on\n"), "needs a @setup"),
    "same deals": (exercise(fence("setup<<", "a = 1") + CHOICES, "    deal: on\n"), "the same"),
    "rare deal": (
        number(
            fence("setup", "from random import randrange\na = randrange(20)")
            + "@number 1 / a: n<<",
            "    deal: on\n",
        ),
        "ZeroDivisionError",
    ),
    "answer fails": (code("assert f(2) == 4\nassert f(3) == 6<<"), "got:      9"),
    "answer crashes": (code("assert f(2) == 4<<", answer="return y"), "NameError"),
    "answer loops": (code("assert f(2) == 4<<", answer="while True:\n        x += 1"), "no end"),
    "answer syntax": (code(answer="return (<<"), "SyntaxError"),
    "starter passes": (
        code(starter="f = lambda x: x + x").replace("@starter", "@starter<<"),
        "the starter passes",
    ),
    "no tests": (code("x = 1").replace("@tests", "@tests<<"), "checks nothing"),
    "test of another": (code("from math import sqrt as f<<\nassert f(4) == 2"), "hides"),
    "test raises": (code("assert f(2) == 4\nx = 1 / 0<<"), "raised ZeroDivisionError"),
    "test function fails": (code("def test_a():\n    assert f(2) > 4<<"), "answer fails"),
    "test twice": (code("def test_a(): f(1)\ndef test_a(): f(2)<<"), "replaces an earlier"),
    "test uncalled": (code("assert f(1)\ndef dene():<<\n    assert f(2)"), "nothing calls"),
    "test nested": (code("if True:\n    def test_a():<<\n        assert f(2)"), "never run"),
    "test fixture": (code("def test_a(yok):<<\n    assert f(2)"), "no fixture is named `yok`"),
    "tests too many": (
        code("for n in range(600):\n    assert f(n) >= 0").replace("@tests", "@tests<<"),
        "over 500",
    ),
    "mistake passes": (code(more="@mistake answer.replace('*', '+'): a<<\n"), "Add a test"),
    "mistake is answer": (code(more="@mistake answer.replace('?', ''): a<<\n"), "changes nothing"),
    "mistakes alike": (
        code(more="@mistake 'f = abs': a\n@mistake: b<<\n```python\nf = int\n```\n"),
        "tells them apart",
    ),
    "parsons indent": (parsons("def f():\n  return 1"), "four spaces"),
    "distractor works": (
        parsons("def f():\n    return 1", fence("distractor: a<<", "return 2 - 1")),
        "the tests pass with `return 2 - 1`",
    ),
    "silent": (number(fence("output<<", "a = 1")), "prints nothing"),
    "output crashes": (number(fence("output", "print(1)\n1 / 0<<")), "ZeroDivisionError"),
    "output asks": (number(fence("output", "print(input())<<")), "more input"),
    "output mistake": (number(fence("output", "print([1,2])") + "@mistake '[1,2]': a<<"), "right"),
    "unknown variable": (traced("@predict c: c<<"), "takes 0 values"),
    "out of order": (traced("@predict a 2: a\n@predict b 1: b<<"), "the run's order"),
    "untypable": (traced("@predict a: a<<", "a = object()"), "cannot type"),
}


@pytest.mark.parametrize(("page", "message"), BROKEN.values(), ids=BROKEN)
def test_a_broken_exercise_is_refused(folder, page, message):
    line = page[: page.index(HERE)].count("\n") + 1
    [problem] = folder.page(page.replace(HERE, "")).problems()
    assert problem.startswith(f"docs/index.md:{line}: ")
    assert message in problem


@pytest.mark.parametrize("command", [("mkdocs", "build"), ("pytest", "docs", "--no-parity")])
def test_the_build_and_pytest_refuse_it(folder, command):
    refused = folder.page(code(starter="f = lambda x: 4")).command(*command)
    assert refused.returncode == 1
    assert "docs/index.md:6: the starter passes" in refused.stdout


def test_a_heading_cannot_share_its_anchor(folder):
    built = folder.page("## Oran\n\n" + exercise(CHOICES, name="oran")).command("mkdocs", "build")
    assert "docs/index.md:4: a heading has the anchor 'oran'" in built.stdout


def test_cases_spell_out_their_inputs(folder):
    tests = (
        "from fractions import Fraction\n"
        "for row in [(1,), (Fraction(1, 2),)]:\n"
        "    assert f(*row) == row[0] ** 2, f'{row[0]} için'\n"
        "n = 3\nassert [f(k) for k in range(n)] in [[0, 1, 4], None]\n"
        "assert not bool(f(1 - 1))"
    )
    [result] = folder.page(code(tests)).results()
    assert result["value"]["cases"] == [
        ["f(1)", ["1"]],
        ["f(Fraction(1, 2))", ["Fraction(1, 4)"]],
        ["[f(k) for k in range(3)]", ["[0, 1, 4]", "None"]],
        ["bool(f(1 - 1))", ["False"]],
    ]


def test_a_prediction_pauses_before_a_call_gives_its_value_away(folder):
    program = "def kare(x):\n    return x * x\nliste = [1]\nliste.append(kare(3))"
    [result] = folder.page(traced("@predict liste 2: l", program)).results()
    [field], steps = result["value"]["deal"]["fields"], result["value"]["run"]["trace"]["steps"]
    assert field["targets"][0]["text"] == "[1, 9]"
    assert (steps[field["pause"]]["line"], steps[field["step"]]["line"]) == (3, 4)


def test_it_sees_the_session_above_and_leaves_it_unchanged(folder):
    session = '```python exec="on" session="s"\na = 7\n```\n\n'
    page = session + number("@number (a := a + 1): n") + "\n`#!value a`"
    _, result, after = folder.page(page).results()
    assert (result["value"]["deal"]["values"]["@answer 0"], after["value"]) == ("8", "7")


def test_a_file_as_people_save_it_gives_the_same_exercise(folder):
    page = code(more="@hint: Bak\n")
    clean = folder.page(page).results()
    saved = "\ufeff" + page.replace("@hint", "  @Hint").replace("    id:", "\tID:")
    assert folder.write({"docs/index.md": saved.replace("\n", "\r\n")}).results() == clean


def test_its_prose_is_the_pages_own_markdown(folder):
    parts = (
        "@open\n@hint: `#!value '<b>*a*'` ve $x^2$, [geri](index.md#x)\n"
        '@solution:\n```python exec="on"\nprint("**çizim**")\n```\n'
        "/// steps\n1. bir\n2. iki\n///"
    )
    nested = "!!! note\n\n" + "".join(f"    {line}\n" for line in exercise(parts).split("\n"))
    folder.configure("validation: {anchors: warn}").page(nested)
    html = folder.write({"docs/b.md": "[oraya](index.md#x)"}).html()
    assert re.search(
        r'class="admonition note">.*<kodizi-exercise.*</kodizi-exercise>\s*</div>', html, re.S
    )
    assert "<b>" not in html and "<b>*a*" in unescape(html)
    assert "<msup>" in html and 'href="./#x"' in html
    assert re.search(r'"solution".*<strong>çizim</strong>.*<kodizi-steps.*</details>', html, re.S)
    assert html.count('id="x"') == 1


def test_only_the_question_is_searched(folder):
    parts = "@number 4242: etiket\n@mistake 1: yanılgı\n@hint: tüyo\n"
    parts += "@solution: gizli\n\n!!! note\n    saklı\n\nsır"
    config = (folder.root / "mkdocs.yml").read_text().replace("[kodizi]", "[search, kodizi]")
    folder.write({"mkdocs.yml": config}).page("# Ders\n\n" + exercise(parts) + "\nsonraki")
    html = folder.html()
    index = json.loads((folder.root / "site/search/search_index.json").read_text("utf-8"))
    text = " ".join(entry["text"] for entry in index["docs"])
    assert "Soru?" in text and "sonraki" in text
    for word in ("4242", "yanılgı", "tüyo", "gizli", "saklı", "sır"):
        assert word in html and word not in text


def test_the_version_follows_the_answer_and_not_the_prose(folder):
    pages = [
        code(),
        code(more="@hint: Yeni\n").replace("Soru?", "Başka\n\nsöz").replace("Başlık", "Ad"),
        code(starter="def f(y): ..."),
        exercise(CHOICES),
        exercise(CHOICES.replace("reason: r", "reason: yeni")),
        exercise(CHOICES.replace("wrong: b", "wrong: c")),
        exercise(
            re.sub("@(right|wrong)", lambda m: "@wrong" if m[1] == "right" else "@right", CHOICES)
        ),
    ]
    folder.page("\n".join(page.replace("id: x", f"id: x{n}") for n, page in enumerate(pages)))
    versions = re.findall(r'data-version="(\w+)"', folder.html())
    assert [versions.index(version) for version in versions] == [0, 0, 2, 3, 3, 5, 6]
