"""A course's settings: those of its mkdocs.yml that kodizi needs, and `extra.kodizi`."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from kodizi.course.files import read_text, visible_files
from kodizi.course.problems import Place, Problem, did_you_mean
from kodizi.runtime.protocol import Limits

CACHE_FOLDER = ".cache/kodizi"
CONFIG_NAMES = ("mkdocs.yml", "mkdocs.yaml")
PAGE_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd", ".ipynb")
DEFAULT_LIMITS: Limits = {
    "seconds": 10,
    "memory_mb": 1000,
    "output": 1_000_000,
    "steps": 10_000,
    "items": 50,
    "text": 200,
}
DEFAULT_SETTINGS: dict[str, Any] = {
    "code_dir": "course_code",
    "id": "",
    "limits": {},
    "packages": [],
    "publish": [],
}


@dataclass(frozen=True)
class Course:
    root: Path
    docs_dir: Path
    code_dir: Path
    id: str  # keeps students' saved work apart from that of other courses
    language: str
    limits: Limits
    packages: list[str]
    extensions: dict[str, dict[str, Any]]  # other Markdown extensions by name, with their settings
    publish: list[str]  # patterns of files that are published although they look private

    @property
    def cache_dir(self) -> Path:
        return self.root / CACHE_FOLDER

    def name_of(self, path: Path) -> str:
        try:
            return path.relative_to(self.root).as_posix()
        except ValueError:
            return path.as_posix()

    def is_page(self, path: Path) -> bool:
        """Whether a host could make a page of it. The host decides whether it does."""
        return path.suffix.lower() in PAGE_SUFFIXES and path.is_relative_to(self.docs_dir)

    def page_files(self) -> list[Path]:
        return list(filter(self.is_page, visible_files(self.docs_dir)))


def course_from(config: Mapping[str, Any], root: Path) -> Course:
    """`config` is mkdocs.yml, as written or as MkDocs or Zensical has loaded it."""
    if not isinstance(extra := config.get("extra") or {}, Mapping):
        raise Problem(place_of_setting("extra", root), "`extra` holds `name: value` lines.")
    settings = _checked(extra.get("kodizi"), DEFAULT_SETTINGS, root)
    limits = _checked(settings["limits"], DEFAULT_LIMITS, root)
    for name, limit in limits.items():
        if limit <= 0:
            raise Problem(place_of_setting(name, root), f"the limit '{name}' must be above zero.")
    code_dir = (root / settings["code_dir"]).resolve()
    if root not in code_dir.parents:
        raise Problem(
            place_of_setting("code_dir", root), "'code_dir' must be a folder in the course."
        )
    theme = config.get("theme") or {}
    theme = {"name": theme} if isinstance(theme, str) else theme
    return Course(
        root=root,
        docs_dir=_docs_dir(config, root),
        code_dir=code_dir,
        id=settings["id"] or str(config.get("site_name", "")),
        language=theme.get("language") or ("tr" if theme.get("name") == "kodizi" else "en"),
        limits=cast("Limits", limits),
        packages=settings["packages"],
        extensions=_extensions(config),
        publish=[
            str(pattern).replace("\\", "/").removeprefix("./") for pattern in settings["publish"]
        ],
    )


def find_config(start: Path) -> Path | None:
    """The mkdocs.yml of the course that holds `start`."""
    candidates = (folder / name for folder in (start, *start.parents) for name in CONFIG_NAMES)
    return next(filter(Path.is_file, candidates), None)


def load_course(config_file: Path) -> Course:
    return course_from(read_config(config_file), config_file.parent.resolve())


def read_config(config_file: Path) -> dict[str, Any]:
    from mkdocs.exceptions import ConfigurationError
    from mkdocs.utils.yaml import get_yaml_loader, yaml_load

    read_text(config_file, config_file.name)  # names the line of a wrong encoding
    loader = get_yaml_loader()
    loader.add_constructor("!relative", lambda *_: str(config_file.parent))
    try:
        with config_file.open("rb") as file:
            return yaml_load(file, loader)
    except ConfigurationError as error:
        mark = getattr(error.__cause__ or error.__context__, "problem_mark", None)
        raise Problem(Place(config_file.name, mark.line + 1 if mark else 1), str(error)) from None


def _docs_dir(config: Mapping[str, Any], root: Path) -> Path:
    """As it is named from the course, even if it is a link."""
    named_from = Path(config.get("config_file_path") or root / CONFIG_NAMES[0]).absolute().parent
    docs_dir = Path(os.path.normpath(named_from / (config.get("docs_dir") or "docs")))
    is_inside = docs_dir.is_relative_to(named_from)
    return root / docs_dir.relative_to(named_from) if is_inside else docs_dir.resolve()


def _extensions(config: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    listed = config.get("markdown_extensions") or []
    extensions: dict[str, dict[str, Any]] = {}
    for entry in [listed] if isinstance(listed, dict) else listed:
        if isinstance(entry, str):
            extensions[entry] = dict((config.get("mdx_configs") or {}).get(entry) or {})
        elif isinstance(entry, dict):
            extensions |= {name: settings or {} for name, settings in entry.items()}
    extensions.pop("kodizi", None)
    return extensions


def _checked(given: object, defaults: Mapping[str, Any], root: Path) -> dict[str, Any]:
    if not isinstance(given, dict | None):
        raise Problem(
            place_of_setting("kodizi", root), "kodizi's settings are `name: value` lines."
        )
    for name, value in (given or {}).items():
        place = place_of_setting(name, root)
        if name not in defaults:
            raise Problem(place, f"unknown setting '{name}'. {did_you_mean(str(name), defaults)}")
        if type(value) is not type(defaults[name]) and (name, type(value)) != ("seconds", float):
            raise Problem(place, f"'{name}' cannot be {value!r}. Write it like {defaults[name]!r}.")
    return {**defaults, **(given or {})}


def place_of_setting(setting: str, root: Path) -> Place:
    config_file = find_config(root)
    lines = read_text(config_file, config_file.name).split("\n") if config_file else []
    line = next((n for n, text in enumerate(lines, 1) if f"{setting}:" in text), 1)
    return Place(config_file.name if config_file else CONFIG_NAMES[0], line)
