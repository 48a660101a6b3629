"""What a saved state may name. A backup can come from someone else, so this is a short list."""

import re
import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import FunctionType, MethodType
from typing import Any, Literal

# To be held as a value; to be made empty and given attributes; to be called with arguments.
Use = Literal["name", "new", "call"]

# Calling one of these only builds a value. A package's parts go by its top name, for they move.
BUILDERS = {
    "builtins": "bool bytearray bytes complex dict float frozenset int list object range set slice "
    "str tuple",
    "array": "array _array_reconstructor",
    "collections": "ChainMap Counter OrderedDict UserDict UserList defaultdict deque",
    "datetime": "date datetime time timedelta timezone",
    "decimal": "Decimal",
    "fractions": "Fraction",
    "random": "Random",
    "re": "_compile",
    "types": "SimpleNamespace",
    "uuid": "UUID",
    "kodizi": "Html",
    "numpy": "_reconstruct dtype scalar "
    "PCG64 MT19937 __bit_generator_ctor __generator_ctor __randomstate_ctor "
    "SeedSequence __pyx_unpickle_SeedSequence",
    "pandas": "BlockManager _unpickle_block _new_Index _new_DatetimeIndex _unpickle_timestamp "
    "_timedelta_unpickle _nat_unpickle __pyx_unpickle_NDArrayBacked NA StringDtype "
    "Index RangeIndex MultiIndex DatetimeIndex CategoricalIndex "
    "Categorical DatetimeArray StringArray",
}
BUILDERS_HOMES = r"kodizi\.kit\.html$|numpy\.(_core\.multiarray|random)|pandas\.(_libs|arrays|core)"
# These may be held, and are never called here.
HELD = {
    "numpy:ndarray",
    *(f"builtins:{name}" for name in ["abs", "len", "max", "min", "sorted", "sum"]),
}
TAGS = (
    "b br code div em h[1-6] hr i kbd li mark ol p pre s small span strong sub sup table tbody td "
    "th thead tr u ul svg g path circle ellipse line polygon polyline rect text tspan"
)
ATTRIBUTE = (
    r' (?!on|href|xlink|style|data-after)[a-z][\w-]*(?:="[^"<>]*")?'
    r'| style="(?:[\w :;.,%#-]|(?:var|rgb|hsl)\([\w ,.%-]*\))*"'
)
INERT_MARKUP = rf"(?:[^<]|</?(?:{TAGS.replace(' ', '|')})(?:{ATTRIBUTE})*+>)*+"


class NotPlain(Exception):
    """Names what cannot be kept as plain data."""


def find(name: str, use: Use, home: str) -> Any:
    """The class or function `module:name`. With no module, it is in `home`."""
    module, _, path = name.partition(":")
    module = module or home
    package = module.partition(".")[0]
    is_builder = path in BUILDERS.get(package, "").split() or (use == "name" and name in HELD)
    is_listed = is_builder and (module == package or re.match(BUILDERS_HOMES, module))
    is_own = _is_own(module, home)
    # Another package's object is only ever filled in, and only if the app has imported it.
    is_foreign = use == "new" and module in sys.modules and package not in sys.stdlib_module_names
    if not (is_listed or is_own or is_foreign):
        raise NotPlain(name)
    found: Any = import_module(module)
    for part in path.split("."):
        if part not in vars(found):
            raise NotPlain(name)
        found = vars(found)[part]
    if is_listed:
        return found
    kinds = (type, FunctionType) if use == "name" else type
    # The module must define it: what it merely imports could be anything.
    if not isinstance(found, kinds) or found.__module__ != module:
        raise NotPlain(name)
    if not is_own and hasattr(found, "__del__"):
        raise NotPlain(name)
    return found


def method(owner: object, name: str, home: str) -> MethodType:
    """A method that the course's code defines."""
    function = getattr(type(owner), name, None)
    if not isinstance(function, FunctionType) or not _is_own(function.__module__, home):
        raise NotPlain(f"the method {name}")
    return MethodType(function, owner)


def check_markup(value: object) -> None:
    """A view shows markup as it is, so that may hold nothing which runs or loads anything."""
    is_markup = isinstance(value, str) and hasattr(value, "__html__")
    if is_markup and not re.fullmatch(INERT_MARKUP, str(value)):
        raise NotPlain("markup with controls, links or scripts")


def _is_own(module: str, home: str) -> bool:
    return module == home or _is_course_code(module.partition(".")[0])


@cache
def _is_course_code(package: str) -> bool:
    if package in sys.stdlib_module_names or package in ("kodizi", "__main__"):
        return False
    spec = find_spec(package)
    places = [spec.origin or "", *(spec.submodule_search_locations or [])] if spec else []
    return bool(places) and not any(re.search(r"(site|dist)-packages", each) for each in places)
