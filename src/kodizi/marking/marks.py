"""Marks one answer."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from kodizi.course.problems import Problem
from kodizi.marking.hand_in import Answer, HandIn
from kodizi.marking.key import Question
from kodizi.marking.sandbox import Sandbox
from kodizi.marking.variant import variant_of
from kodizi.runtime.exercises.answers import judge
from kodizi.runtime.exercises.spec import Deal, items_of
from kodizi.runtime.exercises.suite import source_of
from kodizi.runtime.numbers import NumberError

LONGEST_CODE = 100_000
MOST_FAILURES = 5  # that one feedback describes
LONGEST_DETAIL = 1000


class Failed(NamedTuple):
    """A test, as feedback shows it. Any part may be empty."""

    name: str
    call: str
    expected: str
    actual: str
    message: str
    reason: str  # a key of messages/exercise.json
    subject: str


@dataclass
class Mark:
    question: Question
    deal: Deal
    answer: str
    share: Fraction | None = Fraction(0)  # None is left to the instructor
    verdict: str = "empty"  # a key of messages/marking.json
    counts: tuple[int, int] = (0, 0)  # the tests or fields that are right, and all of them
    remarks: list[int] = field(default_factory=list)  # the parts that comment on this answer
    failed_tests: list[str] = field(default_factory=list)
    failures: list[Failed] = field(default_factory=list)

    @property
    def failed_secrets(self) -> int:
        return sum(source_of(test) > 0 for test in self.failed_tests)

    def count(self, right: int, of: int, verdict: str) -> None:
        self.share, self.counts, self.verdict = Fraction(right, of), (right, of), verdict


class Marker:
    """Numbers are read by the site's locale, which must be in force."""

    def __init__(self, sandbox: Sandbox, shows_secrets: bool) -> None:
        self._sandbox, self._shows_secrets = sandbox, shows_secrets

    def try_key(self, question: Question) -> None:
        """A test that the answer itself fails here would cost every student its points."""
        for _, item in items_of(question.block.spec, "answer", "parsons"):
            grade = self._sandbox.grade(item["code"], question.suite, question.answered_with, 1)
            if _failed_tests(grade, question.suite) != []:
                raise Problem(
                    question.block.place,
                    "the answer passes its tests in the build, but not in Pyodide, which marks "
                    "the hand-ins. Mend the tests, or list their packages in mkdocs.yml.",
                    "\n".join(filter(None, (text for f in _failures(grade) for text in f))),
                )

    def mark(self, question: Question, hand_in: HandIn) -> Mark:
        deals = question.block.deals(question.prepared)
        variant = variant_of(hand_in.number, question.id, len(deals))
        answer = hand_in.answers.get(question.id)
        mark = Mark(question, deals[variant], answer.text if answer else "")
        if not answer or not "".join(answer.typed).strip():
            return mark
        kind = question.block.exercise.kind
        if kind == "open":
            mark.share, mark.verdict = None, "by_hand"
        elif kind in ("code", "parsons"):
            self._mark_code(mark, answer.typed[0])
        elif not _is_same_question(question, answer, variant):
            mark.share, mark.verdict = None, "other_question"
        elif kind == "choice":
            _mark_choices(mark, answer)
        else:
            _mark_fields(mark, answer)
        return mark

    def _mark_code(self, mark: Mark, code: str) -> None:
        question, suite = mark.question, mark.question.suite
        if len(code) > LONGEST_CODE:
            mark.answer, mark.verdict = code[:LONGEST_DETAIL] + "…", "too_long"
            return
        is_parsons = question.block.exercise.kind == "parsons"
        if is_parsons and _lines(code) - _lines(question.public.listings[0]):
            mark.share, mark.verdict = None, "other_question"
            return
        details = MOST_FAILURES * self._shows_secrets
        grade = self._sandbox.grade(code, suite, question.tested_with, details)
        failed = _failed_tests(grade, suite)
        if failed is None:
            mark.verdict = "stopped"
            return
        mark.count(len(suite["tests"]) - len(failed), len(suite["tests"]), "tests")
        mark.failed_tests = failed
        for number, item in items_of(question.block.spec, "mistake", "distractor"):
            is_used = item["word"] == "distractor" and _lines(code) & _lines(item["code"])
            if failed and (is_used or number == grade.get("remark")):
                mark.remarks.append(number)
        if self._shows_secrets:
            mark.failures = _failures(grade)
        elif len(failed) > mark.failed_secrets:
            # In a run that has no secret, since the program decides what its failure says.
            again = (question.public.suite, question.published, MOST_FAILURES)
            mark.failures = _failures(self._sandbox.grade(code, *again))


def _is_same_question(question: Question, answer: Answer, variant: int) -> bool:
    """Whether today's key is the key to what the student saw. Its wording may have changed."""
    public, seen = question.public, answer.values
    if not isinstance(seen, dict):
        return False
    today = public.variants[variant]
    shared = {name for name in today.keys() & seen.keys() if not name.startswith("@tolerance")}
    if any(seen[name] != today[name] for name in shared):
        return False
    if public.choices:
        return set(answer.typed) <= set(public.choices)
    return len(answer.typed) == len(public.numeric)


def _mark_choices(mark: Mark, answer: Answer) -> None:
    question = mark.question
    chosen = {question.public.choices.index(name) for name in answer.typed}
    right = {position for position, is_right in enumerate(mark.deal["right"]) if is_right}
    if question.block.exercise.select == "all":
        is_right = chosen == right
    else:
        is_right = len(chosen) == 1 and chosen <= right
    mark.count(is_right, 1, "right" if is_right else "wrong")
    parts = question.block.exercise.numbered("reason")
    mark.remarks = [parts[position][0] for position in sorted(chosen - right)]


def _mark_fields(mark: Mark, answer: Answer) -> None:
    fields, right, is_unread = mark.deal["fields"], 0, False
    for each, typed in zip(fields, answer.typed, strict=True):
        try:
            outcome, remark = judge(each, typed)
        except NumberError as error:
            is_unread |= error.reason != "empty"
            continue
        right += outcome == "right"
        mark.remarks += [remark] if outcome != "right" and remark is not None else []
    verdict = "fields" if fields[1:] else "right" if right else "wrong"
    mark.count(right, len(fields), "unread" if is_unread else verdict)


def _lines(code: str) -> Counter[str]:
    return Counter(filter(None, map(str.strip, code.split("\n"))))


def _failed_tests(grade: Any, suite: Any) -> list[str] | None:
    """The suite says which tests there are. None if the run gave no verdict on them."""
    try:
        passed = {test["id"] for test in grade["tests"] if test["status"] == "passed"}
    except (LookupError, TypeError):
        return None
    return [test for test in suite["tests"] if test not in passed]


def _failures(grade: Any) -> list[Failed]:
    try:
        described = [test["failure"] for test in grade["tests"] if test["failure"]]
        return list(dict.fromkeys(map(_failed, described[:MOST_FAILURES] or [grade["failure"]])))
    except (LookupError, TypeError):
        return []


def _failed(failure: Any) -> Failed:
    error = failure["error"]
    actual = f"{error['type']}: {error['message']}" if error else failure["actual"] or ""
    parts = [failure["name"], failure["call"], " | ".join(failure["expected"]), actual]
    parts += [failure["message"], failure["reason"], failure["subject"]]
    return Failed(*(str(part)[:LONGEST_DETAIL] for part in parts))
