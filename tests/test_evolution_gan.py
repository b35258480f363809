"""Expert sequences, and the conditional GAN that learns from them."""

import json
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pytest
import torch

import geokit
from geokit.cli import main
from geokit.engine import start
from geokit.engine.effort import counted
from geokit.learning import experts as experts_module
from geokit.learning import gan_training
from geokit.learning.checkpoints import load_checkpoint, save_checkpoint
from geokit.learning.condition import count_details, count_predicates
from geokit.learning.experts import Expert, find_experts
from geokit.learning.gan import SequenceGan
from geokit.learning.gan_training import PRESETS, GanConfig, train_gan
from geokit.search.base import Search

CIRCLE = geokit.Problem(literals=("PointLiesOnCircle(A,Circle(O))", "Find(x)"))
# Each kind of figure has a theorem of its own, so a model that ignores its condition is right one time in six.
KINDS = dict(zip(("Triangle", "Square", "Rhombus", "Kite", "Pentagon", "Circle"), geokit.THEOREMS))
FIGURES = {name: geokit.Problem(literals=(f"{kind}($)",) * 3) for kind, name in KINDS.items()}
TOY = [Expert(None, count_predicates(problem), (name,)) for name, problem in FIGURES.items()]


def solves(problem, sequence):
    return Search(problem, start(problem), ()).follow(geokit.THEOREMS[name] for name in sequence).solved


def test_experts_solve_their_problems_without_the_key():
    problems = {problem.id: problem for problem in geokit.load_builtin()[::4]}
    experts = find_experts(replace(problem, answer=-1) for problem in problems.values())
    assert len(experts) >= 20
    assert all(solves(problems[expert.id], expert.theorems) and expert.predicates["Find"] == 1 for expert in experts)
    assert find_experts([CIRCLE, geokit.Problem(literals=("Find(",))]) == []


def test_the_search_for_experts_spreads_and_resumes(tmp_path, monkeypatch):
    problems = geokit.load_builtin()[10:16]
    whole = find_experts(problems, jobs=2, checkpoints=tmp_path)
    assert whole == find_experts(problems)
    (journal,) = tmp_path.iterdir()
    journal.write_text("".join(journal.read_text().splitlines(keepends=True)[:5]))
    redone, demonstrate = [], experts_module._demonstrate
    monkeypatch.setattr(experts_module, "_demonstrate", lambda problem: redone.append(1) or demonstrate(problem))
    assert find_experts(problems, checkpoints=tmp_path) == whole
    assert len(redone) == 2


def test_a_short_run_learns_to_follow_its_condition_with_a_clamped_critic(monkeypatch):
    critics, clamp = [], gan_training._clamp
    monkeypatch.setattr(gan_training, "_clamp", lambda critic, limit: critics.append(critic) or clamp(critic, limit))
    rows = []
    gan = train_gan(TOY, replace(PRESETS["gan-printed"], steps=400, batch=32, device="cpu"), on_step=rows.append)
    assert fmean(gan.sample(problem, 100).count((name,)) for name, problem in FIGURES.items()) > 25
    assert rows[0]["match"] < 0.1 < 0.2 < fmean(row["match"] for row in rows[-50:])
    assert max(weights.abs().max().item() for weights in critics[-1].parameters()) == pytest.approx(0.01)


def test_the_ordered_generator_keeps_two_long_solutions_apart():
    names = tuple(geokit.THEOREMS)
    ways = {names[:6], names[6:12]}  # slots that are drawn apart would agree on one way in 1 draw of 32
    experts = [Expert(None, count_predicates(CIRCLE), way) for way in sorted(ways)]
    drawn = train_gan(experts, GanConfig(steps=60, batch=8, device="cpu")).sample(CIRCLE, 100)
    assert all(drawn.count(way) > 20 for way in ways)


def test_the_details_tell_apart_what_the_predicates_cannot():
    def right(degrees, a="A"):
        literals = [f"Triangle({a},B,C)", f"Equals(MeasureOf(Angle({a},B,C)),{degrees})", "Find(LengthOf(Line(B,C)))"]
        problem = geokit.Problem(literals=tuple(literals))
        return count_predicates(problem), count_details(problem, start(problem))

    assert right(90) == right(90, "Z")
    assert right(90)[0] == right(50)[0]
    assert right(90)[1].keys() - right(50)[1].keys() >= {"right triangle with 0 sides and 1 angles known"}


def test_a_generator_counts_its_passes_and_says_what_it_never_met():
    toy, problem = train_gan(TOY, GanConfig(steps=1, device="cpu")), geokit.load_builtin()[10]
    with counted() as effort:
        toy.sample(CIRCLE, 7)
    assert effort.passes == 7
    with pytest.warns(UserWarning, match="never met the predicate"):
        geokit.solve(problem, strategy="gan", generator=toy)
    released = Path(__file__).parent / "released/9922e21/gan.safetensors"
    with pytest.warns(UserWarning, match="never proposes"):
        assert geokit.solve(problem, strategy="gan", generator=released).record.best
    assert geokit.solve(problem, strategy="cer", generator=released).value == geokit.solve(problem).value


def test_seeds_repeat_and_a_saved_model_draws_the_same(tmp_path):
    state = torch.random.get_rng_state()
    one, same, other = (train_gan(TOY, GanConfig(steps=3, seed=seed, device="cpu")) for seed in (1, 1, 2))
    loaded = SequenceGan.load(one.save(tmp_path / "gan"))
    assert one.sample(CIRCLE) == same.sample(CIRCLE) == loaded.sample(CIRCLE) != other.sample(CIRCLE)
    assert loaded.successors == one.successors
    assert torch.equal(state, torch.random.get_rng_state())


def test_a_damaged_model_and_bad_settings_are_refused(tmp_path):
    tensors, theorems, config = load_checkpoint("gan", "gan")
    with pytest.raises(ValueError, match="damaged"):
        SequenceGan.load(save_checkpoint(tmp_path / "gan", "gan", tensors, theorems[1:], config))
    with pytest.raises(ValueError, match="no expert sequences"):
        train_gan([])
    with pytest.raises(ValueError, match="steps"):
        GanConfig(steps=0)
    with pytest.raises(ValueError, match="no loss"):
        GanConfig(adversarial=0, imitation=0)


def test_the_shipped_model_uses_its_condition_and_has_not_collapsed():
    gan, problems = SequenceGan.load(), geokit.load_builtin()[5:65]
    draws = [gan.sample(problem, seed=number) for number, problem in enumerate(problems)]

    def share_solved(rows):
        searches = (Search(problem, start(problem), ()) for problem in problems)
        return fmean(s.follow(map(geokit.THEOREMS.get, one)).solved for s, row in zip(searches, rows) for one in row)

    assert share_solved(draws) > 1.5 * share_solved(draws[30:] + draws[:30])
    assert fmean(len(set(row)) for row in draws) > 3
    assert len({name for row in draws for one in row for name in one}) > 25


def test_the_command_trains_a_model_that_the_strategies_take(tmp_path):
    assert main(["train", "gan", "--problems", "generated:12", "--steps", "2", "--out", str(tmp_path)]) == 0
    assert json.loads((tmp_path / "gan.json").read_text())["config"]["training"]["searched"] == 12
    problem = geokit.load_builtin()[10]
    assert geokit.solve(problem, strategy="cer", generator=tmp_path / "gan").value == geokit.solve(problem).value
