"""A stand-in for IIS, which serves only the extensions that it or a web.config knows."""

import json
from xml.etree import ElementTree

from kodizi.site.iis import write_web_config

BUILT_IN = {".html", ".css", ".js", ".xml", ".txt", ".zip", ".gz", ".bin", ".png", ".json", ".svg"}


def served_types(site):
    types = dict.fromkeys(BUILT_IN, "built in")
    for entry in ElementTree.parse(site / "web.config").find("system.webServer/staticContent"):
        extension = entry.get("fileExtension")
        if entry.tag == "remove":
            types.pop(extension, None)
        else:
            assert extension not in types, "500.19: cannot add a duplicate collection entry"
            types[extension] = entry.get("mimeType")
    return types


def test_every_file_of_a_site_is_served(folder):
    cell = {"cell_type": "markdown", "id": "a", "metadata": {}, "source": "# Defter"}
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    folder.write({"docs/defter.ipynb": json.dumps(notebook), "docs/veri.Parquet": ""})
    folder.page('```python exec="on" trace="on"\nprint(1)\n```').html()
    site = folder.root / "site"
    types = served_types(site)
    files = [path for path in site.rglob("*") if path.is_file() and path.name != "web.config"]
    assert {".ipynb", ".parquet"} < {path.suffix.lower() for path in files} <= set(types)
    assert types[".xz"] == "application/x-xz"


def test_the_authors_own_configuration_stays(tmp_path):
    (tmp_path / "web.config").write_text("<configuration />")
    write_web_config(tmp_path)
    assert (tmp_path / "web.config").read_text() == "<configuration />"
