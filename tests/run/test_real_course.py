"""An example never changes the real course."""

import os
import stat
import subprocess
import sys

import pytest

from kodizi.run.isolation.private_copy import SHARED_BYTES
from support.runs import build, program, run, shown

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
LIBC = "ctypes.cdll.msvcrt" if sys.platform == "win32" else "ctypes.CDLL(None)"


def contents(folder):
    paths = [path for path in folder.root.rglob("*") if ".cache" not in path.parts]
    return {
        p: p.is_file() and (p.read_bytes(), p.stat().st_mtime_ns, p.stat().st_mode) for p in paths
    }


def writers(name):
    return [
        f"open({name!r}, 'w').write('yeni')",
        f"import os; os.write(os.open({name!r}, os.O_WRONLY), b'yeni')",
        f"import subprocess; subprocess.run('echo yeni> \"' + {name!r} + '\"', shell=True)",
        f"import subprocess, sys; subprocess.run([sys.executable, '-c', "
        f'\'import sys; open(sys.argv[1], "w").write("yeni")\', {name!r}])',
        f"import ctypes; {LIBC}.remove({name!r}.encode()); open({name!r}, 'x').write('yeni')",
    ]


def test_writes_by_a_relative_path_stay_in_the_runs_own_copy(folder):
    before = contents(folder.write({"veri.txt": "eski"}))
    jobs = [program(f"{code}\nprint(open('veri.txt').read())") for code in writers("veri.txt")]
    jobs += [program("import os; os.system('cd .'); print(open('veri.txt').read())")]
    assert [shown(result) for result, _ in build(folder, *jobs)] == ["yeni"] * 5 + ["eski"]
    assert contents(folder) == before


def test_other_ways_to_make_files_stay_there_too(folder):
    before = contents(folder)
    programs = [
        "import sqlite3; sqlite3.connect(':memory:').executescript("
        "\"ATTACH 'okul.db' AS okul; CREATE TABLE okul.notlar (puan)\")",
        "import sqlite3; sqlite3.connect(':memory:').execute(\"VACUUM INTO 'okul.db'\")",
        "import sqlite3; sqlite3.connect('file:okul.db', uri=True).execute('CREATE TABLE t (x)')",
        "import shelve; shelve.open('raf')['a'] = 1",
        "import shutil; shutil.rmtree('docs')",
        "import os; os.chmod('mkdocs.yml', 0o400); os.utime('mkdocs.yml')",
    ]
    assert [shown(result) for result, _ in build(folder, *map(program, programs))] == [""] * 6
    assert contents(folder) == before


def test_writes_by_an_absolute_path_fail(folder):
    before = contents(folder.write({"veri.txt": "eski"}))
    results = build(folder, *map(program, writers(str(folder.root / "veri.txt"))))
    assert contents(folder) == before
    assert "cannot change the course itself. Use a relative path" in shown(results[0][0])
    assert shown(results[0][0]).count("File ") == 1


@posix
def test_links_lead_to_copies(folder, tmp_path):
    (tmp_path / "ortak").mkdir()
    (outside := tmp_path / "ortak/a.txt").write_text("eski")
    folder.write({"veri.txt": "eski"})
    links = {"ic": folder.root / "veri.txt", "dis": outside.parent, "ust": tmp_path, "kendi": "."}
    for name, target in (links | {"kopuk": "yok"}).items():
        (folder.root / name).symlink_to(target)
    (tmp_path / "kapi").symlink_to(folder.root)
    code = "import os; os.system('echo yeni > ic; echo yeni > dis/a.txt; cat veri.txt dis/a.txt')"
    assert run(folder, code) == "yeni\nyeni"
    assert "PermissionError" in run(folder, f"open('{tmp_path}/kapi/veri.txt', 'w')")
    assert (folder.root / "veri.txt").read_text() == outside.read_text() == "eski"


