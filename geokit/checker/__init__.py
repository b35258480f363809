"""The proof checker. It replays each line from the lines that it cites, and then measures it on fresh figures.

The replay does not trust the search, the engine's algebra or the tracing, and the figures do not trust the rules.
Both trust the reading of the literals.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations

from geokit import formulas
from geokit.appearances import DRAWN_REASONS
from geokit.checker import algebra, answer, claims, counterexamples, models, scope, wording
from geokit.checker.numeric import ROUNDED
from geokit.checker.replay import SUPPOSED, Replay, states_the_case, value_proved
from geokit.checker.verdict import Verdict, weakest
from geokit.engine import Proof, Theorem
from geokit.engine.givens import read
from geokit.engine.proof.shortcuts import CIRCLE_DEFINITION, radii_drawn, takes_the_circle_as_read
from geokit.engine.statements import claim_of
from geokit.language import LanguageError
from geokit.problem import Problem, ProblemError
from geokit.solution import Solution
from geokit.solver import prepare, solve
from geokit.syllabus import Source, syllabus_from
from geokit.theorems import select

__all__ = ["Verdict", "check", "check_proof"]


def check(
    solution: Solution, *, theorems: Iterable[str | Theorem] | None = None, syllabus: Source | None = None
) -> Verdict:
    """Check a solution's proof, its `alternatives` and its `answers`, and that what it reports is what they show."""
    allowed = select(theorems)
    if not (verdict := scope.of_solution(solution, syllabus_from(syllabus))):
        return verdict
    has_grounds = solution.proof or solution.answers or solution.alternatives or solution.status == "refuted"
    if solution.problem is None or not has_grounds:
        return Verdict(None, f"there is no proof to check: the status is {solution.status!r}")
    try:
        problem, _ = prepare(solution.problem)
        if solution.status == "solved" and solution.value is None and problem.answer_form.variables:
            return _formula(problem, solution, allowed)
        if _is_a_statement(problem) or solution.status == "refuted":
            truth = 0.0 if solution.status == "refuted" else 1.0
            verdict = _statement(problem, solution, allowed)
            return verdict and _with_the_text(problem, [truth], verdict)
        if solution.status == "ambiguous":
            verdict = _ambiguous(problem, solution, allowed)
        else:
            verdict = _solved(problem, solution, allowed)
            if verdict:
                verdict = _only_value(problem, solution, verdict)
        for one in solution.answers or [solution]:
            if verdict and one.proof and not claims.supposed_roots(one.proof) and claims.is_untested(problem, one.case):
                verdict = verdict.noting([f"that {one.case} could not be tested"])
        return verdict and _with_the_text(problem, _values(solution), verdict)
    except (ProblemError, LanguageError) as error:
        return Verdict(None, f"the problem cannot be read: {error}")


def check_proof(
    problem: Problem, proof: Proof, *, theorems: Iterable[str | Theorem] | None = None, syllabus: Source | None = None
) -> Verdict:
    """Find the first bad line. `theorems` and `syllabus` say what may be cited, as for `solve`.

    A proof treats one case. If another figure gives another value, the verdict's notes say so.
    """
    allowed = select(theorems)
    if not (verdict := scope.of_proof(proof, syllabus_from(syllabus))):
        return verdict
    try:
        problem, _ = prepare(problem)
        if not (verdict := _proof(problem, proof, allowed)):
            return verdict
        is_a_statement = _is_a_statement(problem)
        values = [1.0 if is_a_statement else value_proved(proof)]
        if other := counterexamples.found(problem) if is_a_statement else _rival(problem, proof, values[0]):
            verdict = verdict.noting([f"it treats only one case: {other}"])
        return _with_the_text(problem, values, verdict)
    except (ProblemError, LanguageError) as error:
        return Verdict(None, f"the problem cannot be read: {error}")


def _proof(problem: Problem, proof: Proof, allowed: list[Theorem]) -> Verdict:
    if not proof.lines:
        return Verdict(None, "the proof has no lines")
    if conflict := claims.conflict(problem, allowed):
        return Verdict(None, f"the givens are impossible: {conflict}")
    if not (verdict := models.examine(Replay(problem, proof, allowed))):
        return verdict
    if number := claims.false_supposition(problem, proof, allowed):
        return Verdict(number, "it supposes a value that is not one of several roots of the givens")
    # A figure that fits all the givens has what the diagram seems to show, too.
    if verdict.extent not in ("figures", "diagram") and (objection := claims.overruled(problem, proof, allowed)):
        return Verdict(*objection)
    return verdict.noting([*_taken_on_trust(problem, proof, verdict), *algebra.surplus(proof)])


def _taken_on_trust(problem: Problem, proof: Proof, verdict: Verdict) -> Iterator[str]:
    if verdict.extent != "diagram" and claims.is_drawn(problem):
        yield "the diagram's arrangement is trusted"
    for line in proof:
        if line.reason.endswith(DRAWN_REASONS):
            yield f"that {line.text} is taken from the diagram"


