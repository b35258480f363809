"""Models on disk: tensors in safetensors, and a JSON config that names the theorems. Nothing is pickled."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import safetensors
import safetensors.torch
import torch

from geokit.resources import resource
from geokit.storage import CHECKPOINT, write_whole

__all__ = ["Checkpoint", "choose_device", "find_checkpoint", "load_checkpoint", "save_checkpoint"]


class Checkpoint(NamedTuple):
    tensors: dict[str, torch.Tensor]
    theorems: tuple[str, ...]  # what the model's outputs stand for, so that a longer list of theorems leaves it usable
    config: dict[str, Any]


def save_checkpoint(
    path: str | Path,
    kind: str,
    tensors: Mapping[str, torch.Tensor],
    theorems: Iterable[str],
    config: Mapping[str, Any],
    *,
    readable: bool = True,
) -> Path:
    """Write NAME.safetensors, and if `readable`, NAME.json beside it for people.

    The config is also in the first file's header, and is loaded from there: one rename then replaces weights and
    config together, and a run that is killed at any moment leaves a whole checkpoint.
    """
    path = _with_suffix(Path(path))
    header = replace(CHECKPOINT, name=kind).header | {"theorems": list(theorems), "config": config}
    tensors = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    write_whole(path, safetensors.torch.save(tensors, metadata={"geokit": json.dumps(header)}))
    if readable:
        write_whole(path.with_suffix(".json"), json.dumps(header, indent=1) + "\n")
    return path


def load_checkpoint(model: str | Path, kind: str) -> Checkpoint:
    """Read a file, or a shipped model by its name. Raises `ValueError` if it is missing, damaged or of another kind."""
    path = find_checkpoint(model, kind)
    stored = replace(CHECKPOINT, name=kind)
    with stored.reading(path, safetensors.SafetensorError), safetensors.safe_open(path, "pt") as file:
        tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
        header = json.loads(file.metadata()["geokit"])
        content = stored.upgraded(header | {"tensors": tensors}, path)
        return Checkpoint(content["tensors"], tuple(content["theorems"]), content["config"])


def find_checkpoint(model: str | Path, kind: str = "") -> Path:
    """The file that a path or a shipped model's name, such as "dqn", stands for."""
    path = _with_suffix(Path(model))
    shipped = resource("models", path.name)
    if path.stem == model and shipped.is_file():
        return shipped
    if path.is_file():
        return path
    names = ", ".join(sorted(file.stem for file in resource("models").glob(f"{kind}*.safetensors")))
    raise ValueError(f"no model at {path}; the shipped ones are {names or 'missing'}")


def choose_device(name: str = "auto") -> torch.device:
    """CUDA or Apple's MPS when there is one, else the CPU. A device that is asked for by name must exist."""
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    usable = [kind for kind, there in present.items() if there]
    if name == "auto":
        name = usable[0]
    if name.partition(":")[0] not in usable:
        raise ValueError(f"there is no device {name!r} here: choose from auto, {', '.join(usable)}")
    return torch.device(name)


def _with_suffix(path: Path) -> Path:
    return path.with_name(path.name.removesuffix(".json").removesuffix(".safetensors") + ".safetensors")
