"""Cuts a finished site's maths font down to the signs that its formulas have."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable
from html import unescape
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import name, normalize

from kodizi.course.files import visible_files
from kodizi.course.settings import CACHE_FOLDER
from kodizi.run.cache import Cache, replace
from kodizi.run.fingerprints import digest
from kodizi.site.theme_files import ASSETS, THEME

FONT = f"{ASSETS}/maths.woff"
FORMULA = re.compile(rb"<math[ >].*?</math>", re.DOTALL)
ESCAPED_FORMULA = re.compile(rb"&lt;math[ &].*?&lt;/math&gt;", re.DOTALL)  # in a widget's data
VARIABLE = re.compile(r"<mi\b(?![^>]*\bnormal\b)[^>]*>(.)</mi>")
OPERATOR = re.compile(r"<mo\b(?![^>]*stretchy=\W*false)[^>]*>([^<]*)</mo>")
BRACKETS = "()[]{}|/‖⌈⌉⌊⌋⟨⟩"  # each comes in a dozen sizes
TAG = re.compile(r"<[^>]*>")
NUMBERS = " 0123456789,./\N{MINUS SIGN}"  # an exercise deals others into its formulas
# A browser draws a variable with one of Unicode's italic letters, of which h has another name.
ITALIC = re.compile("MATHEMATICAL ITALIC|PLANCK CONSTANT$")


class Signs(NamedTuple):
    upright: set[str]
    variables: set[str]  # drawn in italics
    stretched: set[str]  # brackets


def cut_maths_font(site_dir: Path, course_root: Path) -> None:
    if not (site_dir / FONT).is_file():
        return
    pages = (path.read_bytes() for path in visible_files(site_dir) if path.suffix == ".html")
    signs = signs_in(pages)
    if not any(signs):
        return
    signs.upright.update(NUMBERS)
    whole, cache = (THEME / FONT).read_bytes(), Cache(course_root / CACHE_FOLDER / "fonts")
    key = digest(whole + ascii([sorted(each) for each in signs]).encode())
    if not (font := cache.load(key)):
        cache.store(key, font := b64encode(_cut(whole, signs)).decode())
        cache.prune({key})
    replace(site_dir / FONT, b64decode(font))  # not written in place: it may be a link to the theme


def signs_in(pages: Iterable[bytes]) -> Signs:
    formulas: set[str] = set()
    for page in pages:
        formulas.update(found.decode(errors="replace") for found in FORMULA.findall(page))
        escaped = ESCAPED_FORMULA.findall(page)
        formulas.update(unescape(found.decode(errors="replace")) for found in escaped)
    # Entities for the signs of markup stay until the tags are gone.
    text = re.sub(r"&(?![lg]t;|amp;)#?\w+;", _as_letter, "".join(formulas))
    variables = set(VARIABLE.findall(text))
    signs = set(unescape(TAG.sub("", VARIABLE.sub("", text))))
    signs |= {sign for sign in variables if not _has_italic(sign)}
    signs |= set("√" * ("<msqrt" in text or "<mroot" in text))
    return Signs(signs, variables, set(unescape("".join(OPERATOR.findall(text)))) & set(BRACKETS))


def _as_letter(entity: re.Match[str]) -> str:
    letter = unescape(entity[0])
    return letter if letter.isalpha() else entity[0]


def _has_italic(sign: str) -> bool:
    return sign.isalpha() and (sign.isascii() or "GREEK SMALL" in name(sign, ""))


def _cut(whole: bytes, signs: Signs) -> bytes:
    from fontTools.subset import Options, Subsetter  # slow to import
    from fontTools.ttLib import TTFont

    font = TTFont(BytesIO(whole), recalcBBoxes=False, recalcTimestamp=False)
    letters = {normalize("NFKC", variable) for variable in signs.variables}
    italics = {
        sign
        for sign in map(chr, font.getBestCmap())
        if ITALIC.match(name(sign, "")) and normalize("NFKC", sign) in letters
    }
    _keep_one_size(font, set(BRACKETS) - signs.stretched)
    subsetter = Subsetter(Options(notdef_outline=True))
    subsetter.populate(text="".join(signs.upright | italics))
    subsetter.subset(font)
    font.save(cut := BytesIO())
    return cut.getvalue()


def _keep_one_size(font: Any, brackets: set[str]) -> None:
    glyphs = {font.getBestCmap().get(ord(bracket)) for bracket in brackets}
    variants = font["MATH"].table.MathVariants
    sizes = zip(variants.VertGlyphCoverage.glyphs, variants.VertGlyphConstruction, strict=True)
    kept = {glyph: construction for glyph, construction in sizes if glyph not in glyphs}
    variants.VertGlyphCoverage.glyphs = list(kept)
    variants.VertGlyphConstruction = list(kept.values())
