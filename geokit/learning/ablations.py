"""Table 4's "w/o RL". Its "w/o GLG" is in literals.py, and "w/o TP" is a reward with α = 0."""

from __future__ import annotations

from collections.abc import Iterator

from geokit.learning.demonstrations import demonstrations
from geokit.learning.dqn import Round, Trainer
from geokit.search.baselines import at_random


def supervised_rounds(trainer: Trainer, done: int) -> Iterator[Round]:
    """As many steps on as many problems, spent on predicting random search's next theorem."""
    config, student, env = trainer.config, trainer.student, trainer.env
    episodes = config.episodes_per_round or config.steps_per_round
    problems = env.openings[: config.imitation_episodes + config.rounds * episodes]
    inputs, actions = demonstrations(student.agent, problems, env.theorems, at_random, config.seed)
    while student.done < config.steps:
        steps = min(config.steps - student.done, config.steps_per_round)
        student.imitate(inputs, actions, steps, trainer.chance(done))
        yield Round("supervised", student.agent, student.mean_loss())
        done += 1
