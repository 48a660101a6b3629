"""Which of a course's files stay out of its site, and why."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from pathspec import GitIgnoreSpec

from kodizi.course.problems import Place, Problem
from kodizi.course.settings import Course

LEFTOVERS = """
*~ *.orig *.rej *.bak *.old *.save *.swp *.swo *.tmp \\#*# ~$* *.sync-conflict-* *conflicted?copy*
thumbs.db desktop.ini *.pyc
"""
HIDDEN = "hidden"
OUTSIDE = "a link that leads out of the course"


class Privacy:
    """Belongs to one build: it reads each ignore file once."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._leftovers = GitIgnoreSpec.from_lines(LEFTOVERS.split())
        self._chosen = _spec(course.publish)
        self._rules: dict[Path, list[tuple[Path, GitIgnoreSpec]]] = {}
        self._is_outside: dict[Path, bool] = {}
        self._reasons: dict[Path, str] = dict.fromkeys(
            [course.root, course.docs_dir, course.docs_dir.resolve(), *course.docs_dir.parents], ""
        )

    def reason(self, path: Path) -> str:
        """Why the file is private, to follow "it is"; empty if it can be published."""
        return "" if self.is_chosen(path) else self._by_default(path)

    def is_chosen(self, path: Path) -> bool:
        """Whether `extra.kodizi.publish` names it."""
        return bool(self._course.publish) and self._chosen.match_file(
            _folded(self._course.name_of(path))
        )

    def refusal(self, place: Place, what: str, path: Path, reason: str) -> Problem:
        name = self._course.name_of(path)
        return Problem(
            place,
            f"{what} needs {name}, which is not published because it is {reason}. "
            f"If anyone may read it, list it under extra.kodizi.publish in mkdocs.yml: - {name}",
        )

    def files_in(self, folder: Path, parents: tuple[Path, ...] = ()) -> dict[Path, str]:
        """Each file with its reason. A private folder stands for all that it holds."""
        found: dict[Path, str] = {}
        if not folder.is_dir() or (real := folder.resolve()) in parents:
            return found
        for path in sorted(folder.iterdir()):
            if path.is_file():
                found[path] = self.reason(path)
            elif path.is_dir() and path.name != "__pycache__":
                reason = self._by_default(path)
                may_publish = not reason or self._course.publish
                inside = self.files_in(path, (*parents, real)) if may_publish else {}
                found |= {path: reason} if reason and all(inside.values()) else inside
        return found

    def is_behind_a_link(self, path: Path) -> bool:
        """In a folder that is linked into the docs from outside the course."""
        if (folder := path.parent) not in self._is_outside:
            self._is_outside[folder] = not self._is_inside(folder.resolve())
        return self._is_outside[folder]

    def _by_default(self, path: Path) -> str:
        if path not in self._reasons:
            self._reasons[path] = ""  # links can form a loop
            self._reasons[path] = self._by_default(path.parent) or self._of_its_own(path)
        return self._reasons[path]

    def _of_its_own(self, path: Path) -> str:
        is_folder = path.is_dir()
        if path.name.startswith("."):
            return HIDDEN
        if self._leftovers.match_file(path.name.lower()):
            return "a backup or a temporary file"
        if is_folder and _is_environment(path):
            return "in an environment of installed packages"
        if _is_ignored(path, is_folder, self._rules_in(path.parent)):
            return "ignored by git"
        if not (
            path.is_symlink() or (is_folder and path.resolve().parent != path.parent.resolve())
        ):
            return ""
        target = path.resolve()
        if self._is_inside(target):
            return (reason := self._by_default(target)) and f"a link to what is {reason}"
        # MkDocs follows a linked folder, and that is how courses share a chapter.
        return "" if is_folder and path.is_relative_to(self._course.docs_dir) else OUTSIDE

    def _is_inside(self, real: Path) -> bool:
        return any(map(real.is_relative_to, (self._course.root, self._course.docs_dir.resolve())))

    def _rules_in(self, folder: Path) -> list[tuple[Path, GitIgnoreSpec]]:
        """The outermost first."""
        if folder not in self._rules:
            is_top = folder == (self._repository or self._course.root) or folder == folder.parent
            outer = self._git_settings() if is_top else self._rules_in(folder.parent)
            # Docs that are generated, or a course in a scratch folder, are ignored as a whole.
            if self._course.docs_dir.is_relative_to(folder) and _is_ignored(folder, True, outer):
                outer = []
            self._rules[folder] = outer + _read_rules(folder, [folder / ".gitignore"])
        return self._rules[folder]

    @cached_property
    def _repository(self) -> Path | None:
        root = self._course.root
        return next(
            (folder for folder in (root, *root.parents) if (folder / ".git").exists()), None
        )

    def _git_settings(self) -> list[tuple[Path, GitIgnoreSpec]]:
        """The user's own ignore file, and the repository's."""
        if not (top := self._repository):
            return []
        own = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "git", "ignore")
        if git := shutil.which("git"):
            command = [git, "config", "--path", "core.excludesFile"]
            chosen = subprocess.run(command, cwd=top, capture_output=True).stdout.strip()
            own = top / os.fsdecode(chosen) if chosen else own
        return _read_rules(top, [own, top / ".git" / "info" / "exclude"])


def _is_environment(folder: Path) -> bool:
    marks = (folder / "pyvenv.cfg", folder / "conda-meta")
    return folder.name == "node_modules" or any(map(Path.exists, marks))


def _is_ignored(path: Path, is_folder: bool, rules: list[tuple[Path, GitIgnoreSpec]]) -> bool:
    for folder, spec in reversed(rules):
        if folder in path.parents:
            name = _folded(path.relative_to(folder).as_posix()) + "/" * is_folder
            if (verdict := spec.check_file(name).include) is not None:
                return verdict
    return False


def _read_rules(folder: Path, files: list[Path]) -> list[tuple[Path, GitIgnoreSpec]]:
    texts = (file.read_text("utf-8-sig", "replace") for file in files if file.is_file())
    return [(folder, _spec(text.split("\n"))) for text in texts]


def _spec(patterns: Iterable[str]) -> GitIgnoreSpec:
    spec = GitIgnoreSpec([])
    for pattern in patterns:
        with suppress(ValueError):  # git passes over a pattern that it cannot read
            spec += GitIgnoreSpec.from_lines([_folded(pattern)])
    return spec


def _folded(text: str) -> str:
    """As git compares names on this system's disks."""
    text = normalize("NFC", text)
    return text.lower() if sys.platform in ("win32", "darwin") else text
