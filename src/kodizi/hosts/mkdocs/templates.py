"""Spares MkDocs two things that it does in every build: compiling Material's templates, and
listing its fourteen thousand icons. MkDocs makes its environments before any event can reach them,
so the theme's `get_env` is wrapped."""

import os
from base64 import b64decode, b64encode
from contextlib import suppress
from functools import partial
from pathlib import Path

from jinja2 import BytecodeCache, Environment, FileSystemLoader, TemplateError
from jinja2.bccache import Bucket
from mkdocs.theme import Theme

from kodizi.run.cache import Cache

NOT_COMPILED_IN = {"bytecode_cache", "cache", "globals", "loader"}
# The slowest to compile of those that Material needs for any page.
USUAL_PARTS = ("nav-item", "source-file", "header", "icons", "footer", "feedback", "nav", "tags")


class CompiledTemplates(BytecodeCache):
    """Jinja checks each entry against the template's source, but not against its own settings.

    So once a plugin has changed a setting or a filter, templates are neither read nor kept.
    """

    def __init__(self, cache: Cache, environment: Environment) -> None:
        self._cache, self._plain = cache, _settings_of(environment)

    def load_bytecode(self, bucket: Bucket) -> None:
        if self._is_plain(bucket) and (entry := self._cache.load(bucket.key)):
            bucket.bytecode_from_string(b64decode(entry))

    def dump_bytecode(self, bucket: Bucket) -> None:
        if self._is_plain(bucket):
            self._cache.store(bucket.key, b64encode(bucket.bytecode_to_string()).decode())

    def _is_plain(self, bucket: Bucket) -> bool:
        return _settings_of(bucket.environment) == self._plain


def _settings_of(environment: Environment) -> dict[str, object]:
    return {
        name: value.copy() if isinstance(value, dict) else value
        for name, value in vars(environment).items()
        if name not in NOT_COMPILED_IN
    }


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
    plain_environment = partial(type(theme).get_env, theme)

    def environment() -> Environment:
        made = plain_environment()
        made.loader = VisibleTemplates(theme.dirs)
        made.optimized = False  # folding constants costs more than it saves in one build
        made.bytecode_cache = CompiledTemplates(cache, made)
        return made

    theme.get_env = environment  # type: ignore[method-assign]


def compile_ahead(theme: Theme) -> None:
    """While the first examples run. Or it would be done at the end, with the other cores idle."""
    environment = theme.get_env()
    for name in ("base.html", *(f"partials/{part}.html" for part in USUAL_PARTS)):
        with suppress(TemplateError, UnicodeError):  # if the site needs it, MkDocs will say so
            environment.get_template(name)
