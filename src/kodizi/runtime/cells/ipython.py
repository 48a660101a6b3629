"""What a cell gets when it imports `IPython.display`."""

from pathlib import Path
from typing import Any

from kodizi.runtime.cells.display import display
from kodizi.runtime.terminal import clear_output

__all__ = ["HTML", "SVG", "Image", "Latex", "Markdown", "Math", "clear_output", "display"]


class _Displayed:
    TYPE = ""

    def __init__(self, data: Any = None, url: Any = None, filename: Any = None, **_: Any) -> None:
        is_address = isinstance(data, str) and data.startswith(("http://", "https://"))
        self.url = data if is_address else url
        self.data: Any = data if filename is None else self._read(Path(filename))

    def _read(self, path: Path) -> str | bytes:
        return path.read_text("utf-8")

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        """A page asks no other host for anything, so it shows the address."""
        return {"text/plain": self.url} if self.url else self._forms()

    def _forms(self) -> dict[str, Any]:
        return {self.TYPE: self.data}


class HTML(_Displayed):
    TYPE = "text/html"


class Markdown(_Displayed):
    TYPE = "text/markdown"


class Latex(_Displayed):
    TYPE = "text/latex"


class Math(_Displayed):
    def _forms(self) -> dict[str, Any]:
        return {"text/latex": f"$${self.data.strip('$')}$$"}


class SVG(_Displayed):
    def _forms(self) -> dict[str, Any]:
        text = self.data if "<" in self.data else self._read(Path(self.data))
        return {"text/html": text}


class Image(_Displayed):
    def _read(self, path: Path) -> bytes:
        return path.read_bytes()

    def _forms(self) -> dict[str, Any]:
        data = self.data if isinstance(self.data, bytes) else self._read(Path(self.data))
        return {"image/jpeg" if data.startswith(b"\xff\xd8") else "image/png": data}
