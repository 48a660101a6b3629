"""Finds the files that pages use by reading them, since a draft is never run."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

from kodizi.course.files import read_text
from kodizi.course.modules import module_files
from kodizi.course.problems import Problem
from kodizi.course.settings import Course
from kodizi.document.document import Document
from kodizi.document.example import answer_files
from kodizi.site.order import listed_in

QUOTED = re.compile(
    r""""([^"\n]+)"|(?<![^\W_frbFRB])'([^'\n]+)'|\bfile=([\w./-]+)|url\(([^()]+)\)"""
)
IMPORT = re.compile(r"\b(?:from +(\.*)([\w.]*) +)?import +(\([^()]*\)|[\w., ]+|\*)")


class Uses:
    """What some texts use among `files`, themselves or through the modules that they use."""

    def __init__(self, course: Course, files: Iterable[Path]) -> None:
        self.named: set[Path] = set()
        self.matched: set[Path] = set()  # by a pattern, a folder, or a path from somewhere else
        self._course = course
        self._files = {normalize("NFC", path.as_posix()): path for path in files}
        self._all_names = "\n".join(self._files)

    def add_document(self, document: Document) -> None:
        folder = (self._course.root / document.name).parent
        for name in document.files:
            self._add_path(name, self._course.root)
        for link in document.links:
            self._add_path(link_path(link.target), folder)
        self.add_text("\n".join(node.written for node in document.nodes), folder)
        for value in listed_in(dict(document.meta)):
            self._add_path(value, folder)

    def add_text(self, text: str, folder: Path) -> None:
        for written in {"".join(groups) for groups in QUOTED.findall(text)}:
            self._add_path(written, folder)
        for dots, module, names in set(IMPORT.findall(text)):
            homes = [folder.joinpath(*[".."] * (len(dots) - 1))] + [self._course.code_dir] * (
                not dots
            )
            for name in _imported(module, names):
                for path in module_files(name, homes) or ():
                    self._add_path(str(path), folder)

    def _add_path(self, written: str, folder: Path) -> None:
        course, written = self._course, normalize("NFC", written.strip()).replace("\\", "/")
        homes = (folder, course.code_dir, course.root, course.docs_dir)
        spellings = (Path(os.path.normpath(home / written)).as_posix() for home in homes)
        if path := next(
            filter(None, (self._files.get(normalize("NFC", s)) for s in spellings)), None
        ):
            self._use(path, self.named)
            return
        pattern = re.sub(r"\{[^{}]*\}|%[sd]", "*", written.lstrip("./").rstrip("/"))
        longest = max(re.split(r"[*?\[\]]", pattern), key=len)
        if len(longest) > 2 and longest in self._all_names:
            for path in self._files.values():
                inside = "/" + normalize("NFC", course.name_of(path)).partition("/")[2]
                if any(fnmatchcase(inside, f"*/{pattern}{end}") for end in ("", "/*")):
                    self._use(path, self.matched)

    def _use(self, path: Path, found: set[Path]) -> None:
        is_new = path not in self.named and path not in self.matched
        found.add(path)
        if is_new and path.suffix in (".py", ".css"):
            found.update(answer_files(path))
            with suppress(Problem):  # the checks report it
                self.add_text(read_text(path, path.name), path.parent)


def link_path(target: str) -> str:
    return unquote(re.split("[?#]", target)[0])


def _imported(module: str, names: str) -> Iterator[str]:
    for name in names.strip("()").split(","):
        if words := name.split():
            yield ".".join(filter(None, [module, words[0].strip(".*")]))
