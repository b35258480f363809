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
    assert "<img" in solution._repr_mimebundle_()["text/html"]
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


def test_what_the_text_puts_on_a_line_counts_though_the_diagram_shows_it_too():
    text = "In triangle ABC, AB = AC. D is on AB and AC is extended to E. F is on AC and AD = AF. Prove that BF = CD."
    points = {"A": (50, 0), "B": (0, 100), "C": (100, 100), "D": (30, 40), "E": (120, 140), "F": (70, 40)}
    solution = geokit.solve(geokit.Problem(text=text, points=points, lines=("AB", "AE", "BC", "BF", "CD")))
    assert solution.status == "proved" and "PointLiesOnLine(C,Line(A,E))" in solution.problem.literals


def test_a_diagram_does_not_turn_two_sides_and_an_angle_into_a_congruence():
    points = {"A": [0, 60], "B": [60, 0], "C": [120, 60], "D": [60, 220]}
    givens = "Equals(AB,CB); Equals(MeasureOf(Angle(A,D,B)),MeasureOf(Angle(C,D,B)))"
    solution = decided(f"{givens}; Equals(AD,CD)", points=points, lines=["AB", "BC", "CD", "DA", "BD"])
    assert solution.status == "ambiguous"


def test_a_stated_crossing_casts_no_doubt_on_a_counterexample():
    points = {"A": [0, 0], "B": [100, 0], "C": [130, 60], "D": [30, 60], "P": [65, 30]}
    givens = "Parallelogram(A,B,C,D); IntersectAt(Line(A,C),Line(B,D),P)"
    assert decided(f"{givens}; Equals(AP,BP)", points=points, lines=["AC", "BD"]).status == "refuted"


def test_a_narrow_miss_is_shown_with_enough_digits():
    solution = decided("Square(A,B,C,D); Equals(AB,408); Equals(AC,577)")
    assert "AC = 576.99913" in solution.message


def test_a_case_is_named_only_if_it_decides_the_statement():
    chords = "IsChordOf(Line(A,B),Circle(O)); IsChordOf(Line(C,D),Circle(O))"
    true, false = decided(f"{chords}; Equals(MeasureOf(Angle(A,C,B)),MeasureOf(Angle(A,D,B)))").answers
    assert (true.case, false.case) == ("C and D are on the same side of AB", "C and D are on opposite sides of AB")
    # A parallelogram may have any of the sizes and angles that tell a few of its counterexamples from it.
    opposite_parts = "Equals(AB,CD); Equals(MeasureOf(Angle(D,A,B)),MeasureOf(Angle(B,C,D)))"
    assert decided(f"Quadrilateral(A,B,C,D); {opposite_parts}; Parallelogram(A,B,C,D)").answers[1].case == ""
