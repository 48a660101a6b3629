"""What traces and cells share: a program that students can change and run."""

from kodizi.blocks.block import FenceBlock
from kodizi.run.jobs import make_program
from kodizi.run.verdict import check_output, check_run
from kodizi.runtime.protocol import Result


class ProgramBlock(FenceBlock):
    OPTIONS = FenceBlock.OPTIONS | {"browser", "session", "title"}

    def prepare(self) -> None:
        self.cell = self.program = make_program(self.course, self.example, self.path, trace=True)
        self.id = self.options.get("id", "")
        self.session = self.options.get("session", "")
        self.saved_as = self.key
        self.runs_in_browser = self.options.flag("browser", default=True)
        if self.session:
            self.program["in_session"] = True

    def check(self, result: Result) -> None:
        check_run(self.example, result, self.course)
        check_output(self.example, result)
