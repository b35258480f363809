"""What each option adds to Algorithm 1: python benchmarks/training_options.py [--jobs 2] [--device cuda]

Every variant is trained under three seeds, with the `study` preset's problems and gradient steps.
It writes results/training-options.json, from which the reproduction makes its table. Each run is saved
under runs/options, so the same command carries on if it is stopped. Delete that folder after a change to the library.
"""

import argparse
import json
from functools import partial
from pathlib import Path

from geokit.learning.config import AS_PRINTED, PRESETS
from geokit.learning.problem_sets import openings
from geokit.learning.training import train
from geokit.parallel import parallel_map

SEEDS = range(3)
STUDY = PRESETS["study"]
# An update after every move spends the steps on a few episodes. So the options are added to a plain variant that keeps
# the preset's episodes and rate of updates, and its votes.
KEPT = ("episodes_per_round", "moves_per_step", "votes")
PLAIN = {name: value for name, value in AS_PRINTED.items() if name not in KEPT}
OPTIONS = {
    "Double DQN": {"double": True},
    "3-step returns": {"n_step": 3},
    "priorities": {"priorities": 0.6},
    "probing": {"probe": True},
    "self-imitation": {"self_imitation": STUDY.self_imitation},
}
BOTH = PLAIN | OPTIONS["probing"] | OPTIONS["self-imitation"]
VARIANTS = {
    "Algorithm 1 as printed": AS_PRINTED,
    "plain": PLAIN,
    **{f"with {name}": PLAIN | changes for name, changes in OPTIONS.items()},
    "with probing and self-imitation": BOTH,
    "with those and priorities": BOTH | OPTIONS["priorities"],
    "with all five": {name: value for changes in OPTIONS.values() for name, value in changes.items()},
    "with those three, and no votes": BOTH | OPTIONS["priorities"] | {"votes": False},
}


def measure(problems, validation, device, job):
    label, seed = job
    config = STUDY.but(**VARIANTS[label], seed=seed)
    out = Path("runs", "options", f"{label.replace(' ', '-')}-seed{seed}")
    last = train(config, problems=problems, validation=validation, out=out, device=device, progress=False).metrics[-1]
    return {"seed": seed, "solved": last["validation"], "tries": last["tries"], "seconds": last["seconds"]}


def save(runs, device, path):
    """`runs` has each (label, seed)'s measures."""
    variants = {
        label: {"changes": changes, "runs": [runs[label, seed] for seed in SEEDS]}
        for label, changes in VARIANTS.items()
    }
    about = {"validation": STUDY.validation, "tries": STUDY.validation_tries, "device": device}
    path.write_text(json.dumps(about | {"variants": variants}, indent=1) + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--out", type=Path, default=Path("results", "training-options.json"))
    arguments = parser.parse_args()
    run = partial(measure, openings(STUDY.problems), openings(STUDY.validation), arguments.device)
    jobs = [(label, seed) for seed in SEEDS for label in VARIANTS]
    save(dict(zip(jobs, parallel_map(run, jobs, jobs=arguments.jobs))), arguments.device, arguments.out)


if __name__ == "__main__":
    main()
