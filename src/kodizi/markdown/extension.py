"""Sets a Markdown converter up for one text of a build."""

from typing import Any

from markdown import Extension, Markdown
from markdown.extensions import toc
from markdown.preprocessors import Preprocessor

from kodizi.course.problems import Place
from kodizi.markdown.conversion import Conversion, Role
from kodizi.markdown.stages import add_stages
from kodizi.messages import translator
from kodizi.render.anchors import slugify
from kodizi.site.build import Build
from kodizi.site.kinds import KINDS

# Loaded unless the course lists them itself, so that its mkdocs.yml can be short.
COMPANIONS: dict[str, dict[str, Any]] = {
    "abbr": {},
    "admonition": {},
    "attr_list": {},
    "def_list": {},
    "footnotes": {},
    "md_in_html": {},
    "tables": {},
    "pymdownx.details": {},
    "pymdownx.highlight": {},
    "pymdownx.superfences": {"preserve_tabs": True},
    "pymdownx.tabbed": {"alternate_style": True},
    "pymdownx.tasklist": {"custom_checkbox": True},
}


class PageExtension(Extension):
    """`place` is that of the block that printed the text, and `outer` converts its page."""

    def __init__(
        self,
        build: Build,
        page: str,
        role: Role,
        place: Place | None = None,
        outer: Markdown | None = None,
    ) -> None:
        super().__init__()
        self._build, self._page, self._role, self._place = build, page, role, place
        self._outer = outer

    def extendMarkdown(self, md: Markdown) -> None:
        self._md, course = md, self._build.course
        listed = {name.removeprefix("markdown.extensions.") for name in course.extensions}
        if self._role == "printed":
            listed |= {"pymdownx.highlight", "pymdownx.superfences"}
        settings = COMPANIONS | {"footnotes": footnote_settings(course.language)}
        md.registerExtensions([name for name in COMPANIONS if name not in listed], settings)
        md.block_level_elements += ["kodizi-cell", *(f"kodizi-{kind.NAME}" for kind in KINDS)]
        if "pymdownx.arithmatex" not in listed:
            md.ESCAPED_CHARS.append("$")
        conversion = Conversion(md, self._build, self._page, self._role, self._place, self._outer)
        conversion.boxes.extendMarkdown(md)
        add_stages(md, conversion)
        md.registerExtension(self)

    def reset(self) -> None:
        """Markdown calls this once all extensions are loaded, also those listed after kodizi."""
        trees, lines = self._md.treeprocessors, self._md.preprocessors
        contents = trees["toc"] if "toc" in trees else None  # noqa: SIM401 (it has no `get`)
        if isinstance(contents, toc.TocTreeprocessor) and contents.slugify is toc.slugify:
            contents.slugify = slugify
        if "snippet" in lines:
            # A Document has included them, and a second pass would include what was escaped.
            # It is not removed, because its extension looks it up again.
            lines.register(Idle(lines["snippet"]), "snippet", 0)


class Idle(Preprocessor):
    """Stands in for a preprocessor, and changes nothing."""

    def __init__(self, preprocessor: object) -> None:
        super().__init__()
        self._preprocessor = preprocessor

    def __getattr__(self, name: str) -> Any:
        return getattr(self._preprocessor, name)

    def run(self, lines: list[str]) -> list[str]:
        return lines


def footnote_settings(language: str) -> dict[str, Any]:
    return {"BACKLINK_TITLE": translator("theme", language)("footnote_back", number="%d")}
