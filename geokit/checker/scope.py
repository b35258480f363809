"""Whether proofs keep to a syllabus."""

from geokit.checker.verdict import Verdict
from geokit.engine import Proof
from geokit.solution import Solution
from geokit.syllabus import Syllabus


def of_proof(proof: Proof, syllabus: Syllabus) -> Verdict:
    for number, line in enumerate(proof, 1):
        if not syllabus.admits(line):
            fault = "needs trigonometry here, which is" if line.reason in syllabus else "is"
            return Verdict(number, f"“{line.reason}” {fault} not in {syllabus.title}")
    return Verdict()


def of_solution(solution: Solution, syllabus: Syllabus) -> Verdict:
    if not (verdict := of_proof(solution.proof or Proof(()), syllabus)):
        return verdict
    for what, others in (
        ("alternative", solution.alternatives),
        ("answer", solution.answers),
        ("part", solution.parts),
    ):
        for number, other in enumerate(others, 1):
            if not (verdict := of_solution(other, syllabus)):
                return Verdict(None, f"{what} {number}: {verdict}")
    return Verdict()
