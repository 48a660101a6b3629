"""Joins built pages into the one HTML document that is printed."""

from importlib.resources import files
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag

from kodizi.cli.handout.drawings import add_drawings
from kodizi.cli.handout.links import ROOT, is_public, join_pages
from kodizi.cli.handout.site import BuiltPage, Site
from kodizi.kit.html import Html, raw, tag
from kodizi.messages import translator

NOT_ON_PAPER = "script, noscript, [data-speaker-notes], [data-kodizi-site], .headerlink"
NOT_ON_PAPER += ", .kz-notebook-buttons"
HELP = 'kodizi-exercise details:is([data-part="hint"], [data-part="solution"])'


class Document:
    def __init__(self, site: Site, pages: list[BuiltPage], title: str, *, solutions: bool) -> None:
        self._site, self._title, self._first = site, title, pages[0]
        self._t = translator("print", site.language)
        parts = [(page, _content_of(page)) for page in pages]
        for _, content in parts:
            add_drawings(content, site.folder)
        join_pages(parts, site.url)
        self._parts = [content for _, content in parts]
        solved = [self._take_solutions(content) for content in self._parts]
        if solutions and any(solved):
            heading = tag.h1(self._t("solutions"), id="solutions")
            self._parts.append(_parsed(tag.div(heading, solved, class_="kz-handout-page")))
        else:
            for content in self._parts:
                _remove(content, ".kz-cross-reference")

    def html(self) -> str:
        """Each `data-page-of` is left empty, for the page on which that anchor comes to stand."""
        themed = BeautifulSoup(self._first.file.read_text("utf-8"), "html.parser")
        sheets = [
            tag.link(rel="stylesheet", href=urljoin(ROOT + self._first.url, str(link["href"])))
            for link in themed.select('link[rel="stylesheet"]')
        ]
        style = tag.style(raw(files(__package__).joinpath("handout.css").read_text("utf-8")))
        head = tag.head(tag.meta(charset="utf-8"), tag.title(self._title), sheets, style)
        parts = [raw(str(part)) for part in self._parts]
        look = {key: str(value) for key, value in themed.select("body")[0].attrs.items()}
        body = tag.body(
            tag.main(self._title_block(), self._contents(), parts, class_="md-typeset"),
            dir=look.get("dir"),
            data_md_color_scheme="default",
            data_md_color_primary=look.get("data-md-color-primary"),
            data_md_color_accent=look.get("data-md-color-accent"),
        )
        return "<!doctype html>" + tag.html(head, body, lang=self._site.language)

    def _title_block(self) -> Html:
        site, url = self._site, self._site.url + self._first.url
        return tag.header(
            site.name != self._title and tag.p(site.name),
            tag.strong(self._title),
            is_public(url) and tag.p(self._t("online"), tag.a(url, href=url)),
            class_="kz-title",
        )

    def _contents(self) -> Html:
        def entry(heading: Tag) -> Html:
            name = str(heading["id"])
            text = tag.span(_title_of(heading))
            number = tag.span(data_page_of=name)
            return tag.a(text, tag.i(), number, href=f"#{name}", data_level=heading.name)

        groups = [
            tag.div([entry(heading) for heading in part.select(":scope > :is(h1, h2)[id]")])
            for part in self._parts
        ]
        return tag.nav(tag.strong(self._t("contents")), groups, class_="kz-contents")

    def _take_solutions(self, content: Tag) -> list[Html]:
        """Takes hints and solutions out of a page's exercises, and returns them as cards."""
        cards = []
        for exercise in content.select("kodizi-exercise"):
            name, help_ = str(exercise["id"]), [part.extract() for part in exercise.select(HELP)]
            if not help_:  # homework
                continue
            back = self._reference("to_exercise", name)
            head = tag.div(tag.strong(str(exercise["data-title"])), back, class_="kz-exercise-head")
            body = tag.section([raw(str(part)) for part in help_])
            cards.append(tag.kodizi_exercise(head, body, class_="kz-card", id=f"{name}-solution"))
            exercise.append(_parsed(self._reference("to_solution", f"{name}-solution")))
        title = content.select_one("h1")
        return [tag.h3(_title_of(title)), *cards] if cards and title else cards

    def _reference(self, text: str, name: str) -> Html:
        number = tag.span(data_page_of=name)
        return tag.a(self._t(text), number, href=f"#{name}", class_="kz-cross-reference")


def _content_of(page: BuiltPage) -> Tag:
    content = _parsed(tag.div(raw(page.html), class_="kz-handout-page"))
    if not content.select_one("h1"):  # the theme would have added it
        content.insert(0, _parsed(tag.h1(page.title, id="kodizi-title")))
    _remove(content, NOT_ON_PAPER)
    for term in content.select("a.kz-term"):
        term.unwrap()
    for details in content.select("details:not(kodizi-app details)"):
        details["open"] = ""
    for image in content.select("img[loading]"):
        del image["loading"]
    return content


def _title_of(heading: Tag) -> Html:
    copy = _parsed(str(heading))
    for link in copy.select("a"):
        link.unwrap()
    return raw(copy.decode_contents())


def _remove(content: Tag, selector: str) -> None:
    for unwanted in content.select(selector):
        unwanted.extract()


def _parsed(html: str) -> Tag:
    return BeautifulSoup(html, "html.parser").select("*", limit=1)[0]
