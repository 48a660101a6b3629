"""The cache saves a run, and never serves a stale one."""

import sys

import pytest

from kodizi.run import fingerprints

PAGE = '```python exec="on" trace="on" file="bolum/ana.py"\n```\n'
# The stopwatch tells a run from a cached result.
PROGRAM = """\
import os, time
import kardes, ortak
print(time.perf_counter_ns())
print(kardes.A, ortak.B, open("veri.txt").read(), os.path.exists("ek.txt"), os.listdir("klasor"))
print(input())
# Girdi:
# yanıt
"""


@pytest.fixture
def course(folder):
    return folder.write(
        {
            "docs/index.md": PAGE,
            "course_code/bolum/ana.py": PROGRAM,
            "course_code/bolum/kardes.py": "A = 'a'",
            "course_code/ortak.py": "B = 'b'",
            "course_code/bolum/veri.txt": "veri",
            "course_code/bolum/klasor/bir.txt": "",
            "course_code/bolum/ilgisiz.py": "",
        }
    )


def test_prose_and_unrelated_code_do_not_run_an_example_again(course):
    first = course.outputs()
    course.write(
        {"docs/index.md": "Yeni bir paragraf.\n\n" + PAGE, "course_code/bolum/ilgisiz.py": "x = 1"}
    )
    assert course.outputs() == first


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("bolum/ana.py", PROGRAM.replace("print(input())", "print(input(), 'YENİ')")),
        ("bolum/ana.py", PROGRAM.replace("yanıt", "YENİ")),
        ("bolum/kardes.py", "A = 'YENİ'"),
        ("ortak.py", "B = 'YENİ'"),
        ("bolum/ortak.py", "B = 'YENİ'"),
        ("bolum/veri.txt", "YENİ"),
        ("bolum/klasor/YENİ.txt", ""),
    ],
    ids=["code", "input", "sibling", "module", "nearer module", "data", "listing"],
)
def test_a_change_in_anything_that_it_read_is_noticed(course, name, content):
    course.outputs()
    assert "YENİ" in course.write({f"course_code/{name}": content}).outputs()[0]


def test_a_file_that_it_looked_for_is_noticed(folder):
    folder.page('```python exec="on"\nimport pathlib\nprint(pathlib.Path("a/b.txt").exists())\n```')
    assert folder.outputs() == ["False\n"]
    assert folder.write({"a/b.txt": ""}).outputs() == ["True\n"]


def test_a_module_that_takes_a_standard_name_is_noticed(folder):
    folder.page('```python exec="on"\nimport fractions\nprint(hasattr(fractions, "BENIM"))\n```')
    assert folder.outputs() == ["False\n"]
    assert folder.write({"course_code/fractions.py": "BENIM = 1"}).outputs() == ["True\n"]


def test_another_interpreter_or_generator_runs_it_again(course, monkeypatch, tmp_path):
    outputs = course.outputs()
    monkeypatch.setattr(sys, "version", "3.99")
    outputs += course.outputs()
    monkeypatch.setattr(fingerprints, "PACKAGE", tmp_path)
    outputs += course.outputs()
    assert len(set(outputs)) == 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: b"",
        lambda data: data.replace(b"veri ", b"yeri "),
    ],
)
def test_a_damaged_entry_is_rebuilt(course, damage):
    first = course.outputs()
    for entry in (course.root / ".cache/kodizi/runs").iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    second = course.outputs()
    assert "a b veri False" in second[0]
    assert first != second == course.outputs()


def test_a_session_is_cached_whole_and_runs_again_from_its_start(folder):
    def pages(value):
        start = f'```python exec="on" session="s"\nimport time\nx = {value}\n```\n'
        end = '```python exec="on" session="s"\nprint(x, time.perf_counter_ns())\n```\n'
        return {"docs/index.md": start, "docs/sonra.md": end}

    first = folder.write(pages(1)).outputs()
    assert first[1].startswith("1 ")
    assert folder.outputs() == first
    assert folder.write(pages(2)).outputs()[1].startswith("2 ")


def test_a_failure_in_a_session_is_told_once(folder):
    folder.page("""
        ```python exec="on" session="s"
        x = 1 / 0
        ```
        `#!value x` ve `#!value x + 1`
    """)
    (problem,) = folder.problems()
    assert problem.startswith("docs/index.md:2: ZeroDivisionError")


