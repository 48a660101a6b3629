"""The pages of this site that load the most. The benchmark's `reading` weighs all of them."""

import pytest

from support.reading import MOST_BYTES, read_and_step

# The most traces and figures; every kind of exercise; homework; every kind of picture.
PAGES = ["bolum11/pasta/", "bolum11/calisma/", "bolum11/odev/", "manual/gallery/"]


@pytest.mark.parametrize("path", PAGES)
def test_reading_and_stepping_a_page_costs_at_most_200_kb(page, own_site, start_server, path):
    server = start_server(own_site)
    read_and_step(page, server.url + path)
    assert server.requests[0][1] > 0  # the page exists
    assert sum(size for _, size in server.requests) <= MOST_BYTES, server.requests
