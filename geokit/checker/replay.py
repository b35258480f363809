"""Each line of a proof again, from the lines that it cites and from nothing else."""

from __future__ import annotations

import math
from collections.abc import Iterable

from geokit.checker import algebra, chasing, numeric, rules
from geokit.checker.loosening import needs_more
from geokit.checker.verdict import Verdict
from geokit.engine import Equation, Proof, ProofLine, Relation, Theorem
from geokit.engine.actions import IN_THIS_CASE
from geokit.engine.auxiliary.kinds import is_let
from geokit.engine.chasing import CHASES
from geokit.engine.criteria import CRITERIA
from geokit.engine.definitions import ARRANGEMENT, MEANINGS
from geokit.engine.figure import Figure
from geokit.engine.givens import Reading
from geokit.engine.proof.folding import unfolded
from geokit.engine.proof.lines import ALGEBRA_REASONS
from geokit.engine.proof.notation import write, write_value
from geokit.engine.proof.shortcuts import SHORTCUTS, meaning, radii_drawn
from geokit.engine.proof.spelling import is_a_name_of
from geokit.engine.proof.working import valued_by
from geokit.engine.statements import Quantity, Statement, claim_of, quantities
from geokit.problem import Problem
from geokit.theorems import THEOREMS
from geokit.theorems.chasing.auxiliary import auxiliary_point

SUPPOSED = "supposed"  # the reason on the line that takes one root of an equation, in an answer to an ambiguous problem


def states_the_case(line: ProofLine) -> bool:
    """Whether it says which root of an equation the proof treats, by its value or by a bound."""
    if line.kind != "given":
        return False
    match line.statement:
        case Relation("less", (Quantity(), limit) | (limit, Quantity())):
            return line.reason == IN_THIS_CASE and not any(quantities(limit))
    return line.reason == SUPPOSED and valued_by(line.statement) is not None


def value_proved(proof: Proof) -> float:
    return numeric.evaluate(proof.lines[-1].statement[1], {})  # type: ignore[arg-type]


