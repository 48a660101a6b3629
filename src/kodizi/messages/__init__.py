"""Message catalogues: one JSON file for each area, read here and by the TypeScript."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path


def interface_language(site_language: str) -> str:
    """Turkish for a Turkish site, and English for every other."""
    return "tr" if site_language.lower().startswith("tr") else "en"


@cache
def translator(area: str, language: str) -> Callable[..., str]:
    """Returns `t(key, **values)`, which gives plain text."""
    # Through the loader, because in the browser this package lies in an archive.
    read = __loader__.get_data  # type: ignore[name-defined]
    catalogue = json.loads(read(str(Path(__file__).with_name(f"{area}.json"))))
    messages: dict[str, str] = catalogue[interface_language(language)]

    def translate(key: str, /, **values: object) -> str:
        return messages[key].format_map(values)

    return translate
