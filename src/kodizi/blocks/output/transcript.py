"""A `pycon` block: what follows its prompts runs, and its other lines are the author's record."""

from dataclasses import replace

from markdown_exec import code_block

from kodizi.blocks.output.block import OutputBlock
from kodizi.course.problems import Problem
from kodizi.run.verdict import check_succeeded
from kodizi.runtime.protocol import Result

PROMPTS = (">>> ", "... ")


class TranscriptBlock(OutputBlock):
    LANGUAGE = "pycon"

    def prepare(self) -> None:
        super().prepare()
        self._is_interactive = self.options.flag("interactive")
        lines = self.listing.split("\n")
        if self._is_interactive:
            arguments = {"lines": lines, "folder": self.program["cwd"]}
            function = "kodizi.runtime.transcript:replay"
            self.cell = {"kind": "call", "function": function, "arguments": arguments}
        else:
            self.listing = "\n".join(line for line in lines if line.startswith(PROMPTS))
            code = "\n".join(line[4:] if line.startswith(PROMPTS) else "" for line in lines)
            self.example, self.program["code"] = replace(self.example, listing=code), code

    def check(self, result: Result) -> None:
        if not self._is_interactive:
            return super().check(result)
        check_succeeded(result, self.place, self.course)
        if failure := result.get("value"):
            line, error = failure
            remedy = "Fix it or, if it is the lesson, write the traceback under it."
            raise Problem(self.example.place_of(line), f"{error}. {remedy}")
        return None

    def output(self, result: Result) -> str:
        text = super().output(result)
        return code_block("pycon", text) if self._is_interactive else text
