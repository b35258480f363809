"""FormalGeo7K, version 1: 6,981 school problems formalised by Zhang et al. ("FormalGeo", 2023).

The data is not part of geokit. `geokit fetch formalgeo` downloads it.
"""

import json
import os
import random
from dataclasses import replace
from pathlib import Path

from platformdirs import user_cache_path

from geokit.files.geometry3k import DatasetError
from geokit.problem import Problem
from geokit.storage import DAMAGE

__all__ = ["PROBLEMS", "formalgeo_folder", "load_formalgeo", "splits"]

PROBLEMS = "problems.jsonl"  # each problem's own JSON object, one a line
SIZE = 6981
SEED = 619
# These have a slip of syntax in a statement. The benchmark leaves them without a key, so they count as misses.
MALFORMED = {"502", "1246", "1302", "1313", "1518", "1806", "1924", "2751"}


def formalgeo_folder() -> Path:
    """Where FormalGeo7K is kept: the folder that GEOKIT_FORMALGEO names, else one in the user's cache."""
    if chosen := os.environ.get("GEOKIT_FORMALGEO"):
        return Path(chosen).expanduser()
    return user_cache_path("geokit", appauthor=False) / "formalgeo7k"


def splits() -> dict[str, list[int]]:
    """The ids of each split, 3 : 1 : 1. A fifth are drawn for test, and then a fifth for val."""
    chance = random.Random(SEED)
    rest = list(range(1, SIZE + 1))
    drawn = {}
    for name in ("test", "val"):
        drawn[name] = sorted(chance.sample(rest, SIZE // 5))
        rest = sorted(set(rest).difference(drawn[name]))
    return {"train": rest, "val": drawn["val"], "test": drawn["test"]}


def load_formalgeo(
    split: str, *, every: int = 1, with_geometry3k: bool = True, folder: str | Path | None = None
) -> list[Problem]:
    """The problems of the "train", "val" or "test" split, or every n-th of them. Raises DatasetError.

    Two in five were taken from Geometry3K, from its test split too, so training goes without those.
    """
    ids = splits()
    if split not in ids:
        raise ValueError(f"unknown split {split!r} of FormalGeo7K: choose from {', '.join(ids)}")
    path = Path(folder or formalgeo_folder()) / PROBLEMS
    if not path.is_file():
        raise DatasetError(f"there is no {path}: run `geokit fetch formalgeo`, or set GEOKIT_FORMALGEO")
    try:
        entries = {entry["problem_id"]: entry for entry in map(json.loads, path.read_bytes().splitlines())}
        chosen = [entries[number] for number in ids[split][::every]]
        if not with_geometry3k:
            chosen = [entry for entry in chosen if not entry["source"].lower().startswith("geometry3k")]
        problems = list(map(Problem.from_dict, chosen))
    except (OSError, *DAMAGE) as error:
        cause = f"{path} is damaged or incomplete ({error!r})"
        raise DatasetError(f"{cause}: run `geokit fetch formalgeo --force` for a fresh copy") from error
    return [replace(problem, answer=None) if problem.id in MALFORMED else problem for problem in problems]
