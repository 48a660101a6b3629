"""One build of a site: its plan, its problems and the files that it publishes."""

import json
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

from kodizi.blocks.plan import Plan
from kodizi.course.problems import Problem
from kodizi.course.settings import Course
from kodizi.render.page import Page
from kodizi.render.terms import Glossary, read_glossary
from kodizi.run.cache import Cache
from kodizi.run.code_archive import bytecode_archives, code_archive
from kodizi.run.fingerprints import digest
from kodizi.run.jobs import job_settings
from kodizi.run.memo import Memo
from kodizi.run.packages.bundles import package_bundles

PUBLISHED = "assets/kodizi-course"


class Build:
    def __init__(self, course: Course, site_dir: Path) -> None:
        self.course, self.site_dir = course, site_dir
        self.plan = Plan(course)
        self.memo = Memo(Cache(course.cache_dir / "pages"), self.plan.runner.environment)
        self.problems: list[Problem] = []
        self.published: dict[str, bytes] = {}
        self.current_page = ""
        self.is_converting = False  # then a further Markdown instance converts a part of the page
        # Everything starts now, so that examples run while pages are converted.
        self.plan.start(self.plan.blocks())

    def page(self, name: str) -> Page:
        known = self.plan.pages.get(name)
        written = known.written if known else []
        return Page(
            self.course,
            name,
            self.publish,
            self.problems.append,
            self.memo.remember,
            lambda: self._glossary,
            written,
        )

    def publish(self, suffix: str, data: bytes) -> str:
        name = digest(data)[:16] + suffix
        self.published[name] = data
        path = self.site_dir / PUBLISHED / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return name

    def site_data(self, page: str) -> str:
        """What the widgets of a page need to know, as the element that web/src/site.ts reads."""
        data = {
            "job": job_settings(self.course),
            "files": self._code_archive,
            "bytecode": self._bytecode_archives,
            "bundles": self._bundles,
            "page": page,
            "course": self.course.id,
        }
        # An attribute, because instant navigation strips a script's attributes and runs it.
        text = escape(json.dumps(data, separators=(",", ":")))
        return f'<div hidden data-kodizi-site="{text}"></div>'

    def close(self) -> None:
        self.plan.runner.close()
        self.memo.close()

    @cached_property
    def _glossary(self) -> Glossary | None:
        try:
            return read_glossary(self.course)
        except Problem as problem:
            self.problems.append(problem)
            return None

    @cached_property
    def _code_archive(self) -> str:
        return self.publish(".zip", code_archive(self.course))

    @cached_property
    def _bytecode_archives(self) -> list[str]:
        return [self.publish(".zip", archive) for archive in bytecode_archives(self.course)]

    @cached_property
    def _bundles(self) -> dict[str, Any]:
        def address_of(wheel: Path) -> str:
            return f"../../{PUBLISHED}/{self.publish('.whl.zip', wheel.read_bytes())}"

        try:
            return package_bundles(self.course, address_of)
        except Problem as problem:
            self.problems.append(problem)
            return {}
