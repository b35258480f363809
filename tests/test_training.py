"""The environment, and training an agent in it."""

import json
import math
from dataclasses import replace
from functools import partial
from random import Random

import gymnasium
import numpy as np
import pytest
import torch
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from shorthand import problem
from torch_geometric.data import Batch, Data

import geokit
from geokit.cli import main
from geokit.engine import start
from geokit.learning.agent import Agent, load_agent
from geokit.learning.config import ABLATIONS, AS_PRINTED, PRESETS, SIGMA, TrainingConfig
from geokit.learning.dqn import Trainer
from geokit.learning.environment import GeometryEnv, reward
from geokit.learning.hindsight import look_back, shortest_plans
from geokit.learning.memory import Experience, Move, ReplayBuffer, targets_of
from geokit.learning.training import train
from geokit.theorems import select

ISOSCELES = geokit.Problem.from_dict(problem("Triangle(ABC) |AB|=|AC| <A=40 ?<B"))
THREE = ["thales", "triangle_angle_sum", "isosceles_angles"]
FEW = geokit.load_builtin()[8:20]
BRIEF = PRESETS["tiny"].but(
    width=8, teacher_steps=2, imitation_episodes=6, imitation_steps=2, rounds=2, episodes_per_round=4, steps_per_round=3
)
EVERY_OPTION = {"double": True, "n_step": 3, "priorities": 0.6, "probe": True, "self_imitation": 0.1}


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
    assert env.action_masks().tolist() == [False, True, True]
    env.step(np.array(1))
    assert env.action_masks().tolist() == [False, False, True]
    assert env.step(np.array([0]))[4]["theorem"] == "thales"
    with pytest.raises(ValueError, match="whole number"):
        env.step(torch.tensor(1.5))
    assert env.step(torch.tensor(2))[4]["solved"]
    assert len(gymnasium.make("geokit/Geometry-v0", problems="generated:3", render_mode=None).problems) > 1


def test_as_printed_every_move_is_followed_by_an_update(monkeypatch):
    agent = Agent(layers=1, width=8)
    config = BRIEF.but(**AS_PRINTED, batch_size=1, teacher_steps=0, rounds=1, steps_per_round=25, step_limit=4)
    env = GeometryEnv(FEW, observation=agent.encode, step_limit=config.step_limit)
    trainer, events = Trainer(config, agent, env, torch.device("cpu")), []
    step = env.step
    monkeypatch.setattr(env, "step", lambda action: events.append("move") or step(action))
    trainer.student.on_step = lambda: events.append("update")
    list(trainer.rounds(done=2))
    assert events[:50] == ["move", "update"] * 25 and len(events) < 50 + config.step_limit
    with pytest.raises(ValueError, match="above 0 when moves_per_step is 0"):
        config.but(moves_per_step=0)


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


def remembering(**changes):
    """A memory, and the moves of an episode: a useless one, a useful one, and the one that solves."""
    env = GeometryEnv([ISOSCELES], theorems=THREE, reward=partial(reward, alpha=0), observation=lambda s: s.steps)
    env.reset()
    moves = []
    for action in range(3):
        before = env.state
        earned = env.step(action)[1]
        moves.append(Move(before, action, env.state, earned))
    return ReplayBuffer(env, TrainingConfig(**{"gamma": 0.5, "probe": False} | changes)), moves


def assert_targets(memory, expected):
    def value_of(observations):
        return torch.tensor([0.2 + 0.6 * len(steps) for steps in observations])

    targets = targets_of(list(memory.experiences.values()), value_of, 0.5)
    torch.testing.assert_close(targets, torch.tensor(expected), equal_nan=True)


def test_targets_bootstrap_except_after_a_solution():
    memory, moves = remembering(memory=2)
    memory.append(7, moves[:1])  # forgotten when the memory is full
    for move in moves:
        memory.append(0, [move])
    assert_targets(memory, [[-1 + 0.2 / 2, 0.8 / 2, math.nan], [math.nan, math.nan, 1]])


def test_an_n_step_target_adds_up_discounted_rewards():
    memory, moves = remembering()
    memory.append(0, moves[:2])
    memory.append(0, moves[1:])
    assert_targets(memory, [[-1 + 0.8 / 4, 1 / 2, math.nan]])


