from textwrap import dedent

import pytest

from kodizi.course.problems import Place
from kodizi.course.settings import course_from
from kodizi.document.example import parse_example
from kodizi.run.jobs import make_program
from kodizi.run.runner import Runner
from support.packed import unpacked


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """Runs an example as the build does; with `edited`, as a student's edit of it."""
    course = course_from({"theme": "kodizi"}, tmp_path_factory.mktemp("course"))
    runner = Runner(course)

    def run(source, trace=True, edited=None, **fields):
        lines = dedent(source).lstrip("\n").split("\n")
        example = parse_example(lines, [Place("example.py", n + 1) for n in range(len(lines))])
        program = make_program(course, example, None, trace) | fields
        if edited:
            program.update(original=program["code"], code=edited(program["code"]))
        return unpacked(runner.submit([program]).result()[0])

    yield run
    runner.close()


@pytest.fixture(scope="session")
def attempt(run):
    """Runs a program once more for each answer, as the page does. Gives every result."""

    def attempt(source, answers, waited=0):
        results, journal = [], ""
        for count in range(len(answers) + 1):
            resume = {"journal": journal, "waited": waited if count else 0}
            results.append(run(source, edited=str, answers=answers[:count], resume=resume))
            journal = results[-1].get("question", {}).get("journal")
        return results

    return attempt
