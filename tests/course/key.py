"""The chapter's answer key. A topic's function rebuilds its whole `expected` value."""

import json
from fractions import Fraction
from pathlib import Path

KEY = json.loads(Path(__file__).with_name("answer_key.json").read_text(encoding="utf-8"))


def plain(value):
    """Put the key and our results in one form: lists, and numbers as exact text."""
    if isinstance(value, dict):
        return {str(name): plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if type(value) in (int, Fraction):
        return str(value)
    return value


def rows(table):
    return [list(row.values()) for row in table.values()]
