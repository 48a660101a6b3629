"""grades.csv, which the instructor may edit: what differs from the last run was entered by hand."""

import csv
import io
import json
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import zip_longest
from pathlib import Path

from kodizi.course.files import write_whole
from kodizi.course.problems import Place, Problem
from kodizi.exercises.homework import OWN_COLUMNS
from kodizi.marking.notes import Note, one_line
from kodizi.marking.rows import Row, rounded, written
from kodizi.marking.students import plain_name
from kodizi.marking.variant import plain_number

FORMAT = 1
FORMULA = re.compile(
    r"(^|(?<=[;,]))(?=\s*[=+@-])"
)  # also if a spreadsheet splits at the other sign
SPOILED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)  # a long number, as Excel saves it

Cells = dict[str, str]


class Table:
    def __init__(self, folder: Path, points: dict[str, Fraction], decimal: str) -> None:
        """Reads the last run's table at once, so that a slip in it is told before any waiting."""
        self._path, self._record = folder / "grades.csv", folder / ".last-run.json"
        self._points, self._decimal = points, decimal
        self._last = self._read_record()
        self._extra: list[str] = []
        self._lines = self._read_lines() if self._path.exists() else []
        self._counts = Counter(plain_number(cells["number"]) for _, cells in self._lines)
        for place, cells in self._lines:
            self._entered(place, cells, self._match(cells, self._last))

    def merge(self, rows: list[Row], notes: list[Note]) -> list[Row]:
        """Adds what was entered by hand, and keeps a row that has some but no hand-in."""
        kept: list[Row] = []
        seen: dict[int, Place] = {}
        for place, cells in self._lines:
            row, last = self._match(cells, rows), self._match(cells, self._last)
            by_hand = self._entered(place, cells, last or row)
            extra = {name: cells[name] for name in self._extra if cells[name]}
            if not row:
                row = self._without_hand_in(place, cells, last)
                kept += [row] if by_hand or extra else []
                notes.append(Note(row.student, "row_kept" if by_hand or extra else "row_gone"))
            elif seen.setdefault(id(row), place) != place:
                message = f"line {seen[id(row)].line} is this student's too. Keep one of the two."
                raise Problem(place, message)
            row.by_hand, row.extra = by_hand, extra
            for name, points in by_hand.items():
                if last and last.answers.get(name) != row.answers.get(name):
                    notes.append(Note(row.student, "answer_changed", name))
                if row.marks and (own := row.automatic[name]) is not None:
                    change = f"{written(own, self._decimal)} → {written(points, self._decimal)}"
                    notes.append(Note(row.student, "overruled", f"{name}, {change}"))
            total = _number(cells.get("total", ""))
            if last and total not in (None, rounded(last.total), rounded(row.total)):
                notes.append(Note(row.student, "total_entered", cells["total"]))
        return rows + kept

    def write(self, rows: list[Row]) -> None:
        text = io.StringIO()
        # Excel splits at a semicolon wherever the comma is the decimal sign.
        writer = csv.writer(text, delimiter=";" if self._decimal == "," else ",")
        writer.writerow(["number", "name", *self._points, "total", *self._extra])
        for row in rows:
            points = [*map(row.points, self._points), row.total]
            marks = [written(each, self._decimal) for each in points]
            extra = [row.extra.get(name, "") for name in self._extra]
            writer.writerow([row.number, FORMULA.sub("'", row.name), *marks, *extra])
        write_whole(self._path, text.getvalue().encode("utf-8-sig"))
        fields = ("number", "name", "automatic", "answers", "by_hand")
        record = [{name: getattr(row, name) for name in fields} for row in rows]
        write_whole(
            self._record, json.dumps({"format": FORMAT, "rows": record}, default=str).encode()
        )

    def _read_record(self) -> list[Row]:
        """Without it, whatever differs from today's marks counts as entered by hand."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            record = json.loads(self._record.read_bytes())
            rows = [Row(**each) for each in record["rows"] if record["format"] == FORMAT]
            for row in rows:
                row.automatic = {k: v and Fraction(v) for k, v in row.automatic.items()}
                row.by_hand = {k: Fraction(v) for k, v in row.by_hand.items()}
            return rows
        return []

    def _read_lines(self) -> list[tuple[Place, Cells]]:
        text, name = _decoded(self._path.read_bytes()), str(self._path)
        known = {column.lower(): column for column in (*self._points, *OWN_COLUMNS)}
        for delimiter in ";,\t":
            reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter)
            with suppress(csv.Error):
                lines = [(reader.line_num, [cell.strip() for cell in each]) for each in reader]
                for start, (_, line) in enumerate(lines):
                    header = [c if c in self._points else known.get(c.lower(), c) for c in line]
                    if {"number", "name"} <= set(header) and self._points.keys() & set(header):
                        return self._below(header, lines[start:])
        raise Problem(
            Place(name, 1),
            f"this has no row of the headings number, name and {', '.join(self._points)}. Put it "
            "back, or choose another folder with -o if these are another homework's marks.",
        )

    def _below(
        self, header: list[str], lines: list[tuple[int, list[str]]]
    ) -> list[tuple[Place, Cells]]:
        if twice := [name for name, count in Counter(header).items() if name and count > 1]:
            place = Place(str(self._path), lines[0][0])
            raise Problem(place, f"two columns are named '{twice[0]}'. Rename one.")
        ours = {*OWN_COLUMNS, *self._points, *(name for r in self._last for name in r.automatic)}
        self._extra = [name for name in header if name and name not in ours]
        found = []
        for number, line in lines[1:]:
            place = Place(str(self._path), number)
            pairs = list(zip_longest(header, line, fillvalue=""))
            if stray := [cell for name, cell in pairs if cell and not name]:
                message = f"'{stray[0]}' is under no heading. Give its column one, or remove it."
                raise Problem(place, message)
            cells = dict(pairs)
            cells["number"] = cells["number"].strip("'=\"")  # ways to keep its zeros in Excel
            if any(line) and not cells["number"]:
                raise Problem(place, "this row has no student number. Add it, or remove the row.")
            found += [(place, cells)] if any(line) else []
        return found

    def _match(self, cells: Cells, rows: list[Row]) -> Row | None:
        number = plain_number(cells["number"])
        if not SPOILED.fullmatch(number):
            rows = [row for row in rows if plain_number(row.number) == number]
            if len(rows) == 1 == self._counts[number]:
                return rows[0]
        name = plain_name(cells["name"].replace("'", ""))
        rows = [row for row in rows if plain_name(row.name.replace("'", "")) == name]
        return rows[0] if len(rows) == 1 else None

    def _entered(self, place: Place, cells: Cells, last: Row | None) -> dict[str, Fraction]:
        entered = {}
        for name, most in self._points.items():
            if not (cell := cells.get(name)):
                continue
            points, own = _number(cell), last.automatic.get(name) if last else None
            if last and own is not None and points == rounded(own) and name not in last.by_hand:
                continue
            if points is None or points > most:
                raise Problem(
                    place,
                    f"'{one_line(cell)}' cannot be the mark for {name}. Write a number from 0 to "
                    f"{written(most, self._decimal)}, or empty the cell.",
                )
            entered[name] = points
        return entered

    def _without_hand_in(self, place: Place, cells: Cells, last: Row | None) -> Row:
        if last:
            automatic = {name: last.automatic.get(name) for name in self._points}
            return Row(last.number, last.name, automatic, last.answers)
        if SPOILED.fullmatch(cells["number"]):
            message = f"a spreadsheet has shortened this number to {cells['number']}. Write it out."
            raise Problem(place, message)
        return Row(cells["number"], one_line(cells["name"]), {}, {})


def _number(cell: str) -> Fraction | None:
    is_plain = re.fullmatch(r"(?=.{1,20}$)([0-9]+|[0-9]*[.,][0-9]+)", cell)
    return Fraction(cell.replace(",", ".")) if is_plain else None


def _decoded(data: bytes) -> str:
    """Excel has three ways to save text."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1254", "replace")
