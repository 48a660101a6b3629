"""Titles for what has only a file name."""

import re
from unicodedata import normalize

from kodizi.messages import interface_language


def title_from_name(name: str, language: str) -> str:
    """`03_ikili-arama` gives `İkili arama`."""
    words = " ".join(re.sub(r"[-_]", " ", normalize("NFC", name)).split())
    words = re.sub(r"^[\d. ]+ (?=\D)", "", words) or name
    is_dotted = words.startswith("i") and interface_language(language) == "tr"
    return ("İ" if is_dotted else words[:1].upper()) + words[1:]
