"""Apply every theorem to random exact figures. Fails on a false conclusion, or on a rule that never fires."""

import argparse
import json
import sys
from collections import Counter
from itertools import chain
from time import process_time

from geokit import THEOREMS
from geokit.checker.soundness import check_construction, check_figure, silent_rules


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0, help="the first figure's seed")
    parser.add_argument("--no-coordinates", action="store_true", help="arrange each figure by a model of its givens")
    parser.add_argument("--constructions", type=int, default=500, help="how many figures to add for the chase")
    arguments = parser.parse_args()
    figures = (
        check_figure(arguments.seed + n, coordinates=not arguments.no_coordinates) for n in range(arguments.count)
    )
    constructions = (check_construction(arguments.seed + n) for n in range(arguments.constructions))
    trials = []
    for trial in chain(figures, constructions):
        trials.append(trial)
        if trial.false:
            print(f"{trial.problem.id}: {trial.false[0]}\n  {json.dumps(trial.problem.to_dict())}", flush=True)
    unsound, silent = sum(bool(trial.false) for trial in trials), silent_rules(trials)
    rules = sum(len(theorem.rules) for theorem in THEOREMS.values())
    print(f"{len(trials)} figures, {sum(t.conclusions for t in trials)} conclusions, {process_time():.0f} s of CPU")
    print(f"figures with no conclusion: {sum(not trial.conclusions for trial in trials)}")
    print(f"figures with a false conclusion: {unsound}")
    print(f"rules fired: {rules - len(silent)} of {rules}")
    for theorem, reason in silent:
        print(f"  never: {theorem}: {reason}")
    for (theorem, reason), count in Counter(rule for t in trials for rule in sorted(t.fired)).most_common()[:-6:-1]:
        print(f"  on only {count} figures: {theorem}: {reason}")
    return int(unsound > 0 or bool(silent))


if __name__ == "__main__":
    sys.exit(main())
