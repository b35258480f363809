"""Everything that decides how an agent is trained. This module needs no torch."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from typing import Any

__all__ = ["ABLATIONS", "AS_PRINTED", "PRESETS", "TrainingConfig"]

# The paper's steps take about a second, and its σ is 60 s. Ours weigh about 7 conclusions: the penalty is the same 2%.
SIGMA = 400.0


@dataclass(frozen=True, kw_only=True)
class TrainingConfig:
    """The defaults are the `small` preset."""

    # Sets joined by "+": "generated:N", "chains:N", "textbook:N", "builtin", a split such as "train", or a file.
    problems: str = "train+generated:700"
    validation: str = "val"
    theorems: tuple[str, ...] | None = None  # None: all of the library's
    seed: int = 0

    # The Q-network (section 4.2.3).
    reads: str = "graph"  # or "literals"
    layers: int = 3
    heads: int = 4
    width: int = 64
    votes: bool = True  # every node scores every theorem, and not [GRAPH] alone

    # The three phases (section 5.1.2). A teacher network copies low-first search, and plays `imitation_episodes`.
    # The student learns Q-values from those. Then it plays and learns by itself. A step is a gradient step.
    teacher_problems: int = 500
    teacher_steps: int = 150
    imitation_episodes: int = 1800
    imitation_steps: int = 600
    rounds: int = 4  # of Q-learning, each measured and saved
    episodes_per_round: int = 450  # with 0, a round plays until its steps are taken
    steps_per_round: int = 550
    moves_per_step: int = 4  # Algorithm 1 has 1. With 0 a round plays first and learns after: fitted Q-iteration
    target_every: int = 100  # steps between two copies to the target network
    reinforcement: bool = True  # False: the loop of ablations.py imitates what random search finds

    # AdamW, and the experience that it learns from.
    batch_size: int = 32
    learning_rate: float = 3e-3
    anneal: bool = True  # warm the learning rate up, then let it fall in a straight line
    weight_decay: float = 0.05
    memory: int = 20_000  # states in the replay buffer
    step_limit: int = 20  # tries in an episode
    validation_tries: int = 5

    # What is added to Algorithm 1. `AS_PRINTED` turns it all off.
    double: bool = False  # Double DQN
    n_step: int = 1  # the moves whose rewards go into one target
    priorities: float = 0.6  # the exponent of prioritised replay
    probe: bool = True  # try every theorem on a visited state, not just the chosen one
    self_imitation: float = 0.08  # the weight of the loss in hindsight.py

    epsilon: float = 0.1  # the share of moves that are random (Algorithm 1)
    gamma: float = 0.5  # the discount (Eq. 7)
    alpha: float = 1.0  # the weight of the time penalty (Eq. 1)
    sigma: float = SIGMA  # its time scale
    penalty_as_printed: bool = False
    useless: float = -1.0  # the reward for a theorem that adds nothing

    def __post_init__(self) -> None:
        _validate(self)

    @property
    def steps(self) -> int:
        """Gradient steps in all."""
        return self.teacher_steps + self.imitation_steps + self.rounds * self.steps_per_round

    @property
    def student_steps(self) -> range:
        """Those that are not the teacher's."""
        return range(self.teacher_steps if self.reinforcement else 0, self.steps)

    def but(self, **changes: Any) -> TrainingConfig:
        """A copy with some settings changed."""
        return replace(self, **changes)


def _validate(config: TrainingConfig) -> None:
    def require(name: str, holds: bool, wanted: str) -> None:
        if not holds:
            raise ValueError(f"{name} must be {wanted}, not {getattr(config, name)!r}")

    may_be_zero = ("seed", "rounds", "teacher_steps", "episodes_per_round", "moves_per_step")
    for field in fields(config):
        if field.type == "int":
            value = getattr(config, field.name)
            least = 0 if field.name in may_be_zero else 1
            require(field.name, type(value) is int and value >= least, f"a whole number from {least} up")
    plays = config.episodes_per_round > 0 or config.moves_per_step > 0
    require("episodes_per_round", plays, "above 0 when moves_per_step is 0")
    require("epsilon", 0 <= config.epsilon <= 1, "from 0 to 1")
    require("gamma", 0 <= config.gamma < 1, "at least 0 and under 1")
    for name in ("alpha", "weight_decay", "priorities", "self_imitation"):
        require(name, getattr(config, name) >= 0, "0 or more")
    require("useless", config.useless <= 0, "0 or less")
    require("sigma", config.sigma > 0, "above 0")
    require("learning_rate", config.learning_rate > 0, "above 0")
    require("reads", config.reads in ("graph", "literals"), "graph or literals")
    require("width", config.width % config.heads == 0, f"a multiple of the {config.heads} heads")
    require("theorems", config.theorems is None or len(config.theorems) > 0, "at least one")


AS_PRINTED: dict[str, Any] = {
    "votes": False,
    "episodes_per_round": 0,
    "moves_per_step": 1,
    "double": False,
    "n_step": 1,
    "priorities": 0.0,
    "probe": False,
    "self_imitation": 0.0,
}

PRESETS = {
    # Half a minute on one core, with nothing to download.
    "tiny": TrainingConfig(
        problems="generated:200",
        validation="builtin",
        layers=2,
        width=32,
        teacher_problems=60,
        teacher_steps=30,
        imitation_episodes=60,
        imitation_steps=60,
        rounds=4,
        episodes_per_round=60,
        steps_per_round=110,
        moves_per_step=2,
        target_every=30,
        batch_size=16,
        learning_rate=5e-3,
        step_limit=10,
    ),
    "small": TrainingConfig(),
    # What ships.
    "deep": TrainingConfig(
        problems="train+formalgeo:train+generated:800+chains:1000+textbook:2500",
        validation="deep:val",
        imitation_episodes=700,
        imitation_steps=300,
        rounds=8,
        episodes_per_round=1100,
        steps_per_round=1000,
        validation_tries=20,
        priorities=0.0,
    ),
    # A tenth of that, for comparing options and ablations under several seeds.
    "study": TrainingConfig(
        problems="train+formalgeo:train+textbook:1000",
        validation="deep:val",
        validation_tries=20,
        width=48,
        teacher_problems=200,
        teacher_steps=100,
        imitation_episodes=300,
        imitation_steps=200,
        rounds=2,
        episodes_per_round=600,
        steps_per_round=750,
        priorities=0.0,
    ),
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
        steps_per_round=250,
        target_every=250,
        learning_rate=3e-5,
        anneal=False,
        weight_decay=0.01,
        step_limit=30,
        **AS_PRINTED,
    ),
}

# Table 4, as changes to any preset. Its fourth ablation, no agent, is the `low-first` strategy.
ABLATIONS: dict[str, dict[str, Any]] = {
    "no-glg": {"reads": "literals"},
    "no-rl": {"reinforcement": False},
    "no-time-penalty": {"alpha": 0.0},
}
