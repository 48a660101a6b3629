"""An app block: Python that keeps a state, takes the reader's actions and draws."""

import re

from markdown import Markdown
from markdown_exec import base_format

from kodizi.blocks.app.html import render_app
from kodizi.blocks.block import FenceBlock
from kodizi.course.files import find_inside, read_text
from kodizi.course.problems import Problem, did_you_mean
from kodizi.render.page import Page
from kodizi.run.fingerprints import digest
from kodizi.run.verdict import check_succeeded
from kodizi.runtime.app_driver import Source
from kodizi.runtime.protocol import Result

SOURCE_PLACES = ("above", "below", "material-block", "tabbed-left", "tabbed-right")


class AppBlock(FenceBlock):
    NAME = "app"
    OPTIONS = FenceBlock.OPTIONS | {"app", "title", "source"}
    runs_in_browser = True

    def prepare(self) -> None:
        self.refuse_expectations("an app")
        self.source = self._source()
        self.cell = {
            "kind": "call",
            "function": "kodizi.runtime.app_driver:begin",
            "arguments": {"source": self.source},
        }
        self.id = self.options.get("id", "")
        self.saved_as = self.key
        if (place := self.options.get("source")) and place not in SOURCE_PLACES:
            remedy = did_you_mean(place, SOURCE_PLACES)
            raise Problem(self.place, f'source="{place}" is no place for a listing. {remedy}')

    @property
    def key(self) -> str:
        return f"app:{self.id or self.source['module']}"

    def check(self, result: Result) -> None:
        error = result["error"]
        frames = re.escape(self.source["module"]) + r'", line (\d+)'
        lines = re.findall(frames, error["traceback"]) if error else []
        place = self.example.place_of(int(lines[-1])) if lines and not self.path else self.place
        check_succeeded(result, place, self.course)
        if "value" not in result:
            raise Problem(self.place, "this app called sys.exit. Let its code run to the end.")
        self._css(result)

    def shown_value(self, result: Result) -> object:
        """The view, tag by tag. A pickled state is spelt differently by each Python."""
        return result["value"]["html"].split("><") if "value" in result else None

    def render(self, result: Result, page: Page, md: Markdown) -> str:
        def run(*_: object, **__: object) -> str:
            return render_app(
                self.source,
                state=result["value"]["state"],
                view=result["value"]["html"],
                css=self._css(result),
                name=self.id or self.source["module"],
                title=self.options.get("title", ""),
                language=self.course.language,
            )

        with page.nested_markdown(self.place):
            return base_format(
                language="python",
                run=run,
                code=self.example.listing,
                md=md,
                html=True,
                source=self.options.get("source", ""),
            )

    def _source(self) -> Source:
        if not self.path:
            code = self.example.listing
            return {"module": f"app_{digest(code.encode())[:12]}", "code": code}
        parts = self.path.relative_to(self.course.code_dir).with_suffix("").parts
        if self.path.suffix != ".py" or any("." in part for part in parts):
            raise Problem(
                self.place,
                f"Python cannot import '{self.options['file']}'. "
                "End its name with .py, and leave no other dot in its path.",
            )
        return {"module": ".".join(parts)}

    def _css(self, result: Result) -> str:
        folder = self.path.parent if self.path else self.course.code_dir
        paths = [find_inside(folder, name, self.place) for name in result["value"]["styles"]]
        return "\n".join(read_text(path, self.course.name_of(path)) for path in paths)
