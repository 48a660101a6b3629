"""One run of marking, from a folder of hand-ins to the files that tell the marks."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from kodizi.marking.collecting import collect
from kodizi.marking.hand_in import HandIn
from kodizi.marking.key import Question, read_questions
from kodizi.marking.marks import Marker
from kodizi.marking.notes import Note
from kodizi.marking.pages import Pages
from kodizi.marking.rows import Row
from kodizi.marking.sandbox import Sandbox
from kodizi.marking.students import choose_hand_ins
from kodizi.marking.table import Table
from kodizi.run.jobs import job_settings
from kodizi.run.runner import usable_cores
from kodizi.runtime.formatting import SiteLocale
from kodizi.site.build import Build
from kodizi.site.progress import page_title

MOST_AT_ONCE = 3  # so that a class of any size is marked in a gigabyte
NOTED = ("other_question", "too_long", "stopped", "unread")

Track = Callable[[Iterator[Row], int], Iterable[Row]]  # shows progress


class Outcome(NamedTuple):
    rows: list[Row]  # none if no hand-in was found, and then nothing is written
    notes: list[Note]
    runs: int


def grade_homework(
    build: Build, page: str, source: Path, folder: Path, reveals: bool, track: Track
) -> Outcome:
    course, notes = build.course, list[Note]()
    locale = SiteLocale.of(job_settings(course))
    questions = read_questions(build, page)
    table = Table(folder, {each.id: each.block.points for each in questions}, locale.decimal)
    hand_ins = choose_hand_ins(collect(source, folder.resolve()), questions, course.id, notes)
    if not hand_ins:
        return Outcome([], notes, 0)
    imports = {name for question in questions for name in question.imports}
    with locale, closing(Sandbox(course, imports)) as sandbox:
        rows = _mark(Marker(sandbox, reveals), questions, hand_ins, track)
    for row in rows:
        noted = (mark for mark in row.marks if mark.verdict in NOTED)
        notes += [Note(row.file, f"note_{mark.verdict}", mark.question.id) for mark in noted]
    rows = table.merge(rows, notes)
    folder.mkdir(parents=True, exist_ok=True)
    table.write(rows)
    title = page_title(build.pages[page].document)
    Pages(title, questions, course.language, locale.decimal, reveals).write(folder, rows, notes)
    return Outcome(rows, notes, sandbox.runs)


def _mark(
    marker: Marker, questions: list[Question], hand_ins: list[HandIn], track: Track
) -> list[Row]:
    def row_of(hand_in: HandIn) -> Row:
        return Row.of(hand_in, [marker.mark(question, hand_in) for question in questions])

    threads = ThreadPoolExecutor(min(usable_cores(), MOST_AT_ONCE))
    try:
        list(threads.map(marker.try_key, questions))
        return list(track(threads.map(row_of, hand_ins), len(hand_ins)))
    finally:  # closing the sandbox ends those that are under way
        threads.shutdown(wait=False, cancel_futures=True)
