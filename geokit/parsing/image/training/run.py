"""The whole of training: the detector first, since the ranker learns from what it finds."""

from collections.abc import Iterator
from pathlib import Path

from tqdm import tqdm

from geokit.datasets.geometry3k import DatasetError, data_folder, load_cases
from geokit.parsing.image.detection import detect, load_detector
from geokit.parsing.image.picture import load_picture
from geokit.parsing.image.stages import read_stages
from geokit.parsing.image.training.detector import train_detector
from geokit.parsing.image.training.examples import IMP_LABELS, imp_labels, train_split
from geokit.parsing.image.training.ranker import RankerExample, examples_in, train_ranker
from geokit.parsing.image.training.second_opinion import SecondOpinion
from geokit.parsing.image.weights import DETECTOR_FILE, RANKER_FILE, write_weights
from geokit.problem import ProblemError


def ranker_examples(root: Path, detector: Path) -> Iterator[RankerExample]:
    labels = imp_labels(root)
    model = load_detector(detector)
    pairs = zip(load_cases("train", "text", folder=root), load_cases("train", "annotated", folder=root))
    for imp, original in tqdm(list(pairs), "reading the train split"):
        name = str(imp.problem.id)
        try:
            picture = load_picture(root / "train" / name / "img_diagram.png")
            stages = read_stages(picture, detect(picture.pixels, model))
        except ProblemError:
            continue
        second = SecondOpinion(stages, imp.problem.blind(), original.problem.blind())
        yield from examples_in(stages, labels[name], imp.problem.text, second)


def train(
    out: Path,
    *,
    steps: int,
    seed: int = 0,
    fine_tune: Path | None = None,
    batch_size: int = 6,
    workers: int = 0,
    device: str = "cpu",
) -> None:
    """`fine_tune` is a detector to start from. It will find much what it found before, so its ranker is kept."""
    root = data_folder()
    detector = out / DETECTOR_FILE
    if not all((root / entry).exists() for entry in ("train", "symbols", IMP_LABELS)):
        raise DatasetError(f"Geometry3K with its symbols is not in {root}: run `geokit fetch --symbols`")
    if steps <= 0 and not detector.exists():
        raise ValueError(f"there is no detector in {out} to keep: give a number of steps")
    out.mkdir(parents=True, exist_ok=True)
    if steps > 0:
        start = load_detector(fine_tune) if fine_tune else None
        snapshots = train_detector(
            train_split(root),
            steps=steps,
            seed=seed,
            start=start,
            batch_size=batch_size,
            workers=workers,
            device=device,
        )
        for model in snapshots:
            write_weights(model, detector)
    if steps <= 0 or not fine_tune:
        write_weights(train_ranker(ranker_examples(root, detector), seed=seed), out / RANKER_FILE)
