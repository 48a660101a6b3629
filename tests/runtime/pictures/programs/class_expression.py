from typing import NamedTuple


class Number(NamedTuple):
    value: int


class Plus(NamedTuple):
    one: tuple
    other: tuple


class Times(NamedTuple):
    one: tuple
    other: tuple


inner = Plus(Number(1), Number(2))
whole = Times(inner, Number(3))
