"""Finds where the lines of a listing went when a student edited it."""

from collections import Counter
from difflib import SequenceMatcher

from kodizi.runtime.protocol import Note

SIMILAR_ENOUGH = 0.6
MOST_COMPARISONS = 20_000


def move_notes(notes: list[Note], original: str, edited: str) -> list[Note]:
    """Each note goes with its line. The note of a deleted or rewritten line is dropped.

    Once most lines are gone it is another program, whose lines resemble the old ones by chance.
    """
    moved = match_lines(original, edited)
    old, new = ([line.strip() for line in text.split("\n")] for text in (original, edited))
    code = [number for number, line in enumerate(old, 1) if line and line[0] != "#"]
    if 2 * sum(number in moved for number in code) > len(code):
        moved[0] = 0
    else:
        moved = {i: j for i, j in moved.items() if old[i - 1] == new[j - 1]}
    setups = [note for note in notes if note.get("kind") == "setup"]  # they belong to no line
    kept = [note for note in notes if note["line"] in moved and note not in setups]
    kept = [{**note, "line": moved[note["line"]]} for note in kept]
    return setups + kept


def match_lines(original: str, edited: str) -> dict[int, int]:
    old, new = ([line.strip() for line in text.split("\n")] for text in (original, edited))
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    matched = {
        i: j + i - start
        for tag, start, end, j, _ in changes
        if tag == "equal"
        for i in range(start, end)
    }

    taken = set(matched.values())
    free = {text: j for j, text in enumerate(new) if j not in taken}
    occurrences = Counter(new)
    for i, text in enumerate(old):
        if i not in matched and text in free and occurrences[text] == 1:
            matched[i] = free.pop(text)

    taken = set(matched.values())
    for tag, start, end, new_start, new_end in changes:
        if tag != "replace" or (end - start) * (new_end - new_start) > MOST_COMPARISONS:
            continue
        pairs = [
            (-_similarity(old[i], new[j]), i, j)
            for i in range(start, end)
            for j in range(new_start, new_end)
        ]
        for score, i, j in sorted(pairs):
            if -score >= SIMILAR_ENOUGH and i not in matched and j not in taken:
                matched[i] = j
                taken.add(j)
    return {i + 1: j + 1 for i, j in matched.items()}


def _similarity(old: str, new: str) -> float:
    if new.startswith("#"):
        return 0
    ratio = SequenceMatcher(None, old[:200], new[:200]).ratio()
    # `x = 1` is still that line as `x = [a, much, longer, value]`.
    same_target = "=" in old and old.split("=")[0].strip() == new.split("=")[0].strip()
    return max(ratio, SIMILAR_ENOUGH) if same_target else ratio
