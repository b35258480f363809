"""Training the conditional GAN (the evolution paper, section 3.2).

It is a Wasserstein GAN (Arjovsky et al., 2017): a loss with no logarithms, RMSProp, and a clamped critic.
With `imitation`, the generator also learns by plain supervision to give the experts' own sequences a high probability.
"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, one_hot
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm.auto import tqdm

from geokit.learning.checkpoints import choose_device
from geokit.learning.experts import Expert, find_experts
from geokit.learning.gan import Critic, Generator, SequenceGan
from geokit.learning.ordered_generator import OrderedGenerator
from geokit.learning.problem_sets import problems_in
from geokit.search.successors import Successors
from geokit.storage import exclusive
from geokit.theorems import THEOREMS

CRITIC_WIDTH = 32


@dataclass(frozen=True, kw_only=True)
class GanConfig:
    steps: int = 1500  # of the generator
    critic_steps: int = 1  # for each of those
    batch: int = 64
    generator_rate: float = 3e-3
    critic_rate: float = 5e-4
    clamp: float = 0.01  # the bound on the critic's weights
    ordered: bool = True  # whether the generator writes one theorem after another, or all at once as the paper's does
    adversarial: float = 1.0  # the weight of the critic's score in the generator's loss
    imitation: float = 1.0  # the weight of the experts' log-likelihood, which the paper does not use
    top_predicates: int = 100  # the paper's k
    top_details: int = 160  # of `condition.count_details`, which the paper does not use
    length: int = 12  # the most theorems in a sequence; there are no more slots than the experts need
    width: int = 64  # of the generator
    seed: int = 0
    device: str = "auto"

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if name in ("adversarial", "imitation", "top_details"):
                if not value >= 0:
                    raise ValueError(f"{name} must be 0 or more, not {value}")
            elif name not in ("ordered", "seed", "device") and not value > 0:
                raise ValueError(f"{name} must be above 0, not {value}")
        if not (self.adversarial or self.imitation):
            raise ValueError("adversarial and imitation cannot both be 0: the generator would have no loss")
        if self.width % 2:
            raise ValueError(f"width must be even, not {self.width}")


# The shipped models, by name.
PRESETS = {
    "gan": GanConfig(),
    "gan-printed": GanConfig(
        generator_rate=1e-3, ordered=False, imitation=0, top_predicates=40, top_details=0, width=32
    ),
    "predictor": GanConfig(adversarial=0),
}


def train_gan(
    experts: Sequence[Expert],
    config: GanConfig | None = None,
    *,
    on_step: Callable[[dict[str, float]], object] | None = None,
    progress: bool = False,
) -> SequenceGan:
    """`on_step` is given the critic's Wasserstein `distance`, and `match`: how likely the expert's first theorem is."""
    config = config or GanConfig()
    if not experts:
        raise ValueError("there are no expert sequences to learn from: no problem was solved with a theorem")
    began = time.process_time()
    device = choose_device(config.device)
    chance = torch.Generator().manual_seed(config.seed)
    gan, critic = _untrained(experts, config)
    generator = gan.generator.to(device)
    critic.to(device)
    conditions = torch.stack([gan.condition({**one.predicates, **one.details}) for one in experts]).to(device)
    sequences = torch.tensor([_in_slots(one.theorems, gan) for one in experts]).to(device)
    penalty = gan.penalty().to(device)
    distance = torch.zeros(())  # as it stays if there is no critic
    generator_optimiser = torch.optim.RMSprop(generator.parameters(), config.generator_rate)
    critic_optimiser = torch.optim.RMSprop(critic.parameters(), config.critic_rate)
    # A GAN's weights wander, so what is kept is their moving average over about a tenth of the run.
    decay = 1 - 1 / (1 + config.steps / 10)
    average = AveragedModel(generator, multi_avg_fn=get_ema_multi_avg_fn(decay))

    for step in tqdm(range(1, config.steps + 1), desc="cGAN", leave=False, disable=not progress):
        for _ in range(config.critic_steps):
            batch = torch.randint(len(experts), (config.batch,), generator=chance)
            condition, expert = conditions[batch], sequences[batch]
            real = one_hot(expert, generator.symbols).float()
            if config.adversarial:  # the critic learns to score the experts' sequences above the generator's
                logits, symbols = generator.draw(condition, chance, penalty)
                fake = _straight_through(logits, symbols)
                distance = critic(condition, real).mean() - critic(condition, fake.detach()).mean()
                _descend(critic_optimiser, -distance)
                _clamp(critic, config.clamp)

        # The generator learns to raise the critic's score, and the probability of what the experts wrote.
        loss = torch.zeros((), device=device)
        if config.adversarial:
            loss -= config.adversarial * critic(condition, fake).mean()
        if config.imitation:
            logits = generator(condition, expert if config.ordered else chance)
            loss += config.imitation * cross_entropy(logits.mT, expert)
        _descend(generator_optimiser, loss)
        average.update_parameters(generator)
        if on_step:
            match = (logits.softmax(2) * real)[:, 0].sum(1).mean()
            on_step({"step": step, "distance": distance.item(), "match": match.item()})

    generator.load_state_dict(average.module.state_dict())
    generator.cpu().half().float().eval()  # rounded as it will be stored
    gan.training = asdict(config) | {"device": device.type, "experts": len(experts)}
    gan.training["cpu_seconds"] = round(time.process_time() - began, 1)
    return gan


def _untrained(experts: Sequence[Expert], config: GanConfig) -> tuple[SequenceGan, Critic]:
    predicates = _commonest((expert.predicates for expert in experts), config.top_predicates)
    predicates += _commonest((expert.details for expert in experts), config.top_details)
    sequences = [expert.theorems for expert in experts]
    theorems = tuple(dict.fromkeys(chain(THEOREMS, *sequences)))
    slots = min(config.length, max(map(len, sequences)))
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(config.seed)  # `torch.manual_seed` would reseed the GPUs too
        sizes = len(predicates), len(theorems) + 1, slots
        network = OrderedGenerator if config.ordered else Generator
        generator = network(*sizes, config.width)
        critic = Critic(*sizes, CRITIC_WIDTH)
        for weights in critic.parameters():
            nn.init.uniform_(weights, -config.clamp, config.clamp)
    return SequenceGan(generator, predicates, theorems, Successors.count(sequences)), critic


def _commonest(counts: Iterable[Mapping[str, int]], most: int) -> tuple[str, ...]:
    """The names that occur in the most problems."""
    uses = Counter(name for one in counts for name in one)
    return tuple(sorted(uses, key=lambda name: (-uses[name], name))[:most])


def _in_slots(sequence: Sequence[str], gan: SequenceGan) -> list[int]:
    """As symbols, and cut or filled up with blanks."""
    blank, slots = len(gan.theorems), gan.generator.slots
    symbols = [gan.theorems.index(name) for name in sequence] + [blank] * slots
    return symbols[:slots]


def _straight_through(logits: Tensor, symbols: Tensor) -> Tensor:
    """A draw that is one-hot like an expert's, so that blur can't give it away, with a softmax's gradient."""
    hard = one_hot(symbols, logits.shape[2])
    soft = logits.softmax(dim=2)
    return hard + (soft - soft.detach())


def _descend(optimiser: torch.optim.Optimizer, loss: Tensor) -> None:
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()


@torch.no_grad()
def _clamp(critic: Critic, limit: float) -> None:
    for weights in critic.parameters():
        weights.clamp_(-limit, limit)


def train_gan_on(sets: str, config: GanConfig | None = None, *, progress: bool = False, **spread: Any) -> SequenceGan:
    """Find the experts for sets such as "train" or "generated:200", and train. `spread` goes to `find_experts`."""
    config = config or GanConfig()
    choose_device(config.device)  # a missing one is refused before the search, not after
    seconds: list[float] = []
    with exclusive(spread.get("checkpoints")):
        experts = find_experts(problems_in(sets), progress=progress, on_problem=seconds.append, **spread)
        gan = train_gan(experts, config, progress=progress)
    gan.training |= {"problems": sets, "searched": len(seconds), "expert_seconds": round(sum(seconds), 1)}
    return gan
