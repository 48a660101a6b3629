"""Finds the build and the page under Zensical, which runs no plugins."""

from pathlib import Path
from typing import Any

from markdown import Markdown

from kodizi.hosts.build import Build
from kodizi.parse.course import course_from


def build_of(md: Markdown) -> Build | None:
    if "rendering_context" not in md.preprocessors:
        return None
    context: Any = md.preprocessors["rendering_context"]
    config = context.config
    if "kodizi_build" not in config:
        root = Path(config["root_dir"]).resolve()
        config["kodizi_build"] = Build(course_from(config, root), root / config["site_dir"])
    build: Build = config["kodizi_build"]
    build.course.extensions["kodizi"] = {"build": build}
    build.current_page = build.course.name_of(build.course.docs_dir / context.page.path)
    return build