def test_reused_listings_templates_and_search_entries_follow_their_sources(folder):
    def build(word, template):
        folder.write(
            {
                "mkdocs.yml": "site_name: A\ntheme: {name: kodizi, custom_dir: own}\n"
                "plugins: [search, kodizi]\n",
                "own/main.html": '{% extends "base.html" %}{% block footer %}'
                + template
                + "{% endblock %}",
                "course_code/m.py": f"X = '{word}'",
            }
        )
        folder.page('# A\n\n```python exec="on" result="text"\nimport m\nprint(m.X)\n```').html()
        names = ("index.html", "search/search_index.json")
        return [(folder.root / "site" / name).read_text("utf-8") for name in names]

    first = build("elma", "ilk-alt")
    assert build("elma", "ilk-alt") == first
    page, index = build("armut", "yeni-alt")
    assert "armut" in page and "armut" in index and "yeni-alt" in page
    assert "elma" not in page + index and "ilk-alt" not in page


@pytest.mark.parametrize("question", ["os.access('a', os.F_OK)", "os.path.lexists('a')"])
def test_other_ways_of_looking_for_a_file_are_noticed(folder, question):
    folder.page(f'```python exec="on"\nimport os\nprint({question})\n```')
    assert folder.outputs() == ["False\n"]
    assert folder.write({"a": ""}).outputs() == ["True\n"]


def test_a_new_example_does_not_run_the_others_again(folder):
    first = folder.page(
        '```python exec="on"\nimport time\nprint(time.perf_counter_ns())\n```'
    ).outputs()
    assert folder.write({"course_code/yeni.py": ""}).outputs() == first


def test_work_done_while_examples_run_leaves_the_search_index_as_material_makes_it(folder):
    listing = "```python\ndef f(a):  # <b> & 'ı'\n\n    return a < 2\n```\n"
    slow = '```python exec="on"\nimport time\ntime.sleep(1)\n```\n'
    hidden = '<pre><span data-search-exclude>gizli</span><span class="k">açık</span></pre>\n'

    def index(plugins, last):
        settings = "markdown_extensions: [pymdownx.highlight, pymdownx.superfences]\n"
        folder.write(
            {
                "mkdocs.yml": f"site_name: A\ntheme: material\n{settings}plugins: {plugins}",
                "docs/son.md": f"# Son\n\n{last}",
            }
        )
        folder.page(f"# A\n\n{listing}\n## B\n\n{hidden}").html()
        return (folder.root / "site/search/search_index.json").read_text("utf-8")

    ours = index("[search, kodizi]", slow)
    assert "def f(a)" in ours and "gizli" not in ours
    assert ours == index("[search]", "")


@pytest.mark.parametrize(
    ("change", "shown"),
    [("env.trim_blocks = True", "[I]"), ("env.filters['upper'] = lambda _: 'İ'", "[\nİ]")],
)
def test_a_template_is_compiled_again_when_a_hook_changes_how(folder, change, shown):
    footer = "[{% if 1 %}\n{{ 'i' | upper }}{% endif %}]"
    template = '{% extends "base.html" %}{% block footer %}' + footer + "{% endblock %}"
    settings = "site_name: A\ntheme: {name: kodizi, custom_dir: own}\nplugins: [kodizi]\n"
    folder.write({"own/main.html": template, "hook.py": f"def on_env(env, **_):\n    {change}\n"})
    for more, expected in [("", "[\nI]"), ("hooks: [hook.py]", shown), ("", "[\nI]")]:
        folder.write({"mkdocs.yml": settings + more}).html()
        assert expected in (folder.root / "site/index.html").read_text("utf-8")


def test_templates_that_were_compiled_while_an_example_ran_give_way_to_a_hook(folder):
    hook = "def on_env(env, **_):\n    env.filters['url'] = lambda path: f'/kök/{path}'\n"
    folder.write({"hook.py": hook}).configure("hooks: [hook.py]")
    folder.page('```python exec="on"\nimport time\ntime.sleep(1)\n```').html()
    assert 'href="/kök/assets/' in (folder.root / "site/index.html").read_text("utf-8")
