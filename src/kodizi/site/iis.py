"""Tells IIS the site's file types. It answers 404 for an extension that it does not know."""

import re
from pathlib import Path

from kodizi.course.files import visible_files

CONFIG = "web.config"
FIRST_LINE = "<!-- Written by kodizi for IIS. A web.config in the docs folder takes its place. -->"
# Every version knows these.
KNOWN = {".html", ".htm", ".css", ".js", ".xml", ".txt", ".pdf", ".zip", ".gz", ".bin", ".config"}
KNOWN |= {".png", ".jpg", ".jpeg", ".gif", ".ico", ".mp3", ".wav"}
KNOWN |= {".doc", ".docx", ".xls", ".xlsx", ".ppt", ".pptx"}
# Not from `mimetypes`, whose answers differ between machines. Any other type is downloaded.
TYPES = {
    ".wasm": "application/wasm",
    ".xz": "application/x-xz",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".avif": "image/avif",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".mp4": "video/mp4",
    ".webm": "video/webm",
    ".ogg": "audio/ogg",
    ".vtt": "text/vtt",
}


def write_web_config(site_dir: Path) -> None:
    path = site_dir / CONFIG
    is_the_authors = path.exists() and not path.read_bytes().startswith(FIRST_LINE.encode())
    if is_the_authors or not site_dir.is_dir():
        return
    suffixes = {file.suffix.lower() for file in visible_files(site_dir)} - KNOWN
    # A second entry for a type that the server does know would be an error.
    entries = "".join(
        f'      <remove fileExtension="{suffix}" />\n'
        f'      <mimeMap fileExtension="{suffix}" '
        f'mimeType="{TYPES.get(suffix, "application/octet-stream")}" />\n'
        for suffix in sorted(suffixes)
        if re.fullmatch(r"\.\w+", suffix)
    )
    path.write_text(
        f"{FIRST_LINE}\n<configuration>\n  <system.webServer>\n    <staticContent>\n{entries}"
        "    </staticContent>\n  </system.webServer>\n</configuration>\n",
        "utf-8",
        newline="\n",
    )
