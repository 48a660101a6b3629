"""What to do about an exception that an example did not expect."""

import re
from codecs import BOM_UTF8

from kodizi.course.problems import Problem
from kodizi.course.settings import Course
from kodizi.document.expectations import headings_in
from kodizi.runtime.protocol import Error, Result

# What a byte order mark at the start of a file's first word or number leads to.
MISREADINGS = {"KeyError", "ValueError", "AttributeError", "TypeError"}


def summary_of(error: Error) -> str:
    return f"{error['type']}: {error['message']}".partition("\n")[0].rstrip(".: ")


def remedy_for(error: Error, course: Course) -> str:
    return missing_module(error, course) or fix_or_expect(error["type"], course)


def fix_or_expect(exception: str, course: Course) -> str:
    heading = headings_in(course.language).error
    return f"Fix it or, if it is the lesson, add `{heading} {exception}`."


def missing_module(error: Error, course: Course) -> str:
    if error["type"] != "ModuleNotFoundError":
        return ""
    name = re.sub(r"^[^']*'|['.].*", "", error["message"], flags=re.DOTALL)
    code_dir = course.name_of(course.code_dir)
    if (course.code_dir / name).is_dir():
        return f"Check the name of the module in '{name}'."
    return (
        f"If '{name}' is a package, install it with pip and list it under extra.kodizi.packages in "
        f"mkdocs.yml. A module of your own belongs in {code_dir}/."
    )


def with_byte_order_mark(
    problem: Problem, result: Result, read: list[str], course: Course
) -> Problem:
    """Excel's "CSV UTF-8" begins with a mark, which Python reads as part of the first cell."""
    error = result["error"]
    if (
        not (error and MISREADINGS & {error["type"], *error["bases"]})
        and "U+FEFF" not in problem.detail
    ):
        return problem
    for name in read:
        with (course.root / name).open("rb") as file:
            if not name.endswith(".py") and file.read(len(BOM_UTF8)) == BOM_UTF8:
                cause = summary_of(error) if error else "the output is not the expected one"
                advice = f'{name} begins with a byte order mark. Open it with encoding="utf-8-sig".'
                return Problem(problem.place, f"{cause}. {advice}", problem.detail)
    return problem
