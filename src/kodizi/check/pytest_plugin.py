"""Makes each example of a course a test. It stays idle, and light, in any other project."""

from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, nullcontext
from fnmatch import fnmatch
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from kodizi.course.files import is_named_like_a_test

if TYPE_CHECKING:
    from kodizi.check.checker import Case, Checker
    from kodizi.course.settings import Course

CHECKERS = pytest.StashKey[dict[Path, "Checker"]]()
COURSES = pytest.StashKey[dict[Path, "Course"]]()
SUFFIXES = (".py", ".md", ".markdown", ".mdown", ".mkdn", ".mkd", ".ipynb")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("kodizi").addoption(
        "--no-parity", action="store_true", help="Do not run course examples in Pyodide as well."
    )


def pytest_configure(config: pytest.Config) -> None:
    config.stash[CHECKERS], config.stash[COURSES] = {}, {}


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """A chapter can be in a folder that pytest passes over by its name, such as `build`."""
    names = config.getini("norecursedirs")
    if collection_path.is_dir() and any(fnmatch(collection_path.name, name) for name in names):
        checker, path = _checker(config, collection_path)
        if checker and any(path in file.parents for file in checker.files):
            return False
    return None


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    others = yield
    if file_path.suffix.lower() not in SUFFIXES:
        return others
    checker, path = _checker(parent.config, file_path)
    if checker is None:
        return others
    # What is not published is checked only if it is named, so a draft does not hold the site up.
    is_code = path.suffix.lower() == ".py" and path.is_relative_to(checker.course.code_dir)
    is_named = parent.session.isinitpath(file_path) and (is_code or checker.course.is_page(path))
    if (is_named and not is_named_like_a_test(path)) or path in checker.files:
        # In place of the others: pytest would import a program that is named on its command line.
        return [ExampleFile.from_parent(parent, path=file_path, checker=checker, source=path)]
    return others


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, Any]:
    with _locale_of(collector):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, Any, Any]:
    with _locale_of(item):
        return (yield)


def pytest_collection_finish(session: pytest.Session) -> None:
    is_one_of_many = hasattr(session.config, "workerinput")  # xdist shares the tests out later
    if not (session.config.option.collectonly or is_one_of_many):
        tests = [item for item in session.items if isinstance(item, ExampleTest)]
        for checker in session.config.stash[CHECKERS].values():
            checker.start([test.case for test in tests if test.checker is checker])


def pytest_unconfigure(config: pytest.Config) -> None:
    for checker in config.stash[CHECKERS].values():
        checker.close()


def _course(config: pytest.Config, path: Path) -> "tuple[Path, Course] | None":
    """The course that holds the path, with its mkdocs.yml."""
    from kodizi.course.problems import Problem
    from kodizi.course.settings import find_config, load_course

    config_file, courses = find_config(path.parent), config.stash[COURSES]
    if config_file and config_file not in courses and b"kodizi" in config_file.read_bytes():
        try:
            courses[config_file] = load_course(config_file)
        except Problem as problem:
            raise pytest.UsageError(str(problem)) from None
    return (config_file, courses[config_file]) if config_file in courses else None


def _checker(config: pytest.Config, given: Path) -> "tuple[Checker | None, Path]":
    """Also gives the path as the course names it. Links inside the course are not followed."""
    if not (found := _course(config, given)):
        return None, given
    (config_file, course), checkers = found, config.stash[CHECKERS]
    path = course.root / given.relative_to(config_file.parent)
    if not any(map(path.is_relative_to, (course.docs_dir, course.code_dir))):
        return None, path
    if config_file not in checkers:
        from kodizi.check.checker import Checker
        from kodizi.course.problems import Problem

        try:
            checkers[config_file] = Checker(config_file, parity=not config.getoption("no_parity"))
        except Problem as problem:
            raise pytest.UsageError(str(problem)) from None
    return checkers[config_file], path


def _locale_of(node: pytest.Collector | pytest.Item) -> AbstractContextManager[object]:
    """A course's own tests see numbers and messages as its pages do."""
    if not (
        isinstance(node, pytest.Module | pytest.Function)
        and (found := _course(node.config, node.path))
    ):
        return nullcontext()
    from kodizi.run.jobs import job_settings
    from kodizi.runtime.formatting import SiteLocale

    return SiteLocale.of(job_settings(found[1]))


class ExampleFile(pytest.File):
    def __init__(self, *, checker: "Checker", source: Path, **settings: Any) -> None:
        super().__init__(**settings)
        self.checker, self.source = checker, source

    def collect(self) -> Iterator["ExampleTest"]:
        seen: Counter[str] = Counter()
        for case in self.checker.cases(self.source):
            name = f"line-{case.place.line}" if case.block else "page"
            name = "example" if self.path.suffix.lower() == ".py" else name
            seen[name] += 1
            name += f".{seen[name]}" if seen[name] > 1 else ""
            yield ExampleTest.from_parent(self, name=name, checker=self.checker, case=case)


class ExampleTest(pytest.Item):
    def __init__(self, *, checker: "Checker", case: "Case", **settings: Any) -> None:
        super().__init__(**settings)
        self.checker, self.case = checker, case

    def runtest(self) -> None:
        if problems := self.checker.check(self.case):
            pytest.fail("\n\n".join(dict.fromkeys(map(str, problems))), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.case.place.line - 1, str(self.case.place)
