"""The environment, and training an agent in it."""

import json
import math
from dataclasses import replace
from functools import partial

import gymnasium
import numpy as np
import pytest
import torch
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from shorthand import problem
from torch_geometric.data import Batch

import geokit
from geokit.cli import main
from geokit.engine import apply, start
from geokit.learning.agent import Agent, load_agent
from geokit.learning.config import ABLATIONS, PRESETS, SIGMA
from geokit.learning.environment import GeometryEnv, reward
from geokit.learning.memory import ReplayBuffer
from geokit.learning.training import train
from geokit.theorems import select

ISOSCELES = geokit.Problem.from_dict(problem("Triangle(ABC) |AB|=|AC| <A=40 ?<B"))
THREE = ["thales", "triangle_angle_sum", "isosceles_angles"]
FEW = geokit.load_builtin()[8:20]
BRIEF = PRESETS["tiny"].but(
    width=8, teacher_steps=2, imitation_episodes=6, imitation_steps=2, rounds=2, episodes_per_round=4, steps_per_round=3
)


def briefly(config=BRIEF, problems=FEW, **options):
    return train(config, problems=problems, validation=FEW[-3:], device="cpu", progress=False, **options)


def same_weights(one, other):
    return all(map(torch.equal, one.agent.network.parameters(), other.agent.network.parameters()))


def test_gymnasium_accepts_the_environment():
    check_env(GeometryEnv(FEW), skip_render_check=True)


def test_the_registered_environment_takes_any_kind_of_integer():
    env = gymnasium.make("geokit/Geometry-v0", problems=[ISOSCELES], theorems=THREE, observation="vector")
    check_env(env.unwrapped, skip_render_check=True)
    env.reset()
    assert env.unwrapped.action_masks().tolist() == [False, True, True]
    env.step(np.array(1))
    assert env.unwrapped.action_masks().tolist() == [False, False, True]
    with pytest.raises(ValueError, match="whole number"):
        env.step(torch.tensor(1.5))
    assert env.step(torch.tensor(2))[4]["solved"]
    assert len(gymnasium.make("geokit/Geometry-v0", problems="generated:3").unwrapped.problems) > 1


def test_the_network_runs_on_another_device_without_asking_it_for_a_value():
    agent = load_agent(device="cpu")
    assert agent is not load_agent()
    agent.network.to("meta")  # which holds no values, so to ask for one is an error
    q = agent.forward([agent.encode(start(one)) for one in FEW])
    q.sum().backward()
    assert (q.device.type, q.shape) == ("meta", (len(FEW), len(agent.theorems)))


def test_q_values_keep_their_digits_under_mixed_precision():
    agent = load_agent()
    with torch.autocast("cpu", torch.bfloat16):
        q = agent.network(Batch.from_data_list([agent.encode(start(ISOSCELES))] * 40))
    assert q.dtype == torch.float32 and not torch.equal(q, q.bfloat16().float())


def test_an_episode():
    env = GeometryEnv([replace(ISOSCELES, answer=70)], theorems=THREE, step_limit=2)
    assert env.problems[0].answer is None
    env.reset()
    assert env.step(0)[1:4] == (-1, False, False)
    assert env.step(1)[1:4] == (pytest.approx(-0.025, abs=0.024), False, True)
    env.reset()
    env.step(1)
    assert env.step(2)[1:4] == (pytest.approx(0.975, abs=0.024), True, False)
    with pytest.raises(ResetNeeded):
        env.step(0)
    with pytest.raises(ValueError, match="from 0 to 2"):
        env.step(-1)


def test_the_penalty_grows_with_work_unless_it_is_as_printed():
    before = start(ISOSCELES)
    after = before.fork()
    after.work += SIGMA
    assert reward(before, after) == pytest.approx(1 / math.e - 1)
    assert reward(before, after, as_printed=True) == pytest.approx(-1 / math.e)
    assert reward(before, after, alpha=0) == 0


