"""Makes the suite of a code or Parsons exercise, and tries the author's code through the grader."""

from typing import Any

from kodizi.runtime.errors import describe_error
from kodizi.runtime.exercises.fields import read_tolerance
from kodizi.runtime.exercises.grading import describe_failure, grade_by, passes
from kodizi.runtime.exercises.running import MOST_TESTS, Outcome, Run, Tests, filename_of
from kodizi.runtime.exercises.sources import (
    closed_modules,
    parse,
    require_reachable,
    setup_for,
    students_names,
)
from kodizi.runtime.exercises.spec import Fault, Item, Spec, evaluate, items_of, line_of, running
from kodizi.runtime.exercises.story import Teller
from kodizi.runtime.exercises.suite import Suite, source_of
from kodizi.runtime.exercises.values import literal
from kodizi.runtime.exercises.watch import FILENAME

NOISE = 1e-9
# A right answer may be far slower than the author's, and is still no endless loop.
FEWEST_LINES, MOST_LINES, SLOWER = 500_000, 10_000_000, 100
FEWEST_SECONDS, MOST_SECONDS = 3, 9


def suite_and_cases(
    spec: Spec, names: dict[str, Any], sources: list[Item], is_public: bool = False
) -> tuple[Suite, list[Any]]:
    """The cases say what the tests ask, however they are laid out.

    A public suite holds nothing of the answer, the mistakes or the code of @setup.
    """
    [(_, answer)] = items_of(spec, "answer", "parsons")
    require_reachable(sources)
    given = students_names(parse(answer), sources)
    tolerance = read_tolerance(spec["tolerance"] or "0", spec["items"][0]["line"])
    suite: Suite = {
        "sources": [
            {"code": item["code"], "input": item["input"] or answer["input"], "is_isolated": False}
            for item in sources
        ],
        "setup": setup_for(spec, names, sources, given, is_public),
        "names": given,
        "tests": [],
        "loose": [],
        "shares_random": False,
        "closed": closed_modules(spec, sources),
        "folder": spec.get("folder", "."),
        "mistakes": [],
        "tolerance": float(tolerance) + NOISE,
        "lines": MOST_LINES,
        "seconds": MOST_SECONDS,
    }
    tests = Tests(suite)
    mistakes = [] if is_public else _mistakes(spec, names | {"answer": answer["code"]})
    starters = [] if is_public else [item for _, item in items_of(spec, "starter")]
    wrong = [*(item["code"] for item in starters), *(code for _, _, code in mistakes)]
    run = _learn_isolated(tests, answer, wrong) or _learn(tests, answer)
    if not run.passes and any("seed(" in item["code"] for item in sources):
        suite["shares_random"] = True
        run = _learn(tests, answer)
    _require_pass(run, answer, sources, suite)
    for starter in starters:
        if passes(tests, starter["code"]):
            raise Fault(starter["line"], "the starter passes every test. Add one that it fails.")
    for number, item, code in mistakes:
        suite["mistakes"].append({"code": code, "remark": number})
        _require_recognised(number, item, code, tests, spec)
    for _, distractor in [] if is_public else items_of(spec, "distractor"):
        _require_useless(distractor, answer, tests)
    return suite, _cases(run, suite)