def test_probing_tries_every_theorem():
    memory, moves = remembering(probe=True)
    memory.append(0, moves[2:])
    assert_targets(memory, [[-0.6, -0.6, 1]])


def test_priorities_replay_large_errors_more_often_and_weigh_them_less():
    memory, _ = remembering(priorities=1.0, batch_size=500)
    for number, priority in enumerate((0.1, 0.9)):
        memory.experiences[number, ()] = Experience(Data(num_nodes=1), np.zeros(3), np.zeros(3), priority=priority)
    batch, weights = next(memory.batches(Random(0)))
    urgent = torch.tensor([one.priority == 0.9 for one in batch])
    assert urgent.float().mean() == pytest.approx(0.9, abs=0.04)
    assert weights[~urgent].mean() / weights[urgent].mean() == pytest.approx(3)


def test_hindsight_drops_needless_steps_and_finds_the_other_orders():
    theorems = select(["triangle_angle_sum", "isosceles_angles", "law_of_sines"])
    assert set(shortest_plans(start(ISOSCELES), (2, 0, 1), theorems)) >= {(0, 1), (1, 0)}
    assert {len(plan) for plan in shortest_plans(start(ISOSCELES), (2, 0, 1), theorems)} == {2}
    memory, moves = remembering()
    look_back(memory, 0, moves)
    assert {steps: set(one.best) for (_, steps), one in memory.experiences.items()} == {
        (): {1, 2},
        ("triangle_angle_sum",): {2},
    }


def trainer_for(**changes):
    agent = Agent(width=8)
    env = GeometryEnv(FEW, observation=agent.encode, step_limit=6)
    return Trainer(BRIEF.but(batch_size=1, **changes), agent, env, torch.device("cpu"))


@pytest.mark.parametrize(("moves_per_step", "order"), [(1, "mumumumu"), (2, "mmummummummu"), (0, "m" * 12 + "uuuu")])
def test_updates_come_between_the_moves_that_are_made_in_the_environment(moves_per_step, order):
    trainer, events = trainer_for(moves_per_step=moves_per_step), []
    trainer.env.reward = lambda *_: events.append("m") or 0.0
    trainer.memory.config = trainer.config.but(probe=False)
    trainer.student.on_step = lambda: events.append("u")
    trainer.q_learning(trainer.student.agent, 2, 4, Random(0))
    assert "".join(events).startswith(order)


def test_the_target_network_stays_still_and_double_dqn_asks_the_student_to_choose():
    plain, double = trainer_for(target_every=50, double=False), trainer_for(target_every=50, double=True)
    graphs = [plain.student.agent.encode(start(one)) for one in FEW]
    before = plain.student.agent.predict(graphs)
    for trainer in (plain, double):
        trainer.config = trainer.student.config = trainer.config.but(learning_rate=0.1, anneal=False)
        trainer.q_learning(trainer.student.agent, 3, 10, Random(0))
    chosen = double.student.agent.predict(graphs).argmax(dim=1)
    assert not torch.equal(chosen, before.argmax(dim=1))
    torch.testing.assert_close(plain.value_of(graphs), before.amax(dim=1))
    torch.testing.assert_close(double.value_of(graphs), before[range(len(graphs)), chosen])


def test_a_short_run_learns_what_carries_over_to_new_problems():
    kinds = ["pythagoras", "triangle_angle_sum", "parallel_lines", "inscribed_angle", "isosceles_angles"]
    problems = [geokit.generate(seed, theorems=kinds[seed % 5]) for seed in range(90)]
    config = PRESETS["tiny"].but(imitation_episodes=30, imitation_steps=50, episodes_per_round=15, steps_per_round=60)
    run = train(config, problems=problems[:60], validation=problems[:5], device="cpu", progress=False)

    def strict(model):
        return geokit.evaluate(problems[60:], strategy="dqn", beam=1, tries=4, model=model).measures["strict"]

    assert [row["phase"] for row in run.metrics] == ["teacher", "imitation"] + ["dqn"] * 4
    assert strict(run.agent) >= 80 and strict("untrained") <= 40


@pytest.mark.parametrize(("changes", "stop"), [({}, 2), (EVERY_OPTION, 7), (AS_PRINTED, 4), (ABLATIONS["no-rl"], 6)])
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
