"""How to look at a value of each type without running any of the program's code.

Even `cls.__name__`, `hash(cls)` and `isinstance` can be overridden, so classes are read through
`type`'s own descriptors, and contents through the built-in base class.
"""

import math
import sys
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import chain, islice
from types import (
    BuiltinFunctionType,
    FunctionType,
    GeneratorType,
    GenericAlias,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
    UnionType,
    WrapperDescriptorType,
)
from typing import Any, Literal, NamedTuple

from kodizi.runtime.pristine import use_pristine_builtins
from kodizi.runtime.protocol import Atom
from kodizi.runtime.tracing import arrays

use_pristine_builtins(globals())

Kind = Literal["list", "tuple", "set", "dict", "object"]
Contents = tuple[list[Any], int]  # the first entries, and how many there are in all

# Tells objects apart as `id` does, which in a build also calls the audit hook.
address: Callable[[object], int] = object.__hash__
class_name: Callable[[type], str] = vars(type)["__name__"].__get__
class_bases: Callable[[type], tuple[type, ...]] = vars(type)["__mro__"].__get__
class_members: Callable[[type], Mapping[str, Any]] = vars(type)["__dict__"].__get__


class Shape(NamedTuple):
    """`atom` gives a value's text, or None where `contents` should be drawn instead."""

    atom: Callable[[Any, int], Atom | None] | None = None
    keep: bool = False  # its text never changes, and holding it delays no finalizer
    kind: Kind = "object"
    contents: Callable[[Any, int], Contents] = lambda value, most: ([], 0)
    label: Callable[[Any], str] = lambda value: class_name(type(value))
    # Any run of a sequence's entries, for those past the first.
    part: Callable[[Any, int, int], list[Any]] | None = None
    is_library: bool = False  # numpy's or pandas', which makes new objects at every look
    is_indirect: bool = False  # using it may call a built-in method that it was given


def shape_of(cls: type) -> Shape:
    if cls is bool or cls is type(None) or cls is type(...):
        return Shape(lambda value, most: ("constant", repr(value)), keep=True)
    if issubclass(cls, Enum):
        members = _attribute_reader(cls)
        return Shape(lambda v, most: ("constant", f"{class_name(cls)}.{members(v).get('_name_')}"))
    for base, atom in ATOMS:
        if any(parent is base for parent in class_bases(cls)):
            return Shape(atom, keep=cls is base)
    if cls is FunctionType:
        return Shape(_function, contents=_closure, label=_signature)
    if cls is MethodType:
        return Shape(_method)
    if cls is BuiltinFunctionType:
        return Shape(lambda function, most: ("name", f"{function.__name__}(…)"))
    if issubclass(cls, type):
        return Shape(_class, contents=_class_data, label=lambda c: f"class {class_name(c)}")
    if issubclass(cls, GenericAlias | UnionType) or class_field(cls, "__module__") == "typing":
        return Shape(lambda hint, most: ("name", "type hint"))
    fields = class_field(cls, "_fields")
    if issubclass(cls, tuple) and type(fields) is tuple:
        return Shape(
            contents=lambda v, most: _pairs(
                dict(zip(fields, tuple.__iter__(v), strict=False)), most
            )
        )
    for base, kind in SEQUENCES:
        if issubclass(cls, base):
            part = None if kind == "set" else _part_reader(base)
            return Shape(kind=kind, contents=_sequence_reader(base), part=part)
    if issubclass(cls, dict):
        return Shape(kind="dict", contents=_pairs)
    if issubclass(cls, BaseException):
        return Shape(lambda error, most: ("opaque", exception_text(error, most)))
    return _instance_shape(cls)


def class_field(cls: type, name: str) -> Any:
    for members in map(class_members, class_bases(cls)):
        if name in members:
            return members[name]
    return None


def exception_text(error: BaseException, most: int) -> str:
    arguments = vars(BaseException)["args"].__get__(error)
    plain = [a if type(a) is str else _integer_text(a, most) for a in arguments if _is_plain(a)]
    return class_name(type(error)) + (f": {_cut(', '.join(plain), most)}" if plain else "")


def _is_plain(value: object) -> bool:
    return type(value) is str or type(value) is int


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most] + "…"


def most_bits(most_text: int) -> int:
    """Of an integer that is written in full."""
    return int(min(most_text, 600) * 3.3)


