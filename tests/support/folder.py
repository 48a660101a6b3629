"""A course in a folder, for tests of the build and the checks."""

import subprocess
import sys
from contextlib import chdir, closing, contextmanager
from textwrap import dedent

from click.testing import CliRunner

from kodizi.blocks.block import Block
from kodizi.check.checker import Checker
from kodizi.cli.main import main

CONFIG = """\
site_name: Ders
theme: {name: kodizi, language: tr}
markdown_extensions: [kodizi, pymdownx.snippets]
plugins: [kodizi]
"""
HOSTED_CONFIG = """\
site_name: Ders
site_url: http://127.0.0.1/hoca/ders/
theme: {name: kodizi, language: tr}
markdown_extensions: [kodizi]
plugins: [search, kodizi]
"""


def block(body, options="", language="python"):
    return f'```{language} exec="on" {options}\n{body}\n```\n\n'


def exercise(id, title="Soru"):
    return f"/// exercise | {title}\n    id: {id}\n\nKaç?\n\n@number 1: Yanıt\n@solution: 1.\n///\n"


class Folder:
    """A course on disk, and the ways in which a user runs it."""

    def __init__(self, root):
        self.root = root
        self.write({"mkdocs.yml": CONFIG, "docs/index.md": "# Ders\n", "course_code/.keep": ""})

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def page(self, text):
        return self.write({"docs/index.md": dedent(text).lstrip("\n")})

    def configure(self, text):
        return self.write({"mkdocs.yml": CONFIG + text + "\n"})

    def problems(self):
        with self._cases() as (checker, cases):
            return list(dict.fromkeys(str(p) for case in cases for p in checker.check(case)))

    def results(self):
        with self._cases() as (_, cases):
            return [build.result(block) for _, build, block in cases if isinstance(block, Block)]

    def outputs(self):
        return ["".join(text for _, text in result["output"]) for result in self.results()]

    def command(self, module, *arguments, **options):
        return subprocess.run(
            [sys.executable, "-m", module, *arguments],
            cwd=self.root,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
            **options,
        )

    def kodizi(self, *arguments):
        with chdir(self.root):
            return CliRunner().invoke(main, arguments, catch_exceptions=False)

    def check(self, *arguments):
        return self.kodizi("check", "--no-parity", *arguments)

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def html(self, page="index.html"):
        """Builds the site, and returns the page's article."""
        built = self.command("mkdocs", "build", "--strict")
        assert built.returncode == 0, built.stdout
        text = (self.root / "site" / page).read_text("utf-8")
        return text[text.index("<article") : text.index("</article>")]

    @contextmanager
    def _cases(self):
        """Those of the pages."""
        with closing(Checker(self.root / "mkdocs.yml", parity=False)) as checker:
            pages = [path for path in checker.files if path.suffix != ".py"]
            checker.start(cases := [case for page in pages for case in checker.cases(page)])
            yield checker, cases
