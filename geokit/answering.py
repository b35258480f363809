"""From proofs to the answer that was asked for: the question's own value of π, and a result for each part."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from time import perf_counter

from geokit.engine import clock
from geokit.engine.algebra.exact import Exact, call
from geokit.engine.givens import read
from geokit.engine.operators import ARITHMETIC
from geokit.engine.statements import PI, Equation, Operation, Value
from geokit.language import LanguageError
from geokit.parsing.correspondence import other_orders
from geokit.parsing.labels import repeated_labels
from geokit.parsing.questions import Question, Version, without_its_diagram
from geokit.problem import Problem, ProblemError
from geokit.solution import Solution

ANSWERED = ("solved", "proved", "refuted")
Solve = Callable[[Version, int | None, float], Solution]  # one question, within so many tries and a deadline


def with_its_pi(solution: Solution) -> Solution:
    """Theorems know only the true π, so "use π = 22/7" is applied to the exact value that they prove."""
    pi = solution.form.pi
    if pi is None:
        return solution
    answers, alternatives = (tuple(map(with_its_pi, others)) for others in (solution.answers, solution.alternatives))
    solution = replace(solution, answers=answers, alternatives=alternatives)
    if solution.proof is None or solution.value is None:
        return solution
    last = solution.proof.conclusion
    if not isinstance(last, Equation):
        return solution
    if isinstance(last.right, float):
        return noting(solution, "the answer has no exact form, so π was taken at its true value")
    try:
        number = _evaluated(last.right, pi)
    except (ArithmeticError, ValueError):
        return noting(solution, "the question's value of π gives no answer, so its true value was taken")
    exact = str(number.form)
    if isinstance(number.form, float):
        exact = f"{number:.12g}"
    return replace(solution, value=float(f"{number:.13g}"), exact=exact)


def _evaluated(value: Value, pi: Fraction) -> Exact:
    if value == PI:
        return Exact(pi)
    if not isinstance(value, Operation):
        return Exact(value)
    operands = [_evaluated(operand, pi) for operand in value.operands]
    if value.operator in ARITHMETIC:
        return ARITHMETIC[value.operator](*operands)
    if value.operator == "neg":
        return -operands[0]
    if value.operator == "°":
        return operands[0]
    return Exact(call(value.operator, *operands))


def noting(solution: Solution, note: str) -> Solution:
    return replace(solution, message="; ".join(filter(None, [solution.message, note])))


def solve_all(
    problem: Problem, questions: Sequence[Question], solve: Solve, tries: int | None, deadline: float
) -> Solution:
    """The limits are for all the parts together, and each has an equal share of what is left."""
    parts = []
    for left, question in zip(range(len(questions), 0, -1), questions):
        now = perf_counter()
        share = None if tries is None else tries // left
        parts.append(_answer(question, solve, share, now + (deadline - now) / left))
        if tries is not None:
            tries -= parts[-1].tried
    if len(parts) == 1:
        return parts[0]
    return whole(problem, parts)


def _answer(question: Question, solve: Solve, tries: int | None, deadline: float) -> Solution:
    """Solve a part from the fewest givens that will do, since a later part may replace an earlier one's."""
    done: list[Solution] = []

    def attempt(version: Version) -> Solution:
        left = None if tries is None else tries - sum(one.tried for one in done)
        done.append(solve(version, left, deadline))
        return done[-1]

    solution = attempt(question.stated)
    if question.alone:
        alone = attempt(question.alone)
        same_goal = question.alone.goal == question.stated.goal
        if (alone.status in ANSWERED and same_goal) or solution.status == "contradictory":
            solution = alone
    if solution.status == "refuted":
        others = map(attempt, other_orders(question.stated))
        solution = next((other for other in others if other.status != "refuted"), solution)
    if question.supposed and solution.status in ("unsolved", "ambiguous", "invalid"):
        fuller = attempt(question.supposed)
        if fuller.status in ANSWERED:
            solution = noting(fuller, "took what an earlier part supposed to hold here too")
    trusting = _trusting_the_text(question.stated, solution)
    if trusting and attempt(trusting).status == "solved":
        solution = done[-1]
    if question.stated.drawn and solution.status in ("unsolved", "contradictory", "invalid"):
        with suppress(TimeoutError, ProblemError, LanguageError), clock.until(deadline):
            unaided = _by_the_text_alone(question.stated, solution)
            if unaided and attempt(unaided).status == "solved":
                solution = done[-1]
    solution = replace(solution, tried=sum(one.tried for one in done), seconds=sum(one.seconds for one in done))
    return replace(with_its_pi(solution), part=question.label, wording=question.wording)


def _trusting_the_text(version: Version, failure: Solution) -> Version | None:
    """A text often repeats a label. If the two then conflict, the text says which part the number belongs to."""
    if failure.status != "contradictory":
        return None
    literals = version.problem.literals
    repeated = repeated_labels(version.drawn, [literal for literal in literals if literal not in version.drawn])
    if len(repeated) != 1:
        return None
    kept = tuple(literal for literal in literals if literal not in repeated)
    conflict = failure.message.split(";")[0]
    warning = f"{conflict}; set aside the diagram's {repeated[0]}, as the text gives that number to another part"
    return version._replace(problem=replace(version.problem, literals=kept), warnings=(*version.warnings, warning))


def _by_the_text_alone(version: Version, failure: Solution) -> Version | None:
    """A diagram may be misread, and some texts need none.

    A label that conflicts is never moved to where the drawing fits it: that would be to measure the picture.
    """
    is_only_a_sketch = version.problem.image and not any(literal.startswith("Equals") for literal in version.drawn)
    if failure.status == "contradictory" and not is_only_a_sketch and not read(version.problem).figure.lacks_places:
        return None  # the diagram has the text's points, so its author should hear of the conflict
    warning = "the diagram, as it was read, gave no answer: this one is from the text alone"
    alone = without_its_diagram(version)
    return alone and alone._replace(warnings=(warning,))


def whole(problem: Problem, parts: Sequence[Solution]) -> Solution:
    """Answered once every part is, and then with the first part's value. Else it fails as its first failure does."""
    first = parts[0]
    read = replace(first.problem or problem, text=problem.text)
    blank = Solution(problem.id, "", problem=read, parts=tuple(parts), tried=sum(part.tried for part in parts))
    failed = [part for part in parts if part.status not in ANSWERED]
    if failed:
        message = "; ".join(f"part {part.part} is {part.status}: {part.message}" for part in failed)
        return replace(blank, status=failed[0].status, message=message)
    first = next((part for part in parts if part.status == "refuted"), first)  # "proved" would hide it
    blank = replace(blank, problem=replace(first.problem or problem, text=problem.text))
    message = f"the question has {len(parts)} parts: this is the answer to {first.part} and `parts` holds them all"
    answered = {name: getattr(first, name) for name in ("status", "value", "exact", "theorems", "proof")}
    return replace(blank, message=message, configuration=first.configuration, **answered)
