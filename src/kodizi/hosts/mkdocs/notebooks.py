"""Has MkDocs take a notebook for a page."""

import posixpath
from collections.abc import Callable
from urllib.parse import unquote, urljoin, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from kodizi.hosts.mkdocs.languages import translate_page_file


class NotebookFile(File):
    download_uri: str

    def is_documentation_page(self) -> bool:
        return True


def add_notebook_pages(files: Files, config: MkDocsConfig) -> None:
    if "mkdocs-jupyter" in config.plugins:  # the site has set its notebooks up itself
        return
    for file in [file for file in files if file.src_uri.endswith(".ipynb") and file.src_dir]:
        page = NotebookFile(
            file.dest_uri,
            file.src_dir,
            config.site_dir,
            config.use_directory_urls,
            inclusion=file.inclusion,
        )
        page.download_uri, page.dest_uri = file.dest_uri, page.dest_uri  # before the source changes
        page.src_uri = file.src_uri
        page.download_uri = translate_page_file(page, file, config) + page.download_uri
        files.remove(file)
        files.append(page)


def address_in_copy(file: File, files: Files, config: MkDocsConfig) -> Callable[[str], str]:
    """How to write a link in the copy to download, which has no pages beside it."""

    def address(link: str) -> str:
        parts = urlsplit(link)
        path = posixpath.normpath(posixpath.join(file.src_uri, "..", unquote(parts.path)))
        target = files.get_file_from_path(path)
        if parts.scheme or not target or not config.site_url:
            return link
        return urljoin(config.site_url, target.url) + f"#{parts.fragment}".rstrip("#")

    return address


def notebook_address(file: File) -> str:
    assert isinstance(file, NotebookFile)
    return file.download_uri
