"""`kodizi new` gives a course that works, and harms nothing that was there."""

import json
from importlib.metadata import PathDistribution

import pytest
from click.testing import CliRunner
from packaging.requirements import InvalidRequirement, Requirement

from kodizi.cli.main import main
from kodizi.course.settings import read_config
from support.folder import Folder

COMMIT = {"vcs": "git", "commit_id": "0123abcd"}


def new(*arguments):
    return CliRunner().invoke(main, ["new", *map(str, arguments)])


def started(root, *options):
    assert new(root, *options).exit_code == 0
    course = Folder.__new__(Folder)  # without the files that a Folder starts with
    course.root = root
    return course


@pytest.mark.parametrize(
    ("options", "chapter", "language"),
    [([], "bolum1", "tr"), (["--language", "en"], "chapter1", "en")],
)
def test_a_new_course_passes_its_tests_and_builds_with_both_hosts(
    tmp_path, options, chapter, language
):
    course = started(tmp_path / "Güz dersi", *options)
    tested = course.command("pytest")
    assert tested.returncode == 0, tested.stdout
    assert "10 passed" in tested.stdout
    for host in ("mkdocs", "zensical"):
        built = course.command(host, "build", "--strict")
        assert built.returncode == 0, built.stdout
        html = (course.root / "site" / chapter / "index.html").read_text("utf-8")
        for widget in ("trace", "steps", "cell", "app", "exercise"):
            assert f"<kodizi-{widget}" in html
        assert f'<html lang="{language}"' in html
    assert len((course.root / "mkdocs.yml").read_text("utf-8").splitlines()) < 10
    assert ".cache/" in (course.root / ".gitignore").read_text("utf-8")


def test_a_new_chapter_is_a_new_folder(tmp_path):
    course = started(tmp_path / "ders").write({"docs/bolum2/index.md": "# Sıralama\n"})
    course.html()
    home = (course.root / "site/index.html").read_text("utf-8")
    assert home.index("İkili arama") < home.index("Sıralama")


@pytest.mark.parametrize(
    ("folder", "options", "name"),
    [
        ("istatistik_101", [], "İstatistik 101"),
        ("intro-course", ["--language", "EN"], "Intro course"),
        ("2027", [], "2027"),
        ("ders", ["--name", 'Bölüm: "#1" $name'], 'Bölüm: "#1" $name'),
    ],
)
def test_the_site_is_named_after_its_folder_or_as_asked(tmp_path, folder, options, name):
    course = started(tmp_path / folder, *options)
    assert read_config(course.root / "mkdocs.yml")["site_name"] == name


def test_files_that_are_there_are_kept(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/index.md").write_text("mine")
    assert "kept     docs/index.md" in new(tmp_path).output
    assert (tmp_path / "docs/index.md").read_text() == "mine"


@pytest.mark.parametrize("config", ["mkdocs.yml", "mkdocs.yaml"])
def test_an_existing_site_is_left_alone(tmp_path, config):
    (tmp_path / config).write_text("mine")
    refused = new(tmp_path)
    assert refused.exit_code == 1
    assert f"{config} already exists" in refused.output
    assert [path.name for path in tmp_path.iterdir()] == [config]


def test_a_folder_that_cannot_be_made_is_a_plain_error(tmp_path):
    (tmp_path / "file").touch()
    refused = new(tmp_path / "file/ders")
    assert refused.exit_code == 1
    assert refused.output.startswith("Error: cannot use ")


@pytest.fixture
def requirement_after(tmp_path, monkeypatch):
    """The line that a new course gets, if pip recorded this origin for kodizi."""

    def install(origin):
        (tmp_path / "METADATA").write_text("Name: kodizi\nVersion: 1\n")
        if origin:
            (tmp_path / "direct_url.json").write_text(json.dumps(origin))
        installed = PathDistribution(tmp_path)
        monkeypatch.setattr("kodizi.cli.commands.new.distribution", lambda _: installed)
        output = new(tmp_path / "ders").output
        lines = (tmp_path / "ders/requirements.txt").read_text("utf-8").splitlines()
        (line,) = [line for line in lines if not line.startswith("#")]
        return line, "requirements.txt, which says how" in output

    return install


@pytest.mark.parametrize(
    ("origin", "address"),
    [
        ({"url": "https://git.example/a/k.git"}, "git+https://git.example/a/k.git@0123abcd"),
        ({"url": "https://me:token@git.example:8/k"}, "git+https://git.example:8/k@0123abcd"),
        ({"url": "ssh://git@git.example/k"}, "git+ssh://git@git.example/k@0123abcd"),
        (
            {"url": "https://git.example/k", "subdirectory": "tool"},
            "git+https://git.example/k@0123abcd#subdirectory=tool",
        ),
    ],
)
def test_requirements_pin_the_commit_that_was_installed(requirement_after, origin, address):
    line, is_reminded = requirement_after(origin | {"vcs_info": COMMIT})
    assert Requirement(line).url == address
    assert not is_reminded


@pytest.mark.parametrize(
    "origin",
    [
        None,
        {"url": "file:///somewhere/kodizi", "dir_info": {"editable": True}},
        {"url": "file:///somewhere/kodizi.whl", "archive_info": {}},
        {"url": "file://localhost/somewhere/kodizi", "vcs_info": COMMIT},
    ],
)
def test_any_other_origin_leaves_a_blank_that_cannot_be_installed(requirement_after, origin):
    line, is_reminded = requirement_after(origin)
    assert is_reminded
    assert "somewhere" not in line
    with pytest.raises(InvalidRequirement):
        Requirement(line)
