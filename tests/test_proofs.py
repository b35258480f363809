"""What proofs say, and how they read."""

import runpy
from fractions import Fraction
from pathlib import Path

import pytest

import geokit
from geokit.engine import PI, Equation, Relation, cos, length, sin, sqrt, write
from geokit.engine.proof.entailment import needed_for
from geokit.engine.proof.working import explain
from geokit.engine.statements import Operation, Quantity, variable

BUILTIN = {problem.id: problem for problem in geokit.load_builtin()}
AB, BC, AC, CD = (length(*ends) for ends in ("AB", "BC", "AC", "CD"))
A, B = Quantity("angle", tuple("BAC")), Quantity("angle", tuple("ABC"))
ARC = Quantity("arc", tuple("OAB"))
x = variable("x")


def solve(*literals, **fields):
    solution = geokit.solve({"literals": list(literals), **fields})
    assert geokit.check(solution), f"{geokit.check(solution)}\n{solution}"
    return solution


def steps(solution):
    return [line.text for line in solution.proof if line.kind != "given"]


@pytest.mark.parametrize(
    ("statement", "text"),
    [
        (Equation(A, 3 * x + 14), "∠BAC = (3x + 14)°"),
        (Equation(A + B, 180), "∠BAC + ∠ABC = 180°"),
        (Equation(A, Fraction(1, 2) * (360 - ARC)), "∠BAC = ½·(360° − arc AB)"),
        (Equation(A, 2 * B), "∠BAC = 2·∠ABC"),
        (Equation(A / B, Fraction(2, 3)), "∠BAC/∠ABC = 2/3"),
        (Equation(360 - ARC, 248), "major arc AB = 248°"),
        (Equation(x, ARC / 360 * (2 * PI * AB)), "x = (arc AB/360°)·2π·AB"),
        (Equation(sin(35), x / 12), "sin 35° = x/12"),
        (Equation(AB, cos(90 - A)), "AB = cos(90° − ∠BAC)"),
        (Equation(AB, 6 * sqrt(2)), "AB = 6√2"),
        (Equation(AB, Operation("+", Operation("*", 3, -2), -1)), "AB = 3(−2) + (−1)"),
        (Equation(AB, (x + 1) ** 2 - (x - 1)), "AB = (x + 1)² − (x − 1)"),
        (Equation(AB, Fraction("12.5")), "AB = 12.5"),
        (Equation(AB, Fraction(5, 16)), "AB = 5/16"),
        (Relation("similar", (tuple("ABC"), tuple("DEF"))), "△ABC ∼ △DEF"),
        (Relation("regular", tuple("ABCDEF")), "ABCDEF is a regular hexagon"),
    ],
)
def test_school_notation(statement, text):
    assert write(statement) == text


@pytest.mark.parametrize(
    ("claim", "cited", "reason", "working"),
    [
        ((x, 6), [(AB, 2 * x + 3), (CD, 4 * x - 9), (AB, CD)], "solving", "2x + 3 = 4x − 9"),
        ((AC, 11), [(AB, 5), (BC, 6), (AC, AB + BC)], "substitution", "AC = 5 + 6"),
        ((AB, 6), [(AC, 9), (AC, AB + BC), (AB / BC, 2)], "solving", "AB/(9 − AB) = 2"),
        ((A, 56), [(ARC, 112), (A, Fraction(1, 2) * ARC)], "substitution", "∠BAC = ½·112°"),
        ((x, 40), [(A, x), (B, 3 * x + 20), (A + B, 180)], "solving", "x° + (3x + 20)° = 180°"),
    ],
)
def test_the_working_is_one_equation_in_one_unknown(claim, cited, reason, working):
    found = explain(Equation(*claim), [Equation(*pair) for pair in cited])
    assert (found.reason, write(found.worked)) == (reason, working)


def test_only_needed_statements_are_kept():
    statements = [Equation(AB, 5), Equation(CD, 2 * BC), Equation(BC, 6), Equation(AC, AB + BC), Equation(x, 1)]
    assert needed_for(Equation(AC, 11), dict(enumerate(statements))) == [0, 2, 3]


def test_the_direct_fact_is_used_though_the_search_met_a_longer_way_first():
    assert len(steps(geokit.solve(BUILTIN["cyclic-quadrilateral"]))) == 1
    assert len(steps(geokit.solve(BUILTIN["co-interior-angles"]))) == 2


def test_an_angle_of_a_right_triangle_comes_from_the_two_sides_given():
    solution = solve(
        "Perpendicular(Line(A,B),Line(B,C))", "Equals(BC,5)", "Equals(AC,17)", "Find(MeasureOf(Angle(B,A,C)))"
    )
    assert steps(solution)[-1] == "∠BAC = sin⁻¹(5/17) ≈ 17.1°"


def test_a_labelled_side_is_solved_for_by_its_label():
    solution = solve("Perpendicular(Line(A,B),Line(B,C))", "Equals(AB,6)", "Equals(BC,6)", "Equals(AC,x)", "Find(x)")
    assert steps(solution)[1:] == ["x = 6√2 ≈ 8.49"]
    assert (solution.proof.lines[-1].working, solution.exact) == ("6² + 6² = x²", "6*sqrt(2)")


def test_the_proof_keeps_the_problems_own_names():
    literals = ["Perpendicular(Line(A,B),Line(B,C))", "Equals(BA,3)", "Equals(BC,4)", "Find(CA)"]
    solution = solve(*literals)
    assert {"BA = 3", "CA = 5"} < {line.text for line in solution.proof}
    assert "AC" not in str(solution)


def test_one_right_angle_of_a_crossing_stands_for_the_others():
    solution = geokit.solve(BUILTIN["undrawn-radius"])
    assert "linear pair" not in [line.reason for line in solution.proof]


def test_a_goal_that_is_given_needs_one_line():
    assert [line.text for line in solve("Equals(AB,7)", "Equals(BC,2)", "Find(AB)").proof] == ["AB = 7"]


def test_a_quadratics_root_stands_over_one_denominator():
    assert steps(solve("Equals(AB,x)", "Equals(x^2+x,8)", "Find(x)"))[-1] == "x = (√33 − 1)/2 ≈ 2.37"


def test_a_double_root_is_exact():
    assert solve("Equals(x^3-3x+2,0)", "Equals(AB,x)", "Find(x)").exact == "1"


@pytest.mark.parametrize("problem", [*BUILTIN.values(), *map(geokit.generate, range(20))], ids=lambda p: p.id)
def test_proofs_pass_the_checker_and_say_nothing_twice(problem):
    solution = geokit.solve(problem)
    assert geokit.check(solution), f"{geokit.check(solution)}\n{solution}"
    texts = [line.text for line in solution.proof]
    assert len(set(texts)) == len(texts)
    given = [line.kind == "given" for line in solution.proof]
    assert given == sorted(given, reverse=True)


def test_the_page_of_theorems_is_current():
    script = runpy.run_path(str(Path(__file__).parents[1] / "docs" / "theorems.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"](), "run: python docs/theorems.py"
