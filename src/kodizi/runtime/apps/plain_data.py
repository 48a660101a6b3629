"""Writes Python values as JSON, and reads them back without running what the JSON says.

It follows pickle's protocol, so it takes what an app's state may hold, shared and circular parts
included. Unlike pickle it reads only what `trust` allows: the text may come from anyone.

An atom is itself. All else is `[kind, …]`, and is numbered in order so that `["same", n]` can
name it again.
"""

import binascii
import copyreg
import dataclasses
from collections.abc import Iterable
from enum import Enum, Flag
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

from kodizi.runtime.apps import trust
from kodizi.runtime.apps.trust import NotPlain

ATOMS = frozenset({type(None), bool, int, float, str})
COLLECTIONS = {"list": list, "set": set, "tuple": tuple, "frozenset": frozenset}
NEW = copyreg.__newobj__  # type: ignore[attr-defined]


class Writer:
    """`home` is the app's own module, whose name changes with the text of a fence."""

    def __init__(self, home: str) -> None:
        self._home = home
        self._count = 0
        self._seen: dict[int, tuple[int, object]] = {}  # holds each, so that its id stays its own

    def write(self, value: Any) -> Any:
        kind = type(value)
        if kind in ATOMS:
            return value
        if id(value) in self._seen:
            return ["same", self._seen[id(value)][0]]
        number = self._count
        self._count += 1

        def exists() -> None:
            self._seen[id(value)] = number, value

        if kind in (list, set, dict):
            exists()
        if kind in COLLECTIONS.values():
            written = [kind.__name__, *self._each(value)]
            exists()
            return written
        if kind is dict:
            return ["dict", *map(self._each, value.items())]
        if kind in (bytes, bytearray):
            return [kind.__name__, binascii.b2a_base64(value, newline=False).decode()]
        if isinstance(value, type | FunctionType | BuiltinFunctionType):
            return ["name", self._name(value, "name")]
        if kind is MethodType:
            trust.method(value.__self__, value.__name__, self._home)
            return ["method", self.write(value.__self__), value.__name__]
        if isinstance(value, Enum):
            member = value.value if isinstance(value, Flag) else value.name
            return ["enum", self._name(kind, "call"), member]
        if isinstance(value, tuple) and hasattr(kind, "_fields"):
            fields = zip(kind._fields, self._each(value), strict=True)
            return ["record", self._name(kind, "call"), dict(fields)]

        trust.check_markup(value)
        reduce = copyreg.dispatch_table.get(kind) or (lambda each: each.__reduce_ex__(4))
        reduced: Any = reduce(value)
        if isinstance(reduced, str):  # one of a kind, such as pandas.NA
            return ["name", self._name(value, "name", f"{kind.__module__}:{reduced}")]
        maker, arguments, *optional = reduced
        state, items, pairs = [*optional, None, None, None][:3]
        if _has_generated_state(value):  # it goes by position, and fields may be reordered
            state = None, {field.name: getattr(value, field.name) for field in _fields(value)}
        if maker is NEW:
            cls, *arguments = arguments
            made = ["new", self._name(cls, "call" if arguments else "new"), self._each(arguments)]
        else:
            made = ["call", self._name(maker, "call"), self._each(arguments)]
        exists()
        return [*made, self._each(items or ()), [*map(self._each, pairs or ())], self.write(state)]

    def _each(self, values: Iterable[object]) -> list[Any]:
        return [value if type(value) in ATOMS else self.write(value) for value in values]

    def _name(self, thing: Any, use: trust.Use, name: str = "") -> str:
        name = name or f"{thing.__module__}:{thing.__qualname__}"
        name = name.removeprefix(self._home) if name.startswith(f"{self._home}:") else name
        if trust.find(name, use, self._home) is not thing:
            raise NotPlain(name)
        return name


