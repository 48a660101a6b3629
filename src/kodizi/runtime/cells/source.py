"""Compiles a cell, so that its last expression shows its value as in a notebook."""

import ast
import builtins
import re
import sys
from types import CodeType
from typing import Any

from kodizi.runtime.pristine import use_pristine_builtins

use_pristine_builtins(globals())

# Figures are always shown in the page, at one resolution.
NEEDLESS_MAGIC = r"(?m)^%(matplotlib( +inline)?|config +InlineBackend\..*) *(#.*)?$"
SHOW = "__show_value__"
IS_COROUTINE = 0x80


def without_needless_magics(source: str) -> str:
    return re.sub(NEEDLESS_MAGIC, "", source) if "%" in source else source


def compile_cell(tree: ast.Module, source: str, filename: str) -> CodeType:
    body = tree.body.copy()
    if body and isinstance(last := body[-1], ast.Expr) and not _is_silenced(last, source):
        shown = ast.Expr(ast.Call(ast.Name(SHOW, ast.Load()), [last.value], []))
        body[-1] = ast.fix_missing_locations(ast.copy_location(shown, last))
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code: CodeType = compile(ast.Module(body, []), filename, "exec", flags, dont_inherit=True)
    return code


def prepare_for_cells() -> None:
    from kodizi.runtime.cells import display

    if SHOW not in vars(builtins):
        vars(builtins).update({SHOW: display.show_value, "display": display.display})
        sys.meta_path.insert(0, _IPythonFinder())


def wait_for(coroutine: Any) -> None:
    """Runs a cell that has `await` outside any function."""
    import asyncio

    asyncio.run(coroutine)


def show_open_figures() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.show()


def _is_silenced(last: ast.Expr, source: str) -> bool:
    line = re.split("\r\n?|\n", source)[(last.end_lineno or 1) - 1]
    return line.encode()[last.end_col_offset :].lstrip().startswith(b";")


class _IPythonFinder:
    """IPython is too large to send to a browser, and cells use only its `display` module."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name != "IPython":
            return None
        from importlib.machinery import ModuleSpec

        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        from kodizi.runtime.cells import ipython

        sys.modules["IPython.display"] = module.display = ipython
        # matplotlib asks these of any IPython that it finds loaded.
        module.get_ipython, module.version_info = lambda: None, (9, 0, 0)
