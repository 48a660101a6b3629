"""Follows the steps of running tests: notes their inputs, and judges their assertions."""

import operator
import random
import sys
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from kodizi.runtime.exercises.rewriting import Site, Span
from kodizi.runtime.exercises.suite import Suite
from kodizi.runtime.exercises.values import copy_of, describe, equals_anything, literal, plain, same

REMEMBERED_STEPS = 200
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
NOTHING: Any = object()


class UnmetError(AssertionError):
    """Holds the author's message."""


class Input(NamedTuple):
    text: str
    variable: str  # if it is one whose value can change in place
    value: object


class Step:
    def __init__(self, site: Site, steps: "Steps") -> None:
        self.site, self._steps = site, steps
        self.inputs: dict[Span, Input] = {}
        self.copies: dict[int, Any] = {}
        self.left_as: dict[int, str | None] = {}  # each changeable input afterwards, by its id
        self.actual: object = NOTHING
        self.expected: list[object] = []
        self.operator = site.operator
        self.variables: dict[str, Any] = {}  # in its scope, if it failed

    def __enter__(self) -> None:
        self._steps.before_step(self.site)
        if not self._steps.running:
            self._steps.swap_randomness()
        self._steps.running.append(self)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        steps = self._steps
        steps.running.pop()
        if not steps.running:
            steps.swap_randomness()
        if error is None and not steps.running:
            if not steps.is_isolated:
                changeable = (each.value for each in self.inputs.values() if each.variable)
                self.left_as = {id(value): literal(value) for value in changeable}
            steps.history.append(self)
        elif error is not None and error is not steps.error:
            frame = sys._getframe(1)
            self.variables = {**frame.f_globals, **frame.f_locals}
            steps.error, steps.failed = error, self


class Steps:
    def __init__(
        self, sites: list[Site], suite: Suite, before_step: Callable[[Site], None], learns: bool
    ) -> None:
        """One that `learns` runs the answer, and finds which assertions must be loose."""
        self._sites, self._tolerance, self._learns = sites, suite["tolerance"], learns
        self.before_step = before_step
        self.loose = set(suite["loose"])
        self.is_isolated = False
        self.running: list[Step] = []
        self.history: deque[Step] = deque(maxlen=REMEMBERED_STEPS)
        self.error: BaseException | None = None
        self.failed: Step | None = None  # the innermost step that raised `error`
        self._shares_random = suite["shares_random"]
        self._is_tests_turn = False
        self.idle_randomness = random.getstate()  # the tests' in a step, and else the student's

    def swap_randomness(self) -> None:
        """What the student's code draws must not change what the tests draw."""
        if not self._shares_random:
            idle, self.idle_randomness = self.idle_randomness, random.getstate()
            random.setstate(idle)

    def step(self, site: int) -> Step:
        return Step(self._sites[site], self)

    def input(self, site: int, span: Span, name: str, compute: Callable[[], object]) -> object:
        step = self.running[-1] if self.running else None
        if step is None or step.site is not self._sites[site] or span in step.inputs:
            return compute()
        value = compute() if name else self._of_the_tests(compute)
        tracer = sys.gettrace()
        sys.settrace(None)  # it would be called for every item
        try:
            if (text := literal(value)) is None:
                return value
            can_change = "[" in text or "{" in text or "set(" in text
            can_change = can_change and not isinstance(value, str)
            step.inputs[span] = Input(text, name if can_change else "", value)
            if self.is_isolated and can_change:
                return step.copies.setdefault(id(value), copy_of(value))
            return value
        finally:
            sys.settrace(tracer)

    def actual(self, value: object) -> object:
        step = self.running[-1]
        step.actual = value
        if step.operator and equals_anything(value):
            raise UnmetError("")
        return value

    def expected(self, value: object) -> object:
        self.running[-1].expected = [value]
        return value

    def check(self, number: int, *parts: Callable[[], Any]) -> None:
        subject, expectation, message = parts
        site = self._sites[number]
        step = self.running[-1] if self.running else self.step(number)
        # Known first, it can be shown even if the student's code never returns.
        is_first = site.is_expected_known and (self.is_isolated or not _reads_names(expectation))
        if is_first:
            expected = self._of_the_tests(expectation)
            _expect(step, site.operator, expected)
        actual = subject()
        if not is_first:
            expected = self._of_the_tests(expectation) if site.is_expected_known else expectation()
        is_met = self._is_met(number, site.operator, actual, expected)
        if step.site is site or not is_met:
            step.actual = actual
            _expect(step, site.operator, expected)
        if not is_met:
            raise UnmetError(str(message()))

    def _is_met(self, number: int, how: str, actual: Any, expected: Any) -> bool:
        if how in ORDERS:
            return bool(ORDERS[how](actual, expected))
        if how == "has":
            return expected in actual and not equals_anything(actual)
        if how in ("!=", "not in"):
            differs = actual != expected if how == "!=" else actual not in expected
            return bool(differs)
        if how == "truth":
            is_strictly = plain(actual) is expected
        else:
            is_strictly = any(same(actual, x, self._tolerance) for x in _options(how, expected))
        if is_strictly or not (self._learns or number in self.loose):
            return is_strictly
        self.loose.add(number)
        if how == "truth":
            return bool(actual) is expected
        return not equals_anything(actual) and bool(
            actual == expected if how == "==" else actual in expected
        )

    def _of_the_tests(self, compute: Callable[[], Any]) -> Any:
        if self._is_tests_turn or not (self.running and compute.__code__.co_names):
            return compute()
        self._is_tests_turn = True
        self.swap_randomness()
        try:
            return compute()
        finally:
            self.swap_randomness()
            self._is_tests_turn = False


def expected_texts(step: Step) -> list[str]:
    signs = {"has": "∋ ", "not in": "∉ ", "!=": "≠ ", "<=": "≤ ", ">=": "≥ ", "<": "< ", ">": "> "}
    sign = signs.get(step.operator, "∈ " if step.operator == "within" else "")
    return [sign + describe(value) for value in step.expected]


def _expect(step: Step, how: str, expected: object) -> None:
    options = _options(how, expected)
    step.expected = options or [expected]
    step.operator = "within" if how == "in" and not options else how


def _options(how: str, expected: object) -> list[object]:
    if how != "in":
        return [expected]
    return list(expected) if isinstance(expected, list | tuple) else []


def _reads_names(function: Callable[[], object]) -> bool:
    return bool(function.__code__.co_names or function.__code__.co_freevars)
