"""A line of algebra: it follows, it follows from what lies beneath its premises too, and it is not padded."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence

from geokit.checker import numeric
from geokit.engine import Equation, Proof, Relation
from geokit.engine.algebra import Algebra
from geokit.engine.proof.entailment import MOST_PRUNED, entails, filled_in
from geokit.engine.proof.notation import write
from geokit.engine.proof.working import valued_by
from geokit.engine.statements import BOUNDS, Statement, quantities_in


def objection(proof: Proof, number: int) -> str | None:
    line = proof.lines[number]
    claim = Equation(*line.statement)  # type: ignore[arg-type]
    cited = [proof.lines[premise].statement for premise in line.premises]
    if why := numeric.objection(cited, [claim, *line.put_in, *filter(None, [line.worked]), *line.simplified]):
        return why
    for root, because in line.rejected:
        if not _is_another_root(root, claim, line.worked) or (isinstance(because, Relation) and because not in cited):
            return f"it rejects {write(root)}, which is no other root of its equation, or for a reason that it lacks"
    # Two equations that are each nearly true can meet far from the truth, so the checker's tolerance must not add up.
    beneath = [proof.lines[premise].statement for premise in sorted(_beneath(proof, line.premises))]
    if set(beneath) != set(cited) and (why := numeric.objection(beneath, [claim])):
        return f"traced back past the algebra that it cites, {why}"
    if needless := unrelated(cited, [claim]):
        return padded_with(needless[0])
    return None


def _is_another_root(root: Equation, claim: Equation, worked: Equation | None) -> bool:
    if worked is None or root.left is not claim.left or not valued_by(root) or entails([claim], root):
        return False
    left, right = (Algebra().value(side) for side in filled_in(worked, {root.left: root.right}))  # type: ignore[dict-item]
    return left is None or right is None or math.isclose(left, right, rel_tol=1e-6, abs_tol=1e-6)


def padded_with(premise: Statement) -> str:
    return f"it is padded: it cites {write(premise)}, which it does not need"


def _beneath(proof: Proof, numbers: Iterable[int]) -> set[int]:
    """These lines, with each line of algebra that gives no plain value replaced by what it rests on."""
    found = set(numbers)
    for number in reversed(range(max(found, default=-1) + 1)):
        line = proof.lines[number]
        if number in found and line.kind == "algebra" and not valued_by(line.statement):
            found = found - {number} | set(line.premises)
    return found


def unrelated(cited: Sequence[Statement], claims: Sequence[Statement]) -> list[Statement]:
    """The cited statements that no chain of shared quantities ties to the claims."""
    reached = {quantity for claim in claims for quantity in quantities_in(claim)}
    rest = list(cited)
    while near := [statement for statement in rest if not reached.isdisjoint(quantities_in(statement))]:
        reached.update(quantity for statement in near for quantity in quantities_in(statement))
        rest = [statement for statement in rest if statement not in near]
    return rest


def surplus(proof: Proof) -> Iterator[str]:
    """Citations that bear on a line of algebra, though it follows without them. They make no proof unsound."""
    for number, line in enumerate(proof, 1):
        if line.kind != "algebra" or len(line.premises) > MOST_PRUNED:
            continue
        claim = Equation(*line.statement)  # type: ignore[arg-type]
        for premise in line.premises:
            statement = proof.lines[premise].statement
            rest = [proof.lines[other].statement for other in line.premises if other != premise]
            # A value that is put into another equation is never surplus, even if it cancels there; nor is a bound.
            if statement[0] in BOUNDS or valued_by(statement):
                continue
            if entails(rest, claim) and numeric.objection(rest, [claim]) is None:
                yield f"line {number} does not need line {premise + 1}"
                break
