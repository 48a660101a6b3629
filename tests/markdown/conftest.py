import markdown
import pytest

from kodizi.course.settings import load_course
from kodizi.markdown.extension import PageExtension
from kodizi.site.build import Build, PageSource


@pytest.fixture
def convert(folder):
    """Converts one page without MkDocs. Returns its HTML and its problems."""

    def convert(text, name="docs/index.md"):
        folder.write({name: text})
        course = load_course(folder.root / "mkdocs.yml")
        build = Build(course, folder.root / "site")
        build.read(map(PageSource, course.page_files()))
        body = "\n".join(line.text for line in build.pages[name].document.body)
        try:
            html = markdown.markdown(body, extensions=[PageExtension(build, name, "page"), "toc"])
        finally:
            build.close()
        return html, list(dict.fromkeys(map(str, build.problems)))

    return convert
