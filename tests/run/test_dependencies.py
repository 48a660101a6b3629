"""A result is reused only while all that it depended on is known and unchanged."""

import compileall
import os
import random
import shutil
import site
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import pytest

from kodizi.run import inputs
from kodizi.run.dependencies.durations import only_measures_durations
from kodizi.run.entries import changed_meanwhile
from support.runs import SETTLE_SECONDS, build, is_cached, program, run, shown

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


def database(folder, *statements):
    connection = sqlite3.connect(folder.root / "okul.db", isolation_level=None)
    for statement in statements:
        connection.execute(statement)
    return closing(connection)


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_database_is_noticed_however_it_is_opened(folder, journal):
    path = folder.root / "okul.db"
    openings = [
        "db = sqlite3.connect('okul.db')",
        "db = sqlite3.connect('file:okul.db?mode=ro', uri=True)",
        f"db = sqlite3.connect({str(path)!r})",
        f"db = sqlite3.connect({path.as_uri()!r}, uri=True)",
        "db = sqlite3.connect(':memory:'); db.execute(\"ATTACH 'okul.db' AS o\")",
        "db = sqlite3.connect(':memory:'); db.execute('ATTACH ? AS o', ['okul.db'])",
        "db = sqlite3.Connection('okul.db')",
    ]
    jobs = [
        program(f"import sqlite3\n{o}\nprint(*db.execute('SELECT x FROM t'))") for o in openings
    ]
    made = [f"PRAGMA journal_mode={journal}", "CREATE TABLE t (x)", "INSERT INTO t VALUES (1)"]
    with database(folder, *made) as editor:
        assert {shown(result) for result, _ in build(folder, *jobs)} == {"(1,)"}
        assert [cached for _, cached in build(folder, *jobs)] == [True] * 5 + [False] * 2
        editor.execute("UPDATE t SET x = 2")
        assert {shown(result) for result, _ in build(folder, *jobs)} == {"(2,)"}


def cached_ones(folder, programs):
    jobs = [program(code) for code in programs]
    assert [result["error"] for result, _ in build(folder, *jobs)] == [None] * len(jobs)
    return [
        code for code, (_, cached) in zip(programs, build(folder, *jobs), strict=True) if cached
    ]


def test_what_reads_the_date_or_the_machines_state_always_runs(folder):
    folder.write({"course_code/bugun.py": "import datetime\nGUN = datetime.date.today()"})
    programs = [
        "import datetime; print(datetime.date.today())",
        "from datetime import datetime; print(datetime.now())",
        "from datetime import datetime; print(datetime.today().year)",
        "import bugun",
        "import time; print(time.time())",
        "import time; start = time.time(); print(start, time.time() - start)",
        "import time; print(time.strftime('%Y'))",
        "import time; print(time.localtime().tm_year)",
        "import time; print(time.ctime(None))",
        "import email.utils; print(email.utils.formatdate())",
        "import logging; logging.basicConfig(format='%(asctime)s'); logging.error('')",
        "import logging; logging.basicConfig(format='%(created)f'); logging.error('')",
        "import uuid; print(uuid.uuid1())",
        "import pandas; print(pandas.Timestamp.now())",
        "import numpy; print(numpy.datetime64('today'))",
        "import sqlite3; sqlite3.connect('').execute('SELECT current_date')",
        "import sqlite3; sqlite3.connect('').executescript("
        "'CREATE TABLE t (a, b DEFAULT CURRENT_TIMESTAMP); INSERT INTO t (a) VALUES (1)')",
        "import os; open('a', 'w').close(); print(os.path.getmtime('a'))",
        "import os; print(os.path.getatime('mkdocs.yml'))",
        "import socket; print(socket.gethostname())",
        "import psutil; print(psutil.cpu_times())",
    ]
    assert cached_ones(folder, programs) == []


def test_ordinary_examples_stay_cached(folder):
    folder.write({"a.csv": "a,b\n1,2\n"})
    run(folder, "import matplotlib.pyplot")  # on a new machine, it makes its folders
    programs = [
        "import logging, random; logging.warning(random.random())",
        "import time; t = time.perf_counter(); print(time.perf_counter() - t)",
        "from time import time; t = time(); print(f'{time() - t:.1f}')",
        "import time; print(time.strftime('%Y', time.gmtime(0)))",
        "import datetime; print(datetime.datetime.strptime('2020', '%Y'))",
        "import ctypes; print(len((3 * ctypes.py_object)()))",
        "import sqlite3; sqlite3.connect('a.db').executescript('CREATE TABLE t (x)')",
        "import tempfile\nwith tempfile.TemporaryDirectory() as d: open(d + '/a', 'w').close()",
        "import shutil; shutil.copy('a.csv', 'b.csv')",
        "import numpy; print(numpy.loadtxt('a.csv', skiprows=1, delimiter=','))",
        "import pandas; print(pandas.read_csv('a.csv').describe())",
        "import matplotlib.pyplot as p; p.plot([1, 2]); p.savefig('docs/a.svg'); p.show()",
    ]
    assert cached_ones(folder, programs) == programs


