"""An instructor's first hour: from the wheel to an edited example, far from the checkout."""

import os
import shutil
import subprocess
import venv
from pathlib import Path

from playwright.sync_api import expect

REPOSITORY = Path(__file__).parents[2]
SOURCES = ["LICENSE", "README.md", ".gitignore", "pyproject.toml", "hatch_build.py"]
SOURCE_FOLDERS = ["scripts", "src", "web"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=1200, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_wheel(folder, pip):
    """From a copy without built assets, as a clone would be. Other tests are using ours."""
    built = shutil.ignore_patterns("node_modules", "__pycache__", "assets", "kodizi-assets.html")
    for name in SOURCE_FOLDERS:
        shutil.copytree(REPOSITORY / name, folder / name, ignore=built)
    for name in SOURCES:
        shutil.copy(REPOSITORY / name, folder)
    run(pip, "wheel", "--no-deps", "--wheel-dir", "dist", ".", cwd=folder)
    return next(folder.glob("dist/*.whl"))


def test_a_course_made_from_the_wheel_runs_an_edited_example(tmp_path, serve, page):
    venv.create(tmp_path / "env", with_pip=True, symlinks=os.name != "nt")
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    wheel = build_wheel(tmp_path / "source", programs / "pip")
    pins = REPOSITORY / "requirements/test.txt"
    run(programs / "pip", "install", "--no-compile", "--constraint", pins, f"{wheel}[test]")
    shutil.rmtree(tmp_path / "source")

    # No Node on PATH, and an empty home, so no cache of the package's build either.
    (tmp_path / "home").mkdir()
    bare = {"PATH": str(programs), "HOME": str(tmp_path / "home")}
    bare |= {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
    course = tmp_path / "Güz dersi"
    run(programs / "kodizi", "new", course, env=bare)
    assert "10 passed" in run(programs / "pytest", cwd=course, env=bare)
    run(programs / "mkdocs", "build", "--strict", cwd=course, env=bare)
    assert str(tmp_path) not in (course / "requirements.txt").read_text("utf-8")

    page.goto(serve(course / "site") + "bolum1/")
    trace = page.locator("kodizi-trace")
    code = trace.locator('[data-part="code"]').text_content()
    trace.get_by_role("button", name="Düzenle").click()
    trace.get_by_role("textbox").fill(code.replace("68", "25"))
    trace.get_by_role("button", name="Çalıştır").click()
    expect(trace.locator('[data-part="output"]')).to_have_text("Tahmin: 50 Tahmin: 25 Bildin!")

    page.get_by_role("slider", name="Tutulan sayı").fill("100")
    expect(page.locator("kodizi-app")).to_contain_text("100 sayısı 7 tahminde bulundu.")
