"""Answers in terms of a parameter. The models propose a formula, and the theorems prove it like any statement."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from geokit.engine import Equation, State
from geokit.engine.algebra import Algebra
from geokit.engine.model.families import families
from geokit.engine.model.fitting import formula
from geokit.engine.proof.notation import write_value
from geokit.language import subterms
from geokit.language.repair import is_goal, read_literals
from geokit.problem import Problem, ProblemError
from geokit.solution import Solution

Prove = Callable[[Problem], Solution]


def as_a_statement(problem: Problem, exact: str) -> Problem:
    """The problem of proving that the goal equals an expression, which is written as a solution's `exact` is."""
    goal = read_literals(filter(is_goal, problem.literals))[0][-1].args[0]
    givens = [literal for literal in problem.literals if not is_goal(literal)]
    return replace(problem, literals=(*givens, f"Prove(Equals({goal},{exact.replace('**', '^')}))"))


def is_in_terms_of(exact: str, letters: tuple[str, ...]) -> bool:
    return set(re.findall(r"[^\W\d]\w*", exact)) <= {*letters, "sqrt", "pi", "sin", "cos", "tan"}


def in_terms_of(problem: Problem, state: State, prove: Prove) -> Solution | None:
    """None if the goal is a plain number after all, or there is no figure to propose a formula."""
    letters = problem.answer_form.variables
    given = set(subterms(*read_literals(problem.literals)[0]))
    if missing := [letter for letter in letters if letter not in given]:
        raise ProblemError(f"the answer is wanted in terms of {missing[0]}, which is in no given")
    found = families(problem)
    if state.solved or not found or found[0].fit != "exact":
        return None
    goal, names = write_value(state.goal), " and ".join(letters)
    exact = formula(found[0], letters)
    if exact is None:
        message = f"no formula in {names} was found for {goal}: it may depend on something else, or be too involved"
        return Solution(problem.id, "unsolved", message=message, problem=problem)
    if not set(re.findall(r"[^\W\d]\w*", exact)) & set(letters):
        return None
    solution = prove(as_a_statement(problem, exact))
    if solution.status == "proved":
        return replace(solution, status="solved", exact=exact, problem=problem, alternatives=())
    message = f"{goal} = {exact} on every figure tried, which is not proved"
    if solution.status in ("ambiguous", "refuted"):
        message = f"{goal} has no one formula in {names}: {solution.message}"
    status = "timeout" if solution.status == "timeout" else "unsolved"
    return Solution(problem.id, status, message=message, problem=problem, tried=solution.tried)


def by_its_estimate(problem: Problem, prove: Prove) -> Solution | None:
    """PA·PB may follow from the equations though neither factor does. So try to prove what the models measure."""
    exact = formula(families(problem)[0], ())
    if exact is None:
        return None
    solution = prove(as_a_statement(problem, exact))
    if solution.status != "proved" or solution.proof is None:
        return None
    last = solution.proof.conclusion
    assert isinstance(last, Equation)
    value = float(f"{Algebra().value(last.right):.13g}")
    return replace(solution, status="solved", value=value, exact=exact, problem=problem, alternatives=())
