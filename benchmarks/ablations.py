"""Train the agents of the ablation tables: python benchmarks/ablations.py [--jobs 2] [--device cuda]

The whole method and each ablation are trained under three seeds with the `study` preset, and written to models/.
Each run is saved under runs/ablations, so the same command carries on if it is stopped.
"""

import argparse
from functools import partial
from pathlib import Path

from geokit.learning.config import PRESETS
from geokit.learning.problem_sets import openings
from geokit.learning.training import train
from geokit.parallel import parallel_map
from geokit.reproduction.models import SEEDS, VARIANTS, changes_of

STUDY = PRESETS["study"]


def train_one(problems, validation, device, name):
    config = STUDY.but(**changes_of(name))
    out = Path("runs", "ablations", name)
    agent = train(config, problems=problems, validation=validation, out=out, device=device, progress=False).agent
    agent.network.half()  # twelve agents would otherwise be most of the package. They load in full precision
    return agent.save(Path("models", name))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--device", default="cpu")
    arguments = parser.parse_args()
    run = partial(train_one, openings(STUDY.problems), openings(STUDY.validation), arguments.device)
    names = [model + seed for seed in SEEDS for model in VARIANTS.values()]
    for path in parallel_map(run, names, jobs=arguments.jobs):
        print(f"Saved {path}", flush=True)


if __name__ == "__main__":
    main()
