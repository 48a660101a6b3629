"""Runs a suite's tests against one program."""

import ast
import builtins
import os
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from kodizi.runtime.exercises.dependence import Definition, Dependence
from kodizi.runtime.exercises.rewriting import (
    STEPS,
    UNITS,
    Rewriter,
    Site,
    Unit,
    is_test_definition,
)
from kodizi.runtime.exercises.steps import NOTHING, Step, Steps, expected_texts
from kodizi.runtime.exercises.student import Program, replaced
from kodizi.runtime.exercises.suite import (
    PRINTED,
    PROGRAM,
    PYTEST_KEY,
    RUN_PROGRAM,
    Status,
    Suite,
    codes_of,
    source_of,
    uses_pytest,
)
from kodizi.runtime.exercises.values import describe
from kodizi.runtime.exercises.watch import IN_PYODIDE, Endless, Watch
from kodizi.runtime.interpreter import seed_randomness

SEED = 0  # the stepper's too, so that it repeats what the student's code drew
MOST_RESTARTS = 3
MOST_TESTS = 500


class Outcome:
    def __init__(
        self, status: Status, source: int = 0, line: int = 0, error: BaseException | None = None
    ) -> None:
        self.status, self.source, self.line, self.error = status, source, line, error
        self.name = ""  # of a test function
        self.is_program = False  # the program failed before any test
        self.step: Step | None = None  # the one that failed, or else the last
        self.history: list[Step] = []
        self.expected: list[str] = []
        self.actual: str | None = None
        self.input: list[str] = []


class Tests:
    """A suite's sources, compiled once for all the programs that they are run against."""

    def __init__(self, suite: Suite) -> None:
        self.suite = suite
        if IN_PYODIDE and uses_pytest(*codes_of(suite)):
            with suppress(ImportError):  # the course lists pytest among its packages
                __import__(PYTEST_KEY)
        trees = [ast.parse(each["code"], filename_of(n)) for n, each in enumerate(suite["sources"])]
        dependence = Dependence(trees, [*suite["names"], PRINTED, RUN_PROGRAM])
        self.uses_printed = any(PRINTED in dependence.names(tree) for tree in trees)
        self.given_here = {PRINTED, RUN_PROGRAM} & dependence.variables
        self.functions = [
            [
                (n.name, n.lineno)
                for n in t.body
                if isinstance(n, Definition) and is_test_definition(n)
            ]
            for t in trees
        ]
        rewriter = Rewriter(dependence)
        self.codes, self.can_isolate = [], []
        for number, tree in enumerate(trees):
            rewritten = rewriter.rewrite(tree, number)
            self.codes.append(compile(rewritten, filename_of(number), "exec", dont_inherit=True))
            self.can_isolate.append(rewriter.can_isolate)
        self.units, self.sites = rewriter.units, rewriter.sites
        self.holds_objects = rewriter.holds_objects


def filename_of(source: int) -> str:
    return f"<tests {source + 1}>"


class _Over(BaseException):
    """Leaves the test code."""


