"""An exercise has a trace's files and packages, and the input that its author lists."""

import pytest

from support.suites import page_of

ROOT = {"starter": "def kok(x): ...", "answer": "def kok(x):\n    return x ** 0.5"}
TWICE = "print(2 * int(input()))"


@pytest.mark.parametrize("part", ["answer", "tests"])
def test_a_program_reads_the_listed_input(folder, part):
    parts = {"starter": "print(0)", "answer": TWICE, "tests": 'assert printed == "42"'}
    [problem] = folder.page(page_of(**parts)).problems()
    assert "List it under `# Girdi:`" in problem
    parts[part] += "\n# Girdi:\n# 21"
    assert folder.page(page_of(**parts)).problems() == []


def test_every_part_runs_in_the_code_folder(folder):
    read = "int(open('veri.txt').read())"
    code = page_of(starter="f = int", answer=f"f = lambda: {read}", tests=f"assert f() == {read}")
    number = page_of("y", setup=f"n = {read}").replace("@solution", "@number n: n\n@solution")
    assert folder.write({"course_code/veri.txt": "7"}).page(code + number).problems() == []


@pytest.mark.parametrize("line", ["import numpy as np", "from yardim import np"])
def test_the_build_names_the_line_for_a_package_that_tests_import(folder, line):
    folder.write({"course_code/yardim.py": "import numpy as np\n"})
    folder.page(page_of(**ROOT, tests=f"{line}\nassert kok(2) == float(np.sqrt(2))"))
    folder.configure("extra: {kodizi: {packages: ['rich>=14']}}")
    [problem] = folder.problems()
    assert problem.startswith("docs/index.md:15: ")
    assert 'write `packages: ["rich>=14", numpy]`' in problem
    assert folder.configure("extra: {kodizi: {packages: [numpy]}}").problems() == []


def test_a_package_that_only_setup_imports_is_not_needed(folder):
    setup = "import numpy as np\nbeklenen = float(np.sqrt(2))"
    folder.page(page_of(**ROOT, setup=setup, tests="assert kok(2) == beklenen"))
    assert folder.problems() == []


def test_pytest_comes_by_itself_and_passes_the_parity_check(folder):
    tests = "import pytest\nassert kok(2) == pytest.approx(1.41421356)"
    checked = folder.page(page_of(**ROOT, tests=tests)).kodizi("check")
    assert checked.exit_code == 0, checked.output
