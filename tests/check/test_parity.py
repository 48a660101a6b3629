"""By default, the checks also run what students can rerun in the real Pyodide."""

import sys
from contextlib import chdir
from pathlib import Path
from unicodedata import normalize

import pytest
from click.testing import CliRunner

from kodizi.cli.main import main
from kodizi.course.problems import Place
from kodizi.course.settings import load_course
from kodizi.document.example import parse_example
from kodizi.run.jobs import make_program
from kodizi.run.pyodide import PyodideRunner

CASES = Path(__file__).parents[1] / "cases"
SET_ORDER = 'print(set("abcdefghijklmnop"))'


def check(folder, *arguments):
    with chdir(folder.root):
        return CliRunner().invoke(main, ["check", *arguments], catch_exceptions=False).output


def test_every_sample_program_passes_in_both_pythons(folder):
    cases = list(CASES.glob("*.py"))
    folder.write({f"course_code/{path.name}": path.read_bytes() for path in cases})
    assert check(folder) == f"{len(cases)} passed, 0 failed\n"


@pytest.mark.parametrize(
    ("name", "cause", "same_from"),
    [
        ("float_sum", "sum() adds floats more exactly", (3, 12)),
        ("error_messages", "error messages differ", (3, 14)),
        ("thread_start", "no threads", (4,)),
        ("cached_recursion", "recursion through C code", (4,)),
    ],
)
def test_a_difference_is_reported_with_both_outputs_and_its_cause(folder, name, cause, same_from):
    source = (CASES / "parity" / f"{name}.py").read_text("utf-8").split("# Beklenen")[0]
    told = check(folder.page(f'```python exec="on" trace="on"\n{source}```'))
    if sys.version_info >= same_from:
        assert told == "1 passed, 0 failed\n"
    else:
        assert told.startswith("docs/index.md:1: students would get another result")
        assert cause in told
        assert "--- the build" in told
        assert "+++ the browser" in told


def test_pytest_checks_parity_unless_told_not_to(folder):
    folder.page(f'```python exec="on" trace="on"\n{SET_ORDER}\n```')
    assert "sets have another order" in folder.command("pytest").stdout
    assert "2 passed" in folder.command("pytest", "--no-parity").stdout


def test_an_example_can_vary_or_stay_in_the_build(folder):
    thread = (CASES / "parity/thread_start.py").read_bytes()
    folder.write({"course_code/is.py": thread})
    folder.page(f"""
        ```python exec="on" trace="on"
        {SET_ORDER}
        # Çıktı değişken
        ```

        ```python exec="on" trace="on" browser="off" file="is.py"
        ```

        ```python exec="on"
        {SET_ORDER}
        ```
    """)
    assert check(folder) == "4 passed, 0 failed\n"


def test_a_varying_example_must_still_run_in_the_browser(folder):
    folder.page("""
        ```python exec="on" trace="on"
        print(open("../mkdocs.yml").read())
        # Çıktı değişken
        ```
    """)
    assert "only the files in the code folder" in check(folder)


def test_a_cached_verdict_follows_the_modules(folder):
    folder.page('```python exec="on" trace="on"\nimport m\nprint(m.X)\n```')
    assert "0 failed" in check(folder.write({"course_code/m.py": "X = 1"}))
    assert "1 failed" in check(folder.write({"course_code/m.py": "import sys\nX = sys.maxsize"}))


def test_an_import_that_only_a_student_would_reach_is_tried_too(folder):
    folder.write({"course_code/m.py": "def f():\n    import json\n    import yaml\n"})
    folder.page("""
        ```python exec="on" trace="on"
        import m
        ```

        ```python exec="on" trace="on"
        def f():
            import statistics
            try:
                import yaml
            except ImportError:
                pass
        ```
    """)
    told = check(folder, "docs")
    assert told.startswith("docs/index.md:1: course_code/m.py:3: students can reach this import")
    assert told.endswith("1 passed, 1 failed\n")


def test_an_apps_first_view_must_be_the_same(folder):
    folder.page("""
        ```python exec="on" app="on"
        import sys
        from kodizi.kit.app import Slider, with_sliders
        app = with_sliders(lambda n: str(sys.maxsize), n=Slider("n", 0, 9, 1, 1))
        ```
    """)
    assert "2147483647" in check(folder)


def test_a_folder_with_decomposed_letters_is_found_in_the_browser(folder):
    name = normalize("NFD", "course_code/bölüm/çay.py")
    assert check(folder.write({name: "print(1)\n# Beklenen çıktı:\n# 1"})) == "1 passed, 0 failed\n"


def test_closing_ends_a_deno_that_was_only_about_to_start(folder):
    course = load_course(folder.root / "mkdocs.yml")
    runner = PyodideRunner(course, list)
    examples = [parse_example([f"print({n})"], [Place("a.md", 1)]) for n in range(4)]
    runs = [runner.submit(make_program(course, each, None, trace=False)) for each in examples]
    runner.close()
    assert all(run.cancelled() or run.exception() for run in runs)


def test_recording_leaves_as_much_time_as_it_does_to_a_student(folder):
    """Its notes would take 200 seconds in the browser alone."""
    note = "{__import__('time').sleep(0.1 * (sys.platform == 'emscripten'))}"
    code = f"import sys\nfor i in range(2000):\n    pass  #: {note}\nprint(i)"
    folder.page(f'```python exec="on" trace="on"\n{code}\n```')
    assert check(folder) == "1 passed, 0 failed\n"
