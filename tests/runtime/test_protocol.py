"""web/src/protocol.ts describes the same values as kodizi/runtime/protocol.py."""

import json
import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from deno import find_deno_bin

from kodizi.runtime import protocol

TYPESCRIPT = (Path(__file__).parents[2] / "web/src/protocol.ts").read_text("utf-8")
RENAMED = {"RunError": "Error", "RunEvent": "Event"}
ONLY_IN_THE_BROWSER = {"Stop": ' | "abort"'}
ATOMS = {int: "number", float: "number", str: "string", bool: "boolean", NoneType: "null"}
GENERICS = {list: "Array", Sequence: "Array", dict: "Record", Mapping: "Record"}
SAME = """
type Test<T> = <Probe>() => Probe extends T ? 1 : 2;
type Same<A, B> = (<Probe>() => Probe extends A ? 1 : 2) extends Test<B> ? true : false;
"""


def spelt(kind, names):
    """A Python type in TypeScript. A part that TypeScript has a name for is compared by itself."""

    def part(each):
        return next((name for name in names if names[name] == each), None) or spelt(each, names)

    origin, arguments = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        fields = [
            f"{name}?: {part(get_args(hint)[0])}"
            if get_origin(hint) is NotRequired
            else f"{name}{'?' * (name in kind.__optional_keys__)}: {part(hint)}"
            for name, hint in get_type_hints(kind, include_extras=True).items()
        ]
        return "{" + "; ".join(fields) + "}"
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin in (Union, UnionType):
        return " | ".join(map(part, arguments))
    if origin is tuple:
        return f"[{', '.join(map(part, arguments))}]"
    if origin in GENERICS:
        return f"{GENERICS[origin]}<{', '.join(map(part, arguments))}>"
    return "unknown" if kind is Any else ATOMS[kind]


def differing(typescript, folder):
    exported = re.findall(r"^export (?:interface|type) (\w+)", typescript, re.MULTILINE)
    names = {name: getattr(protocol, RENAMED.get(name, name), None) for name in exported}
    names = {name: kind for name, kind in names.items() if kind}
    # An alias that only TypeScript has is compared where it is used.
    missing = set(re.findall(r"^export interface (\w+)", typescript, re.MULTILINE)) - set(names)
    checks = [
        f"export const same{name}: "
        f"Same<{name}, {spelt(kind, names)}{ONLY_IN_THE_BROWSER.get(name, '')}> = true;"
        for name, kind in names.items()
    ]
    (folder / "check.ts").write_text("\n".join([*checks, SAME, typescript]), "utf-8")
    checked = subprocess.run(
        [find_deno_bin(), "check", "--no-config", "check.ts"],
        cwd=folder,
        env=os.environ | {"NO_COLOR": "1", "DENO_NO_UPDATE_CHECK": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    unlike = {[*names][int(line) - 1] for line in re.findall(r"check\.ts:(\d+)", checked.stderr)}
    assert bool(checked.returncode) == bool(unlike), checked.stderr
    return missing | unlike


def test_both_languages_describe_the_same_values(tmp_path):
    assert differing(TYPESCRIPT, tmp_path) == set()


def test_each_kind_of_drift_is_noticed(tmp_path):
    drifted = TYPESCRIPT + "export interface Extra { a: 1 }\n"
    for before, after in [
        ("interface Note {", "interface Note { added?: string;"),
        ("  seconds: number;", "  seconds?: number;"),
        ("  code_dir: string;", ""),
        ("  key: string;", "  key: number;"),
        ('"err" | ', ""),
    ]:
        assert before in drifted
        drifted = drifted.replace(before, after, 1)
    assert differing(drifted, tmp_path) >= {"Extra", "Note", "Limits", "Job", "Hint", "Stream"}
