"""Gives a finished site Material's style sheets without the parts that it has no use for."""

import re
from collections.abc import Iterable
from pathlib import Path

from kodizi.course.files import visible_files
from kodizi.run.fingerprints import digest
from kodizi.site.theme_files import ASSETS

SHEET = re.compile(r"assets/stylesheets/(main|palette)\.\w+\.min\.css")
STOCK = re.compile(rf"assets/javascripts/(bundle\.|lunr/|workers/search\.)|{ASSETS}/")
# The beginnings of class names. Material's script adds none of them to a page that lacks them.
BLOCKS = "author banner consent feedback nav--integrated nav--lifted pagination path post profile"
BLOCKS += " select social source status tabs"
BLOCK = re.compile(f"md-({BLOCKS.replace(' ', '|')})".encode())
# What a part's selectors have, and what a site that uses the part has in a page or a script.
PARTS = {
    ".tabbed-": rb"tabbed-",
    ".task-list": rb"task-list",
    ".critic": rb"critic\b",
    ".keys": rb"<kbd class",
    ".twemoji": rb"twemoji",
    ".highlighttable": rb"highlighttable",
    ".md-annotation": rb'annotat(?:e\b(?!": ?null)|ion-|ion__)',
    ".md-version": rb'version(?:": ?\{|__)',
    "[dir=rtl]": rb"rtl\b",
}
BOX_KINDS = "abstract bug danger example failure info question quote success tip warning"
BOXES = (rb"admonition[^<>=]{0,80}", rb"details class=[^<>=]{0,80}")
COLOUR = re.compile(r"\[data-md-color-(?:primary|accent)=([\w-]+)\]")
CHOSEN_COLOUR = re.compile(rb"data-md-color-(?:primary|accent)=\W?([\w-]+)")
SETS_COLOUR = re.compile(rb"md(?:Color|-color-(?:primary|accent)\W,)")  # to any colour, in a script
RULE = re.compile(r"(?<=[{}])([^{}@]+)(\{[^{}]*\})")
ICON = re.compile(r"""(--md-[\w-]+):url\((?:"[^"]*"|'[^']*')\);?""")


def trim_stylesheets(site_dir: Path, code_files: Iterable[Path]) -> None:
    """Under new names, for a browser may hold the sheet of a site that used fewer parts.

    The course's modules count as its scripts do: an app's later views are in no page.
    """
    names = {path: path.relative_to(site_dir).as_posix() for path in visible_files(site_dir)}
    sheets = [path for path, name in names.items() if SHEET.fullmatch(name)]
    if not sheets:
        return
    pages = {path: path.read_bytes() for path in names if path.suffix == ".html"}
    scripts = [
        path
        for path, name in names.items()
        if path.suffix in (".js", ".mjs", ".css") and path not in sheets and not STOCK.match(name)
    ]
    scripts += (path for path in code_files if path.suffix == ".py")
    own = b"\n".join(path.read_bytes() for path in scripts)
    texts = {sheet: sheet.read_text("utf-8") for sheet in sheets}
    unused = unused_parts(pages.values(), own, "".join(texts.values()))
    texts = {sheet: without(unused, text) for sheet, text in texts.items()}
    users = "".join(texts.values()) + own.decode(errors="replace")
    renamed = {}
    for sheet, text in texts.items():
        text = ICON.sub(lambda icon: icon[0] * (f"var({icon[1]}" in users), text)
        data = text.partition("/*# sourceMappingURL")[0].encode()
        name = f"{sheet.name.partition('.')[0]}.{digest(data)[:8]}.css"
        sheet.with_name(name).write_bytes(data)
        renamed[f"/{sheet.name}".encode()] = f"/{name}".encode()
    for path, page in pages.items():
        linked = page
        for old, new in renamed.items():
            linked = linked.replace(old, new, 1)
        if linked != page:
            path.write_bytes(linked)


def unused_parts(pages: Iterable[bytes], own: bytes, css: str) -> list[str]:
    """Pieces of selectors that can match nothing. `own` is the course's scripts and styles."""
    # Most lines are the same on every page. Each pattern begins with a word, which is found fast.
    site = b"\n".join([own, *{line for page in pages for line in page.split(b"\n")}])
    blocks = set(BLOCKS.split()) - {block.decode() for block in BLOCK.findall(site)}
    unused = [f".md-{block}" for block in blocks]
    unused += [part for part, sign in PARTS.items() if not re.search(sign, site)]
    boxes = b" ".join({box for start in BOXES for box in re.findall(start, site)}).decode(
        errors="replace"
    )
    words = set(re.findall(rb"[a-z]+", own))
    kinds = (kind for kind in BOX_KINDS.split() if kind not in boxes and kind.encode() not in words)
    unused += [f".{kind}" for kind in kinds]
    if SETS_COLOUR.search(site):
        return unused
    chosen = {colour.decode() for colour in CHOSEN_COLOUR.findall(site)}
    return unused + [found[0] for found in COLOUR.finditer(css) if found[1] not in chosen]


def without(parts: list[str], css: str) -> str:
    """Leaves out the selectors that need one of the parts. Within :not() or :is(), none does."""
    if not parts:
        return css
    needs = re.compile("|".join(map(re.escape, set(parts)))).search

    def trimmed(rule: re.Match[str]) -> str:
        if not needs(rule[1]):
            return rule[0]
        selectors = re.split(r",(?![^(]*\))", rule[1])
        kept = [each for each in selectors if not needs(re.sub(r"\(.*\)", "", each))]
        return ",".join(kept) + rule[2] if kept else ""

    return RULE.sub(trimmed, css)
