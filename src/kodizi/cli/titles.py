"""Titles for what has only a file name."""

import re
from unicodedata import normalize

from kodizi.messages import interface_language

NUMBERED = re.compile(r"([^\W\d_]{3,}) ?(\d{1,2})\b")
SPELLINGS = {"bolum": "bölüm", "unite": "ünite", "odev": "ödev", "ornek": "örnek"}


def title_from_name(name: str, language: str) -> str:
    """`03_ikili-arama` gives `İkili arama`, and `bolum02` gives `Bölüm 2`."""
    words = " ".join(re.sub(r"[-_]", " ", normalize("NFC", name)).split())
    words = re.sub(r"^[\d. ]+ (?=\D)", "", words) or name
    is_turkish = interface_language(language) == "tr"
    if part := NUMBERED.match(words):
        word = SPELLINGS.get(part[1].lower(), part[1]) if is_turkish else part[1]
        words = f"{word} {int(part[2])}{words[part.end() :]}"
    is_dotted = words.startswith("i") and is_turkish
    return ("İ" if is_dotted else words[:1].upper()) + words[1:]
