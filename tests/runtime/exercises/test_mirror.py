"""The TypeScript that reads and judges answers before Python has loaded, by Python's tables."""

import json
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest
from deno import find_deno_bin

TESTS = Path(__file__).parents[2]


def evaluate(script, table):
    program = f"const table = await new Response(Deno.stdin.readable).json();\n{script}"
    printed = subprocess.check_output(
        [find_deno_bin(), "eval", program],
        cwd=TESTS.parent / "web",
        input=(TESTS / table).read_bytes(),
        timeout=120,
    )
    return zip(json.loads((TESTS / table).read_bytes()), json.loads(printed), strict=True)


def test_numbers_are_read_as_python_reads_them():
    script = """
        const { readNumber } = await import("./src/exercise/numbers.ts");
        console.log(JSON.stringify(table.map(({ text, decimal }) => {
            try { return readNumber(text, decimal); } catch ({ reason, values }) {
                return values.whole ? [values.whole, values.decimal] : reason;
            }
        })));
    """
    for case, read in evaluate(script, "kit/number_cases.json"):
        expected = case.get("error") or pytest.approx(float(Fraction(case["value"])), rel=1e-15)
        assert read == case.get("readings", expected), case


def test_answers_are_judged_as_python_judges_them():
    script = """
        const { judge } = await import("./src/exercise/answers.ts");
        console.log(JSON.stringify(table.map((row) => Object.fromEntries(
            Object.keys(row.typed).map((typed) => [typed, Object.values(judge(row, typed, ","))]),
        ))));
    """
    for row, verdicts in evaluate(script, "runtime/exercises/answer_cases.json"):
        assert verdicts == row["typed"]
