"""The GPU path. These run only where there is a CUDA device."""

import pickle

import numpy as np
import pytest
import torch

import geokit
from geokit.engine import start
from geokit.learning.agent import load_agent
from geokit.learning.config import PRESETS
from geokit.learning.training import train

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")
PROBLEMS = geokit.load_builtin()[8:40]


def test_an_agent_on_the_gpu_agrees_with_the_cpu_and_travels_without_it():
    states = [start(problem) for problem in PROBLEMS]
    agent = load_agent(device="cuda")
    assert agent.device.type == "cuda" and pickle.loads(pickle.dumps(agent)).device.type == "cpu"
    np.testing.assert_allclose(agent.q_table(states), load_agent().q_table(states), atol=0.1)
    assert geokit.solve(PROBLEMS[0], strategy="dqn", model=agent).status == "solved"


def test_a_pass_never_waits_for_the_gpu():
    agent = load_agent(device="cuda")
    batch = agent.batch([agent.encode(start(problem)) for problem in PROBLEMS])
    torch.cuda.set_sync_debug_mode("error")
    try:
        q = agent.network(batch)
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert q.isfinite().all()


def test_training_resumes_on_the_gpu_and_leaves_its_random_numbers_alone(tmp_path):
    def interrupt(row):
        if row["phase"] == "dqn":
            raise KeyboardInterrupt

    every_option = {"double": True, "n_step": 3, "priorities": 0.6}
    config = PRESETS["tiny"].but(teacher_steps=5, imitation_steps=5, rounds=2, steps_per_round=20, **every_option)
    config = config.but(imitation_episodes=20, episodes_per_round=10)
    options = {"problems": PROBLEMS, "validation": PROBLEMS[:5], "device": "cuda", "out": tmp_path, "progress": False}
    before = torch.cuda.get_rng_state()
    with pytest.raises(KeyboardInterrupt):
        train(config, callback=interrupt, **options)
    run = train(config, **options)
    assert run.metrics[-1]["step"] == config.steps and run.agent.device.type == "cuda"
    assert torch.equal(before, torch.cuda.get_rng_state())
