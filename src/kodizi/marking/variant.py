"""Which variant a student gets. web/src/homework/variant.ts does the same in the page."""


def plain_number(number: str) -> str:
    """Case and leading zeros do not make another student."""
    return number.upper().lstrip("0")


def variant_of(number: str, exercise: str, count: int) -> int:
    total = 0x811C9DC5  # FNV-1a
    for byte in f"{plain_number(number)} {exercise}".encode():
        total = (total ^ byte) * 0x01000193 % 2**32
    return (total >> 8) % count
