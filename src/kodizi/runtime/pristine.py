"""The built-in functions as they were before the program could replace any of them."""

import builtins
from typing import Any

PRISTINE = vars(builtins).copy()


def use_pristine_builtins(module_globals: dict[str, Any]) -> None:
    """For a module that works while the program runs. Call it before defining any function."""
    module_globals["__builtins__"] = PRISTINE
