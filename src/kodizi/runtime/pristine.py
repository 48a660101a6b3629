"""The built-in functions as they were before the program could replace any of them.

A module that works while the program runs imports `__builtins__` from here.
"""

import builtins

PRISTINE = globals()["__builtins__"] = vars(builtins).copy()