class Run:
    def __init__(
        self,
        tests: Tests,
        code: str,
        hung: Sequence[str] = (),
        until: Callable[[str, Outcome], bool] = lambda test, outcome: False,
        learns: bool = False,
    ) -> None:
        """Skips what has `hung` before, and ends after the first test for which `until` holds."""
        self._tests, self._suite, self._hung, self._until = tests, tests.suite, hung, until
        self._program = Program(code, self._suite["closed"])
        self.watch = Watch(self._suite["lines"], self._suite["seconds"])
        self.steps = Steps(tests.sites, self._suite, self._give_names, learns)
        self.outcomes: dict[str, Outcome] = {}
        self.ending: Outcome | None = None  # what kept the remaining tests from running
        self.unanswered: list[Outcome] = []  # failures that no test followed
        self._names: dict[str, Any] = {"__name__": "tests", UNITS: self, STEPS: self.steps}
        self._source = 0
        self._visits: Counter[tuple[int, int]] = Counter()
        self._unit: Unit | None = None
        self._id = ""
        self._is_fresh = False
        self._steps_before: Step | None = None  # the last step before the running test
        self._broken: dict[str, Outcome] = {}  # names that a failed statement was to bind
        self._pending: Outcome | None = None  # a failed statement that no test has answered for
        with _seeded(self._suite), self._program.surroundings(), self.watch.installed():
            self._first_randomness = self.steps.idle_randomness = random.getstate()
            with suppress(_Over):
                self._run_sources()

    def outcome(self, test: str) -> Outcome:
        return self.outcomes.get(test) or self.ending or Outcome("not_run")

    @property
    def passes(self) -> bool:
        return all(self.outcome(test).status == "passed" for test in self._suite["tests"])

    def begin(self, number: int) -> bool:
        """Whether to run a unit, which the test code then does in `with self`."""
        unit = self._unit = self._tests.units[number]
        self._visits[self._source, unit.line] += 1
        test = self._id = f"{self._source}:{unit.line}#{self._visits[self._source, unit.line]}"
        needed = (self._broken[name] for name in sorted(unit.reads) if name in self._broken)
        if outcome := next(needed, None) or self._start(
            test, unit.line, self.steps.is_isolated, unit.is_simple
        ):
            self._end_unit(outcome)
        return not outcome

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        assert self._unit
        self._end_unit(self._finish(error, self._unit.line))
        return True

    def _run_sources(self) -> None:
        exec(compile(self._suite["setup"], "<@setup>", "exec", dont_inherit=True), self._names)
        if RUN_PROGRAM not in self._tests.given_here:
            self._names[RUN_PROGRAM] = self._program.run
        for number, code in enumerate(self._tests.codes):
            self._source, source = number, self._suite["sources"][number]
            self.steps.is_isolated = source["is_isolated"]
            is_changed = source["input"] != self._program.fed
            if not self._source or is_changed or not self._tests.holds_objects:
                self._load()
            try:
                exec(code, self._names)
                self.steps.is_isolated = False
                self._run_functions()
            except _Over:
                raise
            except BaseException as error:  # between the tests
                self._pending = self.ending = self._pending or Outcome(
                    "failed", self._source, error=error
                )
            self._blame_last_test()

    def _blame_last_test(self) -> None:
        """A failure counts even if no test follows it, or the answer never reached its test."""
        own = [test for test in self._suite["tests"] if source_of(test) == self._source]
        failed = ((test, each) for test, each in self.outcomes.items() if each.status != "passed")
        unforeseen = (
            each for test, each in failed if each.source == self._source and test not in own
        )
        if failure := self._pending or next(unforeseen, None):
            self._pending = None
            self.unanswered.append(failure)
            if own and all(self.outcome(test).status == "passed" for test in own):
                self.outcomes[own[-1]] = failure

    def _run_functions(self) -> None:
        if not self._tests.functions[self._source]:
            return
        from kodizi.runtime.exercises.functions import functions_in  # a plain check need not wait

        shared = list(self.steps.history) if self._tests.holds_objects else []
        for name, line, call in list(
            functions_in(self._names, self._tests.functions[self._source])
        ):
            test = f"{self._source}:{name}"
            self.steps.history.clear()
            self.steps.history.extend(shared)
            randomness = random.getstate()
            outcome = self._start(test, line, not self._tests.holds_objects)
            if not outcome:
                try:
                    call()
                    error = None
                except BaseException as raised:
                    error = raised
                outcome = self._finish(error, line)
            # The next test draws the same numbers, however many this one drew.
            random.setstate(randomness)
            random.seed(random.getrandbits(64))
            outcome.name = name
            self._record(test, outcome)

    def _load(self) -> None:
        """Runs the student's program, if the tests look at anything that it leaves."""
        if self._is_fresh or not (self._suite["names"] or self._tests.uses_printed):
            return
        randomness = random.getstate()
        random.setstate(self._first_randomness)
        self.steps.history.clear()
        error: BaseException | None = Endless()
        self.watch.start("" if self._program.names else PROGRAM)  # it hangs the first time or never
        try:
            if PROGRAM not in self._hung:
                self._program.load(self._suite["sources"][self._source]["input"])
                error = None
        except BaseException as raised:
            error = raised
        self.watch.stop()
        self.steps.idle_randomness = random.getstate()
        random.setstate(randomness)
        if error or self.watch.has_hung:
            has_hung = self.watch.has_hung or isinstance(error, Endless)
            self.ending = Outcome("hung" if has_hung else "failed")
            self.ending.is_program = True
            self.ending.error, self.ending.input = None if has_hung else error, self._program.fed
            raise _Over
        self._is_fresh = True
        self._give_names(None)

    def _give_names(self, site: Site | None) -> None:
        """Before each step, since the program may have bound them anew."""
        own = self._program.names
        for name in self._suite["names"]:
            if name in own:
                self._names[name] = own[name]
            elif hasattr(builtins, name):  # which must not stand in for it
                self._names[name] = partial(self._program.look_up, name)
        if site and PRINTED in site.names and PRINTED not in self._tests.given_here:
            self._names[PRINTED] = self._program.printed

    def _start(
        self, test: str, line: int, is_afresh: bool, is_simple: bool = False
    ) -> Outcome | None:
        """The outcome, if it is known without running."""
        # A simple one goes as far as the student's code, so that its call can be written out.
        if test in self._hung and not is_simple:
            return Outcome("hung", self._source, line)
        if len(self._hung) >= MOST_RESTARTS and self._hung[-1] in self.outcomes:
            raise _Over
        if is_afresh:
            self._load()
        self._is_fresh = False
        self._steps_before = self.steps.history[-1] if self.steps.history else None
        self.watch.start(test, is_barred=test in self._hung)
        return None

    def _finish(self, error: BaseException | None, line: int) -> Outcome:
        steps = self.steps
        outcome = Outcome("failed" if error else "passed", self._source, line, error=error)
        last = steps.history[-1] if steps.history else None
        outcome.step = steps.failed if error and error is steps.error else None
        outcome.step = outcome.step or (None if last is self._steps_before else last)
        if step := outcome.step if error else None:
            with suppress(Endless):  # still watched, since this runs the student's __repr__
                outcome.expected = expected_texts(step)
                outcome.actual = None if step.actual is NOTHING else describe(step.actual)
            outcome.history = [] if steps.is_isolated else list(steps.history)
        self.watch.stop()
        if isinstance(error, NameError) and error.name in self._suite["names"]:
            outcome.error = self._program.explain(error)
        if self.watch.has_hung:
            outcome.status, outcome.error, outcome.actual = "hung", None, None
        outcome.input = self._program.fed
        return outcome

    def _end_unit(self, outcome: Outcome) -> None:
        assert self._unit
        has_failed = outcome.status != "passed"
        for name in self._unit.binds:
            self._broken.pop(name, None)
            if has_failed:
                self._broken[name] = outcome
        if self._unit.is_test:
            self._record(self._id, outcome)
        elif has_failed:
            self._pending = self._pending or outcome

    def _record(self, test: str, outcome: Outcome) -> None:
        self.outcomes[test], self._pending = self._pending or outcome, None
        if self._until(test, self.outcomes[test]) or len(self.outcomes) > MOST_TESTS:
            raise _Over


@contextmanager
def _seeded(suite: Suite) -> Iterator[None]:
    state, seed = random.getstate(), random.Random.seed
    with (
        replaced(random, seed=random.seed, _urandom=vars(random)["_urandom"]),
        replaced(os, urandom=os.urandom),
    ):
        seed_randomness(SEED)
        if any(f"{name}.random" in s["code"] for s in suite["sources"] for name in ("np", "numpy")):
            __import__("numpy.random").random.seed(SEED)
            seed_randomness(SEED)  # its first import has drawn from the entropy
        try:
            yield
        finally:
            random.Random.seed = seed  # type: ignore[method-assign]
            random.setstate(state)
