"""Statements: proved with a proof that the checker accepts, or refuted with a figure."""

from dataclasses import replace
from pathlib import Path

import pytest

import geokit
from geokit.display import draw
from geokit.engine import Proof
from geokit.export import from_json, to_json, to_latex, to_markdown

LINES = (Path(__file__).parent / "data/statements.txt").read_text("utf-8").splitlines()
STATEMENTS = [line.split(": ", 1) for line in LINES if not line.startswith("#")]
FEET = "Triangle(A,B,C); IsAltitudeOf(Line(B,E),Triangle(A,B,C)); IsAltitudeOf(Line(C,F),Triangle(A,B,C))"


def decided(statement, **fields):
    *givens, claim = statement.split("; ")
    return geokit.solve({"literals": [*givens, f"Prove({claim})"], **fields}, seconds=60)


@pytest.mark.parametrize(("status", "statement"), STATEMENTS)
def test_each_statement_gets_its_verdict(status, statement):
    solution = decided(statement)
    assert solution.status == status, solution.message
    if status in ("proved", "refuted", "ambiguous"):
        verdict = geokit.check(from_json(to_json(solution)))
        assert verdict, verdict
    if status == "unsolved":
        assert "holds on every figure tried" in solution.message


def test_a_counterexample_is_measured_and_drawn():
    solution = decided("Parallelogram(A,B,C,D); Equals(AC,BD)")
    a, b, c, d = (solution.configuration.points[name] for name in "ABCD")
    assert abs(a + c - b - d) < 1e-6
    assert f"AC = {abs(a - c):.5g} and BD = {abs(b - d):.5g}" in solution.message
    drawn = geokit.display.figures.diagram_of(solution).at
    assert abs(abs(drawn["A"] - drawn["C"]) / abs(drawn["B"] - drawn["D"]) - abs(a - c) / abs(b - d)) < 1e-6
    assert "<svg" in solution._repr_mimebundle_()["text/html"]
    assert "tikzpicture" in to_latex(solution)


def test_a_proof_of_a_statement_is_shown_and_exported():
    solution = decided(f"{FEET}; Concyclic(B,C,E,F)")
    assert str(solution).startswith("B, C, E and F are concyclic")
    assert "Proved" in to_markdown(solution)
    assert "concyclic" in to_latex(solution)
    assert draw(solution, highlight=solution.proof.lines[-1].parts)


def test_nothing_is_proved_by_looking():
    points = {"A": [0, 0], "B": [100, 0], "C": [200, 0]}
    solution = decided("Equals(AB,BC); Collinear(A,B,C)", points=points, lines=["AB", "BC"])
    assert solution.status != "proved"


def test_a_statement_with_a_diagram_is_checked_in_its_arrangement():
    points = {"A": [40, 0], "B": [0, 100], "C": [120, 100], "E": [73, 41], "F": [17, 58]}
    solution = decided(f"{FEET}; Concyclic(B,C,E,F)", points=points, lines=["AB", "BC", "CA", "BE", "CF"])
    assert (solution.status, geokit.check(solution).extent) == ("proved", "diagram")


def test_the_checker_rejects_a_proof_with_any_premise_or_the_last_line_missing():
    solution = decided(f"{FEET}; Equals(AE*AC,AF*AB)")
    lines = solution.proof.lines
    assert not geokit.check_proof(solution.problem, Proof(lines[:-1]))
    for number, line in enumerate(lines):
        if line.premises:
            bare = replace(line, premises=())
            verdict = geokit.check_proof(solution.problem, Proof((*lines[:number], bare, *lines[number + 1 :])))
            assert verdict.line == number + 1


def test_the_checker_rejects_a_false_refutation():
    false = decided("Parallelogram(A,B,C,D); Equals(AC,BD)")
    true = decided("Rectangle(A,B,C,D); Equals(AC,BD)")
    assert "which is given" in geokit.check(replace(false, problem=true.problem)).why
    assert "true of its counterexample" in geokit.check(replace(false, configuration=true.configuration)).why
    assert not geokit.check(replace(true, problem=false.problem))


def test_one_case_does_not_prove_a_statement():
    solution = decided("Collinear(A,B,C); Equals(AB,5); Equals(BC,2); Equals(AC,7)")
    true, false = solution.answers
    assert (true.status, false.status) == ("proved", "refuted")
    assert "only one case" in geokit.check(true).why


def test_a_diagram_pays_nothing_for_a_chase():
    problem = next(problem for problem in geokit.load_builtin() if problem.id == "chord-and-distance")
    state = geokit.engine.start(problem)
    chasing = [theorem for theorem in geokit.THEOREMS.values() if theorem.chases]
    assert all(geokit.engine.apply(state, theorem) is state for theorem in chasing)
    assert "coincidences" not in vars(state.figure)
