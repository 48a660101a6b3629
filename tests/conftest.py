"""Courses on disk, their built sites, and a browser that can reach only those."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from support.browser import launch
from support.folder import HOSTED_CONFIG, Folder
from support.server import SiteServer

REPOSITORY = Path(__file__).parents[1]
WAIT_MS = 60_000

os.environ["NO_MKDOCS_2_WARNING"] = "1"
expect.set_options(timeout=WAIT_MS)


def mkdocs_build(root, site):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-q", "-d", site]
    built = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", timeout=600)
    assert built.returncode == 0, built.stdout + built.stderr
    return site


@pytest.fixture
def folder(tmp_path):
    # Spaces and Turkish letters, as in real folder names.
    return Folder(tmp_path / "Güz dönemi ışık")


@pytest.fixture(scope="session")
def write_course(tmp_path_factory):
    def write(files):
        return (
            Folder(tmp_path_factory.mktemp("course"))
            .write({"mkdocs.yml": HOSTED_CONFIG, **files})
            .root
        )

    return write


@pytest.fixture(scope="session")
def build_course(write_course):
    def build(files):
        root = write_course(files)
        return mkdocs_build(root, root / "site")

    return build


@pytest.fixture(scope="session")
def own_site(tmp_path_factory):
    """This repository's site, built once for all of xdist's workers."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    with FileLock(shared / "own-site.lock"):
        if not (shared / "own-site").exists():
            mkdocs_build(REPOSITORY, shared / "building").rename(shared / "own-site")
    return shared / "own-site"


@pytest.fixture(scope="session")
def start_server():
    """Gives the SiteServer itself: to stop it, or to read what it was asked for."""
    servers = []

    def start(site, port=0):
        servers.append(SiteServer(site, port))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture(scope="session")
def serve(start_server):
    return lambda site: start_server(site).url


@pytest.fixture(scope="session")
def own_url(own_site, serve):
    return serve(own_site)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser):
    """Each page has a profile of its own. An uncaught error, or a request elsewhere, fails."""
    contexts, faults = [], []

    def on_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.append(f"asked for {request.url}")

    def open_page(**options):
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(WAIT_MS)
        context.on("request", on_request)
        context.on("weberror", lambda event: faults.append(event.error.stack or str(event.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def open_course(build_course, serve, page):
    def open_course(files, path=""):
        page.goto(serve(build_course(files)) + path)
        return page

    return open_course
