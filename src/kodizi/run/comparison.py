"""Compares an output with the expected one, and shows how two texts differ."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher, unified_diff
from itertools import accumulate, chain, islice, takewhile
from typing import NamedTuple

from kodizi.document.expectations import Expectations
from kodizi.runtime.protocol import Result, printed
from kodizi.runtime.screen import shown_text

MOST_DIFF_LINES = 60
MOST_COMPARED = 600  # lines; likeness is quadratic at worst
# As a terminal shows a run; as recorded with piped input; and each with standard error too.
STREAMS = ({"out", "in"}, {"out"}, {"out", "in", "err"}, {"out", "err"})


class Mismatch(NamedTuple):
    expected: dict[int, str]  # the comments that are the expected output, by index
    actual: list[str]


def comparable(text: str) -> list[str]:
    """The lines that a terminal shows, but for white space that nobody can see."""
    return _trimmed(shown_text(text).split("\n"))


def find_mismatch(expects: Expectations, result: Result) -> Mismatch | None:
    """None if any plain reading of the two agrees. Otherwise the reading that comes closest."""
    if expects.output is None:
        return None
    expected = list(accumulate(expects.output, lambda earlier, more: earlier | more))
    wanted = [_trimmed(list(comments.values())) for comments in expected]
    # Someone who copied the output from a log has a line for each carriage return.
    if _trimmed(re.split(r"\r\n?|\n", printed(result))) in wanted:
        return None
    actuals = list(_readings(result))
    if any(actual in wanted for actual in actuals):
        return None
    # A later run of comments is output only if all of it is printed; else it is the author's own.
    closest = max(actuals, key=lambda actual: _likeness(wanted[-1], actual))
    text = "\n".join(["", *closest, ""])
    later = ("\n".join(["", *_trimmed(list(run.values())), ""]) for run in expects.output[1:])
    return Mismatch(expected[len(list(takewhile(text.__contains__, later)))], closest)


def difference(old: list[str], new: list[str], old_name: str, new_name: str) -> str:
    # Comparing is quadratic at worst, so it starts near the first difference and is cut short.
    start = max(first_difference(old, new) - 3, 0)
    shown = slice(start, start + MOST_COMPARED)
    diff = unified_diff(old[shown], new[shown], old_name, new_name, lineterm="")
    lines = list(islice((line for line in diff if line[:2] != "@@"), MOST_DIFF_LINES))
    removed, added = (
        {c for line in lines[2:] if line[0] == sign for c in line[1:]} for sign in "-+"
    )
    notes = [_describe(c) for c in sorted(removed ^ added) if _is_hard_to_see(c)]
    return "\n".join(chain(lines[:2], map(_visible, _around_the_change(lines[2:])), notes[:5]))


def first_difference(old: list[str], new: list[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)))


def _readings(result: Result) -> Iterator[list[str]]:
    texts = ("".join(t for stream, t in result["output"] if stream in each) for each in STREAMS)
    return map(comparable, dict.fromkeys(texts))


def _trimmed(lines: list[str]) -> list[str]:
    text = "\n".join(line.rstrip() for line in lines).strip("\n")
    return unicodedata.normalize("NFC", text).split("\n") if text else []


def _likeness(expected: list[str], actual: list[str]) -> tuple[int, int]:
    """The lines in common and, if there are any, how few others are printed."""
    blocks = SequenceMatcher(None, expected[:MOST_COMPARED], actual[:MOST_COMPARED])
    runs = (expected[block.a : block.a + block.size] for block in blocks.get_matching_blocks())
    common = sum(len(run) for run in runs if any(run))
    return common, -len(actual) if common else 0


def _around_the_change(lines: list[str]) -> Iterator[str]:
    """Long lines are cut, but not before the place where the first pair of them differs."""
    old, new = (next((line[1:] for line in lines if line[0] == sign), "") for sign in "-+")
    start = first_difference(list(old), list(new)) - 100
    for line in lines:
        yield (
            line[0] + "…" + line[start : start + 500]
            if start > 300 and line[start:]
            else line[:500]
        )


def _visible(line: str) -> str:
    if not line[1:] and line != " ":
        return f"{line}⟨empty line⟩"
    return "".join(f"⟨U+{ord(c):04X}⟩" if _is_invisible(c) else c for c in line)


def _is_invisible(character: str) -> bool:
    is_selector = "VARIATION SELECTOR" in unicodedata.name(character, "")
    return not character.isprintable() or is_selector


def _is_hard_to_see(character: str) -> bool:
    """Invisible, or easy to take for a plain sign or letter: − for -, Cyrillic а for a."""
    is_foreign = not (character.isascii() or unicodedata.name(character, "").startswith("LATIN"))
    return _is_invisible(character) or is_foreign


def _describe(character: str) -> str:
    name = unicodedata.name(character, "tab" if character == "\t" else "a control code").lower()
    shown = "" if _is_invisible(character) else f"{character} "
    return f"{shown}U+{ord(character):04X} is {name}; only one side has it."