@posix
def test_the_copy_has_hidden_files_and_the_courses_neighbours(folder, tmp_path):
    folder.write({".ayar": "a", ".git/HEAD": "b", "../komsu.txt": "c"})
    assert run(folder, "import os; os.system('cat .ayar .git/HEAD ../komsu.txt')") == "abc"


def test_the_temporary_folder_may_lie_in_the_course(folder, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(folder.root / "course_code"))
    assert (
        run(folder, "import tempfile; tempfile.mkstemp(); print(open('a', 'w').write('x'))") == "1"
    )


def test_the_docs_folder_may_lie_outside_the_course(folder):
    folder.write({"../sayfalar/index.md": ""}).configure("docs_dir: ../sayfalar")
    assert run(folder, "print(open('a', 'w').write('x'))") == "1"


@posix
def test_on_macos_another_spelling_of_the_course_is_the_course():
    code = r"""if True:
        import sys, sysconfig
        sysconfig.get_config_vars()
        sys.platform = "darwin"
        from kodizi.run.installation import Folders
        assert "/users/ali/GU\u0308Z/a.txt" in Folders("/Users/ali/G\xfcz")
    """
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_large_file_can_be_written_all_the_same(folder):
    path = folder.write({"buyuk.bin": bytes(SHARED_BYTES + 1)}).root / "buyuk.bin"
    code = "import os; open('buyuk.bin', 'ab').write(b'x'); print(os.path.getsize('buyuk.bin'))"
    assert run(folder, code) == str(SHARED_BYTES + 2)
    assert path.stat().st_size == SHARED_BYTES + 1


def test_read_only_files_do_not_get_in_the_way(folder, tmp_path_factory, monkeypatch):
    temporary = tmp_path_factory.mktemp("temporary")
    monkeypatch.setenv("TMPDIR", str(temporary))
    (folder.write({"veri/a.txt": "eski"}).root / "veri/a.txt").chmod(stat.S_IREAD)
    code = "import os; open('b', 'x').close(); os.chmod('b', 0o400)\n"
    code += "print(open('veri/a.txt').read(), {})"
    results = build(folder, *(program(code.format(n)) for n in range(5)))
    assert [shown(result) for result, _ in results] == [f"eski {n}" for n in range(5)]
    assert list(temporary.iterdir()) == []


GUARDED = """
import os, subprocess, sys
from kodizi.run.isolation import read_only
{prepare}
read_only.{guard}([sys.argv[1]])
for name in ("ders/eski.txt", "ders/yeni.txt", "baska/yeni.txt"):
    print(subprocess.call(f"echo yeni > {{name}}", shell=True) == 0)
"""
# sandbox_init() as its manual page gives it, for the one form of profile that is used.
MAC = r"""
import json, re
call = read_only._call
def stand_in(function, *arguments):
    if function != "sandbox_init":
        return call(function, *arguments)
    form = r"\(version 1\) \(allow default\) \(deny file-write\* \(subpath (.*)\)\)"
    read_only.mount_read_only([json.loads(re.fullmatch(form, arguments[0].decode())[1])])
read_only._call = stand_in
"""


@linux
@pytest.mark.parametrize(
    ("guard", "prepare"),
    [("mount_read_only", ""), ("restrict_with_landlock", ""), ("enter_sandbox", MAC)],
    ids=["namespace", "Landlock", "macOS stand-in"],
)
def test_each_guard_stops_a_child_and_leaves_other_folders_writable(tmp_path, guard, prepare):
    for name in ("ders", "baska"):
        (tmp_path / name).mkdir()
    (tmp_path / "ders/eski.txt").write_text("eski")
    command = [
        sys.executable,
        "-c",
        GUARDED.format(guard=guard, prepare=prepare),
        tmp_path / "ders",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    if "] unshare" in done.stderr or "] syscall" in done.stderr:
        pytest.skip(f"this kernel does not offer it: {done.stderr.splitlines()[-1]}")
    assert done.stdout.split() == ["False", "False", "True"], done.stderr
    assert os.listdir(tmp_path / "ders") == ["eski.txt"]  # noqa: PTH208