@pytest.mark.parametrize(
    ("code", "is_stopwatch"),
    [
        ("t = time.time(); print(time.time() - t)", True),
        ("a = time.time_ns(); b = time.time_ns(); print((b - a) / 1e9)", True),
        ("self.start = time(); print(time() - self.start)", True),
        ("t = time.time(); print(time.time() - t, t)", False),
        ("print(time.time() - 1e9)", False),
        ("t = time.time(); t = 0; print(time.time() - t)", False),
        ("t = time.time(); t -= 5; print(time.time() - t)", False),
        ("def f(t): print(time.time() - t)\nt = time.time(); f(0)", False),
        ("t = time.time(); now = time.time; print(time.time() - t, now())", False),
        ("from time import time as now\nt = time.time(); print(time.time() - t, now())", False),
        ("t = time.time(); print(time.time() - t, globals())", False),
        ("x[0] = time.time(); print(time.time() - x[0])", False),
        ("%time 1", False),
    ],
)
def test_a_stopwatch_is_told_from_a_clock(code, is_stopwatch):
    assert only_measures_durations([code], []) is is_stopwatch


@posix
def test_the_time_zone_is_noticed(folder, monkeypatch):
    for zone, hour in [("UTC+3", "21"), ("UTC-3", "3")]:
        monkeypatch.setenv("TZ", zone)
        assert run(folder, "import time; print(time.localtime(0).tm_hour)") == hour


@pytest.mark.parametrize("asked", ["os.getenv('DONEM')", "dict(os.environ).get('DONEM')"])
def test_a_variable_is_noticed_and_its_value_is_not_stored(folder, monkeypatch, asked):
    code = f"import os; print(len({asked} or ''))"
    assert run(folder, code) == "0"
    monkeypatch.setenv("DONEM", "parola")
    assert run(folder, code) == "6"
    assert is_cached(folder, code)
    assert not any(b"parola" in path.read_bytes() for path in folder.root.glob(".cache/*/runs/*"))


def test_other_variables_and_the_builders_colours_change_nothing(folder, monkeypatch):
    code = "import os; print(os.getenv('NO_COLOR'), os.getenv('FORCE_COLOR'))"
    monkeypatch.setenv("NO_COLOR", "1")
    assert run(folder, code) == "None None"
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("BASKA", "1")
    assert is_cached(folder, code)


def test_a_missing_folder_on_the_path_is_noticed(folder):
    code = "import sys; sys.path.append('kitaplik'); import ek; print(ek.N)"
    assert "ModuleNotFoundError" in run(folder, code)
    assert run(folder.write({"kitaplik/ek.py": "N = 1"}), code) == "1"


def test_a_compiled_module_of_unknown_habits_always_runs(folder):
    compiled = Path(find_spec("markupsafe._speedups").origin)
    folder.write({f"course_code/{compiled.name}": compiled.read_bytes()})
    assert cached_ones(folder, ["import _speedups", "import greenlet"]) == []


def test_what_is_watched_still_behaves_as_in_python(folder):
    code = """
        import datetime, os, pickle, time
        class Day(datetime.date):
            convert = time.gmtime
        print(type(Day.today()).__name__, Day(1, 1, 1).convert(0).tm_year, time.time.__name__)
        print(pickle.loads(pickle.dumps(os.stat))(".").st_size >= 0, os.stat in os.supports_fd)
        os.stat("yok")
    """
    lines = run(folder, code).splitlines()
    assert lines[:2] == ["Day 1970 time", "True True"]
    assert sum('File "' in line for line in lines) == 1


def test_old_bytecode_is_never_taken_for_the_source(folder):
    path = folder.root / "course_code/sabit.py"
    for value in (1, 2):
        path.write_text(f"N = {value}")
        os.utime(path, (10**9, 10**9))
        if value == 1:
            assert compileall.compile_file(path, quiet=1)
    assert run(folder, "import sabit; print(sabit.N)") == "2"


