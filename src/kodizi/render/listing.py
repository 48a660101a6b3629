"""Python source as a highlighted listing with one element for each line."""

from functools import cache
from html import escape
from typing import Any

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String

# With one of these settings of pymdownx.highlight, a listing's HTML has its number in the page.
LINE_IDS = ("anchor_linenums", "line_anchors", "line_spans")
# Pygments' own short names, for the few kinds that have a colour. The first match wins.
_CLASSES = (
    (Comment, "c"),
    (Keyword, "k"),
    (Operator.Word, "k"),
    (String, "s"),
    (Number, "m"),
    (Name.Function, "nf"),
    (Name.Class, "nf"),
    (Name.Decorator, "nf"),
    (Name.Builtin, "nb"),
    (Name.Exception, "nb"),
)


def render_listing(code: str) -> str:
    """Return a `<pre>` whose text is `code` as written, ending in a newline."""
    code = code.removesuffix("\n")
    lines = [""]
    # Unlike `get_tokens`, this neither strips blank lines nor touches any character.
    for _, token, text in PythonLexer().get_tokens_unprocessed(code + "\n"):
        name = _class_of(token)
        for index, piece in enumerate(escape(text, quote=False).split("\n")):
            if index:
                lines.append("")
            lines[-1] += f'<span class="{name}">{piece}</span>' if name and piece else piece
    rows = "".join(map(_line, code.split("\n"), lines))
    return f'<pre class="kz-listing kz-code" translate="no">{rows}</pre>'


@cache
def _class_of(token: Any) -> str | None:
    return next((name for kind, name in _CLASSES if token in kind), None)


def _line(source: str, markup: str) -> str:
    # A line too long for the screen wraps under its own indentation.
    indent = len(source) - len(source.lstrip(" "))
    style = f' style="--kz-indent:{indent}"' if indent else ""
    return f"<span{style}>{markup}\n</span>"


def render_diagram(source: str) -> str:
    """As Material looks for one."""
    return f'<pre class="mermaid"><code>{escape(source)}</code></pre>'
