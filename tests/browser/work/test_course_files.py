"""What a downloaded example is given, without a browser."""

import subprocess
import sys
from pathlib import Path
from shutil import copy

from support.folder import Folder

SOURCE = Path(__file__).parents[3] / "web/src/work/course_files.py"
PROGRAM = """
import glob, os, sys
from pathlib import Path
sys.path.insert(0, sys.argv[1])
from course_files import set_up
set_up(sys.argv[1], "code/week1/main.py", "code", ["in/a.csv"], False)

print(Path("../shared/t.txt").read_text(), os.listdir("../shared"), glob.glob("in/*.csv"))
with open("out/new.txt", "w") as file:
    file.write("new")
"""


def test_data_above_the_example_is_read_and_nothing_is_written_outside_the_folder(tmp_path):
    data = {"code/shared/t.txt": "T", "code/week1/in/a.csv": "A", "code/week1/out/old.txt": "O"}
    root = Folder(tmp_path / "unpacked").write(data).root
    copy(SOURCE, root)
    home = tmp_path / "student" / "downloads"
    home.mkdir(parents=True)
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM, root], cwd=home, text=True)
    assert printed.replace("\\\\", "/") == "T ['t.txt'] ['in/a.csv']\n"
    left = sorted(path.relative_to(home).as_posix() for path in tmp_path.rglob("*.*"))
    assert left == ["in/a.csv", "out/new.txt"]
