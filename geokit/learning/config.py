"""Everything that decides how an agent is trained. This module needs no torch."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from typing import Any

__all__ = ["ABLATIONS", "PRESETS", "TrainingConfig"]

# The paper's steps take about a second, and its σ is 60 s. Ours weigh about 7 conclusions: the penalty is the same 2%.
SIGMA = 400.0


@dataclass(frozen=True, kw_only=True)
class TrainingConfig:
    """The defaults are the `small` preset, which trains the shipped agent."""

    # Sets joined by "+": "generated:N", "builtin", a part of Geometry3K such as "train" or "val:text", or a file.
    problems: str = "train+generated:700"
    validation: str = "val"
    theorems: tuple[str, ...] | None = None  # None: all of the library's
    seed: int = 0

    reads: str = "graph"  # or "literals"
    layers: int = 3
    heads: int = 4
    width: int = 64

    teacher_problems: int = 500
    teacher_steps: int = 150
    imitation_episodes: int = 1800
    imitation_steps: int = 600
    rounds: int = 4  # each plays episodes, renews the targets, takes gradient steps, validates and saves
    episodes_per_round: int = 450
    steps_per_round: int = 550
    reinforcement: bool = True  # False: spend every step on imitating what random search finds

    batch_size: int = 32
    learning_rate: float = 3e-3
    anneal: bool = True  # warm the learning rate up, then let it fall in a straight line
    weight_decay: float = 0.05
    memory: int = 20_000  # states
    step_limit: int = 4
    probe: bool = True  # remember what every theorem does to a visited state, not just the chosen one

    epsilon: float = 0.1
    gamma: float = 0.5
    alpha: float = 1.0
    sigma: float = SIGMA
    penalty_as_printed: bool = False

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            least = 0 if field.name in ("seed", "rounds") else 1
            if field.type == "int" and (type(value) is not int or value < least):
                raise ValueError(f"{field.name} must be a whole number from {least} up, not {value!r}")
        rules = {
            "epsilon": (0 <= self.epsilon <= 1, "from 0 to 1"),
            "gamma": (0 <= self.gamma < 1, "at least 0 and under 1"),
            "alpha": (self.alpha >= 0, "0 or more"),
            "weight_decay": (self.weight_decay >= 0, "0 or more"),
            "sigma": (self.sigma > 0, "above 0"),
            "learning_rate": (self.learning_rate > 0, "above 0"),
            "reads": (self.reads in ("graph", "literals"), "graph or literals"),
            "width": (self.width % self.heads == 0, f"a multiple of the {self.heads} heads"),
            "theorems": (self.theorems is None or len(self.theorems) > 0, "at least one"),
        }
        for name, (holds, wanted) in rules.items():
            if not holds:
                raise ValueError(f"{name} must be {wanted}, not {getattr(self, name)!r}")

    @property
    def steps(self) -> int:
        """Gradient steps in all."""
        return self.teacher_steps + self.imitation_steps + self.rounds * self.steps_per_round

    def but(self, **changes: Any) -> TrainingConfig:
        """A copy with some settings changed."""
        return replace(self, **changes)


PRESETS = {
    # Seconds on one core, with nothing to download.
    "tiny": TrainingConfig(
        problems="generated:200",
        validation="builtin",
        layers=2,
        width=32,
        teacher_problems=60,
        teacher_steps=30,
        imitation_episodes=100,
        imitation_steps=100,
        rounds=4,
        episodes_per_round=50,
        steps_per_round=100,
        batch_size=16,
        learning_rate=5e-3,
        step_limit=3,
    ),
    "small": TrainingConfig(),
    # Section 5.1 and Appendix A: 44 M parameters, 2,000 steps of imitation, 50,000 of Q-learning. It wants a GPU.
    "paper": TrainingConfig(
        problems="train",
        layers=12,
        heads=12,
        width=768,
        teacher_steps=2000,
        imitation_episodes=2000,
        imitation_steps=2000,
        rounds=200,
        episodes_per_round=100,
        steps_per_round=250,
        learning_rate=3e-5,
        anneal=False,
        weight_decay=0.01,
        step_limit=30,
        probe=False,
    ),
}

# Table 4, as changes to any preset. Its fourth ablation, no agent, is the `low-first` strategy.
ABLATIONS: dict[str, dict[str, Any]] = {
    "no-glg": {"reads": "literals"},
    "no-rl": {"reinforcement": False},
    "no-time-penalty": {"alpha": 0.0},
}
