"""Resolving, pinning and restoring a course's packages."""

import json
import shutil
from pathlib import Path

import pytest

from browser.trace_pages import fence
from kodizi.course.problems import Problem
from kodizi.course.settings import load_course
from kodizi.run.packages import target
from kodizi.run.packages.bundles import package_bundles

PYODIDE = Path(__file__).parents[3] / "web/node_modules/pyodide"


def bundles(folder, packages):
    folder.configure(f"extra: {{kodizi: {{packages: {json.dumps(packages)}}}}}")
    return package_bundles(load_course(folder.root / "mkdocs.yml"), str, with_pytest=False)


def pins(folder):
    lock = json.loads((folder.root / "packages.lock").read_text())
    return {pin["name"]: pin["version"] for pin in lock["wheels"]}


def test_the_target_is_the_pyodide_that_is_shipped():
    info = json.loads((PYODIDE / "pyodide-lock.json").read_text())["info"]
    assert json.loads((PYODIDE / "package.json").read_text())["version"] == target.PYODIDE
    assert f"pyemscripten_{info['abi_version']}_{info['arch']}" == target.PLATFORM
    assert info["python"] == target.MARKERS["python_full_version"]


def test_requirements_are_those_of_the_browser_not_of_this_machine(folder, sources):
    requires = [
        "web; sys_platform == 'emscripten'",
        "desktop; sys_platform != 'emscripten'",
        "asked; extra == 'a'",
        "unasked; extra == 'b'",
    ]
    sources.publish("top", requires=requires)
    sources.publish("web", requires=["deep<2"])
    for name in ("desktop", "asked", "unasked", "deep"):
        sources.publish(name)
    sources.publish("deep", "2.0")
    found = bundles(folder, ["Top[a]"])
    assert pins(folder) == {"asked": "1.0", "deep": "1.0", "top": "1.0", "web": "1.0"}
    assert found["package-web"]["modules"] == ["web"]
    assert len(found["package-web"]["archives"]) == 2


def test_pins_hold_until_the_list_changes(folder, sources):
    sources.publish("top")
    first = bundles(folder, ["top"])
    sources.publish("top", "2.0")
    shutil.rmtree(folder.root / ".cache")
    assert bundles(folder, ["top"]) == first
    bundles(folder, ["top>1"])
    assert pins(folder) == {"top": "2.0"}


def test_a_later_build_needs_no_network(folder, sources):
    wheel = sources.publish("top")
    first = bundles(folder, ["top"])
    wheel.unlink()
    sources.server.requests.clear()
    assert bundles(folder, ["top"]) == first
    assert sources.server.requests == []


def test_a_damaged_wheel_is_fetched_again(folder, sources):
    sources.publish("top")
    shipped = Path(bundles(folder, ["top"])["package-top"]["archives"][0]["url"])
    whole = shipped.read_bytes()
    for path in shipped.parent.glob("*.zip"):
        path.write_bytes(b"cut short")
    bundles(folder, ["top"])
    assert shipped.read_bytes() == whole


def test_a_wheel_that_changed_under_its_pin_is_refused(folder, sources):
    sources.publish("top")
    bundles(folder, ["top"])
    shutil.rmtree(folder.root / ".cache")
    sources.publish("top", code="changed = True")
    with pytest.raises(Problem, match=r"(?s)packages.lock:1: .*HASHES"):
        bundles(folder, ["top"])


def test_a_wheel_from_pyodides_distribution_must_match_its_lock_file(folder, sources):
    sources.distribute("native")
    sources.listed["native"]["sha256"] = "0" * 64
    sources.write_lock()
    with pytest.raises(Problem, match="HASHES"):
        bundles(folder, ["native"])


def test_the_index_is_enough_while_the_distribution_is_down(folder, sources):
    sources.publish("top")
    (sources.distribution / "pyodide-lock.json").unlink()
    assert list(bundles(folder, ["top"])) == ["package-top"]
    with pytest.raises(Problem, match=r"Pyodide's distribution, .*, failed"):
        bundles(folder, ["native"])


def test_a_package_with_no_wheel_for_the_browser_fails_the_build(folder, sources):
    sources.publish("native", tag="cp314-cp314-win_amd64")
    folder.configure("extra:\n  kodizi:\n    packages: [native]")
    folder.page(fence("print(1)"))
    built = folder.command("mkdocs", "build")
    assert built.returncode == 1
    assert "mkdocs.yml:7: these packages could not be had for the browser" in built.stdout
    assert not (folder.root / "packages.lock").exists()


@pytest.mark.parametrize("item", ["numpy sympy", "--pre", 3, "a @ file:///a.whl"])
def test_only_requirements_can_be_listed(folder, sources, item):
    with pytest.raises(Problem, match=r"mkdocs\.yml:5: .* is not a package"):
        bundles(folder, [item])


@pytest.mark.parametrize("text", ["<<<<<<< HEAD", "[]", '{"wheels": [{"name": "--pre"}]}'])
def test_a_damaged_lock_is_named_and_kept(folder, sources, text):
    folder.write({"packages.lock": text})
    with pytest.raises(Problem, match=r"packages\.lock:1: this file is damaged"):
        bundles(folder, ["top"])
    assert (folder.root / "packages.lock").read_text() == text
