import pytest

import markdown
from kodizi.course.settings import load_course
from kodizi.hosts.build import Build
from kodizi.hosts.extension import KodiziExtension


@pytest.fixture
def convert(folder):
    """Converts one page without MkDocs. Returns its HTML and its problems."""

    def convert(text, name="docs/index.md"):
        folder.write({name: text})
        course = load_course(folder.root / "mkdocs.yml")
        build = Build(course, folder.root / "site")
        course.extensions["kodizi"] = {"build": build}
        build.current_page = name
        try:
            html = markdown.markdown(text, extensions=[KodiziExtension(build), "toc"])
        finally:
            build.close()
        return html, [str(problem) for problem in build.problems]

    return convert