@posix
def test_an_edit_in_an_installed_package_is_noticed(folder, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    packages = next((tmp_path / "env").glob("lib/*/site-packages"))
    (packages / "outer.pth").write_text(
        f"import site; site.addsitedir({site.getsitepackages()[0]!r})"
    )
    (packages / "paket").mkdir()
    folder.page('```python exec="on"\nfrom paket import sabit\nprint("N", sabit.N)\n```')
    for value in (1, 22):
        (packages / "paket/sabit.py").write_text(f"N = {value}")
        command = [tmp_path / "env/bin/python", "-m", "mkdocs", "build", "-q"]
        subprocess.run(command, cwd=folder.root, check=True)
        assert f"N {value}" in (folder.root / "site/index.html").read_text("utf-8")


def test_a_large_file_is_read_again_only_if_it_may_have_changed(folder, monkeypatch):
    path, code = folder.root / "veri.bin", "print(open('veri.bin').read(1))"
    path.write_text("a" * 300_000)
    assert run(folder, code) == "a"
    with monkeypatch.context() as patch:
        patch.delattr(inputs, "file_digest")
        assert is_cached(folder, code)
    before = path.stat()
    path.touch()
    assert is_cached(folder, code)
    path.write_text("b" * 300_000)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert run(folder, code) == "b"


@pytest.mark.parametrize("change", [Path.unlink, lambda path: path.write_text("yeni")])
def test_a_file_that_changes_during_a_run_is_not_taken_for_what_it_read(folder, change):
    path = folder.write({"a.txt": "eski"}).root / "a.txt"
    time.sleep(SETTLE_SECONDS)
    noted, started = [("content", str(path), True)], time.time_ns()
    assert not changed_meanwhile(noted, started)
    change(path)
    assert changed_meanwhile(noted, started)


READERS = [
    "print(open('veri/a.txt').read())",
    "import os; print(os.path.exists('veri/b.txt'), os.path.isdir('veri/b.txt'))",
    "import os; print(os.path.getsize('veri/a.txt'))",
    "import os; print(os.path.getmtime('veri/a.txt'))",
    "import os; print(os.fstat(os.open('veri/a.txt', os.O_RDONLY)).st_mtime)",
    "import os; print(sorted((e.name, e.stat().st_size) for e in os.scandir('veri')))",
    "import pathlib; print(sorted(map(str, pathlib.Path('veri').rglob('*.txt'))))",
    "import os; print(os.environ.get('DONEM'))",
    "import sabit; print(sabit.N)",
    "import paket; print(getattr(paket, 'N', None))",
    "import shutil; shutil.copy('veri/a.txt', 'c'); print(open('c').read())",
    "import os; os.rename('veri', 'v'); print(open('v/a.txt').read())",
    "open('veri/b.txt', 'a').write('+'); print(open('veri/b.txt').read())",
    "import sqlite3; print(*sqlite3.connect('okul.db').execute('PRAGMA user_version'))",
    "import ctypes; print(ctypes.CDLL(None).access(b'veri/b.txt', 0))",
    "import os; os.system('cat veri/a.txt')",
]


@posix
@pytest.mark.parametrize("seed", range(2))
def test_after_any_edits_a_cached_build_equals_a_clean_one(folder, monkeypatch, seed):
    choose, root = random.Random(seed), folder.root
    names = ["veri/a.txt", "veri/b.txt", "veri/alt/c.txt", "course_code/sabit.py"]
    names += ["course_code/paket/__init__.py", "course_code/paket/x.py"]

    def write(name):
        folder.write({name: f"N = {choose.choice([1, 2, 33])}"})

    def write_in_secret(name):
        before = (root / name).stat() if (root / name).exists() else None
        write(name)
        if before:
            os.utime(root / name, ns=(before.st_atime_ns, before.st_mtime_ns))

    def set_version(_):
        with database(folder, f"PRAGMA user_version = {choose.randrange(3)}"):
            pass

    edits = [
        write,
        write_in_secret,
        set_version,
        lambda name: (root / name).unlink(missing_ok=True),
        lambda name: (root / name).exists() and os.utime(root / name, (0, choose.randrange(99))),
        lambda _: compileall.compile_dir(root / "course_code", quiet=1),
        lambda _: shutil.rmtree(root / "course_code/__pycache__", ignore_errors=True),
        lambda _: monkeypatch.setenv("DONEM", choose.choice(["güz", "bahar"])),
        lambda _: monkeypatch.delenv("DONEM", raising=False),
    ]
    for name in names:
        write(name)
    jobs, reused = [program(code) for code in READERS], 0
    for _ in range(8):
        for _ in range(3):
            choose.choice(edits)(choose.choice(names))
        cached = build(folder, *jobs)
        (root / ".cache").rename(root / ".kept")
        clean = build(folder, *jobs)
        shutil.rmtree(root / ".cache")
        (root / ".kept").rename(root / ".cache")
        assert [result for result, _ in cached] == [result for result, _ in clean]
        reused += sum(is_reused for _, is_reused in cached)
    assert reused > 30
