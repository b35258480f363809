"""The whole of training: the detector first, since the ranker learns from what it finds."""

import json
from collections.abc import Iterator
from pathlib import Path

from safetensors.torch import save_file
from torch import nn
from tqdm import tqdm

from geokit.datasets.geometry3k import DatasetError, data_folder
from geokit.parsing.image.detection import FORMAT_VERSION, detect, load_detector
from geokit.parsing.image.picture import load_picture
from geokit.parsing.image.stages import read_stages
from geokit.parsing.image.training.detector import train_detector
from geokit.parsing.image.training.examples import IMP_LABELS, train_split
from geokit.parsing.image.training.ranker import Choice, choices, train_ranker
from geokit.problem import ProblemError


def save(model: nn.Module, path: Path) -> None:
    weights = {name: value.contiguous() for name, value in model.state_dict().items()}
    save_file(weights, path, {"version": str(FORMAT_VERSION)})


def ranker_examples(root: Path, detector: Path) -> Iterator[Choice]:
    labels = json.loads((root / IMP_LABELS).read_text(encoding="utf-8"))
    model = load_detector(detector)
    for path in tqdm(sorted(root.glob("train/*/img_diagram.png")), "reading the train split"):
        text = json.loads(path.with_name("data.json").read_text(encoding="utf-8"))["problem_text"]
        try:
            picture = load_picture(path)
            stages = read_stages(picture, detect(picture.pixels, model))
        except ProblemError:
            continue
        yield from choices(stages, labels[path.parent.name], text)


def train(out: Path, *, steps: int, seed: int = 0) -> None:
    root, detector = data_folder(), out / "diagram-detector.safetensors"
    if not all((root / entry).exists() for entry in ("train", "symbols", IMP_LABELS)):
        raise DatasetError(f"Geometry3K with its symbols is not in {root}: run `geokit fetch --symbols`")
    if steps <= 0 and not detector.exists():
        raise ValueError(f"there is no detector in {out} to keep: give a number of steps")
    out.mkdir(parents=True, exist_ok=True)
    for model in train_detector(train_split(root), steps=steps, seed=seed) if steps > 0 else ():
        save(model, detector)
    save(train_ranker(ranker_examples(root, detector), seed=seed), out / "diagram-ranker.safetensors")
