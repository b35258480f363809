"""Table 4's "w/o RL". Its "w/o GLG" is in literals.py, and "w/o TP" is a reward with α = 0."""

from __future__ import annotations

from collections.abc import Iterator

from torch.nn.functional import cross_entropy

from geokit.learning.demonstrations import demonstrations
from geokit.learning.dqn import Round, Trainer
from geokit.search.baselines import at_random


def supervised_rounds(trainer: Trainer, done: int) -> Iterator[Round]:
    """As many steps on as many problems, spent on predicting random search's next theorem."""
    config, student = trainer.config, trainer.student
    problems = trainer.problems[: config.imitation_episodes + config.rounds * config.episodes_per_round]
    inputs, actions = demonstrations(student.agent, problems, trainer.theorems, at_random, config.seed)
    while trainer.steps_done < config.steps:
        steps = min(config.steps - trainer.steps_done, config.steps_per_round)
        loss = trainer.fit(student, inputs, actions, cross_entropy, steps, trainer.chance(done))
        yield Round("supervised", student.agent, loss)
        done += 1
