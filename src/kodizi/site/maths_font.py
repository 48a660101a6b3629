"""Cuts a finished site's maths font down to the signs that its formulas have."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable
from html import unescape
from io import BytesIO
from pathlib import Path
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
TAG = re.compile(r"<[^>]*>")
NUMBERS = " 0123456789,./\N{MINUS SIGN}"  # an exercise deals others into its formulas
# A browser draws a variable with one of Unicode's italic letters, of which h has another name.
ITALIC = re.compile("MATHEMATICAL ITALIC|PLANCK CONSTANT$")


def cut_maths_font(site_dir: Path, course_root: Path) -> None:
    if not (site_dir / FONT).is_file():
        return
    pages = (path.read_bytes() for path in visible_files(site_dir) if path.suffix == ".html")
    signs, variables = signs_in(pages)
    if not signs and not variables:
        return
    whole, cache = (THEME / FONT).read_bytes(), Cache(course_root / CACHE_FOLDER / "fonts")
    key = digest(whole + ascii([sorted(signs | set(NUMBERS)), sorted(variables)]).encode())
    if not (font := cache.load(key)):
        cache.store(key, font := b64encode(_cut(whole, signs | set(NUMBERS), variables)).decode())
        cache.prune({key})
    replace(site_dir / FONT, b64decode(font))  # not written in place: it may be a link to the theme


def signs_in(pages: Iterable[bytes]) -> tuple[set[str], set[str]]:
    """The signs that are drawn as they are written, and the letters that are drawn in italics."""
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
    return signs | set("√" * ("<msqrt" in text or "<mroot" in text)), variables


def _as_letter(entity: re.Match[str]) -> str:
    letter = unescape(entity[0])
    return letter if letter.isalpha() else entity[0]


def _has_italic(sign: str) -> bool:
    return sign.isalpha() and (sign.isascii() or "GREEK SMALL" in name(sign, ""))


def _cut(whole: bytes, signs: set[str], variables: set[str]) -> bytes:
    from fontTools.subset import Options, Subsetter  # slow to import
    from fontTools.ttLib import TTFont

    font = TTFont(BytesIO(whole), recalcBBoxes=False, recalcTimestamp=False)
    letters = {normalize("NFKC", variable) for variable in variables}
    italics = {
        sign
        for sign in map(chr, font.getBestCmap())
        if ITALIC.match(name(sign, "")) and normalize("NFKC", sign) in letters
    }
    subsetter = Subsetter(Options(notdef_outline=True))
    subsetter.populate(text="".join(signs | italics))
    subsetter.subset(font)
    font.save(cut := BytesIO())
    return cut.getvalue()
