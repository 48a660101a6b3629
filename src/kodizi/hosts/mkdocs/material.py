"""Lets Material's plugins be named as under Material itself: `search`, `blog`, `tags`."""

from mkdocs.config.defaults import MkDocsConfig


def list_under_own_names(config: MkDocsConfig) -> None:
    """MkDocs names them after the theme, but Material's templates look for `material/…`."""
    for name, plugin in list(config.plugins.items()):
        if name.startswith("kodizi/"):
            # Plain assignment would register its events a second time.
            dict.__setitem__(config.plugins, name.replace("kodizi", "material", 1), plugin)
