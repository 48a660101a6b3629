"""What a terminal makes of output: returns, backspaces, colours, cursor moves and erasing.

Every other control sequence is dropped. Clearing the screen is one of them, so that nothing is
hidden that a terminal would let its reader scroll back to.
"""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Chunk, Shown, Stream
from kodizi.runtime.text_style import Style

use_pristine_builtins(globals())

# A sequence that the text ends in the middle of is `unfinished`: the next write goes on with it.
CONTROL = re.compile(
    r"(?P<unfinished>\x1b(?:\[[0-?]{0,99}[ -/]?|[]PX^_][^\a\x1b\n]{0,4096}\x1b?|[ -/])?\Z)"
    r"|\x1b\[(?P<numbers>[0-?]*)[ -/]*(?P<command>[@-~])"
    r"|\x1b[]PX^_][^\a\x1b\n]*(?:\a|\x1b\\)?"
    r"|\x1b[ -/]*[0-~]"
    r"|[\x00-\x08\x0a-\x1f\x7f]"
)
# As kodizi.kit writes them, on one line.
FIGURE = r'(<(?:figure|div) class="kz-(?:figure|table|side-by-side)"[^\n]*</(?:figure|div)>)'
WIDTH = 500  # how far right a cursor move goes in a line that is shorter
HEIGHT = 100  # lines that the cursor can reach; those above have scrolled away
NOT_PLAIN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")

Look = tuple[Stream, str]  # a stream, and the classes of a Style
BLANK: Look = ("out", "")


class Line:
    __slots__ = ("characters", "end", "looks")

    def __init__(self) -> None:
        self.characters: list[str] = []
        self.looks: list[Look] = []
        self.end: tuple[Look, str] | None = None  # up to a newline, or an image; not in the last


