"""The kinds of block, and which of them a fence or a container asks for."""

import pkgutil
import re
import unicodedata
from importlib import import_module

from markdown_exec import MARKDOWN_EXEC_AUTO, formatters

from kodizi import blocks, exercises
from kodizi.blocks.block import ContainerBlock, FenceBlock
from kodizi.blocks.box import Box
from kodizi.blocks.output.block import LISTING_OPTIONS, OutputBlock
from kodizi.blocks.output.transcript import TranscriptBlock
from kodizi.course.problems import Problem, closest
from kodizi.course.settings import Course
from kodizi.document.nodes import Container, Fence
from kodizi.document.options import OFF, OPTION, read_options, split_header

_MODULES = [
    import_module(f"{blocks.__name__}.{m.name}") for m in pkgutil.iter_modules(blocks.__path__)
]
KINDS = [kind for module in (*_MODULES, exercises) for kind in getattr(module, "KINDS", ())]
FENCES: dict[str, type[FenceBlock]] = {k.NAME: k for k in KINDS if issubclass(k, FenceBlock)}
CONTAINERS: dict[str, type[ContainerBlock | Box]] = {
    kind.NAME: kind for kind in KINDS if issubclass(kind, ContainerBlock | Box)
}
LANGUAGES = dict.fromkeys(["python", "py", "python3"], OutputBlock) | {"pycon": TranscriptBlock}
ALL_OPTIONS = OutputBlock.OPTIONS.union(*(kind.OPTIONS for kind in FENCES.values()))
EXEC = re.compile(r"""(?<![\w.#-])exec\b(?:\s*=\s*["']?(?P<value>\w*))?""", re.IGNORECASE)


class Listing(str):
    """The header of a fence that is switched off, with only the options that SuperFences knows."""


def read_fence(course: Course, fence: Fence) -> FenceBlock | Listing | None:
    """None for a fence that is not ours."""
    language, text = split_header(fence.header)
    unquoted = re.sub(r"""=\s*("[^"]*[^\w"][^"]*"|'[^']*[^\w'][^']*')""", "", text)
    switch = EXEC.search(re.sub(r"""=\s*["']?exec\b""", "", unquoted))
    is_automatic = language in MARKDOWN_EXEC_AUTO
    if switch and switch["value"] and switch["value"].lower() in OFF:
        return _listing(fence)
    names = re.findall(r"(?<![\w.#=\"'])\w+", unquoted.lower())
    if language not in LANGUAGES:
        _check_other_language(course, fence, language, text, asks_to_run=bool(switch))
        return None
    if not (is_automatic or any(closest(n, ["exec", "file", *FENCES], 0.74) for n in names)):
        return None
    options = read_options(text, fence.place)
    if "exec" not in options and not is_automatic:
        options.allow_only(ALL_OPTIONS)
        raise Problem(fence.place, 'this block would not run. Add exec="on".')
    if not options.flag("exec", default=True):
        return _listing(fence)
    _check_layout(fence)
    kind: type[FenceBlock] = LANGUAGES[language]
    if len(asked := [name for name in FENCES if name in options and options.flag(name)]) > 1:
        raise Problem(
            fence.place, f"a block cannot have both `{asked[0]}` and `{asked[1]}`. Keep one."
        )
    for name in [name for name in FENCES if name in options]:
        if not options.flag(name):
            del options[name]
        elif kind is not TranscriptBlock:
            kind = FENCES[name]
    if kind is OutputBlock:
        options.allow_only({*kind.OPTIONS, *FENCES})  # so that a mistyped kind is suggested
    return kind(course, fence, options)


def container_kind(course: Course, container: Container) -> type[ContainerBlock | Box] | None:
    """None for a container that is not ours."""
    word, place = container.word, container.place
    if not container.is_closed and container.heading[:1] not in ("", "|"):
        return None  # a line of text, such as a comment in Rust
    if word not in CONTAINERS:
        mistaken = {
            n: k.NAME for k in CONTAINERS.values() for n in getattr(k, "MISTAKEN_NAMES", ())
        }
        meant = mistaken.get(word) or closest(word, CONTAINERS, 0.75)
        if meant and word not in _declared_containers(course):
            raise Problem(place, f"unknown block '{word}'. Did you mean '{meant}'?")
        return None
    _check_layout(container)
    return CONTAINERS[word]


def _check_layout(node: Fence | Container) -> None:
    if odd := re.search(r"[^ -~\t]", node.prefix):
        name = unicodedata.name(odd[0], "a control code").lower()
        raise Problem(
            node.place,
            f"this block is indented with U+{ord(odd[0]):04X} ({name}), "
            "which Markdown takes for text. Indent it with ordinary spaces.",
        )
    if not node.is_closed:
        remedy = f"Close it with {node.marker} on a line of its own, indented alike."
        raise Problem(node.place, f"this block never ends. {remedy}")


def _check_other_language(
    course: Course, fence: Fence, language: str, text: str, asks_to_run: bool
) -> None:
    if language in custom_fences(course):
        if asks_to_run:
            _check_layout(fence)
        return
    if language in ("exec", *FENCES) and "=" in text:
        raise Problem(
            fence.place, "this block names no language. Write 'python' before its options."
        )
    if asks_to_run and language in formatters:
        raise Problem(
            fence.place,
            f"kodizi runs only Python. For '{language}', add markdown-exec under `plugins` and "
            "pymdownx.superfences under `markdown_extensions` in mkdocs.yml.",
        )
    if asks_to_run:
        raise Problem(fence.place, f"'{language}' is not a language that runs. Write 'python'.")


def custom_fences(course: Course) -> set[str]:
    """The languages that the site hands to others, such as markdown-exec's plugin."""
    fences = course.extensions.get("pymdownx.superfences", {}).get("custom_fences", [])
    return {fence.get("name") for fence in fences}


def _declared_containers(course: Course) -> set[str]:
    settings = (s for name, s in course.extensions.items() if name.startswith("pymdownx.blocks."))
    types = (each for setting in settings for each in setting.get("types", ()))
    return {each["name"] if isinstance(each, dict) else each for each in types}


def _listing(fence: Fence) -> Listing:
    kept = LISTING_OPTIONS | ({"id"} if "{" in fence.header else set())
    language = re.match(r"\s*[\w#.+-]*", fence.header)
    assert language

    def without_ours(option: re.Match[str]) -> str:
        return "" if option[1].lower() in ALL_OPTIONS - kept else option[0]

    rest = fence.header[language.end() :].rstrip()
    options = OPTION.sub(without_ours, rest.removesuffix("}"))
    is_braced = rest.endswith("}") and options.strip() != "{"
    return Listing(language[0] + (f"{options}}}" if is_braced else options.rstrip("{ ")))
