"""Decides which hand-ins count."""

from collections import defaultdict
from collections.abc import Iterable

from kodizi.marking.hand_in import HandIn
from kodizi.marking.key import Question
from kodizi.marking.notes import Note
from kodizi.marking.variant import plain_number
from kodizi.render.turkish import fold


def plain_name(name: str) -> str:
    return " ".join(sorted(fold(name).split()))


def choose_hand_ins(
    found: Iterable[HandIn | Note], questions: list[Question], course: str, notes: list[Note]
) -> list[HandIn]:
    """One for each student, by number. Each other file gets a note."""
    numbers: dict[str, dict[str, list[HandIn]]] = defaultdict(lambda: defaultdict(list))
    for each in found:
        if isinstance(each, Note):
            notes.append(each)
        elif _is_for(each, questions, course):
            numbers[plain_number(each.number)][plain_name(each.name)].append(each)
        else:
            notes.append(Note(each.file, "other_homework", f"{each.student}, {each.homework}"))
    chosen = []
    for names in numbers.values():
        latest = [_latest(files, notes) for files in names.values()]
        # One of them has mistyped it, or wants to replace the other's work.
        for hand_in in latest if latest[1:] else ():
            notes.append(Note(hand_in.file, "shared_number", hand_in.student))
        chosen += latest
    chosen.sort(key=lambda each: (len(number := plain_number(each.number)), number, each.name))
    for hand_in in chosen:
        if changed := [q.id for q in questions if _version(hand_in, q) != q.version]:
            notes.append(Note(hand_in.file, "older_version", ", ".join(changed)))
    return chosen


def _is_for(hand_in: HandIn, questions: list[Question], course: str) -> bool:
    """By its exercises, because a page can be renamed or translated, and a course renamed."""
    if hand_in.course == course:
        return any(question.id in hand_in.answers for question in questions)
    return any(_version(hand_in, question) == question.version for question in questions)


def _version(hand_in: HandIn, question: Question) -> str | None:
    answer = hand_in.answers.get(question.id)
    return answer.version if answer else None


def _latest(files: list[HandIn], notes: list[Note]) -> HandIn:
    *earlier, latest = sorted(files, key=lambda each: each.saved)
    for each in earlier:
        key = "same_again" if each.answers == latest.answers else "replaced"
        notes.append(Note(each.file, key, f"{latest.file} ({latest.student})"))
    return latest
