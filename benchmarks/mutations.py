"""Make each rule's conclusion false in turn, solve with it, and see that the checker rejects every proof that used it.

The replay calls the false rule too, so only the measuring can object. Each proof is checked twice: with the figure's
coordinates, and without. The exit status is 1 when one is accepted.
"""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from itertools import islice
from time import process_time

import geokit
from geokit.checker.soundness.mutations import all_rules, false_solution, falsified, figures_by_rule


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000, help="how many random figures to look through")
    parser.add_argument("--proofs", type=int, default=3, help="how many false proofs are enough for a rule")
    arguments = parser.parse_args()
    proofs, outcomes = Counter(), Counter()
    for problem, leads in islice(figures_by_rule(), arguments.count):
        for theorem, rule in all_rules():
            if rule.reason not in leads or proofs[rule] >= arguments.proofs:
                continue
            with falsified(theorem, rule):
                solution = false_solution(problem, leads[rule.reason], rule.reason)
                if solution is None:
                    continue
                bare = replace(solution.problem, points={})
                verdicts = {"with": geokit.check(solution), "without": geokit.check_proof(bare, solution.proof)}
            proofs[rule] += 1
            for how, verdict in verdicts.items():
                outcome = "rejected by measuring" if "false of a figure" in verdict.why else "rejected otherwise"
                outcomes[how, "ACCEPTED" if verdict else outcome] += 1
                if verdict:
                    print(f"{problem.id}, {how} coordinates, “{rule.reason}”: {verdict}", flush=True)
    print(f"{proofs.total()} false proofs, of {len(+proofs)} rules in {len(all_rules())}; {process_time():.0f} s of CPU")
    for (how, outcome), count in sorted(outcomes.items()):
        print(f"{count:6}  {how} coordinates: {outcome}")
    for theorem, rule in all_rules():
        if not proofs[rule]:
            print(f"  no false proof: {theorem.name}: {rule.reason}")
    return int(any(outcome == "ACCEPTED" for _, outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
