"""An example's limits cover its children, and none outlives the build."""

import random
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest

from kodizi.course.settings import load_course
from kodizi.run.runner import Runner
from support.runs import program, run, shown

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")
SLEEPER = "[sys.executable, '-c', 'import time; time.sleep(120)']"
# The example's child starts the sleeper in a session of its own, and ends.
ORPHAN = f"""
import subprocess, sys
code = "import subprocess, sys; print(subprocess.Popen({SLEEPER}, start_new_session=True).pid)"
subprocess.run([sys.executable, "-c", code])
"""


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


@pytest.fixture
def patient(folder):
    return folder.configure("extra: {kodizi: {limits: {seconds: 100, memory_mb: 200}}}")


def test_a_childs_memory_counts(patient):
    code = """
        import multiprocessing, time
        def fill():
            data = b"x" * 400_000_000
            time.sleep(60)
        if __name__ == "__main__":
            multiprocessing.Process(target=fill).start()
            time.sleep(60)
    """
    assert run(patient, code) == "memory"


@posix
def test_memory_that_workers_share_counts_once(patient):
    code = """
        import multiprocessing, time
        data = b"x" * 80_000_000
        with multiprocessing.Pool(4) as pool:
            print(len(pool.map(time.sleep, [0.3] * 4)))
    """
    assert run(patient, code) == "4"


def test_no_descendant_outlives_its_run(patient):
    assert not is_running(int(run(patient, ORPHAN)))


@posix
def test_nor_where_orphans_cannot_be_adopted_as_on_macos(patient, tmp_path, monkeypatch):
    stand_in = "from kodizi.run.isolation import family\nfamily.adopt_orphans = lambda: False"
    (tmp_path / "sitecustomize.py").write_text(stand_in)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert not is_running(int(run(patient, ORPHAN)))


def test_a_child_that_never_ends_meets_the_time_limit(folder):
    folder.configure("extra: {kodizi: {limits: {seconds: 1}}}")
    assert run(folder, f"import subprocess, sys; subprocess.run({SLEEPER})") == "time"


@pytest.mark.parametrize("method", [None, "spawn"])
def test_pools_work_in_a_fence_whichever_way_workers_start(patient, method):
    code = f"""
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor
        def square(n):
            return n * n
        if __name__ == "__main__":
            {f"multiprocessing.set_start_method({method!r})" if method else ""}
            with ProcessPoolExecutor(2) as pool:
                print(*pool.map(square, [2, 3]))
            with multiprocessing.Pool(1) as pool:
                print(*pool.map(square, [4]))
            worker = multiprocessing.Process(target=print, args=["işçi"])
            worker.start()
            worker.join()
    """
    assert run(patient, code) == "4 9\n16\nişçi"


def test_a_fresh_worker_has_what_came_before_even_in_a_session_with_no_guard(patient):
    first = program(
        "import multiprocessing\nfresh = multiprocessing.get_context('spawn')\nprint(0)"
    )
    second = """
        N = 10
        def times(n):
            return N * n
        for _ in range(2):
            with fresh.Pool(1) as pool:
                print(pool.map(times, [2]))
        done = True
    """
    with closing(Runner(load_course(patient.root / "mkdocs.yml"))) as runner:
        results = runner.submit(first + program(second) + program("print(done)")).result()
    assert list(map(shown, results)) == ["0", "[20]\n[20]", "True"]


@posix
def test_workers_fork_where_python_would_spawn_them_as_on_macos(patient, tmp_path, monkeypatch):
    # As in Python's own file there, the default is set while the module is imported.
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\ndef hook(event, arguments):\n"
        "    if event == 'exec' and arguments[0].co_filename.endswith('ing/context.py'):\n"
        "        sys.platform = 'darwin'\n"
        "sys.addaudithook(hook)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    unguarded = "import multiprocessing as m, sys\nprint(sys.platform, m.Pool(1).map(abs, [-1]))"
    assert run(patient, unguarded) == "darwin [1]"


@posix
def test_the_first_scan_of_fonts_is_not_on_the_examples_clock(folder, tmp_path, monkeypatch):
    """A stand-in for matplotlib on a Mac, where the scan is slow and says so."""
    fonts = tmp_path / "fontlist-v1.json"
    (tmp_path / "matplotlib").mkdir()
    (tmp_path / "matplotlib/__init__.py").touch()
    (tmp_path / "matplotlib/font_manager.py").write_text(
        f"import sys, time\ntry:\n    open({str(fonts)!r})\nexcept OSError:\n"
        "    print('Matplotlib is building the font cache', file=sys.stderr)\n"
        f"    time.sleep(3)\n    open({str(fonts)!r}, 'w')\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    folder.configure("extra: {kodizi: {limits: {seconds: 2}}}")
    assert run(folder, "import matplotlib.font_manager; print('çizildi')") == "çizildi"


def start_build(folder, **options):
    command = [sys.executable, "-m", "mkdocs", "build", "-q"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, cwd=folder.root, **pipes, **options)


@pytest.fixture
def temporary(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(path := tmp_path_factory.mktemp("temporary")))
    return path


def test_a_build_that_is_killed_leaves_nothing_running_or_changed(patient, temporary, tmp_path):
    code = (
        "import subprocess, sys\nopen('veri.txt', 'w').write('yeni')\n"
        f"child = subprocess.Popen({SLEEPER}, start_new_session=True)\n"
        f"open({str(tmp_path / 'started')!r}, 'w').close()\nchild.wait()"
    )
    patient.write({"veri.txt": "eski"}).page(f'```python exec="on"\n{code}\n```')
    with start_build(patient) as builder:
        wait_until((tmp_path / "started").exists)
        family = psutil.Process(builder.pid).children(recursive=True)
        builder.kill()
    assert len(family) >= 3
    wait_until(lambda: not any(is_running(member.pid) for member in family))
    assert (patient.root / "veri.txt").read_text() == "eski"
    assert list(temporary.iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_an_example_ends_with_a_supervisor_that_is_killed(patient, temporary):
    patient.page('```python exec="on"\nprint(1)\nwhile True: pass\n```')
    with start_build(patient) as builder:
        wait_until(lambda: list(temporary.glob("*/scratch/out")))
        (supervisor,) = psutil.Process(builder.pid).children()
        (example,) = supervisor.children()
        supervisor.kill()
        wait_until(lambda: not is_running(example.pid))
        builder.communicate()


@posix
def test_ctrl_c_is_quiet_and_leaves_a_usable_cache(folder, temporary):
    folder.page("".join(f'```python exec="on"\nprint({n})\n```\n' for n in range(600)))
    runs, choose = folder.root / ".cache/kodizi/runs", random.Random(0)
    for _ in range(5):
        enough = len(list(runs.glob("*"))) + choose.randrange(2, 30)
        heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
        with start_build(folder, preexec_fn=heed) as builder:
            wait_until(lambda: len(list(runs.glob("*"))) >= enough)  # noqa: B023
            builder.send_signal(signal.SIGINT)
            assert builder.communicate()[0].split() == [b"Aborted!"]
        assert list(temporary.iterdir()) == []
    assert folder.outputs() == [f"{n}\n" for n in range(600)]
