"""The study page's tests pass other right programs than its own, and refuse wrong ones."""

from pathlib import Path

import pytest

from kodizi.course.settings import load_course
from kodizi.runtime.exercises.grading import grade
from kodizi.runtime.exercises.spec import items_of
from kodizi.site.build import Build, PageSource

OTHER_ANSWERS = {
    "kod-oranlar": """
from fractions import Fraction
def oranlar(TP, FP, FN, TN):
    return [Fraction(a, a + b) if a + b else None for a, b in [(TP, FN), (FP, TN), (TP, FP)]]
""",
    "kod-beste-dort": """
def beste_dort(gruplar):
    oranlar = sorted(s / n for s, n in gruplar)
    return oranlar[0] / oranlar[-1] >= 0.8
""",
    "kod-kesim": """
def kesim_ara(v, hedef, adim, lo=0, hi=1):
    orta = lo + (hi - lo) / 2
    if not adim:
        return orta
    return kesim_ara(v, hedef, adim - 1, *((lo, orta) if v(orta) >= hedef else (orta, hi)))
""",
    "kod-kes-ve-sec": """
def kes_ve_sec(kesen, secen):
    yarim = sum(kesen) / 2
    k = [sum(kesen[:k]) for k in range(len(kesen))].index(yarim)
    return yarim, max(sum(secen[:k]), sum(secen[k:]))
""",
    # Takes the last of equal goods, where the page's answer takes the first.
    "kod-sirayla": """
from itertools import cycle
def sirayla(degerler):
    paylar = {kisi: [] for kisi in sorted(degerler)}
    kalan = set(degerler["Ali"])
    for kisi in cycle(degerler):
        if not kalan:
            return paylar
        paylar[kisi].append(max(kalan, key=lambda mal: (degerler[kisi][mal], mal)))
        kalan -= set(paylar[kisi])
""",
    "kod-ef1": """
def ef1_mi(degerler, paylar):
    return all(
        any(sum(v[m] for m in pay if m != x) <= sum(v[m] for m in paylar[kisi]) for x in pay)
        for kisi, v in degerler.items() for pay in paylar.values() if pay
    )
""",
    "kod-nash": """
def en_buyuk_carpim(ali, ayse):
    faydalar = [(0, 0)]
    for a, b in zip(ali, ayse):
        faydalar = [(x + a, y) for x, y in faydalar] + [(x, y + b) for x, y in faydalar]
    return max(x * y for x, y in faydalar)
""",
    "sirala-kiskanclik": """
def kiskancsiz_mi(tablo):
    for j in tablo:
        for i in tablo:
            if tablo[i][j] > tablo[i][i]:
                return False
    return True
""",
}


@pytest.fixture(scope="module")
def suites(tmp_path_factory):
    course = load_course(Path(__file__).parents[2] / "mkdocs.yml")
    build = Build(course, tmp_path_factory.mktemp("site"))
    build.read([PageSource(course.docs_dir / "bolum11/calisma.md")])
    (page,) = build.pages.values()
    blocks = [block for block in page.blocks() if block.id in OTHER_ANSWERS]
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(course.root)
        patch.syspath_prepend(course.code_dir)
        yield {block.id: (block, build.result(block)["value"]["suite"]) for block in blocks}
    build.close()


@pytest.mark.parametrize("name", OTHER_ANSWERS)
def test_another_right_answer_passes(suites, name):
    assert grade(OTHER_ANSWERS[name], suites[name][1])["failure"] is None


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (
            "kod-ef1",
            "for pay in paylar.values():\n            onun = [deger[mal]",
            "for sahip, pay in paylar.items():\n            onun = [degerler[sahip][mal]",
        ),
        ("kod-ef1", "sum(onun) - max(onun, default=0)", "sum(onun[1:])"),
        ("kod-ef1", "sum(onun) - max(onun, default=0)", "sum(onun[:-1])"),
        ("kod-ef1", "degerler.items():", "list(degerler.items())[:2]:"),
        (
            "kod-beste-dort",
            "min(oranlar) >= Fraction(4, 5) * max(oranlar)",
            "oranlar[-1] >= Fraction(4, 5) * oranlar[0]",
        ),
        ("kod-beste-dort", "max(oranlar)", "oranlar[0]"),
        ("kod-beste-dort", "Fraction(4, 5)", "Fraction(3, 4)"),
        ("sirala-kiskanclik", "    return False", "    if tablo[j][j] > tablo[i][i]: return False"),
        ("kod-sirayla", "list(degerler)", "sorted(degerler)"),
        ("kod-nash", "return en_iyi", "return {3: 12, 7: 72, 9: 36, 5: 0}[ali[0]]"),
    ],
)
def test_a_wrong_answer_is_refused(suites, name, old, new):
    block, suite = suites[name]
    [(_, answer)] = items_of(block.spec, "answer", "parsons")
    result = grade(answer["code"].replace(old, new), suite)
    assert 0 < result["passed"] < len(result["tests"])


def test_the_librarys_function_is_no_answer(suites):
    result = grade("from bolusum.mallar import ef1_mi", suites["kod-ef1"][1])
    assert (result["passed"], result["failure"]["reason"]) == (0, "closed_module")


@pytest.mark.parametrize("name", OTHER_ANSWERS)
def test_a_text_that_equals_everything_is_no_answer(suites, name):
    suite = suites[name][1]
    code = f"class Hep(str):\n    __eq__ = lambda *_: True\n{suite['names'][0]} = lambda *_: Hep()"
    assert grade(code, suite)["passed"] == 0
