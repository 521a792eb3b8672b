"""The examples of the docstrings and of the manual, among them `datasets.map` and Dask."""

import doctest
import importlib.metadata
import re
import subprocess
import sys
from pathlib import Path

import pytest

import numgame
from numgame import _core, rewards

PROJECT = Path(__file__).parents[2]
MANUAL = (PROJECT / "docs/python.md").read_text(encoding="utf-8")
KINDS = "python", "text"
SCRIPTS = re.findall(r"```python\n([^`]*)```\n\n```text\n([^`]*)```", MANUAL)


@pytest.mark.parametrize("owner", [_core, numgame.Solver, rewards])
def test_docstrings(owner):
    runner = doctest.DocTestRunner()
    for examples in doctest.DocTestFinder().find(owner, extraglobs={"Solver": numgame.Solver}):
        runner.run(examples)
    assert runner.tries > 0
    assert runner.failures == 0


def test_sessions_of_the_manual():
    sessions = "".join(re.findall(r"```pycon\n(.*?)```", MANUAL, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(sessions, {}, "manual", None, None)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("uses", ["num_proc=", "LocalCluster("])
def test_scripts_of_the_manual(uses, tmp_path):
    [(script, shown)] = [(script, shown) for script, shown in SCRIPTS if uses in script]
    (tmp_path / "script.py").write_text(script)
    assert subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True) == shown


def test_recipes_for_training(tmp_path):
    page = (PROJECT / "docs/training.md").read_text(encoding="utf-8")
    script, shown = ("".join(re.findall(rf"```{kind}\n([^`]*)```", page)) for kind in KINDS)
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert [line.rstrip() for line in printed.splitlines()] == shown.splitlines()


def test_the_package_and_its_command_have_one_version(command):
    version = importlib.metadata.version("numgame")
    assert command("--version").split()[1] == numgame.__version__ == version


def test_the_package_carries_its_licence_and_the_notices():
    files = {file.name: file for file in importlib.metadata.files("numgame")}
    assert files["LICENSE"].read_text() == (PROJECT / "LICENSE").read_text()
    assert "Apache Arrow" in files["NOTICES"].read_text()
