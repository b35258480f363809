"""Make each rule's conclusion false in turn, solve with it, and see that the checker rejects every proof that used it.

The replay calls the false rule too, so only the measuring can object. Each proof is checked twice: with the figure's
coordinates, and without. The rules of a chase need a model, and benchmarks/soundness.py tests
them on their premises alone. The exit status is 1 when one is accepted.
"""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from time import process_time

import geokit
from geokit.checker.soundness.mutations import false_solution, falsified, library, occasions


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000, help="how many random figures to look through")
    parser.add_argument("--proofs", type=int, default=3, help="how many false proofs are enough for a rule")
    parser.add_argument("--verbose", action="store_true", help="show the rejections that measuring did not make")
    arguments = parser.parse_args()
    reasons = dict.fromkeys(rule.reason for theorem in library() if not theorem.chases for rule in theorem.rules)
    proofs, outcomes = Counter(), Counter()
    for seed in range(arguments.count):
        for occasion in occasions(seed, {reason for reason in reasons if proofs[reason] < arguments.proofs}):
            reason = occasion.fact.reason
            if not (solution := false_solution(occasion)):
                continue
            proofs[reason] += 1
            with falsified(reason, library()):
                bare = replace(solution.problem, points={})
                verdicts = {"with": geokit.check(solution), "without": geokit.check_proof(bare, solution.proof)}
            for how, verdict in verdicts.items():
                outcome = "rejected by measuring" if "false of a figure" in verdict.why else "rejected otherwise"
                outcomes[how, "ACCEPTED" if verdict else outcome] += 1
                if verdict or (arguments.verbose and outcome != "rejected by measuring"):
                    print(f"figure {seed}, {how} coordinates, “{reason}”: {verdict}", flush=True)
    print(f"{proofs.total()} false proofs, for {len(+proofs)} of {len(reasons)} rules; {process_time():.0f} s of CPU")
    for (how, outcome), count in sorted(outcomes.items()):
        print(f"{count:6}  {how} coordinates: {outcome}")
    for reason in reasons:
        if not proofs[reason]:
            print(f"  no false proof: {reason}")
    return int(any(outcome == "ACCEPTED" for _, outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
