"""Turns a terminal's colour and style codes into the classes of web/src/trace/colours.css."""

from collections.abc import Iterator

from kodizi.runtime.pristine import use_pristine_builtins

use_pristine_builtins(globals())

# A colour's number has one bit each for red, green and blue.
COLOURS = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"]
SET = {1: "bold", 2: "dim", 3: "italic", 4: "underline", 7: "inverse", 9: "strike"}
UNSET = {22: ["bold", "dim"], 23: ["italic"], 24: ["underline"], 27: ["inverse"], 29: ["strike"]}
UNSET |= {39: ["text"], 49: ["background"]}
TEXT, BACKGROUND, UNDERLINE = 38, 48, 58  # each is followed by a colour of its own choice


class Style:
    def __init__(self) -> None:
        self.classes = ""
        self._parts: dict[str, str] = {}

    def apply(self, parameters: str) -> None:
        groups = (group.split(":") for group in parameters.split(";"))
        codes = ([int(number[:9] or 0) for number in group] for group in groups)
        for code, *own in codes:
            if code in (TEXT, BACKGROUND, UNDERLINE):
                if own[:1] == [2]:
                    del own[1:-3]  # the name of a colour space
                colour = _chosen_colour(iter(own) if own else (group[0] for group in codes))
                code = code - 8 + colour
            self._apply_one(24 if code == 4 and own == [0] else code)
        self.classes = " ".join(f"kz-ansi-{name}" for name in sorted(self._parts.values()))

    def _apply_one(self, code: int) -> None:
        tens, colour = divmod(code, 10)
        if code == 0:
            self._parts.clear()
        elif code in SET:
            self._parts[SET[code]] = SET[code]
        elif code in UNSET:
            for part in UNSET[code]:
                self._parts.pop(part, None)
        elif tens in (3, 9) and colour < 8:
            self._parts["text"] = COLOURS[colour]
        elif tens in (4, 10) and colour < 8:
            self._parts["background"] = f"on-{COLOURS[colour]}"


def _chosen_colour(numbers: Iterator[int]) -> int:
    """The nearest of the eight, which the style sheet keeps readable in light and dark."""
    if next(numbers, 0) == 2:
        levels = [next(numbers, 0) for _ in range(3)]
    elif (index := next(numbers, 0)) < 16:
        return index % 8
    elif index < 232:
        levels = [(index - 16) // size % 6 * 51 for size in (36, 6, 1)]
    else:
        levels = [(index - 232) * 11] * 3
    low, high = min(levels), max(levels)
    threshold = (low + high) // 2 if high - low > 40 else (255 if high < 170 else -1)
    return sum(1 << bit for bit, level in enumerate(levels) if level > threshold)