def _integer_text(value: int, most: int) -> str:
    if int.bit_length(value) <= most_bits(most):
        return int.__repr__(value)
    exponent, mantissa = divmod(math.log10(int.__abs__(value)), 1)  # all digits take long to find
    return f"≈{'-' if int.__lt__(value, 0) else ''}{10**mantissa:.5f}e+{exponent:.0f}"


def _text_atom(base: Any) -> Callable[[Any, int], Atom]:
    def atom(value: Any, most: int) -> Atom:
        if type(value) is base and len(value) <= most:
            return "string", repr(value)
        shown = repr(base.__getitem__(value, slice(most)))
        return "string", shown + "…" * (base.__len__(value) > most)

    return atom


def _fraction(value: Fraction, most: int) -> Atom:
    top, bottom = (vars(Fraction)[part].__get__(value) for part in ("_numerator", "_denominator"))
    parts = (top,) if bottom == 1 else (top, bottom)
    return "fraction", "/".join(_integer_text(part, most) for part in parts)


def _range(value: range, most: int) -> Atom:
    bounds = [value.start, value.stop] + [value.step] * (value.step != 1)
    return "constant", f"range({', '.join(_integer_text(bound, most) for bound in bounds)})"


def _module(value: ModuleType, most: int) -> Atom:
    return "name", f"module {vars(ModuleType)['__dict__'].__get__(value).get('__name__')}"


def _method(value: MethodType, most: int) -> Atom:
    function = value.__func__
    return "name", _signature(function) if type(function) is FunctionType else "method"


def _signature(function: FunctionType) -> str:
    code = function.__code__
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return f"{function.__name__}({', '.join(names)})"


def _function(function: FunctionType, most: int) -> Atom | None:
    is_own_closure = function.__closure__ and function.__globals__.get("__name__") == "__main__"
    return None if is_own_closure else ("name", _signature(function))


def _closure(function: FunctionType, most: int) -> Contents:
    remembered = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            remembered[name] = cell.cell_contents
        except ValueError:  # not assigned yet
            continue
    return _pairs(remembered, most)


def _class(cls: type, most: int) -> Atom | None:
    has_data = class_members(cls).get("__module__") == "__main__" and _class_data(cls, 1)[1]
    return None if has_data else ("name", f"class {class_name(cls)}")


def _class_data(cls: type, most: int) -> Contents:
    data = {
        name: value
        for name, value in class_members(cls).items()
        if name[0] != "_" and class_field(type(value), "__get__") is None
    }
    return _pairs(data, most)


def _sequence_reader(base: Any) -> Callable[[Any, int], Contents]:
    iterate, length = base.__iter__, base.__len__
    return lambda value, most: (list(islice(iterate(value), most)), length(value))


def _part_reader(base: Any) -> Callable[[Any, int, int], list[Any]]:
    item, length = base.__getitem__, base.__len__
    if base is deque:  # it takes no slice
        return lambda v, start, stop: [item(v, i) for i in range(start, min(stop, length(v)))]
    return lambda value, start, stop: list(item(value, slice(start, stop)))


def _pairs(mapping: dict[Any, Any], most: int) -> Contents:
    items: Iterable[tuple[Any, Any]] = dict.items(mapping)
    # An OrderedDict keeps an order of its own, but reading that hashes its keys.
    if (
        type(mapping) is OrderedDict
        and len(mapping) <= most
        and all(map(_is_plain, dict.keys(mapping)))
    ):
        items = mapping.items()
    return list(chain.from_iterable(islice(items, most))), dict.__len__(mapping)


def _instance_shape(cls: type) -> Shape:
    name = class_name(cls)
    package = str(vars(type)["__module__"].__get__(cls)).partition(".")[0]
    if package == "numpy" and name == "ndarray":
        return Shape(
            _array_summary,
            kind="list",
            contents=lambda array, most: (arrays.items_of(array[:most]), len(array)),
            part=lambda array, start, stop: arrays.items_of(array[start:stop]),
            is_library=True,
        )
    if package == "pandas" and name == "DataFrame":
        return Shape(kind="list", is_library=True)
    if package == "pandas" and name == "Series":
        return Shape(kind="dict", contents=arrays.series_pairs, is_library=True)
    if package == "pandas":
        is_value = name in ("Timestamp", "Timedelta", "NaTType", "NAType", "Period", "Interval")
        return Shape(_library_value if is_value else lambda value, most: ("opaque", name))
    if package == "datetime" or package == "numpy":
        return Shape(_library_value)
    if package != "__main__" and package in sys.stdlib_module_names and cls is not SimpleNamespace:
        is_lazy = class_field(cls, "__next__") is not None and cls is not GeneratorType
        is_indirect = (is_lazy and package != "_io") or name == "partial" or package == "operator"
        return Shape(lambda value, most: ("opaque", name), is_indirect=is_indirect)
    attributes = _attribute_reader(cls)
    return Shape(contents=lambda value, most: _pairs(attributes(value), most))