class Replay:
    """A proof may be replayed in several figures. Its algebra is the same in all, and is tested once."""

    def __init__(self, problem: Problem, proof: Proof, allowed: Iterable[Theorem]) -> None:
        self.problem = problem
        self.proof = proof
        self.allowed = {theorem.name: theorem for theorem in allowed}
        self._algebra: dict[int, str | None] = {}

    @property
    def chases(self) -> bool:
        return any(line.theorem in self.allowed and self.allowed[line.theorem].chases for line in self.proof)

    def in_figure(self, reading: Reading) -> Verdict:
        """The first bad line, if there is one."""
        proof = self.proof
        for number, line in enumerate(proof):
            if why := self._objection(reading, number):
                return Verdict(number + 1, why)
            if is_let(line.statement):
                reading = reading._replace(figure=reading.figure.with_points([line.statement]))
            if not all(is_a_name_of(quantity, name, reading.figure) for quantity, name in line.spelling):
                return Verdict(number + 1, "it shows a quantity under a name that the problem does not give it")
        last = proof.lines[-1].statement
        goals = [reading.goal, *radii_drawn(reading.goal, reading.figure)]
        if (claim := claim_of(reading.goal)) is not None:
            if last != claim:
                return Verdict(len(proof), f"the last line is not what is to be proved: {write(claim)}")
        elif not isinstance(last, Equation) or last.left not in goals or not math.isfinite(value_proved(proof)):
            return Verdict(len(proof), f"the last line does not give {write_value(reading.goal)} a value")
        cited = {premise for line in proof for premise in line.premises}
        if unused := [number for number in range(len(proof) - 1) if number not in cited]:
            return Verdict(unused[0] + 1, "no later line uses it")
        return Verdict()

    def _objection(self, reading: Reading, number: int) -> str | None:
        line = self.proof.lines[number]
        for premise in line.premises:
            if not 0 <= premise < number:
                return f"it cites line {premise + 1}, which does not come before it"
        has_working = (line.worked and not line.formula) or line.put_in or line.simplified or line.rejected
        if line.formula and line.kind not in ("definition", "theorem"):
            return "only a rule's line has a formula"
        if (line.theorem is not None) != (line.kind == "theorem") or (has_working and line.kind != "algebra"):
            return "a theorem's line, and no other, names an action; only algebra shows working"
        match line.kind:
            case "given":
                is_given = (line.statement, line.reason) in reading.givens or states_the_case(line)
                return None if is_given and not line.premises else "the problem does not give this"
            case "algebra":
                if not isinstance(line.statement, Equation) or line.reason not in ALGEBRA_REASONS:
                    return f"algebra gives only equations, by {' or '.join(ALGEBRA_REASONS)}"
                if number not in self._algebra:
                    self._algebra[number] = algebra.objection(self.proof, number)
                return self._algebra[number]
            case "chase" if line.reason in CHASES:
                cited = [self.proof.lines[premise].statement for premise in line.premises]
                return _objection_to_a_chase(reading.figure, line, cited)
            case "definition" | "theorem":
                return self._objection_to_its_value(number) or self._objection_to_a_rule(reading, number)
        return f"a line cannot be of the kind {line.kind!r}"

    def _objection_to_its_value(self, number: int) -> str | None:
        """A rule's line may go on to put values into its formula."""
        line = self.proof.lines[number]
        if line.formula is None:
            return None
        if not isinstance(line.statement, Equation) or not valued_by(line.statement):
            return "a line with a formula must give a value"
        if number not in self._algebra:
            own = unfolded(line, self.proof).premises
            values = [self.proof.lines[premise].statement for premise in line.premises if premise not in own]
            claims = [line.statement, *filter(None, [line.worked])]
            self._algebra[number] = numeric.objection([line.formula, *values], claims)
        return self._algebra[number]

    def _objection_to_a_rule(self, reading: Reading, number: int) -> str | None:
        *earlier, line = self.proof.lines[: number + 1]
        line = unfolded(line, self.proof)
        if line.theorem is None:
            candidates = [*ARRANGEMENT.rules, *MEANINGS.rules, *CRITERIA.rules, *SHORTCUTS.rules]
        elif line.theorem in self.allowed:
            candidates = self.allowed[line.theorem].rules
        elif line.theorem in THEOREMS:
            return f"the theorem {line.theorem!r} is not among those allowed"
        else:
            return f"the theorem {line.theorem!r} is not among those allowed (pass your own in `theorems`)"
        rule = next((rule for rule in candidates if rule.reason == line.reason), None)
        if rule is None:
            what = f"rule of {line.theorem}" if line.theorem else "definition"
            return f"“{line.reason}” is no {what}"
        cited = [earlier[premise].statement for premise in line.premises]
        if line.theorem == auxiliary_point.name and is_let(line.statement):
            return rules.objection_to_a_point(reading.figure, line.statement, cited)
        if rule.reason in CHASES:
            return _objection_to_a_chase(reading.figure, line, cited)
        figures = [reading.figure]
        if any(rules.draws_a_segment(other.statement) for other in earlier):
            figures.append(reading.figure.connected)
        if line.theorem is None:
            return rules.objection(rule, figures, cited, line.statement, reading.goal)
        why = rules.objection(rule, figures, cited, line.statement)
        if why and (meant := [meaning(statement, reading.figure) for statement in cited]) != cited:
            why = rules.objection(rule, figures, meant, line.statement)
        return why or (_leak(reading.figure, line, cited) if self.allowed[line.theorem].chases else None)


def _objection_to_a_chase(figure: Figure, line: ProofLine, cited: list[Statement]) -> str | None:
    return chasing.objection(line.reason, figure, cited, line.statement) or _leak(figure, line, cited)


def _leak(figure: Figure, line: ProofLine, cited: list[Statement]) -> str | None:
    if not figure.is_exact:
        return f"“{line.reason}” needs a figure that fits the givens exactly"
    if needs_more(figure, cited, line.statement):
        return "it is false of a figure that fits the lines that it cites"
    return None