def _learn(tests: Tests, answer: Item) -> Run:
    """The answer's run shows which tests there are, and how long they may take."""
    suite = tests.suite
    suite.update({"tests": [], "loose": [], "lines": MOST_LINES // 5, "seconds": MOST_SECONDS})
    run = Run(tests, answer["code"], until=lambda _, each: each.status != "passed", learns=True)
    is_quick = run.watch.longest * SLOWER < FEWEST_LINES
    suite["tests"], suite["loose"] = list(run.outcomes), sorted(run.steps.loose)
    suite["lines"] = FEWEST_LINES if is_quick else MOST_LINES
    suite["seconds"] = FEWEST_SECONDS if is_quick else MOST_SECONDS
    return run


def _learn_isolated(tests: Tests, answer: Item, wrong: list[str]) -> Run | None:
    """None if the statements build on each other, for the answer or to catch wrong code."""
    if not any(tests.can_isolate):
        return None
    sources = tests.suite["sources"]
    for source, can_isolate in zip(sources, tests.can_isolate, strict=True):
        source["is_isolated"] = can_isolate
    run = _learn(tests, answer)
    if run.passes and not any(passes(tests, code) for code in wrong):
        return run
    for source in sources:
        source["is_isolated"] = False
    return None


def _require_pass(run: Run, answer: Item, sources: list[Item], suite: Suite) -> None:
    for outcome in [*run.outcomes.values(), *run.unanswered, *filter(None, [run.ending])]:
        if outcome.status != "passed":
            raise _fault(outcome, answer, sources[outcome.source], suite)
    if len(suite["tests"]) > MOST_TESTS:
        raise Fault(sources[-1]["line"], f"this makes over {MOST_TESTS} tests. Shorten its loops.")
    for number, item in enumerate(sources):
        if number not in map(source_of, suite["tests"]):
            raise Fault(
                item["line"],
                f"@{item['word']} checks nothing that the answer defines. Write a test such as "
                "`assert f(2) == 4`, or a function whose name begins with `test`.",
            )


def _fault(outcome: Outcome, answer: Item, source: Item, suite: Suite) -> Fault:
    failure = describe_failure("", outcome, answer["code"], suite, Teller(suite))
    error = outcome.error and describe_error(outcome.error, filename_of(outcome.source))
    got = f"{error['type']}: {error['message']}".rstrip(": ") if error else "no end"
    if failure["reason"] in ("no_input", "little_input"):
        return Fault(
            answer["line"],
            "the answer asks for more input than the tests give. List it under `# Girdi:` "
            '(`# Input:`) at the end of @tests, or test with `run_program("21")`.',
        )
    if outcome.is_program:
        line = describe_error(outcome.error, FILENAME)["line"] if outcome.error else 0
        return Fault(line_of(answer, line), f"@{answer['word']} raised {got}. Fix its code.")
    line = line_of(source, (error and error["line"]) or outcome.line)
    if error and not outcome.step:
        return Fault(line, f"@{source['word']} raised {got}. Fix its code.")
    expected = " or ".join(failure["expected"]) or failure["subject"]
    got = got if failure["error"] else failure["actual"] or got
    rows = {"call:    ": failure["call"], "expected:": expected, "got:     ": got}
    detail = (
        f"{name} {text}".replace("\n", "\n" + " " * 10) for name, text in rows.items() if text
    )
    return Fault(line, "the answer fails this test. Fix the answer or the test.", "\n".join(detail))


def _cases(run: Run, suite: Suite) -> list[Any]:
    teller = Teller(suite)
    cases: dict[tuple[str, ...], Any] = {}
    for test, outcome in run.outcomes.items():
        source = suite["sources"][source_of(test)]
        if source["is_isolated"] and outcome.step and not outcome.name:
            call = teller.call(outcome.step)
            expected = [literal(value) or "" for value in outcome.step.expected]
            cases[call, *expected] = (call, expected)
        else:
            lines = (line.rstrip() for line in source["code"].split("\n"))
            code = tuple(line for line in lines if line and not line.lstrip().startswith("#"))
            cases[code] = code
    return list(cases.values())


def _mistakes(spec: Spec, names: dict[str, Any]) -> list[tuple[int, Item, str]]:
    found = []
    for number, item in items_of(spec, "mistake"):
        line = item["line"]
        code = evaluate(item["argument"], line, names) if item["argument"] else item["code"]
        if not isinstance(code, str):
            raise Fault(line, 'give wrong code in a fence, or as `answer.replace("<", "<=")`.')
        if code == names["answer"]:
            raise Fault(line, "this @mistake changes nothing in the answer; it has to fail a test.")
        with running(item) as filename:
            compile(code, filename, "exec", dont_inherit=True)
        found.append((number, item, code))
    return found


def _require_recognised(number: int, item: Item, code: str, tests: Tests, spec: Spec) -> None:
    line, result = item["line"], grade_by(tests, code, details=0)
    if result["passed"] == len(result["tests"]):
        raise Fault(line, "this @mistake passes every test. Add a test; it has to fail one.")
    if result["remark"] is None:
        raise Fault(line, "this @mistake would not be recognised. Make it run, alike each time.")
    if result["remark"] != number:
        earlier = spec["items"][result["remark"]]["line"]
        raise Fault(
            line,
            f"this @mistake behaves like the one at line {earlier}, "
            "so its text would never be shown. Add a test that tells them apart.",
        )


def _require_useless(distractor: Item, answer: Item, tests: Tests) -> None:
    lines = answer["code"].split("\n")
    for wrong in filter(None, map(str.strip, distractor["code"].split("\n"))):
        for index, line in enumerate(lines):
            swapped = [*lines[:index], line.replace(line.strip(), wrong, 1), *lines[index + 1 :]]
            if line.strip() and passes(tests, "\n".join(swapped)):
                raise Fault(
                    distractor["line"],
                    f"the tests pass with `{wrong}` in the place of `{line.strip()}`. "
                    "Add a test that it fails.",
                )
