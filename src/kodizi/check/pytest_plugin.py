"""Makes each example of a course a test. It stays idle, and light, in any other project."""

from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from kodizi.check.checker import Case, Checker

CHECKERS = pytest.StashKey[dict[Path, "Checker | None"]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("kodizi").addoption(
        "--no-parity", action="store_true", help="Do not run course examples in Pyodide as well."
    )


def pytest_configure(config: pytest.Config) -> None:
    config.stash[CHECKERS] = {}


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    others = yield
    path = file_path.resolve()
    is_test = path.name.startswith("test_") or path.stem.endswith(("_test", "conftest"))
    if path.suffix.lower() not in (".py", ".md", ".markdown") or (is_test and others):
        return others
    checker = _checker(parent.config, path)
    if checker is None:
        return others
    is_code = path.suffix.lower() == ".py" and path.is_relative_to(checker.course.code_dir)
    if (is_code and path.name != "conftest.py") or checker.course.is_page(path):
        # In place of the others: pytest would import a program that is named on its command line.
        return [ExampleFile.from_parent(parent, path=file_path, checker=checker)]
    return others


def pytest_collection_finish(session: pytest.Session) -> None:
    is_one_of_many = hasattr(session.config, "workerinput")  # xdist shares the tests out later
    if not (session.config.option.collectonly or is_one_of_many):
        for item in session.items:
            if isinstance(item, ExampleTest):
                item.checker.start([item.case])


def pytest_unconfigure(config: pytest.Config) -> None:
    for checker in filter(None, config.stash[CHECKERS].values()):
        checker.close()


def _checker(config: pytest.Config, path: Path) -> "Checker | None":
    from kodizi.course.problems import Problem
    from kodizi.course.settings import find_config, load_course

    config_file, checkers = find_config(path.parent), config.stash[CHECKERS]
    if config_file is None:
        return None
    if config_file not in checkers:
        checkers[config_file] = None
        if b"kodizi" in config_file.read_bytes():
            from kodizi.check.checker import Checker

            try:
                course = load_course(config_file)
            except Problem as problem:
                raise pytest.UsageError(str(problem)) from None
            checkers[config_file] = Checker(course, parity=not config.getoption("no_parity"))
    return checkers[config_file]


class ExampleFile(pytest.File):
    def __init__(self, *, checker: "Checker", **settings: Any) -> None:
        super().__init__(**settings)
        self.checker = checker

    def collect(self) -> Iterator["ExampleTest"]:
        on_line: dict[int, int] = {}
        for case in self.checker.cases(self.path.resolve()):
            line = case.place.line
            on_line[line] = on_line.get(line, 0) + 1
            name = f"line-{line}" + (f".{on_line[line]}" if on_line[line] > 1 else "")
            name = "example" if self.path.suffix.lower() == ".py" else name
            yield ExampleTest.from_parent(self, name=name, checker=self.checker, case=case)


class ExampleTest(pytest.Item):
    def __init__(self, *, checker: "Checker", case: "Case", **settings: Any) -> None:
        super().__init__(**settings)
        self.checker, self.case = checker, case

    def runtest(self) -> None:
        from kodizi.course.problems import Problem

        try:
            self.checker.check(self.case)
        except Problem as problem:
            raise pytest.fail.Exception(str(problem), pytrace=False) from None

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.case.place.line - 1, str(self.case.place)
