"""Models on disk: tensors in safetensors, and a JSON config that names the theorems. Nothing is pickled."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import safetensors
import safetensors.torch
import torch

from geokit.resources import resource

__all__ = ["Checkpoint", "choose_device", "find_checkpoint", "load_checkpoint", "save_checkpoint"]

VERSION = 1


class Checkpoint(NamedTuple):
    tensors: dict[str, torch.Tensor]
    theorems: tuple[str, ...]  # what the model's outputs stand for, so that a longer list of theorems leaves it usable
    config: dict[str, Any]


def save_checkpoint(
    path: str | Path, kind: str, tensors: Mapping[str, torch.Tensor], theorems: Iterable[str], config: Mapping[str, Any]
) -> Path:
    """Write NAME.safetensors, and NAME.json beside it for people to read.

    The config is also in the first file's header, and is loaded from there: one rename then replaces weights and
    config together, and a run that is killed at any moment leaves a whole checkpoint.
    """
    path = _with_suffix(Path(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    header = {"format": f"geokit-{kind}", "version": VERSION, "theorems": list(theorems), "config": config}
    tensors = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    write_atomically(path, safetensors.torch.save(tensors, metadata={"geokit": json.dumps(header)}))
    write_atomically(path.with_suffix(".json"), (json.dumps(header, indent=1) + "\n").encode())
    return path


def load_checkpoint(model: str | Path, kind: str) -> Checkpoint:
    """Read a file, or a shipped model by its name. Raises `ValueError` if it is missing, damaged or of another kind."""
    path = find_checkpoint(model, kind)
    try:
        with safetensors.safe_open(path, framework="pt") as file:
            header = json.loads(file.metadata()["geokit"])
            found, newer = header["format"], header["version"] > VERSION
            if found == f"geokit-{kind}" and not newer:
                tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
                return Checkpoint(tensors, tuple(header["theorems"]), header["config"])
    except (safetensors.SafetensorError, ValueError, LookupError, TypeError) as error:
        remedy = "restore it from a copy, or delete it and train again"
        raise ValueError(f"{path} is damaged, or is not a geokit checkpoint ({error}): {remedy}") from error
    if newer:
        raise ValueError(
            f"{path} was written by a newer geokit (format version {header['version']}): upgrade to read it"
        )
    raise ValueError(f"{path} holds a {found} model, not a geokit-{kind} one")


def find_checkpoint(model: str | Path, kind: str = "") -> Path:
    """The file that a path or a shipped model's name, such as "dqn", stands for."""
    path = _with_suffix(Path(model))
    shipped = [resource("models", path.name)] if isinstance(model, str) and path.stem == model else []
    for candidate in [*shipped, path]:
        if candidate.is_file():
            return candidate
    names = ", ".join(sorted(file.stem for file in resource("models").glob(f"{kind}*.safetensors")))
    raise ValueError(f"no model at {path}; the shipped ones are {names or 'missing'}")


def choose_device(name: str = "auto") -> torch.device:
    """CUDA or Apple's MPS when there is one, else the CPU. A device that is asked for by name must exist."""
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    usable = [kind for kind, there in present.items() if there]
    if name != "auto" and name.partition(":")[0] not in usable:
        raise ValueError(f"there is no device {name!r} here: choose from auto, {', '.join(usable)}")
    return torch.device(usable[0] if name == "auto" else name)


def write_atomically(path: Path, content: bytes) -> None:
    draft = path.with_name(path.name + ".partial")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _with_suffix(path: Path) -> Path:
    return path.with_name(path.name.removesuffix(".json").removesuffix(".safetensors") + ".safetensors")
