"""Train the detector on Geometry3K's train split and on generated figures."""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import median

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from geokit.parsing.image.network import BOX_CHANNELS, PADDING, Detector, as_input
from geokit.parsing.image.training.examples import Example, augment
from geokit.parsing.image.training.synthetic import random_figure

BATCH = 6
SIDE = 256
GENERATED_SHARE = 1.0  # generated figures to each real one
REAL_PER_ROUND = 240
FINE_TUNING_RATE = 0.3
GEOMETRY_WEIGHTS = torch.tensor([0.4, 0.4, 2, 2])[:, None, None]  # of a box's offset and log size


def _proportion(example: Example) -> float:
    height, width = example[0].shape[:2]
    return height / width


def batches(real: list[Example], rng: Random) -> Iterator[list[Example]]:
    """Endless batches of pictures of like proportions, so that little of the work goes into padding."""
    while True:
        chosen = rng.sample(real, min(len(real), REAL_PER_ROUND))
        seeds = [rng.getrandbits(32) for _ in range(int(len(chosen) * GENERATED_SHARE))]
        epoch = chosen + [(np.asarray(image), truth) for image, truth in map(random_figure, seeds)]
        epoch.sort(key=lambda example: _proportion(example) + rng.gauss(0, 0.05))
        groups = [epoch[start : start + BATCH] for start in range(0, len(epoch), BATCH)]
        yield from rng.sample(groups, len(groups))


def focal_loss(logits: Tensor, target: Tensor, known: Tensor | float = 1.0) -> Tensor:
    """CenterNet's Eq. 1: easy cells count for little, and so do those beside a peak."""
    p = logits.sigmoid()
    peak = target == 1
    missed = (1 - p) ** 2 * functional.softplus(-logits)
    invented = (1 - target) ** 4 * p**2 * functional.softplus(logits)
    return (torch.where(peak, missed, invented) * known).sum() / peak.sum().clamp(min=1)


def losses(model: Detector, batch: list[Example], rng: Random) -> Tensor:
    """For peaks, strokes, symbols, their boxes and their counts of strokes."""
    ratio = median(map(_proportion, batch))
    height, width = (round(0.9 * SIDE * ratio**power / PADDING) * PADDING for power in (0.6, -0.4))
    pictures, flags, targets = zip(*(augment(example, height, width, rng) for example in batch))
    want = {key: torch.from_numpy(np.stack([target[key] for target in targets])) for key in targets[0]}
    known = torch.from_numpy(np.stack(flags)).float()[:, :, None, None]
    maps, boxes = (output.contiguous() for output in model(as_input(np.stack(pictures))))
    heat, geometry, strokes = boxes.split(list(BOX_CHANNELS), dim=1)
    weight = want["weight"]
    counted = weight * (want["strokes"] >= 0)
    stroke_maps = functional.binary_cross_entropy_with_logits(maps[:, 2:], want["maps"][:, 2:], known[:, 2:])
    misplacement = ((geometry - want["geometry"]).abs() * GEOMETRY_WEIGHTS).sum(1)
    miscount = functional.cross_entropy(strokes, want["strokes"], ignore_index=-1, reduction="none")
    return torch.stack(
        [
            focal_loss(maps[:, :2], want["maps"][:, :2], known[:, :2]),
            30 * stroke_maps,
            1.5 * focal_loss(heat, want["heat"]),
            (misplacement * weight).sum() / weight.sum().clamp(min=1),
            0.5 * (miscount * counted).sum() / counted.sum().clamp(min=3),
        ]
    )


@torch.no_grad()
def muon_step(kernels: Sequence[Tensor], momenta: list[Tensor], rate: float) -> None:
    """Muon (Jordan et al., 2024): momentum, made orthogonal. Torch's own takes no convolution kernels."""
    for kernel, momentum in zip(kernels, momenta):
        assert kernel.grad is not None
        momentum.lerp_(kernel.grad, 0.07)
        x = kernel.grad.lerp(momentum, 0.93).flatten(1)
        x = x / (x.norm() + 1e-7)
        for _ in range(5):  # Newton-Schulz iteration
            gram = x @ x.T
            x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
        kernel.mul_(1 - 0.02 * rate).sub_(x.view(kernel.shape), alpha=rate)


def train_detector(
    real: list[Example], *, steps: int, seed: int = 0, start: Detector | None = None
) -> Iterator[Detector]:
    """Yields the model every hundred steps, and at the end, for the caller to save. `start` is one to fine-tune."""
    torch.manual_seed(seed)
    rng = Random(seed)
    model = Detector()
    peak_rate = 1.0
    if start is not None:
        model.load_state_dict(start.state_dict())
        peak_rate = FINE_TUNING_RATE
    model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    inner = [p for p in model.parameters() if p.ndim == 4 and min(p.shape[:2]) >= 16]
    rest = [p for p in model.parameters() if not any(p is q for q in inner)]
    adam = torch.optim.AdamW(rest, weight_decay=0.0)
    momenta = [torch.zeros_like(p) for p in inner]
    recent = []
    for step, batch in zip(range(1, steps + 1), batches(real, rng)):
        parts = losses(model, batch, rng)
        model.zero_grad()
        parts.sum().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 5)
        rate = peak_rate * min(step / 60, 1, 1.4 * (1 - step / steps) + 0.01)  # warm up, hold, then decay
        adam.param_groups[0]["lr"] = 6e-3 * rate
        adam.step()
        muon_step(inner, momenta, 0.012 * rate)
        recent.append(parts.detach())
        if step % 100 == 0 or step == steps:
            means = torch.stack(recent[-100:]).mean(0).numpy().round(3)
            print(f"step {step}: peaks, strokes, symbols, boxes, counts", means, flush=True)
            yield model
