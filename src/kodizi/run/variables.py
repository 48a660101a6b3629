"""The environment variables that examples get."""

import os
from collections.abc import Mapping

# The same text, set order and number formats on every machine.
FIXED = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONIOENCODING": "utf-8",
    "PYTHONOPTIMIZE": "",
    "PYTHONWARNINGS": "",
    "LC_ALL": "C.UTF-8",
    "MPLBACKEND": "agg",
}
# The builder's terminal is not the reader's.
OF_THE_TERMINAL = {
    *("NO_COLOR", "FORCE_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "PYTHON_COLORS", "TTY_COMPATIBLE"),
    *("TERM", "COLORTERM", "COLUMNS", "LINES"),
}
# The interpreter and C libraries read these where no run can notice it.
READ_UNSEEN = ("PYTHON", "TZ", "LANGUAGE", "LD_", "DYLD_", "OMP_", "OPENBLAS_", "MKL_", "NPY_")
# Every process that a supervisor's examples start inherits it, and can be found by it.
SUPERVISOR_MARK = "KODIZI_SUPERVISOR"


def example_variables() -> dict[str, str]:
    left_out = {*OF_THE_TERMINAL, SUPERVISOR_MARK}
    return {name: value for name, value in os.environ.items() if name not in left_out} | FIXED


def read_unseen(variables: Mapping[str, str]) -> list[tuple[str, str]]:
    return sorted(item for item in variables.items() if item[0].startswith(READ_UNSEEN))
