"""The runner tells which files a job read and wrote, whether it ran or came from the cache."""

from contextlib import closing

import pytest

from kodizi.course.settings import load_course
from kodizi.run.runner import Runner
from support.runs import program


@pytest.mark.parametrize("last_line", ["", "os.system('')"], ids=["cached", "never cached"])
def test_files_read_and_written(folder, last_line):
    folder.write({"course_code/m.py": "", "a.txt": "", "b.txt": "", "c.txt": "", "docs/d.txt": ""})
    folder.write({"not.txt": "left by a run of the author's", "liste/e.txt": ""})
    code = (
        "import m, os\nopen('a.txt'), os.path.exists('b.txt'), os.path.exists('yok.txt')\n"
        "for name in ('docs/g.svg', 'site/h.txt', 'not.txt'): open(name, 'w').write(name)\n"
        "open('not.txt').read(), [os.path.isfile(f'liste/{e}') for e in os.listdir('liste')]\n"
    )
    cells = program(code + last_line)
    for _ in range(2):
        with closing(Runner(load_course(folder.root / "mkdocs.yml"))) as runner:
            read, written = runner.files(cells)
        assert read == ["a.txt", "b.txt", "course_code/m.py"]
        assert written == {"docs/g.svg": b"docs/g.svg", "site/h.txt": b"site/h.txt"}
        assert {folder.root / "yok.txt", folder.root / "a.txt"} <= runner.inputs()
        assert folder.root not in runner.inputs()