def _array_summary(array: Any, most: int) -> Atom | None:
    if array.ndim in (1, 2):
        return None
    if array.ndim == 0:
        return _library_value(array, most)
    return "opaque", f"ndarray({' × '.join(map(str, array.shape))})"


def _library_value(value: Any, most: int) -> Atom:
    if (plain := arrays.as_python(value)) is not value:
        atom = shape_of(type(plain)).atom
        return (atom and atom(plain, most)) or ("opaque", class_name(type(value)))
    holds_objects = getattr(getattr(value, "dtype", None), "hasobject", False) is not False
    zone = getattr(value, "tzinfo", None)
    if holds_objects or (zone is not None and class_name(type(zone)) != "timezone"):
        return "opaque", class_name(type(value))
    text = " ".join(repr(value).split())
    return ("opaque", class_name(type(value))) if " at 0x" in text else ("number", _cut(text, most))


def _attribute_reader(cls: type) -> Callable[[Any], dict[str, Any]]:
    members = [member for base in class_bases(cls)[::-1] for member in class_members(base).items()]
    native = [
        (name, member)
        for name, member in members
        if type(member) is MemberDescriptorType or type(member) is GetSetDescriptorType
    ]
    dictionary = next((member for name, member in native if name == "__dict__"), None)
    slots = [(n, m) for n, m in native if type(m) is MemberDescriptorType and n[:2] != "__"]

    def attributes(value: object) -> dict[str, Any]:
        found: dict[str, Any] = dictionary.__get__(value) if dictionary else {}
        if slots:
            found = dict.copy(found)
            for name, slot in slots:
                try:
                    found[name] = slot.__get__(value)
                except AttributeError:  # not assigned yet
                    continue
        return found

    return attributes


class AttributeReader:
    """Reads what objects store. It knows nothing of properties or of `__getattr__`."""

    def __init__(self) -> None:
        self._readers: dict[int, tuple[type, Callable[[Any], dict[str, Any]] | None]] = {}

    def get(self, value: Any, name: str, missing: object) -> Any:
        cls = type(value)
        read = self._reader(cls)
        member = class_field(cls, name)
        if member is not None and type(member) is not MemberDescriptorType:
            fields = class_field(cls, "_fields") if issubclass(cls, tuple) else None
            if class_name(type(member)) == "_tuplegetter" and type(fields) is tuple:
                return member.__get__(value) if read else missing
            if class_field(type(member), "__get__") is not None:
                return missing
            missing = member if read else missing
        return dict.get(read(value), name, missing) if read else missing

    def of_own_object(self, value: Any) -> list[Any]:
        """The fields of an instance of one of the program's classes."""
        cls = type(value)
        read = self._reader(cls)
        is_own = class_members(cls).get("__module__") == "__main__" and not issubclass(cls, Enum)
        return list(dict.values(read(value))) if read and is_own else []

    def is_always_true(self, value: Any) -> bool:
        return all(class_field(type(value), name) is None for name in ("__bool__", "__len__"))

    def _reader(self, cls: type) -> Callable[[Any], dict[str, Any]] | None:
        known = self._readers.get(address(cls))
        if known is None:
            is_ordinary = type(class_field(cls, "__getattribute__")) is WrapperDescriptorType
            can_read = is_ordinary and not issubclass(cls, type)
            known = self._readers[address(cls)] = cls, _attribute_reader(cls) if can_read else None
        return known[1]


ATOMS: list[tuple[type, Callable[[Any, int], Atom]]] = [
    (int, lambda value, most: ("number", _integer_text(value, most))),
    (float, lambda value, most: ("number", float.__repr__(value))),
    (complex, lambda value, most: ("number", complex.__repr__(value))),
    (str, _text_atom(str)),
    (bytes, _text_atom(bytes)),
    (Fraction, _fraction),
    (Decimal, lambda value, most: ("number", _cut(Decimal.__repr__(value), most))),
    (range, _range),
    (ModuleType, _module),
]
SEQUENCES: list[tuple[type, Kind]] = [
    (list, "list"),
    (tuple, "tuple"),
    (set, "set"),
    (frozenset, "set"),
    (deque, "list"),
    (bytearray, "list"),
]
