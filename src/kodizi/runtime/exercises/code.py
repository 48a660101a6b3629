"""Makes the suite of a code or Parsons exercise, and tries the author's code through the grader."""

from typing import Any

from kodizi.runtime.exercises.cases import collect_cases
from kodizi.runtime.exercises.fields import read_tolerance
from kodizi.runtime.exercises.grading import Suite, attempt, grade
from kodizi.runtime.exercises.spec import Fault, Item, Spec, evaluate, items_of, line_of, running

NOISE = 1e-9
# A right answer may be far slower than the author's, and is still no endless loop.
FEWEST_LINES, MOST_LINES, SLOWER = 500_000, 2_000_000, 100


def make_suite(spec: Spec, names: dict[str, Any]) -> Suite:
    [(_, answer)], [(_, tests)] = items_of(spec, "answer", "parsons"), items_of(spec, "tests")
    cases = collect_cases(tests, answer, names)
    tolerance = read_tolerance(spec["tolerance"] or "0", spec["items"][0]["line"])
    suite: Suite = {
        "cases": [case for case, _ in cases],
        "mistakes": [],
        "tolerance": float(tolerance) + NOISE,
        "lines": MOST_LINES,
    }
    _require_pass(answer, suite, [line for _, line in cases])
    needed = max(attempt(answer["code"], case["call"], MOST_LINES).lines for case, _ in cases)
    suite["lines"] = FEWEST_LINES if needed * SLOWER < FEWEST_LINES else MOST_LINES * 5
    for _, starter in items_of(spec, "starter"):
        if not grade(starter["code"], suite)["failure"]:
            raise Fault(starter["line"], "the starter passes every test. Add one that it fails.")
    for number, item in items_of(spec, "mistake"):
        _add_mistake(number, item, suite, names | {"answer": answer["code"]}, spec)
    for _, distractor in items_of(spec, "distractor"):
        _require_useless(distractor, answer, suite)
    return suite


def _require_pass(answer: Item, suite: Suite, lines: list[int]) -> None:
    failure = grade(answer["code"], suite)["failure"]
    if failure is None:
        return
    error, number = failure["error"], failure["case"]
    got = f"{error['type']}: {error['message']}" if error else failure["actual"] or "no end"
    if number is None:
        line = line_of(answer, error["line"] if error else 0)
        raise Fault(line, f"the answer does not run under the grader ({got}). Fix it.")
    case = suite["cases"][number]
    raise Fault(
        lines[number],
        "the answer fails this test. Fix the answer or the test.",
        f"call:     {case['call']}\nexpected: {' or '.join(case['expected'])}\ngot:      {got}",
    )


def _add_mistake(number: int, item: Item, suite: Suite, names: dict[str, Any], spec: Spec) -> None:
    line = item["line"]
    code = evaluate(item["argument"], line, names) if item["argument"] else item["code"]
    if not isinstance(code, str):
        raise Fault(line, 'give wrong code in a fence, or as `answer.replace("<", "<=")`.')
    with running(item) as filename:
        compile(code, filename, "exec", dont_inherit=True)
    suite["mistakes"].append({"code": code, "remark": number})
    result = grade(code, suite)
    if not result["failure"]:
        remedy = "It changes nothing in the answer" if code == names["answer"] else "Add a test"
        raise Fault(line, f"this @mistake passes every test. {remedy}; it has to fail one.")
    if result["remark"] is None:
        raise Fault(line, "this @mistake would not be recognised. Make it run, alike each time.")
    if result["remark"] != number:
        earlier = spec["items"][result["remark"]]["line"]
        raise Fault(
            line,
            f"this @mistake behaves like the one at line {earlier}, "
            "so its text would never be shown. Add a test that tells them apart.",
        )


def _require_useless(distractor: Item, answer: Item, suite: Suite) -> None:
    lines = answer["code"].split("\n")
    for wrong in filter(None, map(str.strip, distractor["code"].split("\n"))):
        for index, line in enumerate(lines):
            swapped = [*lines[:index], line.replace(line.strip(), wrong, 1), *lines[index + 1 :]]
            if line.strip() and not grade("\n".join(swapped), suite)["failure"]:
                raise Fault(
                    distractor["line"],
                    f"the tests pass with `{wrong}` in the place of `{line.strip()}`. "
                    "Add a test that it fails.",
                )
