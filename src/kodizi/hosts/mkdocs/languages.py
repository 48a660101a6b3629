"""Works with mkdocs-static-i18n, which builds the site once for each language.

It has no interface for other plugins, so this reads and sets its attributes.
"""

from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File


def present_as_material(config: MkDocsConfig) -> None:
    """It sets the language, and adds the switch, only for a theme of that very name."""
    if _plugin(config) and config.theme.name == "kodizi":
        config.theme.name = "material"
        # Its switch cannot follow instant navigation.
        features = config.theme["features"]
        config.theme["features"] = [f for f in features if not f.startswith("navigation.instant")]


def other_languages(config: MkDocsConfig) -> list[str]:
    plugin = _plugin(config)
    return (
        [each for each in plugin.build_languages if each != plugin.current_language]
        if plugin
        else []
    )


def choose_language(config: MkDocsConfig, language: str) -> None:
    _plugin(config).current_language = language


def translate_page_file(page: File, asset: Any, config: MkDocsConfig) -> str:
    """It took the file for an asset, which languages share. Returns the folder that this adds."""
    if not (plugin := _plugin(config)):
        return ""
    language = plugin.current_language
    is_shared = not (plugin.is_default_language_build or page.dest_uri.startswith(f"{language}/"))
    folder = f"{language}/" * is_shared
    page.dest_uri = folder + page.dest_uri
    kept = {name: getattr(asset, name) for name in ("locale", "localization", "norm_src_uri")}
    vars(page).update(kept, alternates={language: page}, locale_alternate_of=language)
    return folder


def _plugin(config: MkDocsConfig) -> Any:
    return config.plugins.get("i18n")
