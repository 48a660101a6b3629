"""What an instructor does first, and where Windows differs. `.ci/windows` runs it there."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from kodizi.course.shell import command_line
from support.folder import Folder
from support.runs import run


def test_a_new_course_is_built_and_checked(tmp_path):
    root = tmp_path / "Güz dönemi"

    def command(*words, cwd=root):
        done = subprocess.run([sys.executable, "-X", "utf8", *words], cwd=cwd, capture_output=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.decode()

    kodizi = ["-c", "from kodizi.cli.main import main; main()"]
    advice = next(
        line
        for line in command(*kodizi, "new", root.name, cwd=tmp_path).splitlines()
        if " cd " in line
    )
    subprocess.run(f"{advice} && echo x > here", shell=True, cwd=tmp_path, check=True)
    assert (root / "here").exists()
    command("-m", "mkdocs", "build", "--strict")
    assert any("<kodizi-trace" in page.read_text("utf-8") for page in root.glob("site/**/*.html"))
    command(*kodizi, "check", "--no-parity")


def test_a_command_in_advice_reaches_its_program_as_it_was_meant():
    words = ["düz", "iki söz", "a&b", "Ali'nin (1)", "C:\\bir klasör\\", ""]
    line = command_line(sys.executable, "-c", "import sys; print(ascii(sys.argv[1:]))", *words)
    assert subprocess.check_output(line, shell=True, text=True).strip() == ascii(words)


def test_a_course_in_the_environments_own_folder_is_not_taken_for_installed_code():
    with TemporaryDirectory(dir=sys.prefix) as root:
        folder = Folder(Path(root).resolve())
        for text in ("eski", "yeni"):
            assert run(folder.write({"a.txt": text}), "print(open('a.txt').read())") == text
