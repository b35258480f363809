"""Train the detector on Geometry3K's train split and on generated figures."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

import torch
from torch import Tensor
from torch.nn import functional

from geokit.parsing.image.network import BOX_CHANNELS, Detector, as_input
from geokit.parsing.image.training.batches import Batch, batches
from geokit.parsing.image.training.examples import Example

FINE_TUNING_RATE = 0.3
REPORT_EVERY = 500  # steps. Only a report makes the CPU wait for a GPU


def focal_loss(logits: Tensor, target: Tensor, known: Tensor | float = 1.0) -> Tensor:
    """CenterNet's Eq. 1: easy cells count for little, and so do those beside a peak."""
    p = logits.sigmoid()
    peak = target == 1
    missed = (1 - p) ** 2 * functional.softplus(-logits)
    invented = (1 - target) ** 4 * p**2 * functional.softplus(logits)
    return (torch.where(peak, missed, invented) * known).sum() / peak.sum().clamp(min=1)


def losses(model: Detector, want: Batch) -> Tensor:
    """For peaks, strokes, symbols, their boxes and their counts of strokes."""
    known = want["known"].float()[:, :, None, None]
    true_maps = want["maps"].float()
    maps, boxes = (output.contiguous() for output in model(as_input(want["picture"])))
    heat, geometry, strokes = boxes.split(list(BOX_CHANNELS), dim=1)
    weight = want["weight"]
    counted = weight * (want["strokes"] >= 0)
    stroke_maps = functional.binary_cross_entropy_with_logits(maps[:, 2:], true_maps[:, 2:], known[:, 2:])
    errors = (geometry - want["geometry"]).abs()
    misplacement = 0.4 * errors[:, :2].sum(1) + 2 * errors[:, 2:].sum(1)  # of a box's offset, and its log size
    miscount = functional.cross_entropy(strokes, want["strokes"], ignore_index=-1, reduction="none")
    return torch.stack(
        [
            focal_loss(maps[:, :2], true_maps[:, :2], known[:, :2]),
            30 * stroke_maps,
            1.5 * focal_loss(heat, want["heat"].float()),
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
            polynomial = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
            x = torch.addmm(x, polynomial, x, beta=3.4445)
        kernel.mul_(1 - 0.02 * rate).sub_(x.view(kernel.shape), alpha=rate)


def schedule(step: int, steps: int) -> float:
    """The share of the peak learning rate: warm up, hold, then decay."""
    return min(step / 60, 1, 1.4 * (1 - step / steps) + 0.01)


class Trainer:
    """A detector with its optimisers: Muon for the inner convolutions, and AdamW for the rest."""

    def __init__(self, model: Detector, device: torch.device, peak_rate: float) -> None:
        self.model = model.train().to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.peak_rate = peak_rate
        self.weights = list(model.parameters())
        self.inner = [p for p in self.weights if p.ndim == 4 and min(p.shape[:2]) >= 16]
        rest = [p for p in self.weights if not any(p is q for q in self.inner)]
        self.adam = torch.optim.AdamW(rest, weight_decay=0.0)
        self.momenta = [torch.zeros_like(p) for p in self.inner]

    def learn(self, batch: Batch, share: float) -> Tensor:
        """One step, at this share of the peak rate. Returns the losses."""
        parts = losses(self.model, batch)
        self.model.zero_grad()
        parts.sum().backward()
        torch.nn.utils.clip_grad_norm_(self.weights, 5)
        rate = self.peak_rate * share
        self.adam.param_groups[0]["lr"] = 6e-3 * rate
        self.adam.step()
        muon_step(self.inner, self.momenta, 0.012 * rate)
        return parts.detach()


def train_detector(
    real: list[Example],
    *,
    steps: int,
    seed: int = 0,
    start: Detector | None = None,
    batch_size: int = 6,
    workers: int = 0,
    device: torch.device | str = "cpu",
) -> Iterator[Detector]:
    """Yields the model at each report, and at the end, for the caller to save. `start` is one to fine-tune."""
    torch.manual_seed(seed)
    device = torch.device(device)
    model, peak_rate = Detector(), 1.0
    if start is not None:
        model, peak_rate = deepcopy(start), FINE_TUNING_RATE
    trainer = Trainer(model, device, peak_rate)
    stream = batches(real, batch_size=batch_size, workers=workers, seed=seed, pinned=device.type == "cuda")
    recent = []
    for step, batch in zip(range(1, steps + 1), stream):
        batch = {key: value.to(device, non_blocking=True) for key, value in batch.items()}
        recent.append(trainer.learn(batch, schedule(step, steps)))
        if step % REPORT_EVERY == 0 or step == steps:
            means = torch.stack(recent).mean(0).cpu().numpy().round(3)
            recent.clear()
            print(f"step {step}: peaks, strokes, symbols, boxes, counts", means, flush=True)
            yield trainer.model
