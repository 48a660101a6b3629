"""Finds the files that pages use by reading them, since a draft is never run."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import IntEnum
from fnmatch import fnmatchcase
from os.path import dirname, join, normpath
from pathlib import Path
from unicodedata import normalize
from urllib.parse import unquote

from kodizi.blocks.block import Block
from kodizi.course.files import read_text
from kodizi.course.modules import module_files
from kodizi.course.problems import Problem
from kodizi.course.settings import Course, find_config
from kodizi.document.document import Document
from kodizi.document.example import answer_files
from kodizi.document.notebook import read_notebook
from kodizi.site.order import listed_in
from kodizi.site.page import CoursePage

QUOTED = re.compile(
    r""""([^"\n]+)"|(?<![^\W_frbFRB])'([^'\n]+)'|\bfile=([\w./-]+)|(?:url|\])\(([^()"']+)\)"""
)
IMPORT = re.compile(r"\b(?:from +(\.*)([\w.]*) +)?import +(\([^()]*\)|[\w., ]+|\*)")


class Mention(IntEnum):
    """How surely a text means a file."""

    NONE = 0
    FOLDER = 1
    PATTERN = 2
    NAME = 3  # the end of its path
    PATH = 4


class Uses:
    """What some texts use among `files`, themselves or through the modules that they use."""

    def __init__(self, course: Course, files: Iterable[Path]) -> None:
        self.mentions: dict[Path, Mention] = {}
        self._course = course
        self._files = {normalize("NFC", path.as_posix()): path for path in files}
        # Below the docs or the code folder, whose own names would match every file.
        self._names = {
            "/" + normalize("NFC", course.name_of(path)).partition("/")[2]: path
            for path in self._files.values()
            if path.is_relative_to(course.code_dir)
        }
        self._all_names = "\n".join(self._names)
        self._tried: set[str] = set()
        self._unread: list[Path] = []

    @property
    def named(self) -> set[Path]:
        return {path for path, mention in self.mentions.items() if mention >= Mention.NAME}

    def add_page(self, page: CoursePage) -> None:
        name = page.document.name
        run = [source for source, block in page.readings.items() if isinstance(block, Block)]
        self.add_document(page.document, (source.written for source in run))
        if name.endswith(".ipynb"):
            with suppress(Problem):  # its page reports it
                cells = read_notebook(self._course.root / name, name).cells
                code = "\n".join(cell.source for cell in cells if cell.kind == "code")
                self.add_code(code, (self._course.root / name).parent)

    def add_settings(self) -> None:
        """What mkdocs.yml names: a logo, a stylesheet."""
        if config_file := find_config(self._course.root):
            words = re.findall(r"[^\s\[\],'\"]+\.\w+", config_file.read_text("utf-8", "replace"))
            self.add_code("\n".join(f'"{word}"' for word in words), self._course.docs_dir)

    def add_document(self, document: Document, code: Iterable[str]) -> None:
        """Of its prose, only the links count."""
        for name in document.files:
            self._add_path(self._course.root / name)
        self.add_links_and_code(document, code)

    def add_links_and_code(self, document: Document, code: Iterable[str]) -> None:
        page = self._course.root / document.name
        for link in document.links:
            for path in link_targets(str(page), link.target):
                self._add_path(Path(path))
        for value in listed_in(dict(document.meta)):
            self._add_path(page.parent / value)
        self.add_code("\n".join(code), page.parent)

    def add_code(self, text: str, folder: Path) -> None:
        self._scan(text, folder)
        while self._unread:
            path = self._unread.pop()
            with suppress(Problem):  # the checks report it
                self._scan(read_text(path, path.name), path.parent)

    def _scan(self, text: str, folder: Path) -> None:
        course = self._course
        for written in {"".join(groups) for groups in QUOTED.findall(text)}:
            written = normalize("NFC", written.strip()).replace("\\", "/")
            homes = (folder, course.code_dir, course.root, course.docs_dir)
            if not any(self._add_path(home / written) for home in homes):
                self._add_matches(written)
        for dots, module, names in set(IMPORT.findall(text)):
            packages = [folder.joinpath(*[".."] * (len(dots) - 1))] + [course.code_dir] * (not dots)
            for name in _imported(module, names):
                for path in module_files(name, packages) or ():
                    self._add_path(path)

    def _add_path(self, path: Path) -> bool:
        if found := self._files.get(normalize("NFC", Path(normpath(path)).as_posix())):
            self._use(found, Mention.PATH)
        return bool(found)

    def _add_matches(self, written: str) -> None:
        pattern = re.sub(r"\{[^{}]*\}|%[sd]|\ufffd+", "*", written.lstrip("./").rstrip("/"))
        pattern = pattern.removeprefix(f"{self._course.name_of(self._course.code_dir)}/")
        longest = max(re.split(r"[*?\[\]]", pattern), key=len)
        if len(longest) < 3 or pattern in self._tried or longest not in self._all_names:
            return
        self._tried.add(pattern)
        for name, path in self._names.items():
            if longest in name and fnmatchcase(name, f"*/{pattern}"):
                self._use(path, Mention.NAME if longest == pattern else Mention.PATTERN)
            elif longest in name and fnmatchcase(name, f"*/{pattern}/*"):
                self._use(path, Mention.FOLDER)

    def _use(self, path: Path, mention: Mention) -> None:
        before = self.mentions.get(path, Mention.NONE)
        self.mentions[path] = max(before, mention)
        # A file that is only in a folder that was named is data, whatever it holds.
        if before < Mention.NAME <= mention and path.suffix in (".py", ".css"):
            self._unread.append(path)
            self.mentions |= dict.fromkeys(answer_files(path), mention)


def link_targets(page: str, target: str) -> list[str]:
    """Markdown's links start at the page's file, and those in raw HTML at its address."""
    relative = unquote(re.split("[?#]", target)[0])
    # As text, which is many times quicker: each attribute of a drawing might be a link.
    return [normpath(join(start, relative)) for start in (dirname(page), page)]  # noqa: PTH118, PTH120


def _imported(module: str, names: str) -> Iterator[str]:
    for name in names.strip("()").split(","):
        if words := name.split():
            yield ".".join(filter(None, [module, words[0].strip(".*")]))
