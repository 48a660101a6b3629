"""Finds and reads a course's files."""

import os
import shutil
import tokenize
from io import BytesIO
from pathlib import Path
from unicodedata import normalize

from kodizi.course.problems import Place, Problem, closest

MOST_BYTES = 5_000_000


def read_text(path: Path, name: str) -> str:
    """Python source is read as Python reads it; everything else is UTF-8."""
    if path.stat().st_size > MOST_BYTES:
        raise Problem(Place(name, 1), f"the file is over {MOST_BYTES:,} bytes. Split it.")
    try:
        if path.suffix.lower() == ".py":
            with tokenize.open(path) as file:
                return file.read()
        return path.read_text("utf-8-sig")
    except (UnicodeDecodeError, SyntaxError):
        lines = enumerate(BytesIO(path.read_bytes()), 1)
        line = next((n for n, raw in lines if "\ufffd" in raw.decode(errors="replace")), 1)
        raise Problem(
            Place(name, line),
            "the file is not UTF-8 (Windows-1254, perhaps). Save it again as UTF-8.\n"
            "Dosya UTF-8 değil. Not Defteri'nde Dosya > Farklı Kaydet'i açın, "
            "“Kodlama” kutusunda UTF-8'i seçip kaydedin.",
        ) from None


def write_whole(path: Path, data: bytes) -> None:
    """Whatever happens, the file is the old one or the new one. A link stays a link."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            path.open("ab").close()  # a read-only file is meant to stay as it is
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def find_inside(folder: Path, written: str, place: Place) -> Path:
    """The path that `written` names under `folder`, in the same way on every system."""
    relative = os.path.normpath(written.strip().replace("\\", "/"))
    if not (folder / relative).resolve().is_relative_to(folder.resolve()) or Path(relative).anchor:
        raise Problem(place, f"'{written}' is outside {folder.name}/. Give a path inside it.")
    path = folder
    for part in Path(relative).parts:
        # macOS stores Turkish letters decomposed, and it and Windows ignore letter case.
        names = [child.name for child in path.iterdir()] if path.is_dir() else []
        same = [name for name in names if normalize("NFC", name) == normalize("NFC", part)]
        if not same:
            raise Problem(
                place, f"there is no '{written}' in {folder.name}/. {_remedy(folder, written)}"
            )
        path /= same[0]
    return path


def visible_files(folder: Path) -> list[Path]:
    """Every file under `folder` but hidden ones and bytecode, with an index page first."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(
            name
            for name in folders
            if name[0] != "." and name != "__pycache__" and not _is_loop(Path(parent, name))
        )
        names.sort(key=lambda name: (name not in ("index.md", "README.md"), name))
        found += [Path(parent, name) for name in names if name[0] != "."]
    return found


def is_named_like_a_test(path: Path) -> bool:
    is_named = path.name.startswith("test_") or path.stem.endswith(("_test", "conftest"))
    return is_named and path.suffix == ".py"


def _is_loop(folder: Path) -> bool:
    return folder.is_symlink() and any(folder.resolve() == up.resolve() for up in folder.parents)


def _remedy(folder: Path, written: str) -> str:
    paths = [path.relative_to(folder).as_posix() for path in visible_files(folder)]
    known = {path.casefold(): path for path in paths}
    match = closest(written.casefold(), known, 0.6)
    return f"Did you mean '{known[match]}'?" if match else "Check the path."
