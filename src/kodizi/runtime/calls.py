"""Calls a named function for the build or the page: how apps and graders are driven."""

import os
from importlib import import_module
from pathlib import Path
from typing import cast

from kodizi.runtime.formatting import SiteLocale
from kodizi.runtime.interpreter import import_from
from kodizi.runtime.protocol import Call, Job, Result


def enter_course(job: Job) -> None:
    import_from([Path(job["root"], job["code_dir"])])
    os.chdir(job["root"])


def call(cell: Call) -> object:
    module, _, name = cell["function"].partition(":")
    return getattr(import_module(module), name)(**cell["arguments"])


def empty_result() -> Result:
    return {"output": [], "error": None, "stop": None, "exit_code": 0, "unused_answers": 0}


def call_for_result(job: Job) -> Result:
    """Runs a job of one Call in an interpreter that is kept for the next."""
    enter_course(job)
    result = empty_result()
    try:
        with SiteLocale.of(job):
            result["value"] = call(cast("Call", job["cells"][0]))
    except (Exception, SystemExit) as error:
        from kodizi.runtime.errors import describe_error

        result["error"] = describe_error(error, "")
    return result
