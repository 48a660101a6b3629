"""The bibliography, the glossary and the lab, as published."""

import re
from fractions import Fraction
from html import unescape
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from adalet.puanlar import esikle
from bolum11.veri import COMPAS
from kodizi.document.lines import numbered
from kodizi.document.scanner import scan
from kodizi.kit import format_value
from kodizi.render.terms import Glossary

DOCS = Path(__file__).parents[2] / "docs"


def test_every_source_has_an_anchor(own_site):
    html = (own_site / "kaynaklar/index.html").read_text("utf-8")
    # The lecture's 22 entries; one of them names two papers.
    assert len(set(re.findall(r'<li id="([a-z-]+-\d{4})">', html))) == 23
    assert "Sercan Külcü" in html


@pytest.mark.parametrize("package", ["adalet", "bolusum"])
def test_every_module_can_be_read_whole(own_site, package):
    html = (own_site / "kod" / package / "index.html").read_text("utf-8")
    text = unescape(re.sub(r"<[^>]+>", "", html))
    modules = list((DOCS.parent / "course_code" / package).glob("[a-z]*.py"))
    assert modules
    for module in modules:
        assert f'id="{module.stem}"' in html
        assert module.read_text("utf-8").strip() in text


def test_every_tooltip_has_an_entry(own_site):
    html = (own_site / "sozluk/index.html").read_text("utf-8")
    pages = "".join(page.read_text("utf-8") for page in own_site.rglob("index.html"))
    linked = set(re.findall(r'class="kz-term" href="[^"#]*#([^"]+)"', pages))
    assert "taban-orani" in linked
    assert linked <= set(re.findall(r'<dt [^>]*?id="([^"]+)"', html))


def test_a_rate_is_not_mistaken_for_its_count():
    glossary = Glossary(
        "sozluk.md", scan(numbered((DOCS / "sozluk.md").read_text("utf-8"), "sozluk.md"))
    )
    found = glossary.find("yanlış pozitif oranları ve yanlış pozitifler")
    assert [term.entry for term, _, _ in found] == ["yanlis-pozitif-orani", "yanlis-pozitif"]


def test_the_lab_audits_every_threshold(own_site):
    html = (own_site / "bolum11/laboratuvar/index.html").read_text("utf-8")
    assert "ProPublica, 2016" in html
    assert "<td>%44,85</td><td>%23,45</td>" in html
    for threshold in range(1, 11):
        for matrix in esikle(COMPAS, threshold).values():
            rates = (matrix.secim_orani, matrix.TPR, matrix.FPR, matrix.PPV)
            cells = "".join(f"<td>{format_value(Fraction(rate), '.1%')}</td>" for rate in rates)
            assert f">{threshold}</th>{cells}" in html


def test_the_downloaded_lab_runs_in_jupyter(own_site, tmp_path):
    notebook = nbformat.read(own_site / "bolum11/laboratuvar.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell("import kodizi; _course in kodizi.__file__"))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]
    assert any("<svg" in data.get("text/html", "") for data in shown)
    assert shown[-1]["text/plain"] == "True"
