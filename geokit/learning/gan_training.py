"""Training the conditional GAN as a Wasserstein GAN (Arjovsky et al., 2017): no logarithms, RMSProp, and clamping."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm.auto import tqdm

from geokit.learning.checkpoints import choose_device
from geokit.learning.demonstrations import problems_in
from geokit.learning.experts import Expert, find_experts
from geokit.learning.gan import Critic, Generator, SequenceGan, gumbel_noise
from geokit.search.successors import Successors
from geokit.theorems import THEOREMS

__all__ = ["GanConfig", "train_gan", "train_gan_on"]


@dataclass(frozen=True, kw_only=True)
class GanConfig:
    steps: int = 2500  # of the generator
    critic_steps: int = 1  # for each of those
    batch: int = 64
    generator_rate: float = 1e-3
    critic_rate: float = 5e-4
    clamp: float = 0.01
    top_predicates: int = 40  # the paper's k
    length: int = 30  # the most theorems in a sequence; there are no more slots than the experts need
    width: int = 32
    seed: int = 0
    device: str = "auto"

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if name not in ("seed", "device") and not value > 0:
                raise ValueError(f"{name} must be above 0, not {value}")
        if self.width % 2:
            raise ValueError(f"width must be even, not {self.width}")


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
    began, device = time.process_time(), choose_device(config.device)
    chance = torch.Generator().manual_seed(config.seed)
    gan, critic = _untrained(experts, config)
    generator, critic = gan.generator.to(device), critic.to(device)
    conditions = torch.stack([gan.condition(expert.predicates) for expert in experts]).to(device)
    sequences = _one_hot([expert.theorems for expert in experts], gan.theorems, generator.slots).to(device)
    generator_optimiser = torch.optim.RMSprop(generator.parameters(), config.generator_rate)
    critic_optimiser = torch.optim.RMSprop(critic.parameters(), config.critic_rate)
    average = AveragedModel(generator, multi_avg_fn=get_ema_multi_avg_fn(1 - 1 / (1 + config.steps / 10)))

    for step in tqdm(range(1, config.steps + 1), desc="cGAN", leave=False, disable=not progress):
        for _ in range(config.critic_steps):
            batch = torch.randint(len(experts), (config.batch,), generator=chance)
            condition, real = conditions[batch], sequences[batch]
            with torch.no_grad():
                fake = _draw(generator(condition, chance), chance)
            distance = critic(condition, real).mean() - critic(condition, fake).mean()
            _descend(critic_optimiser, -distance)
            _clamp(critic, config.clamp)
        logits = generator(condition, chance)
        _descend(generator_optimiser, -critic(condition, _draw(logits, chance)).mean())
        average.update_parameters(generator)
        if on_step:
            match = (logits.softmax(2) * real)[:, 0].sum(1).mean()
            on_step({"step": step, "distance": distance.item(), "match": match.item()})

    generator.load_state_dict(average.module.state_dict())
    generator.cpu().eval()
    gan.training = asdict(config) | {"device": device.type, "experts": len(experts)}
    gan.training["cpu_seconds"] = round(time.process_time() - began, 1)
    return gan


def train_gan_on(sets: str, config: GanConfig | None = None, *, progress: bool = False, **spread: Any) -> SequenceGan:
    """Find the experts for sets such as "train" or "generated:200", and train. `spread` goes to `find_experts`."""
    config = config or GanConfig()
    choose_device(config.device)  # a missing one is refused before the search, not after
    seconds: list[float] = []
    experts = find_experts(problems_in(sets), progress=progress, on_problem=seconds.append, **spread)
    gan = train_gan(experts, config, progress=progress)
    gan.training |= {"problems": sets, "searched": len(seconds), "expert_seconds": round(sum(seconds), 1)}
    return gan


def _untrained(experts: Sequence[Expert], config: GanConfig) -> tuple[SequenceGan, Critic]:
    uses = Counter(name for expert in experts for name in expert.predicates)
    predicates = tuple(sorted(uses, key=lambda name: (-uses[name], name))[: config.top_predicates])
    theorems = tuple(dict.fromkeys([*THEOREMS, *(name for expert in experts for name in expert.theorems)]))
    slots = min(config.length, max(len(expert.theorems) for expert in experts))
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(config.seed)
        sizes = len(predicates), len(theorems) + 1, slots, config.width
        generator, critic = Generator(*sizes), Critic(*sizes)
        for weights in critic.parameters():
            nn.init.uniform_(weights, -config.clamp, config.clamp)
    return SequenceGan(generator, predicates, theorems, Successors.count(expert.theorems for expert in experts)), critic


def _one_hot(sequences: Sequence[Sequence[str]], theorems: Sequence[str], slots: int) -> Tensor:
    blank = len(theorems)
    rows = [([*map(theorems.index, sequence)] + [blank] * slots)[:slots] for sequence in sequences]
    return nn.functional.one_hot(torch.tensor(rows), blank + 1).float()


def _draw(logits: Tensor, chance: torch.Generator) -> Tensor:
    """One-hot like an expert's sequence, so that blur can't give it away, yet with the gradient of a softmax."""
    drawn, soft = (logits + gumbel_noise(logits, chance)).argmax(dim=2), logits.softmax(dim=2)
    return nn.functional.one_hot(drawn, logits.shape[2]) + (soft - soft.detach())


def _descend(optimiser: torch.optim.Optimizer, loss: Tensor) -> None:
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()


@torch.no_grad()
def _clamp(critic: Critic, limit: float) -> None:
    for weights in critic.parameters():
        weights.clamp_(-limit, limit)
