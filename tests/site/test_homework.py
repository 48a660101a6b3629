"""A homework page publishes its questions, and nothing that would give an answer away."""

import io
import re
import zipfile
from html import unescape

import pytest

from support.homework import FILES, PAGE, SECRET_NUMBERS, Page

HOMEWORK = "---\nhomework: true\n---\n\n"
NUMBER = "/// exercise | Soru\n    id: a\n{}\nKaç?\n\n@number 1: Yanıt\n@solution: 1.\n///\n"
CODE = """\
/// exercise | Soru
    id: a

Yazın.

@starter
```python
def f(): ...
```
@answer
```python file="yanit.py"
```
@tests
```python
{}
```
@solution: Böyle.
///
"""


def contents(name, data):
    """A file, and all that it holds if it is an archive."""
    yield name, name.encode() + data
    if data.startswith(b"PK\3\4"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                yield from contents(f"{name}/{member}", archive.read(member))


def files_of(site):
    paths = [path for path in site.rglob("*") if path.is_file()]
    return dict(
        found for p in paths for found in contents(p.relative_to(site).as_posix(), p.read_bytes())
    )


def secrets_in(site):
    secret = re.compile("|".join(["GIZLI", *(rf"\b{n}\b" for n in SECRET_NUMBERS)]).encode())
    return {
        name: found[0] for name, data in files_of(site).items() if (found := secret.search(data))
    }


@pytest.fixture(scope="module")
def site(build_course):
    cell = '\n```python exec="on" edit="on" session="baska"\nprint(1)\n```\n'
    return build_course(FILES | {"docs/odev.md": PAGE + cell})


def test_no_file_of_the_site_holds_a_secret(site):
    assert secrets_in(site) == {}
    names = list(files_of(site))
    assert any(name.endswith("veri/acik.txt") for name in names)  # the open tests read it
    assert any(name.endswith("serbest.py") for name in names)
    assert "clamp(2) == 1" in unescape((site / "odev/index.html").read_text("utf-8"))


def test_the_search_for_secrets_finds_them_once_the_answers_are_released(build_course):
    site = build_course(FILES | {"docs/odev.md": PAGE.replace("homework: true", "homework: false")})
    found = secrets_in(site)
    assert {"odev/index.html", "GIZLI_sekil.svg"} <= found.keys()
    assert any(name.endswith("GIZLI_yardim.py") for name in found)


def test_zensical_publishes_no_secret_either(folder):
    built = folder.write(FILES).command("zensical", "build")
    assert built.returncode == 0, built.stdout
    assert "kodizi-exercise" in folder.read("site/odev/index.html")
    assert secrets_in(folder.root / "site") == {}


def test_nothing_that_is_published_depends_on_the_key(site, build_course):
    """So no digest, order or size can be tried against guesses."""
    page = (site.parent / "docs/odev.md").read_text("utf-8")
    for old, new in {
        "@right: iki": "@wrong: iki",
        "@wrong: dört": "@right: dört",
        "@number 5:": "@number 6:",
        "@number a * b:": "@number a + b:",
        "clamp(0.5) == 0.5": "clamp(0.25) == 0.25\nassert clamp(9) == 1",
        "@predict n 2": "@predict n 1",
    }.items():
        assert old in page
        page = page.replace(old, new)
    other = build_course(
        FILES | {"docs/odev.md": page, "course_code/GIZLI_hesap.py": "buyuk = 12\n"}
    )
    ours, theirs = files_of(site), files_of(other)
    assert [name for name in ours | theirs if ours.get(name) != theirs.get(name)] == []


def test_a_dealt_question_shows_no_numbers_until_it_has_a_student(site):
    page = Page(site / "odev/index.html")
    assert {slot.text for slot in page.exercises["dealt"].select("[data-value]")} == {"…"}
    drawn = {(v["a"], v["b"]) for v in (page.values("dealt", f"2024{n:03}") for n in range(100))}
    assert len(drawn) > 50


def test_the_progress_page_does_not_count_homework(site):
    assert "<li data-key" not in (site / "index.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (NUMBER.format("    points: 2\n"), "index.md:3: `points` and @secret are for homework"),
        (HOMEWORK + NUMBER.format("    points: çok\n"), "index.md:7: `points` cannot be 'çok'"),
        (HOMEWORK + NUMBER.format("").replace("id: a", "id: total"), "a column 'total' already"),
        ("---\nhomwork: true\n---\n" + NUMBER.format(""), "index.md:2: this would not make"),
        ("---\nHomework: true\n---\n" + NUMBER.format(""), "index.md:2: this would not make"),
        ("---\ntitle: a: b\nhomework: true\n---\n" + NUMBER.format(""), "index.md:3: this would"),
        ("\n---\nhomework: true\n---\n" + NUMBER.format(""), "index.md:3: this would not make"),
        ("---\nhomework:true\n---\n" + NUMBER.format(""), "index.md:2: this would not make"),
        ("---\nhomework: evet\n---\n" + NUMBER.format(""), "Write true or false"),
    ],
)
def test_a_slip_that_would_publish_the_key_fails_the_build(folder, page, message):
    assert message in "\n".join(folder.write({"docs/index.md": page}).problems())


@pytest.mark.parametrize(
    ("tests", "other", "message"),
    [
        (
            "assert f() == 1",
            "import yanit",
            "yanit.py could give this homework away, and docs/b.md",
        ),
        ("import yanit\nassert f() == yanit.f()", "", "the open tests need it"),
        (
            "import olcut\nassert f() == olcut.BIR",
            "",
            "or list the file under extra.kodizi.publish",
        ),
    ],
)
def test_a_key_that_students_would_need_fails_the_build(folder, tests, other, message):
    files = {
        "docs/index.md": HOMEWORK + CODE.format(tests),
        "docs/b.md": f'```python exec="on" trace="on"\n{other}\nx = 1\n```\n',
        "course_code/yanit.py": "def f():\n    return 1\n",
        "course_code/olcut.py": "BIR = 1\n",
    }
    assert message in "\n".join(folder.write(files).problems())


def test_a_module_for_the_open_tests_can_be_published_on_purpose(folder):
    folder.configure("extra: {kodizi: {publish: ['*.py']}}").write(
        {
            "docs/index.md": HOMEWORK + CODE.format("import olcut\nassert f() == olcut.BIR"),
            "course_code/yanit.py": "def f():\n    return 1\n",
            "course_code/olcut.py": "BIR = 1\n",
        }
    )
    assert folder.problems() == []
    published, left_out = folder.kodizi("files").output.split("Left out:")
    assert "olcut.py" in published
    assert "yanit.py: part of a homework's key" in left_out


def test_a_cell_cannot_publish_the_hidden_block_that_has_the_answers(folder):
    hidden = '```python exec="on" session="s"\nyanit = 42\n```\n\n'
    cell = '```python exec="on" edit="on" session="s"\nprint(1)\n```\n\n'
    folder.write({"docs/index.md": HOMEWORK + hidden + cell + NUMBER.format("")})
    [problem] = folder.problems()
    assert "hidden block at docs/index.md:5, which the block at docs/index.md:9" in problem
