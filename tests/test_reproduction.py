"""The reproduction's runs, its resuming, and the page that is made from them."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import geokit
from geokit.learning.agent import load_agent
from geokit.learning.config import PRESETS
from geokit.notebook import builtin
from geokit.reproduction import Results, models, plan, races, report, reproduce, runs, tables
from geokit.reproduction.first_steps import best_first_steps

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
    no_rl = results.agents.settings["contenders"]["No RL, beam 1"]
    assert (no_rl["models"][0], no_rl["beam"], results.agents.settings["problems"]) == ("dqn-no-rl", 1, "literals")
    contenders = results.comparisons["deep-comparison"].settings["contenders"]
    assert contenders["dqn, beam 5"]["models"] == ["dqn", "dqn-seed1"]
    finished = [run.settings for run in results.seeds_of("pgdp-cer-fallback")]
    assert [(one["seed"], one["fallback"]) for one in finished] == [(0, "low-first"), (1, "low-first")]
    (alone,) = results.seeds_of("pgdp-cer")
    assert "fallback" not in alone.settings


def test_the_rows_of_a_table_have_one_budget(folder):
    results = Results.load(folder)
    for names, tries in (
        (tables._EVOLUTION_ROWS.values(), plan.AMPLE),
        (("pgdp-low-first", "pgdp-dqn-beam5", "annotated-low-first", "annotated-dqn-beam5"), plan.TRIES),
    ):
        assert [{run.settings["tries"] for run in results.seeds_of(name)} for name in names] == [{tries}] * len(names)


def test_the_tables_set_our_figures_beside_the_published(folder):
    results = Results.load(folder)
    ours = results.evaluations["annotated-low-first"].measures
    row = tables.geodrl_4(results).to_pandas().set_index("Method").loc["No agent"]
    assert (row["Paper: choice"], row["Paper: steps"], row["Choice"]) == (86.5, 9.58, ours["choice"])
    # Low-first follows one path, so every try is one of the paper's steps.
    assert row["Steps"] == pytest.approx(ours["tried"], abs=0.05) and row["Proof"] < row["Steps"]
    assert set(results.to_pandas().run) == set(results.about["runs"])
    page = report(results)
    assert page.count("### Table") == 6 and "can't be compared" in page and f"geokit {geokit.__version__}" in page


def test_the_record_of_training_options_is_shown_with_intervals(folder, tmp_path):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    seeds = [{"seed": seed, "solved": 0.70 + 0.04 * seed, "tries": 9 + seed, "seconds": 60} for seed in range(3)]
    record = {
        "validation": "deep:val",
        "tries": 20,
        "variants": {"Double": {"changes": {"double": True}, "runs": seeds}},
    }
    (tmp_path / "training-options.json").write_text(json.dumps(record))
    results = Results.load(tmp_path)
    assert races.training_options(results).rows == [["Double", "`double=True`", "3", "74.0 ± 9.9", "10.0 ± 2.5", "60"]]
    assert "On `deep:val`, within 20 tries" in report(results)
    (tmp_path / "training-options.json").write_text('{"variants": {"Double": {}}}')
    with pytest.raises(ValueError, match=r"training-options\.json is damaged"):
        Results.load(tmp_path)


def test_without_formalgeo_its_part_is_skipped_and_that_is_said(tmp_path, monkeypatch):
    monkeypatch.setenv("GEOKIT_FORMALGEO", str(tmp_path))
    sets, (note,) = runs._sets("test")
    assert sets["deep"] == "deep:test:geometry3k" and "geokit fetch formalgeo" in note


@pytest.mark.parametrize(
    ("favourite", "is_best"), [("chords", True), ("thales", False), ("circle_definition", False)]
)  # the last adds facts, but they are of no use
def test_a_best_first_step_begins_a_shortest_solution(monkeypatch, favourite, is_best):
    def q_table(_, states, theorems):
        return np.array([[name == favourite for name in theorems]])

    monkeypatch.setattr(type(load_agent("untrained")), "q_table", q_table)
    assert best_first_steps([builtin("chord-and-distance")], ["untrained"]) == [[is_best]]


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
