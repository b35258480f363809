"""Make each rule's conclusion false in turn, solve with it, and see that the checker rejects every proof that used it.

The replay calls the false rule too, so only the measuring can object. The rules are tried on random figures, whose
proofs are checked with coordinates and without, and then on the problems whose true proofs cite them. A chase
concludes only what holds on its model, so its rules give no false proof: benchmarks/soundness.py tests them on their
premises alone. The exit status is 1 when a false proof is accepted.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from time import process_time

import geokit
from geokit.checker import Verdict
from geokit.checker.soundness.mutations import false_proof, false_solution, falsified, library, occasions
from geokit.evaluation.run import cases_of

TYPED = ("club_rules.txt", "club_problems.txt", "school_proofs.txt")


def problems(sets: list[str]) -> Iterator[geokit.Problem]:
    for name in TYPED:
        for line in (Path(__file__).parents[1] / "tests" / "data" / name).read_text("utf-8").splitlines():
            if line and not line.startswith("#"):
                yield geokit.Problem(text=line.rpartition(" | ")[2])
    for name in sets:
        yield from (case.problem for case in cases_of(name))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["builtin"], metavar="SET", help="as for geokit evaluate")
    parser.add_argument("--count", type=int, default=300, help="how many random figures to look through")
    parser.add_argument("--proofs", type=int, default=3, help="how many false proofs are enough for a rule")
    arguments = parser.parse_args()
    reasons = dict.fromkeys(rule.reason for theorem in library() if not theorem.chases for rule in theorem.rules)
    proofs, outcomes = Counter(), Counter()

    def wanted() -> set[str]:
        return {reason for reason in reasons if proofs[reason] < arguments.proofs}

    def note(reason: str, how: str, verdict: Verdict) -> None:
        outcome = "rejected by measuring" if "false of a figure" in verdict.why else "rejected otherwise"
        outcomes[how, "ACCEPTED" if verdict else outcome] += 1
        if verdict:
            print(f"“{reason}”, {how}: {verdict}", flush=True)

    for seed in range(arguments.count):
        for occasion in occasions(seed, wanted()):
            reason = occasion.fact.reason
            if solution := false_solution(occasion):
                proofs[reason] += 1
                with falsified(reason, library()):
                    note(reason, "random figures", geokit.check(solution))
                    bare = replace(solution.problem, points={})
                    note(reason, "the same, without coordinates", geokit.check_proof(bare, solution.proof))
    for problem in problems(arguments.sets):
        solution = geokit.solve(problem, polish=False)
        for reason in sorted(wanted().intersection(line.reason for line in solution.proof or ())):
            with falsified(reason, library()):
                if proof := false_proof(solution, reason):
                    proofs[reason] += 1
                    note(reason, "problems", geokit.check_proof(solution.problem, proof))

    print(f"{proofs.total()} false proofs, for {len(+proofs)} of {len(reasons)} rules; {process_time():.0f} s of CPU")
    for (how, outcome), count in sorted(outcomes.items()):
        print(f"{count:6}  {how}: {outcome}")
    for reason in reasons:
        if not proofs[reason]:
            print(f"  no false proof: {reason}")
    return int(any(outcome == "ACCEPTED" for _, outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
