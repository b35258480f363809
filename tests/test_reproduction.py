"""The reproduction's runs, its resuming, and the page that is made from them."""

import json
from pathlib import Path

import pytest

import geokit
from geokit.learning.agent import load_agent
from geokit.learning.config import PRESETS
from geokit.reproduction import Results, models, report, reproduce, runs, tables

ROOT = Path(__file__).parent.parent
SMALL = {"every": 8, "seeds": 2}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A reproduction that was stopped in its fourth run, and then carried on."""
    folder, made, run = tmp_path_factory.mktemp("results"), [], runs._run

    def stopping(job):
        made.append(job)
        if len(made) == 4:
            raise KeyboardInterrupt
        return run(job)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "_run", stopping)
        patch.setattr(runs, "fingerprint", lambda cases, settings: "unchanged")
        with pytest.raises(KeyboardInterrupt):
            reproduce("practice", folder, **SMALL)
        with pytest.raises(ValueError, match="no finished reproduction"):
            Results.load(folder)
        assert len(reproduce("practice", folder, **SMALL).about["runs"]) == len(made) - 1
    return folder


def test_each_run_has_the_settings_that_its_name_says(folder):
    results = Results.load(folder)
    no_rl = results.evaluations["annotated-dqn-no-rl-beam1"].settings
    assert (no_rl["model"], no_rl["beam"], no_rl["tries"], no_rl["problems"]) == ("dqn-no-rl", 1, 10, "literals")
    assert [run.settings["model"] for run in results.seeds_of("annotated-dqn-beam5")] == ["dqn", "dqn-seed1"]
    finished = [run.settings for run in results.seeds_of("pgdp-cer-fallback")]
    assert [(one["seed"], one["fallback"]) for one in finished] == [(0, "low-first"), (1, "low-first")]
    (alone,) = results.seeds_of("pgdp-cer")
    assert "fallback" not in alone.settings


def test_the_tables_set_our_figures_beside_the_published(folder):
    results = Results.load(folder)
    ours = results.evaluations["annotated-low-first"].measures
    row = next(row for row in tables.geodrl_4(results).rows if row[0] == "No agent")
    assert row[1:5] == ["86.5", "5.83", "9.58", f"{ours['choice']:.1f}"]
    assert row[6:] == [f"{ours['steps']:.2f}", f"{ours['tried']:.1f}", f"{ours['strict']:.1f}"]
    page = report(results)
    assert page.count("### Table") == 6 and "can't be compared" in page and f"geokit {geokit.__version__}" in page


def test_a_finished_run_is_made_again_and_other_results_are_left_alone(folder, tmp_path, monkeypatch):
    manifest = (folder / "manifest.json").read_text()
    with pytest.raises(ValueError, match="another folder"):
        reproduce("practice", folder, every=2)
    assert (folder / "manifest.json").read_text() == manifest
    for path in folder.iterdir():
        (tmp_path / path.name).write_bytes(path.read_bytes())
    monkeypatch.setattr(runs, "fingerprint", lambda cases, settings: "unchanged")
    monkeypatch.setattr(runs, "_run", lambda job: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        reproduce("practice", tmp_path, **SMALL)
    (tmp_path / "manifest.json").write_text(json.dumps(json.loads(manifest) | {"version": 99}))
    with pytest.raises(ValueError, match="newer"):
        Results.load(tmp_path)


def test_retraining_makes_the_ablation_that_is_named(tmp_path, monkeypatch):
    brief = {"teacher_steps": 1, "imitation_steps": 1, "imitation_episodes": 4, "rounds": 0}
    monkeypatch.setitem(PRESETS, "tiny", PRESETS["tiny"].but(problems="generated:8", validation="generated:2", **brief))
    path = models.retrain("dqn-no-glg", tmp_path, tiny=True)
    assert load_agent(path).config.reads == "literals"
    assert models.describe("dqn-no-glg", path)["steps"] == 2


def test_the_results_page_is_what_the_stored_results_give():
    results = Results.load(ROOT / "results")
    assert (ROOT / "docs" / "results.md").read_text("utf-8") == report(results)
    assert not any(result.message for run in results.evaluations.values() for result in run.results)