def test_targets_bootstrap_except_after_a_solution():
    agent, theorems, first = Agent(THREE, width=8), select(THREE), start(ISOSCELES)
    second = apply(first, theorems[1])
    memory = ReplayBuffer(agent, theorems, partial(reward, alpha=0), capacity=2, probe=False)
    memory.add(7, first, [0])  # forgotten when the memory is full
    memory.add(0, first, [0, 1])
    memory.add(0, second, [2])
    best = agent.q_table([first, second]).max(axis=1)
    expected = torch.tensor([[-1 + best[0] / 2, best[1] / 2, math.nan], [math.nan, math.nan, 1]])
    torch.testing.assert_close(memory.targets(0.5)[1], expected, equal_nan=True)


def test_probing_tries_every_theorem():
    theorems = select(THREE)
    memory = ReplayBuffer(Agent(THREE, width=8), theorems, partial(reward, alpha=0), capacity=2, probe=True)
    memory.add(0, apply(start(ISOSCELES), theorems[1]), [0])
    assert memory.targets(0.5)[1].tolist() == [[-0.5, -0.5, 1]]


def test_a_short_run_learns_what_carries_over_to_new_problems():
    kinds = ["pythagoras", "triangle_angle_sum", "parallel_lines", "inscribed_angle", "isosceles_angles"]
    problems = [geokit.generate(seed, theorems=kinds[seed % 5]) for seed in range(90)]
    config = PRESETS["tiny"].but(imitation_episodes=30, imitation_steps=50, episodes_per_round=15, steps_per_round=60)
    run = train(config, problems=problems[:60], validation=problems[:5], device="cpu", progress=False)

    def strict(model):
        return geokit.evaluate(problems[60:], strategy="dqn", beam=1, tries=4, model=model).measures["strict"]

    assert [row["phase"] for row in run.metrics] == ["teacher", "imitation"] + ["dqn"] * 4
    assert strict(run.agent) >= 70 and strict("untrained") <= 30


@pytest.mark.parametrize(("changes", "stop"), [({}, 2), ({}, 7), ({"probe": False}, 4), (ABLATIONS["no-rl"], 6)])
def test_a_stopped_run_resumes_to_the_very_same_weights(tmp_path, changes, stop):
    def interrupt(row):
        if row["step"] == stop:
            raise KeyboardInterrupt

    config, later = BRIEF.but(**changes), []
    with pytest.raises(KeyboardInterrupt):
        briefly(config, out=tmp_path, callback=interrupt)
    resumed = briefly(config, out=tmp_path, callback=later.append)
    assert later[0]["step"] > stop and same_weights(resumed, briefly(config))
    assert [json.loads(line) for line in (tmp_path / "metrics.jsonl").read_text().splitlines()] == resumed.metrics
    with pytest.raises(ValueError, match="differs in seed"):
        briefly(config.but(seed=1), out=tmp_path)


def test_the_seed_matters_and_the_key_does_not():
    run = briefly()
    assert same_weights(run, briefly(problems=[replace(given, answer=None, choices=()) for given in FEW]))
    assert not same_weights(run, briefly(BRIEF.but(seed=1)))


def test_the_command_trains_an_ablation(tmp_path, capsys):
    path = tmp_path / "few.jsonl"
    path.write_text("".join(json.dumps(given.to_dict()) + "\n" for given in FEW))
    steps = ["--teacher-steps", "1", "--imitation-episodes", "3", "--imitation-steps", "1", "--rounds", "0"]
    sets = ["--problems", str(path), "--validation", "generated:2", "--out", str(tmp_path)]
    assert main(["train", "dqn", "--preset", "tiny", "--ablation", "no-glg", *steps, *sets]) == 0
    assert load_agent(tmp_path / "agent").config.reads == "literals"
    assert main(["solve", "--strategy", "dqn", "--model", str(tmp_path / "agent"), str(path)]) == 0
    mistakes = {
        "--problems trian": "not a file",
        "--gamma 1": "gamma must",
        "--width 30": "multiple",
        "--device tpu": "tpu",
    }
    for words, message in mistakes.items():
        assert main(["train", "dqn", *sets, *words.split()]) == 2
        assert message in capsys.readouterr().err
