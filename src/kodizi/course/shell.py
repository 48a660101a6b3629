"""Writes a command as the user's own shell takes it."""

import re
import shlex
import sys


def command_line(*words: object) -> str:
    quote = _quote_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def _quote_for_windows(word: str) -> str:
    """Double quotes are the only ones that cmd takes, and PowerShell takes them too."""
    if re.fullmatch(r"[\w.:/\\-]+", word):
        return word
    # Backslashes before a quote, the closing one included, would escape it.
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'
