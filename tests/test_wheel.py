"""The built wheel, in an environment of its own outside the checkout. It borrows this one's dependencies."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from geokit import __version__

ROOT = Path(__file__).parents[1]
EVERY_STRATEGY = """
import sys, geokit, geokit.solver
assert geokit.__file__.startswith(sys.prefix), geokit.__file__
problem = next(problem for problem in geokit.load_builtin() if problem.id == "ladder")
for strategy in geokit.solver.STRATEGIES:
    solution = geokit.solve(problem, strategy=strategy, seconds=120)
    assert solution.status == "solved" and abs(solution.value - problem.answer) < 1e-4, (strategy, solution.message)
    print(strategy)
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs one of the new environment's programs, and returns what it prints."""
    home = tmp_path_factory.mktemp("installed")
    paths = sysconfig.get_paths("venv", vars=dict.fromkeys(("base", "platbase"), str(home / "env")))
    programs = Path(paths["scripts"])
    environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "GEOKIT_DATA")}

    def run(program, *words):
        command = [programs / program, *words]
        done = subprocess.run(command, cwd=home, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    venv.create(home / "env")
    offline = ("--no-deps", "--no-index", "--no-cache-dir")
    run(sys.executable, "-m", "pip", "wheel", *offline, "--no-build-isolation", ROOT)
    run(sys.executable, "-m", "pip", "--python", home / "env", "install", *offline, *home.glob("*.whl"))
    # A folder named in a .pth file is searched, but its own .pth files, which lead to the checkout, are not read.
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return run


def test_it_solves_with_every_strategy_from_its_own_data_and_models(run):
    assert run("geokit", "--version").split() == ["geokit", __version__]
    assert set(run("python", "-c", EVERY_STRATEGY).split()) >= {
        "exhaustive",
        "low-first",
        "random",
        "dqn",
        "gan",
        "cer",
    }


def test_the_course_runs_where_it_is_copied(run):
    run("geokit", "course", "course")
    run("python", "-m", "papermill", "--cwd", "course", "course/00_tour.ipynb", "tour.ipynb")
    listed = run("python", "-c", "import os; print(*os.listdir('course'))").split()
    assert set(listed) >= {"glossary.md", *(path.name for path in ROOT.glob("notebooks/*.ipynb"))}


def test_the_citation_names_this_version():
    assert f"\nversion: {__version__}\n" in (ROOT / "CITATION.cff").read_text()
