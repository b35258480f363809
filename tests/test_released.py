"""The two promises: what users wrote against a release still runs, and what they stored still opens.

Each folder of tests/released holds a user's program, the files that it stored, and the code of that release's notebooks
and model answers. They are never edited.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from geokit import THEOREMS
from geokit.engine.definitions import ARRANGEMENT, MEANINGS
from geokit.learning.agent import load_agent
from geokit.learning.training import train
from geokit.parallel import parallel_map
from geokit.parsing.image.attachment import load_ranker
from geokit.reproduction import Results, report

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
NOTEBOOKS = [path for release in RELEASES for path in sorted(release.glob("notebooks/*.ipynb"))]
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


@every_release
def test_its_program_runs(release):
    done = subprocess.run([sys.executable, release / "program.py"], capture_output=True, text=True)
    assert done.stdout == "the released program runs\n", done.stderr


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_its_notebook_runs(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        cell.source = cell.source.replace('"your name"', '"Ada"')
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    assert all(cell.execution_count for cell in notebook.cells)


@every_release
def test_its_journal_is_resumed(release, tmp_path):
    journal = shutil.copy(release / "journal.jsonl", tmp_path)
    assert list(parallel_map(str, [-1, -2, -3], journal=journal, settings={"run": "abs"})) == [1, 2, "-3"]


@every_release
def test_its_stopped_training_is_resumed(release, tmp_path):
    shutil.copytree(release / "stopped-run", tmp_path, dirs_exist_ok=True)
    stopped = load_agent(tmp_path / "checkpoint")
    run = train(stopped.config.but(theorems=None), out=tmp_path, device="cpu", progress=False)
    assert run.metrics[:-1] == stopped.card["metrics"] and run.agent.theorems == stopped.theorems


@every_release
def test_its_reproduction_opens(release):
    results = Results.load(release / "reproduction")
    stored = json.loads((release / "reproduction/annotated-exhaustive.json").read_text("utf-8"))
    assert results.evaluations["annotated-exhaustive"].measures == stored["measures"]
    assert "### Table" in report(results)


@every_release
def test_its_diagram_model_opens(release):
    assert all(weights.isfinite().all() for weights in load_ranker(release / "diagram-ranker.safetensors").parameters())


def test_the_names_that_the_first_manual_showed_still_import():
    from geokit.checker import soundness
    from geokit.datasets.soundness import check_figure, silent_rules
    from geokit.engine import State

    assert (check_figure, silent_rules) == (soundness.check_figure, soundness.silent_rules)
    assert State.worth is State.nearly_known


@every_release
def test_every_reason_that_its_solutions_can_cite_is_still_a_rule(release):
    theorems = {theorem.name: theorem for theorem in [ARRANGEMENT, MEANINGS, *THEOREMS.values()]}
    for name, reasons in json.loads((release / "reasons.json").read_text("utf-8")).items():
        assert set(reasons) <= {rule.reason for rule in theorems[name].rules}