def _values(solution: Solution) -> list[float]:
    numbers = [one.estimate if one.value is None else one.value for one in solution.answers or [solution]]
    return [number for number in numbers if number is not None]


def _with_the_text(problem: Problem, values: list[float], verdict: Verdict) -> Verdict:
    comparison = wording.compare(problem, values)
    return comparison and verdict.noting(comparison.notes)


def _solved(problem: Problem, solution: Solution, allowed: list[Theorem]) -> Verdict:
    """One proof, what is reported of it, and its alternatives."""
    proof = solution.proof
    if solution.status != "solved" or solution.answers or solution.estimate is not None:
        return Verdict(None, f"the status {solution.status!r} does not go with its proof, answers or estimate")
    if proof is None or solution.value is None:
        return Verdict(None, "the status is 'solved', but it lacks a proof or a value")
    if not (verdict := _proof(problem, proof, allowed)):
        return verdict
    proved = value_proved(proof)
    for reported, number in ((solution.value, solution.value), (solution.exact, answer.value_of(str(solution.exact)))):
        if not math.isclose(number, proved, rel_tol=1e-8, abs_tol=1e-10):
            return Verdict(len(proof), f"the proof gives {proved:.10g}, but the solution reports {reported}")
    if not (report := _as_reported(problem, solution, proof)):
        return report

    verdicts = [verdict]
    for number, other in enumerate(solution.alternatives, 1):
        verdicts.append(_part(solution, other) and _solved(problem, other, allowed))
        if not verdicts[-1]:
            return Verdict(None, f"alternative {number}: {verdicts[-1]}")
        # Two routes through rounded givens may end a little apart.
        closeness = 1e-6 if verdict.extent == "figures" else ROUNDED
        if not math.isclose(other.value or 0, proved, rel_tol=closeness, abs_tol=1e-9):
            return Verdict(None, f"alternative {number} gives {other.value:.10g}, and not {proved:.10g}")
    return weakest(verdicts)


def _as_reported(problem: Problem, solution: Solution, proof: Proof) -> Verdict:
    used = {line.theorem for line in proof if line.theorem}
    formulas = [line.formula or line.statement for line in proof if line.theorem]
    is_unseen = CIRCLE_DEFINITION in solution.theorems and CIRCLE_DEFINITION not in used
    if is_unseen and (any(map(takes_the_circle_as_read, formulas)) or _ends_with_a_radius(problem, proof)):
        used.add(CIRCLE_DEFINITION)
    if used != set(solution.theorems):
        return Verdict(None, f"the proof uses {sorted(used)}, but the solution reports {list(solution.theorems)}")
    if line := claims.false_of_its_drawing(proof, solution.configuration):
        return Verdict(line, "it is false of the figure that is stored with the solution")
    return Verdict()


def _ends_with_a_radius(problem: Problem, proof: Proof) -> bool:
    reading = read(problem)
    return proof.lines[-1].statement[0] in radii_drawn(reading.goal, reading.figure)


def _formula(problem: Problem, solution: Solution, allowed: list[Theorem]) -> Verdict:
    """An answer in terms of variables is the statement that the goal equals it."""
    if not formulas.is_in_terms_of(solution.exact or "?", problem.answer_form.variables):
        return Verdict(None, f"{solution.exact} is no formula in {' and '.join(problem.answer_form.variables)}")
    statement = formulas.as_a_statement(problem, solution.exact or "")
    verdict = _statement(statement, replace(solution, status="proved", exact=None, problem=statement), allowed)
    return verdict and _with_the_text(problem, [], verdict)


def _is_a_statement(problem: Problem) -> bool:
    return claim_of(read(problem).goal) is not None


def _statement(problem: Problem, solution: Solution, allowed: list[Theorem]) -> Verdict:
    """It is proved, or refuted, or is each in a case of its own."""
    if solution.status == "refuted":
        return counterexamples.refutation(problem, solution)
    if solution.status != "ambiguous":
        verdict = _proved(problem, solution, allowed)
        if verdict and (other := counterexamples.found(problem)):
            return Verdict(None, f"the status is 'proved', but the proof treats only one case: {other}")
        return verdict
    if solution.proof or [one.status == "refuted" for one in solution.answers] != [False, True]:
        return Verdict(None, "the status is 'ambiguous', but its answers are not a true case and a false one")
    true, false = solution.answers
    verdicts = [Verdict(extent="figures", notes=("its true case is measured, and has no proof",))]
    if true.proof or true.status == "proved":
        verdicts = [_part(solution, true) and _proved(problem, true, allowed)]
    if verdicts[0] and not claims.is_shown(problem, 1.0, true.case):
        verdicts = [Verdict(None, "no figure was found of the case in which it is true")]
    verdicts.append(_part(solution, false) and counterexamples.refutation(problem, false))
    for number, verdict in enumerate(verdicts, 1):
        if not verdict:
            return Verdict(None, f"answer {number}: {verdict}")
    return weakest(verdicts)