class Screen:
    def __init__(self, finds_figures: bool = False) -> None:
        """With `finds_figures`, a printed figure or table of the kit's is an image, not text."""
        self._finds_figures = finds_figures
        self._follows_figure = False  # which has ended its line, before `print` does
        self.redrawn = 0  # characters that `changes` has given again
        self._lines = [Line()]
        self._top = self._row = self._column = 0
        self._style = Style()
        self._unfinished = ""
        # The row and column where `changes` left off, and the first that was touched since.
        self._told = self._touched = (0, 0)
        # Plain text at the end is passed on as it is. It goes into lines only if more follows.
        self._passes_on = True
        self._passed: list[Chunk] = []
        self._to_pass: list[Chunk] = []

    def write(self, stream: Stream, text: str) -> None:
        has_figure = self._finds_figures and stream == "out" and ' class="kz-' in text
        if self._passes_on:
            if stream != "image" and not has_figure and not NOT_PLAIN.search(text):
                self._to_pass += [(stream, text)] * bool(text)
                return
            self._catch_up()
        for index, part in enumerate(re.split(FIGURE, text) if has_figure else [text]):
            if index % 2:
                self._write("image", part)
            elif part:
                self._write(stream, part.removeprefix("\n") if self._follows_figure else part)
            self._follows_figure = bool(index % 2) or (self._follows_figure and not part)

    def _catch_up(self) -> None:
        for chunk in joined(self._passed):
            self._write(*chunk)
        self._mark_told()
        for chunk in joined(self._to_pass):
            self._write(*chunk)
        self._passes_on, self._passed, self._to_pass = False, [], []

    def _write(self, stream: Stream, text: str) -> None:
        if stream == "image":
            self._row = len(self._lines) - 1
            self._end_line((stream, ""), text)
            return
        text, self._unfinished, done = self._scroll_past(stream, self._unfinished + text), "", 0
        for control in CONTROL.finditer(text):
            self._put(stream, text[done : control.start()])
            done = control.end()
            if control[0] == "\n":
                self._end_line((stream, self._style.classes), "\n")
            elif control[0] == "\r":
                self._column = 0
            elif control[0] == "\b":
                self._column = max(self._column - 1, 0)
            elif control["unfinished"]:
                self._unfinished = control[0]
            elif control["command"] and not control["numbers"].strip("0123456789;:"):
                self._obey(control["command"], control["numbers"])
        self._put(stream, text[done:])

    def changes(self) -> list[Shown]:
        """What to draw, after all that earlier calls gave."""
        if self._passes_on:
            fresh, self._to_pass, classes = joined(self._to_pass), [], self._style.classes
            self._passed += fresh
            return [(*chunk, classes) for chunk in fresh] if classes else [*fresh]
        row, column = self._told
        changes: list[Shown] = []
        if self._touched < self._told:
            changes.append(("erase", row - self._touched[0] + 1))
            row, column = self._touched[0], 0
            self.redrawn += sum(len(line.characters) + 1 for line in self._lines[row:])
        pieces = []
        for line in self._lines[row:]:
            for look, run in groupby(line.looks[column:]):
                start, column = column, column + len(list(run))
                pieces.append((look, "".join(line.characters[start:column])))
            pieces += [line.end] if line.end else []
            column = 0
        for (stream, classes), group in groupby(pieces, itemgetter(0)):
            texts = [text for _, text in group]
            for text in texts if stream == "image" else ["".join(texts)]:
                changes.append((stream, text, classes) if classes else (stream, text))
        self._mark_told()
        is_at_end = (self._row, self._column) == self._told
        self._passes_on = is_at_end and not (self._unfinished or self._follows_figure)
        return changes

    def _mark_told(self) -> None:
        self._told = self._touched = (len(self._lines) - 1, len(self._lines[-1].characters))

    def _scroll_past(self, stream: Stream, text: str) -> str:
        """Keeps in one piece the plain lines that scroll away at once, and returns the rest."""
        is_at_end = (self._row + 1, self._column) == (len(self._lines), len(self._lines[-1].looks))
        if not is_at_end or text.count("\n") <= HEIGHT or NOT_PLAIN.search(text):
            return text
        gone, *lines = text.rsplit("\n", HEIGHT)
        self._end_line((stream, self._style.classes), gone + "\n")
        return "\n".join(lines)

    def _put(self, stream: Stream, text: str) -> None:
        if text:
            end = self._column + len(text)
            self._replace(self._column, end, text, (stream, self._style.classes))
            self._column = end

    def _replace(self, start: int, end: int, text: str, look: Look = BLANK) -> None:
        line = self._lines[self._row]
        self._touched = min(self._touched, (self._row, min(start, len(line.looks))))
        if text and (gap := start - len(line.looks)) > 0:
            line.characters += " " * gap
            line.looks += [BLANK] * gap
        line.characters[start:end] = text
        line.looks[start:end] = [look] * len(text)

    def _end_line(self, look: Look, end: str) -> None:
        if self._row == len(self._lines) - 1:
            self._lines[-1].end = look, end
            self._lines.append(Line())
            self._top = max(self._top, len(self._lines) - HEIGHT)
        self._row, self._column = self._row + 1, 0

    def _obey(self, command: str, parameters: str) -> None:
        if command == "m":
            self._style.apply(parameters)
            return
        number = int(re.split("[;:]", parameters)[0][:9] or 0)
        count, length = number or 1, len(self._lines[self._row].looks)
        if command in "ABEF":
            row = self._row + (count if command in "BE" else -count)
            self._row = max(self._top, min(row, len(self._lines) - 1))
            self._column = self._column if command in "AB" else 0
        elif command in "CDG":
            column = {"C": self._column + count, "D": self._column - count, "G": count - 1}[command]
            self._column = max(0, min(column, max(length, WIDTH)))
        elif command == "K" and number == 1 and self._column + 1 < length:
            self._replace(0, self._column + 1, " " * (self._column + 1))
        elif command == "K" and number <= 2:
            self._replace(0 if number else self._column, length, "")
        elif command == "J" and number == 0:
            self._replace(self._column, length, "")
            del self._lines[self._row + 1 :]
            self._lines[-1].end = None


def joined(pieces: list[Chunk]) -> list[Chunk]:
    """Neighbouring text of one stream becomes one chunk."""
    if len(pieces) < 2:
        return pieces.copy()
    chunks: list[Chunk] = []
    for stream, group in groupby(pieces, itemgetter(0)):
        same = list(group)
        chunks += same if stream == "image" else [(stream, "".join(map(itemgetter(1), same)))]
    return chunks


def shown_chunks(output: Iterable[Chunk], finds_figures: bool = False) -> list[Shown]:
    """What a terminal ends up showing. Nothing in it is an "erase"."""
    screen = Screen(finds_figures)
    for stream, text in output:
        screen.write(stream, text)
    return screen.changes()


def shown_text(text: str) -> str:
    """The plain text that a terminal ends up showing."""
    return "".join(str(chunk[1]) for chunk in shown_chunks([("out", text)]))


def shown_html(text: str) -> str:
    """The same, escaped, with spans that web/src/trace/colours.css styles."""
    return "".join(map(chunk_html, shown_chunks([("out", text)])))


def chunk_html(chunk: Shown) -> str:
    from html import escape  # late, since a run in the browser does not need it

    text = escape(str(chunk[1]), quote=False)
    return f'<span class="{chunk[2]}">{text}</span>' if len(chunk) == 3 else text
