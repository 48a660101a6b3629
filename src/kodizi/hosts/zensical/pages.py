"""Which pages Zensical makes of a course, in what order, and at which addresses."""

from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

from pathspec import GitIgnoreSpec

from kodizi.course.files import visible_files
from kodizi.course.problems import Place, Problem
from kodizi.hosts.zensical.preview import is_serving
from kodizi.site.build import Build, PageSource
from kodizi.site.order import listed_in, place_in_menu


def read_pages(build: Build, config: dict[str, Any]) -> None:
    docs_dir, publishing = build.course.docs_dir, build.publishing
    excluded, drafts = (
        GitIgnoreSpec.from_lines((config.get(setting) or "").splitlines())
        for setting in ("exclude_docs", "draft_docs")
    )
    listed = {name: index for index, name in reversed(list(enumerate(listed_in(config["nav"]))))}
    names = [path.relative_to(docs_dir).as_posix() for path in visible_files(docs_dir)]
    sources = []
    for name in sorted(names, key=lambda n: (n not in listed, listed.get(n, 0), place_in_menu(n))):
        path, is_draft = docs_dir / name, drafts.match_file(name)
        is_template = name.startswith("templates/")
        if excluded.match_file(name) or is_template or (is_draft and not is_serving()):
            publishing.excluded.add(path)
        elif build.course.is_page(path) and not (reason := publishing.privacy.reason(path)):
            sources.append(PageSource(path, is_draft))
        elif build.course.is_page(path) and path.suffix != ".ipynb":
            cause = f"Zensical would publish this page, although it is {reason}."
            remedy = (
                "List it under exclude_docs, or else under extra.kodizi.publish, in mkdocs.yml."
            )
            build.fail_page(
                build.course.name_of(path),
                Problem(Place(build.course.name_of(path), 1), f"{cause} {remedy}"),
            )
    build.read(sources)


def address_in_copy(notebook: Path, config: dict[str, Any]) -> Callable[[str], str]:
    """How to write a link in the copy to download, which has no pages beside it."""

    def address(link: str) -> str:
        if urlsplit(link).scheme or not config["site_url"]:
            return link
        url = urlsplit(urljoin(config["site_url"] + quote(notebook.as_posix()), link))
        return url._replace(path=address_of(url.path, config)).geturl()

    return address


def address_of(source: str, config: dict[str, Any]) -> str:
    path = PurePosixPath(source)
    if path.suffix != ".md":
        return source
    if path.stem in ("index", "README"):
        return source.removesuffix(path.name)
    return source.removesuffix(".md") + ("/" if config["use_directory_urls"] else ".html")
