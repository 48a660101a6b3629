"""Spares MkDocs two things that it does in every build: compiling Material's templates, and
listing its fourteen thousand icons."""

import os
from base64 import b64decode, b64encode
from pathlib import Path

from jinja2 import BytecodeCache, Environment, FileSystemLoader
from jinja2.bccache import Bucket
from mkdocs.theme import Theme

from kodizi.run.cache import Cache


class CompiledTemplates(BytecodeCache):
    """Jinja checks each entry against the template's source."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def get_bucket(
        self, environment: Environment, name: str, filename: str | None, source: str
    ) -> Bucket:
        """Another plugin can change the environment, and with it what a template compiles to."""
        options = (
            environment.autoescape is True,
            environment.trim_blocks,
            environment.lstrip_blocks,
        )
        setup = (options, sorted(environment.extensions), sorted(environment.filters))
        return super().get_bucket(environment, f"{name} {setup}", filename, source)

    def load_bytecode(self, bucket: Bucket) -> None:
        if entry := self._cache.load(bucket.key):
            bucket.bytecode_from_string(b64decode(entry))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.store(bucket.key, b64encode(bucket.bytecode_to_string()).decode())


class VisibleTemplates(FileSystemLoader):
    """Loads any template, but does not list hidden folders, which MkDocs would filter out."""

    def list_templates(self) -> list[str]:
        found: set[str] = set()
        for top in self.searchpath:
            for parent, folders, names in os.walk(top):
                folders[:] = [name for name in folders if name[0] != "."]
                inside = Path(parent).relative_to(top).parts
                found.update("/".join((*inside, name)) for name in names)
        return sorted(found)


def reuse_templates(theme: Theme, cache: Cache) -> None:
    plain_environment = theme.get_env

    def environment() -> Environment:
        made = plain_environment()
        made.loader = VisibleTemplates(theme.dirs)
        made.bytecode_cache = CompiledTemplates(cache)
        made.optimized = False  # folding constants costs more than it saves in one build
        return made

    theme.get_env = environment  # type: ignore[method-assign]