class Reader:
    """Raises NotPlain, or any other exception, for what no Writer of this code could write."""

    def __init__(self, home: str) -> None:
        self._home = home
        self._made: list[object] = []

    def read(self, data: Any) -> Any:
        if type(data) in ATOMS:
            return data
        if data[0] == "same":
            return self._made[data[1]]
        number = len(self._made)
        self._made.append(None)
        made = self._made[number] = self._make(data)
        trust.check_markup(made)
        self._fill(made, data)
        return made

    def check_complete(self) -> None:
        """Refuses a dataclass that has gained a field for which there is no value."""
        for made in self._made:
            for field in _fields(made):
                if field.init and not hasattr(made, field.name):
                    raise NotPlain(f"{type(made).__name__} without {field.name}")

    def _make(self, data: list[Any]) -> Any:
        """What may hold itself is still empty."""
        match data:
            case ["list" | "set" as kind, *_]:
                return COLLECTIONS[kind]()
            case ["dict", *_]:
                return {}
            case ["tuple" | "frozenset" as kind, *items]:
                return COLLECTIONS[kind](self._each(items))
            case ["bytes", text]:
                return binascii.a2b_base64(text)
            case ["bytearray", text]:
                return bytearray(binascii.a2b_base64(text))
            case ["name", name]:
                return self._find(name, "name")
            case ["method", owner, name]:
                return trust.method(self.read(owner), name, self._home)
            case ["enum", name, member] if issubclass(cls := self._find(name, "call"), Enum):
                return cls[member] if isinstance(member, str) else cls(member)
            case ["record", name, saved]:
                cls = self._find(name, "call")
                known = cls._field_defaults | {key: self.read(saved[key]) for key in saved}
                return cls._make(known[field] for field in cls._fields)
            case ["new", name, arguments, _, _, _]:
                cls = self._find(name, "call" if arguments else "new")
                return cls.__new__(cls, *self._each(arguments))
            case ["call", name, arguments, _, _, _]:
                return self._find(name, "call")(*self._each(arguments))
        raise NotPlain(str(data)[:40])

    def _fill(self, made: Any, data: list[Any]) -> None:
        match data:
            case ["list", *items]:
                made.extend(self._each(items))
            case ["set", *items]:
                made.update(self._each(items))
            case ["dict", *pairs]:
                made.update(map(self._each, pairs))
            case ["new" | "call", _, _, items, pairs, state]:
                for item in self._each(items):
                    made.append(item)
                for key, value in map(self._each, pairs):
                    made[key] = value
                _set_state(made, self.read(state))

    def _each(self, items: list[Any]) -> list[Any]:
        return [item if type(item) in ATOMS else self.read(item) for item in items]

    def _find(self, name: str, use: trust.Use) -> Any:
        return trust.find(name, use, self._home)


def _fields(value: Any) -> tuple[dataclasses.Field[Any], ...]:
    return dataclasses.fields(value) if dataclasses.is_dataclass(type(value)) else ()


def _has_generated_state(value: object) -> bool:
    """As a frozen dataclass with slots has."""
    return getattr(getattr(type(value), "__setstate__", None), "__module__", "") == "dataclasses"


def _set_state(made: Any, state: Any) -> None:
    """As pickle does. A dataclass also gets the defaults of the fields that it has gained."""
    if state is not None and hasattr(made, "__setstate__") and not _has_generated_state(made):
        made.__setstate__(state)
    elif state is not None:
        in_dict, in_slots = state if isinstance(state, tuple) else (state, None)
        if in_dict:
            vars(made).update(in_dict)
        for name, value in (in_slots or {}).items():
            if name.startswith("__"):
                raise NotPlain(name)
            object.__setattr__(made, name, value)
    for field in _fields(made):
        if hasattr(made, field.name):
            continue
        if field.default_factory is not dataclasses.MISSING:
            object.__setattr__(made, field.name, field.default_factory())
        elif field.default is not dataclasses.MISSING:
            object.__setattr__(made, field.name, field.default)
