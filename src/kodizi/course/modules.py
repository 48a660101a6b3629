"""Which of a course's files an import runs."""

from pathlib import Path


def module_files(name: str, folders: list[Path]) -> list[Path] | None:
    """None if the module is in none of the folders."""
    parts = name.split(".")
    for folder in folders if all(parts) else ():
        if (folder / parts[0]).is_dir() or (folder / f"{parts[0]}.py").is_file():
            paths = [folder.joinpath(*parts[: end + 1]) for end in range(len(parts))]
            files = (
                file for path in paths for file in (path / "__init__.py", path.with_suffix(".py"))
            )
            return list(filter(Path.is_file, files))
    return None
