"""Recognises a Turkish word whatever its letter case, diacritics and suffixes."""

import json
import re
from pathlib import Path

GRAMMAR = json.loads(Path(__file__).with_suffix(".json").read_bytes())
SUFFIXES = "".join(f"(?:{choices})?" for choices in GRAMMAR["suffixes"])
PLAIN = str.maketrans("İıÇçĞğÖöŞşÜüÂâÎîÛû–’", "iiccggoossuuaaiiuu-'")
# The last word of a compound loses this before the plural: taban oranı, taban oranları.
POSSESSIVE = re.compile(r"(?<=[aeiou])s[iu]$|(?<=[^aeiou])[iu]$")


def fold(text: str) -> str:
    """Keeps the length of composed text, so that a match can be cut out of the original."""
    return text.translate(PLAIN).lower()


def inflected(phrase: str) -> str:
    """A pattern for the folded forms of `phrase`."""
    *first, last = fold(phrase).split()
    stems = [last]
    if soft := GRAMMAR["softened"].get(last[-1]):
        stems.append(last[:-1] + soft)
    forms = [re.escape(stem) + ("" if stem == last else "(?=[aeiu])") for stem in stems]
    if first and POSSESSIVE.search(last):
        bare = {last[:-1], POSSESSIVE.sub("", last)}
        bare |= {
            b[:-1] + hard for b in bare for hard, s in GRAMMAR["softened"].items() if b[-1:] == s
        }
        forms += [re.escape(stem) + "(?=l[ae]r[iu])" for stem in sorted(bare)]
    return r"\s+".join([*map(re.escape, first), f"(?:{'|'.join(forms)})"]) + SUFFIXES
