"""One build of a site: its plan, its problems and the files that it publishes."""

import io
import json
import zipfile
from functools import cached_property
from html import escape
from pathlib import Path
from unicodedata import normalize

from kodizi.blocks.plan import Plan
from kodizi.parse.course import Course
from kodizi.parse.files import visible_files
from kodizi.parse.problems import Problem
from kodizi.render.page import Page
from kodizi.run.fingerprints import digest
from kodizi.run.jobs import job_settings

PUBLISHED = "assets/kodizi-course"


class Build:
    def __init__(self, course: Course, site_dir: Path) -> None:
        self.course, self.site_dir = course, site_dir
        self.plan = Plan(course)
        self.problems: list[Problem] = []
        self.current_page = ""
        self.is_converting = False  # then a further Markdown instance converts a part of the page
        # Everything starts now, so that examples run while pages are converted.
        self.plan.start(self.plan.blocks())

    def page(self, name: str) -> Page:
        known = self.plan.pages.get(name)
        written = known.written if known else []
        return Page(self.course, name, self.publish, self.problems.append, written)

    def publish(self, suffix: str, data: bytes) -> str:
        name = digest(data)[:16] + suffix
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
            "page": page,
            "course": self.course.id,
        }
        # An attribute, because instant navigation strips a script's attributes and runs it.
        text = escape(json.dumps(data, separators=(",", ":")))
        return f'<div hidden data-kodizi-site="{text}"></div>'

    def close(self) -> None:
        self.plan.runner.close()

    @cached_property
    def _code_archive(self) -> str:
        """The code folder, for the browser. A link that leaves the course is not followed."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for path in visible_files(self.course.code_dir):
                if path.is_file() and path.resolve().is_relative_to(self.course.root):
                    entry = zipfile.ZipInfo(normalize("NFC", self.course.name_of(path)))
                    archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
        return self.publish(".zip", buffer.getvalue())