def _proved(problem: Problem, solution: Solution, allowed: list[Theorem]) -> Verdict:
    if solution.status != "proved" or solution.proof is None or solution.answers or solution.value is not None:
        return Verdict(None, f"the status {solution.status!r} does not go with the proof of a statement")
    verdicts = [_proof(problem, solution.proof, allowed)]
    if not (verdict := verdicts[0] and _as_reported(problem, solution, solution.proof)):
        return verdict
    for number, other in enumerate(solution.alternatives, 1):
        verdicts.append(_part(solution, other) and _proved(problem, other, allowed))
        if not verdicts[-1]:
            return Verdict(None, f"alternative {number}: {verdicts[-1]}")
    return weakest(verdicts)


def _part(whole: Solution, part: Solution) -> Verdict:
    if part.problem != whole.problem:
        return Verdict(None, "it is about another problem")
    return Verdict()


def _rival(problem: Problem, proof: Proof, value: float, case: str = "") -> str | None:
    """A figure with another value, which neither the case, a diagram nor the text rules out."""
    if claims.is_drawn(problem) and not any(map(states_the_case, proof)):
        return None
    other = claims.other_value(problem, [value], case)
    if other and problem.text.strip():
        fuller = wording.with_its_text(problem)
        if models.fitted(fuller) and not claims.other_value(fuller, [value], case):
            return None
    return other


def _only_value(problem: Problem, solution: Solution, verdict: Verdict) -> Verdict:
    """`solved` says that the givens allow no other value; with a `case`, that they allow no other in that case."""
    proof, value = solution.proof or Proof(()), solution.value or 0
    if supposed := [line.text for line in proof if line.reason == SUPPOSED]:
        if not solution.case:
            return Verdict(None, f"the status is 'solved', but the proof only supposes that {supposed[0]}")
        verdict = verdict.noting([f"it treats only the case {supposed[0]}"])
    if why := _false_case(problem, solution):
        return Verdict(None, why)
    if supposed:
        return verdict
    if not (other := _rival(problem, proof, value)):
        return verdict
    if solution.case and not _rival(problem, proof, value, solution.case):
        return verdict.noting([f"it treats only the case that {solution.case}: {other}"])
    # Near a double root, rounding alone moves the value far. So there, a second value has to be derived.
    if verdict.extent != "figures" and solve(problem, polish=False).status == "solved":
        return verdict.noting([f"within their rounding, {other}"])
    return Verdict(None, f"the status is 'solved', but the proof treats only one case: {other}")


def _false_case(problem: Problem, solution: Solution) -> str | None:
    """A case must be true of some figure with the value. An estimate has no proof, so it needs such a figure too."""
    (value,) = _values(solution)
    if solution.case and solution.proof and (roots := claims.supposed_roots(solution.proof)):
        return None if solution.case in roots else f"its case is {solution.case}, but its proof supposes {roots[0]}"
    if solution.proof is not None and (not solution.case or claims.is_drawn(problem) or not models.fitted(problem)):
        return None
    if claims.is_shown(problem, value, solution.case, solution.proof):
        return None
    return f"no figure was found that has the value {value:.6g}" + (solution.case and f" when {solution.case}")


def _ambiguous(problem: Problem, solution: Solution, allowed: list[Theorem]) -> Verdict:
    if solution.proof or solution.alternatives or solution.value is not None or solution.exact is not None:
        return Verdict(None, "the status is 'ambiguous', so only its answers may have a value or a proof")
    verdicts = []
    for number, one in enumerate(solution.answers, 1):
        verdicts.append(_part(solution, one) and _answer(problem, one, allowed))
        if not verdicts[-1]:
            return Verdict(None, f"answer {number}: {verdicts[-1]}")
    values = _values(solution)
    if len(values) < 2 or any(math.isclose(a, b, rel_tol=1e-8) for a, b in combinations(values, 2)):
        return Verdict(None, "the status is 'ambiguous', but its answers are not several different values")
    if not claims.is_drawn(problem) and (other := claims.other_value(problem, values, fixed_only=True)):
        return Verdict(None, f"an answer is missing: {other}")
    if not any(one.proof for one in solution.answers):
        return Verdict(None, "there is no proof to check: the answers were only measured, as fresh figures confirm")
    return weakest(verdicts)


def _answer(problem: Problem, solution: Solution, allowed: list[Theorem]) -> Verdict:
    unproved = replace(solution, status="unsolved", value=None, exact=None, proof=None, alternatives=(), answers=())
    if solution == unproved and solution.estimate is not None:
        verdict = Verdict(extent="figures", notes=(f"the answer {solution.estimate:g} is measured, and has no proof",))
    else:
        verdict = _solved(problem, solution, allowed)
    if verdict and (why := _false_case(problem, solution)):
        return Verdict(None, why)
    return verdict
