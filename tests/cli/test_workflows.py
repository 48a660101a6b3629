"""The workflows of this repository and of a new course."""

import subprocess
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from kodizi.cli.main import main

WORKFLOW = ".github/workflows/publish.yml"


@pytest.fixture(params=["this repository", "a new course"])
def workflow(request, tmp_path):
    if request.param == "this repository":
        return Path(__file__).parents[2] / WORKFLOW
    CliRunner().invoke(main, ["new", str(tmp_path)])
    return tmp_path / WORKFLOW


def lint(path):
    return subprocess.run(["actionlint", path], capture_output=True, text=True, timeout=120)


@pytest.mark.tools
def test_actionlint_accepts_it_and_would_refuse_a_slip(workflow, tmp_path):
    linted = lint(workflow)
    assert linted.returncode == 0, linted.stdout + linted.stderr
    slip = tmp_path / "slip.yml"
    slip.write_text(workflow.read_text().replace("steps.pages.", "steps.page."))
    assert lint(slip).returncode == 1


def test_it_checks_first_and_builds_for_the_sites_own_address(workflow):
    check, deploy = yaml.safe_load(workflow.read_text())["jobs"].values()
    assert any("test" in step.get("run", "") for step in check["steps"])
    assert deploy["needs"] == "check"
    assert "default_branch" in deploy["if"]
    assert any(step.get("with") == {"python-version": "3.14"} for step in deploy["steps"])
    (build,) = [step for step in deploy["steps"] if "build" in step.get("run", "")]
    assert "base_url" in build["env"]["SITE_URL"]
    assert "SITE_URL" in (workflow.parents[2] / "mkdocs.yml").read_text("utf-8")
