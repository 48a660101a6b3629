"""Spares MkDocs the copying of large files. It has no event for that, so `copy_file` is wrapped."""

from functools import partial
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from kodizi.site.large_files import LargeFiles


def reuse_copies(files: Files, config: MkDocsConfig, large_files: LargeFiles) -> None:
    def copy_file(file: File, dirty: bool = False) -> None:
        # By now, a plugin may have given it other contents or another source.
        source = Path(file.abs_src_path or "")
        if not (
            source.is_relative_to(config.docs_dir) and large_files.copy(source, file.abs_dest_path)
        ):
            File.copy_file(file, dirty)

    for file in files:
        is_plain = getattr(file.copy_file, "__func__", None) is File.copy_file
        if is_plain and file.src_dir == config.docs_dir:
            file.copy_file = partial(copy_file, file)  # type: ignore[method-assign]
