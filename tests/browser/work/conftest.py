import pytest

from support.student import CHOICE, COURSE, NUMBER, SUM, UNNAMED, fence


@pytest.fixture(scope="session")
def site(build_course):
    return build_course(COURSE)


@pytest.fixture(scope="session")
def url(site, serve):
    return serve(site)


@pytest.fixture(scope="session")
def changed_site(build_course):
    """Every block of the first page has changed."""
    page = (
        "# Yeni giriş\n\n"
        + fence(UNNAMED.replace("Can", "Cem"), 'title="Kişiler"')
        + fence("", 'file="toplam.py" title="Toplam"')
        + NUMBER.format("6 * 8")
        + "\n"
        + CHOICE.format("wrong: Armut", "right: Elma")
    )
    code = SUM.replace("[1, 2]", "[5, 6]")
    return build_course({**COURSE, "docs/index.md": page, "course_code/toplam.py": code})


@pytest.fixture
def server(site, start_server):
    return start_server(site)


@pytest.fixture
def republish(server, page):
    """Puts another build at the same address, as if ten minutes had passed."""

    def republish(site):
        server.site = site
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.reload()

    return republish
