"""The proof checker. It replays each line from the lines that it cites, and from nothing else.

It trusts the reading of the problem and the rules. It does not trust the search, the engine's algebra or the tracing.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

from geokit.checker import answer, numeric, rules
from geokit.engine import Equation, Proof, ProofLine, Relation, Theorem
from geokit.engine.definitions import ARRANGEMENT, MEANINGS
from geokit.engine.givens import Reading
from geokit.engine.model.families import read_in
from geokit.engine.proof.lines import ALGEBRA_REASONS
from geokit.engine.proof.notation import write_value
from geokit.engine.proof.spelling import spellings
from geokit.language import LanguageError
from geokit.problem import Problem, ProblemError
from geokit.solution import Solution
from geokit.solver import prepare
from geokit.theorems import THEOREMS, select

__all__ = ["Verdict", "check", "check_proof"]


@dataclass(frozen=True)
class Verdict:
    """True when the proof holds. Otherwise `why` says what is wrong with `line`, counted from 1 as it is printed."""

    line: int | None = None
    why: str = ""

    def __bool__(self) -> bool:
        return not self.why

    def __str__(self) -> str:
        if self.line is None:
            return self.why or "the proof holds"
        return f"line {self.line}: {self.why}"


def check(solution: Solution, *, theorems: Iterable[str | Theorem] | None = None) -> Verdict:
    """Check a solution's proof, and that its `value`, `exact` and `theorems` are those of the proof."""
    if solution.proof is None or solution.problem is None or solution.value is None:
        return Verdict(None, f"there is no proof to check: the status is {solution.status!r}")
    if not (verdict := check_proof(solution.problem, solution.proof, theorems=theorems)):
        return verdict
    proved = numeric.evaluate(solution.proof.lines[-1].statement[1], {})  # type: ignore[arg-type]
    for reported, number in ((solution.value, solution.value), (solution.exact, answer.value_of(str(solution.exact)))):
        if not math.isclose(number, proved, rel_tol=1e-8, abs_tol=1e-10):
            return Verdict(len(solution.proof), f"the proof gives {proved:.10g}, but the solution reports {reported}")
    used = {line.theorem for line in solution.proof if line.theorem}
    if used != set(solution.theorems):
        return Verdict(None, f"the proof uses {sorted(used)}, but the solution reports {list(solution.theorems)}")
    return Verdict()


def check_proof(problem: Problem, proof: Proof, *, theorems: Iterable[str | Theorem] | None = None) -> Verdict:
    """Find the first bad line. `theorems` are those that may be cited, as for `solve`; by default the library's."""
    allowed = {theorem.name: theorem for theorem in select(theorems)}
    try:
        problem, _ = prepare(problem)
        reading, _ = read_in(problem)
    except (ProblemError, LanguageError) as error:
        return Verdict(None, f"the problem cannot be read: {error}")
    if not proof.lines:
        return Verdict(None, "the proof has no lines")
    names = spellings(problem.literals, reading.figure)
    for number, line in enumerate(proof.lines):
        if why := _objection(reading, allowed, proof.lines[:number], line):
            return Verdict(number + 1, why)
        if any(names.get(quantity) is not name for quantity, name in line.spelling):
            return Verdict(number + 1, "it shows a quantity under a name that the problem does not give it")
    last = proof.lines[-1].statement
    if not isinstance(last, Equation) or last.left != reading.goal or math.isnan(numeric.evaluate(last.right, {})):
        return Verdict(len(proof), f"the last line does not give {write_value(reading.goal)} a value")
    cited = {premise for line in proof for premise in line.premises}
    if unused := [number for number in range(len(proof) - 1) if number not in cited]:
        return Verdict(unused[0] + 1, "no later line uses it")
    return Verdict()


def _objection(
    reading: Reading, allowed: dict[str, Theorem], earlier: tuple[ProofLine, ...], line: ProofLine
) -> str | None:
    for number in line.premises:
        if not 0 <= number < len(earlier):
            return f"it cites line {number + 1}, which does not come before it"
    if (line.theorem is not None) != (line.kind == "theorem") or (line.worked and line.kind != "algebra"):
        return "a theorem's line, and no other, names an action; only algebra shows working"
    cited = [earlier[number].statement for number in line.premises]
    match line.kind:
        case "given":
            if cited or (line.statement, line.reason) not in reading.givens:
                return "the problem does not give this"
            return None
        case "algebra":
            if not isinstance(line.statement, Equation) or line.reason not in ALGEBRA_REASONS:
                return f"algebra gives only equations, by {' or '.join(ALGEBRA_REASONS)}"
            return numeric.objection(cited, [line.statement, *filter(None, [line.worked])])
        case "definition":
            candidates = [*ARRANGEMENT.rules, *MEANINGS.rules]
        case "theorem" if line.theorem in allowed:
            candidates = allowed[line.theorem].rules
        case "theorem" if line.theorem in THEOREMS:
            return f"the theorem {line.theorem!r} is not among those allowed"
        case "theorem":
            return f"the theorem {line.theorem!r} is not among those allowed (pass your own in `theorems`)"
        case _:
            return f"a line cannot be of the kind {line.kind!r}"
    rule = next((rule for rule in candidates if rule.reason == line.reason), None)
    if rule is None:
        what = f"rule of {line.theorem}" if line.theorem else "definition"
        return f"“{line.reason}” is no {what}"
    figures = [reading.figure]
    if any(isinstance(other.statement, Relation) and other.statement.kind == "segment" for other in earlier):
        figures.append(reading.figure.connected)
    return rules.objection(rule, figures, cited, line.statement)
