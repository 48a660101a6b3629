"""Heading anchors that keep Turkish letters: `Sınıflar` gives `siniflar`."""

from markdown.extensions import toc


def slugify(text: str, separator: str = "-") -> str:
    # Every other Turkish letter decomposes into an ASCII one and a mark, which toc drops.
    return toc.slugify(text.replace("ı", "i"), separator)
