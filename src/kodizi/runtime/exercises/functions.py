"""Finds test functions and test classes, and calls them as pytest and unittest would.

Marks, fixtures and assertions are those libraries' own. Their runners are not used: they take
seconds to start in a browser, and could not give each test a limit and a fresh program.
"""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import product
from types import GeneratorType, SimpleNamespace
from typing import Any, NamedTuple

from kodizi.runtime.exercises.student import replaced

SKIPS = ("skip", "xfail")


class Function(NamedTuple):
    name: str  # with the number of its parameters' case
    line: int
    call: Callable[[], None]


class UnknownFixtureError(Exception):
    pass


def functions_in(names: dict[str, Any], defined: list[tuple[str, int]]) -> Iterator[Function]:
    for name, line in defined:
        found = names.get(name)
        if isinstance(found, type):
            members = {key: None for cls in reversed(found.__mro__) for key in vars(cls)}
            for method in (key for key in members if key.startswith("test")):
                yield from _cases(f"{name}.{method}", line, getattr(found, method), found, names)
        elif found is not None:
            yield from _cases(name, line, found, None, names)


def _cases(
    name: str, line: int, function: Any, cls: type | None, names: dict[str, Any]
) -> Iterator[Function]:
    marks = [*getattr(function, "pytestmark", []), *getattr(cls, "pytestmark", [])]
    if not callable(function) or _is_fixture(function) or _is_skipped(marks, function, cls):
        return
    tables = [_table(*mark.args, **mark.kwargs) for mark in marks if mark.name == "parametrize"]
    fixtures = {key: each for key, each in names.items() if _is_fixture(each)}
    wanted = [key for key, each in fixtures.items() if _settings(each).autouse]
    wanted += [key for mark in marks if mark.name == "usefixtures" for key in mark.args]
    used = [*wanted, *_parameters(function)]
    for key in used:  # grows with what the fixtures use
        if key in fixtures:
            used += [each for each in _parameters(fixtures[key]) if each not in used]
            if values := _settings(fixtures[key]).params:
                tables.append([{f"{key}.param": value} for value in values])
    for number, rows in enumerate(product(*tables), 1):
        given = {key: value for row in rows for key, value in row.items()}
        call = partial(_call, function, cls, given, fixtures, wanted)
        yield Function(f"{name}[{number}]" if tables else name, line, call)


def _table(argnames: Any, argvalues: Any, **_: object) -> list[dict[str, Any]]:
    is_text = isinstance(argnames, str)
    keys = argnames.replace(",", " ").split() if is_text else argnames
    rows = []
    for row in argvalues:
        if type(row).__name__ == "ParameterSet":
            if _is_skipped(row.marks):
                continue
            values = row.values
        else:
            values = [row] if is_text and "," not in argnames else row
        rows.append(dict(zip(keys, values, strict=True)))
    return rows


def _is_skipped(marks: Any, *holders: object) -> bool:
    return any(
        mark.name in SKIPS or (mark.name == "skipif" and any(mark.args)) for mark in marks
    ) or any(getattr(holder, "__unittest_skip__", False) for holder in holders)


def _call(
    function: Any,
    cls: Any,
    given: dict[str, Any],
    fixtures: dict[str, Any],
    wanted: list[str],
) -> None:
    with ExitStack() as cleanup:
        values = _Fixtures(given, fixtures, cleanup)
        for name in wanted:
            values.get(name)
        if cls:
            function = getattr(_set_up(cls, function, cleanup), function.__name__)
        result = function(**{name: values.get(name) for name in _parameters(function)})
        if isinstance(result, GeneratorType):
            raise TypeError("a test cannot yield")
        if hasattr(result, "__await__"):
            __import__("asyncio").run(result)


def _set_up(cls: Any, method: Any, cleanup: ExitStack) -> object:
    is_unittests = hasattr(cls, "doCleanups")
    instance = cls(method.__name__) if is_unittests else cls()
    for before, after in [
        *(("setUpClass", "tearDownClass"), ("setup_class", "teardown_class")),
        *(("", "doCleanups"), ("setUp", "tearDown"), ("setup_method", "teardown_method")),
    ]:
        for name in filter(partial(hasattr, instance), (before, after)):
            hook = getattr(instance, name)
            call = partial(hook, *[method] * len(_parameters(hook)))
            cleanup.callback(call) if name == after else call()
    return instance


class _Fixtures:
    def __init__(self, given: dict[str, Any], own: dict[str, Any], cleanup: ExitStack) -> None:
        self._values, self._own, self._cleanup = dict(given), own, cleanup

    def get(self, name: str) -> Any:
        if name not in self._values:
            self._values[name] = self._make(name)
        return self._values[name]

    def _make(self, name: str) -> Any:
        enter = self._cleanup.enter_context
        if name in self._own:
            function = self._own[name].__wrapped__
            request = SimpleNamespace(
                param=self._values.get(f"{name}.param"), addfinalizer=self._cleanup.callback
            )
            keys = _parameters(function)
            value = function(**{k: request if k == "request" else self.get(k) for k in keys})
            is_generator = isinstance(value, GeneratorType)
            return enter(contextmanager(lambda: value)()) if is_generator else value
        if name == "monkeypatch":
            return enter(__import__("pytest").MonkeyPatch.context())
        if name == "tmp_path":
            folder = enter(__import__("tempfile").TemporaryDirectory())
            return __import__("pathlib").Path(folder)
        if name == "capsys":
            streams = io.StringIO(), io.StringIO()
            enter(replaced(sys, stdout=streams[0], stderr=streams[1]))
            return SimpleNamespace(readouterr=lambda: _Captured(*map(_take, streams)))
        raise UnknownFixtureError(
            f"no fixture is named `{name}`. Define it, or use capsys, monkeypatch or tmp_path"
        )


class _Captured(NamedTuple):
    out: str
    err: str


def _take(stream: io.StringIO) -> str:
    text = stream.getvalue()
    stream.seek(0)
    stream.truncate()
    return text


def _is_fixture(value: object) -> bool:
    return type(value).__name__ == "FixtureFunctionDefinition"


def _settings(fixture: Any) -> Any:
    return fixture._fixture_function_marker  # pytest has no public name for it


def _parameters(function: Any) -> list[str]:
    """Those that need a value, but for the ones that `mock.patch` gives."""
    patches = getattr(function, "patchings", [])
    mocks = sum(
        not patch.attribute_name and repr(patch.new) == "sentinel.DEFAULT" for patch in patches
    )
    is_bound = hasattr(function, "__self__")
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    code = function.__code__
    required = code.co_argcount - len(function.__defaults__ or ())
    return list(code.co_varnames[is_bound + mocks : required])
