"""Time Algorithm 1 at a preset's size: python benchmarks/training_speed.py --preset paper --device cuda [--steps 200]

The memory is filled first. Then the agent plays with one gradient step after each move, and the clock runs.
"""

import argparse
import time
from random import Random

import torch

from geokit.learning.agent import Agent
from geokit.learning.checkpoints import choose_device
from geokit.learning.config import PRESETS
from geokit.learning.dqn import Trainer
from geokit.learning.environment import GeometryEnv

WARM_UP = 3  # steps


class Enough(Exception):
    pass


def measure(config, problems, device, steps):
    device = choose_device(device)
    shape = {name: getattr(config, name) for name in ("layers", "heads", "width", "votes")}
    agent = Agent(**shape)
    env = GeometryEnv(problems, observation=agent.encode, step_limit=config.step_limit)
    trainer = Trainer(config.but(moves_per_step=1), agent, env, device)
    for number, opening in enumerate(env.openings[:500]):
        trainer.memory.visit(number, opening.start()).rewards[0] = -1
    times = []

    def note():
        trainer.student.losses[-1].item()  # waits for a GPU
        times.append(time.perf_counter())
        if len(times) == WARM_UP + steps:
            raise Enough

    trainer.student.on_step = note
    try:
        trainer.q_learning(agent, 10**6, 10**6, Random(0))
    except Enough:
        seconds = (times[-1] - times[WARM_UP - 1]) / steps
    where = f"{torch.get_num_threads()} CPU threads"
    if device.type == "cuda":
        where = f"{torch.cuda.get_device_name()}, at most {torch.cuda.max_memory_allocated() / 2**30:.1f} GB"
    print(
        f"{agent}\n{where}: {1000 * seconds:.0f} ms a step, {config.steps * seconds / 3600:.2f} hours for the preset's"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", choices=list(PRESETS), default="paper")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--steps", type=int, default=200)
    arguments = parser.parse_args()
    config = PRESETS[arguments.preset]
    measure(config, config.problems, arguments.device, arguments.steps)


if __name__ == "__main__":
    main()
