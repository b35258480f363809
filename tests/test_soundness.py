import pytest

from geokit import THEOREMS, check, solve
from geokit.checker.soundness import check_construction, check_figure, check_problem, silent_rules
from geokit.engine import Equation, Relation, Theorem, length
from geokit.engine.statements import concyclic
from geokit.theorems import FOR_CLUBS

CLUB = {theorem.name for theorem in FOR_CLUBS}
SELDOM_DRAWN = (
    "ABCD is a rhombus. P, Q, R and S are the midpoints of AB, BC, CD and DA. Prove that PQRS is a rectangle.",
    "A rectangle has area 12 and perimeter 14. Find its diagonal.",
)


@pytest.fixture(scope="module")
def trials():
    """300 figures and 10 constructions, and then more while some rule is silent. benchmarks/soundness.py runs more."""
    trials = [check_problem(solve(text, polish=False).problem) for text in SELDOM_DRAWN]
    for trial, least, most, chases in ((check_figure, 300, 2000, False), (check_construction, 10, 100, True)):
        theorems = [theorem for theorem in THEOREMS.values() if theorem.chases == chases and theorem.name not in CLUB]
        own = [trial(seed) for seed in range(least)]
        while silent_rules(trials + own, theorems=theorems) and len(own) < most:
            own.append(trial(len(own)))
        trials += own
    return trials


def test_no_conclusion_is_false(trials):
    assert [(trial.problem.id, trial.false[0]) for trial in trials if trial.false] == []


def test_every_rule_fires(trials):
    """Random figures seldom have what the club theorems need, so test_club.py has a problem for each of their rules."""
    assert [rule for rule in silent_rules(trials) if rule[0] not in CLUB] == []


@pytest.mark.parametrize(
    "claim",
    [
        lambda s, a, b, c: Equation(length(a, b), length(a, c)),
        lambda s, a, b, c: Equation(s.angle(a, b, c) + s.angle(b, c, a) + s.angle(c, a, b), 180.01),
        lambda s, a, b, c: Relation("equilateral", (a, b, c)),
    ],
)
def test_a_false_theorem_is_caught(claim):
    wishful = Theorem("wishful", "Wishful", "All triangles are alike.")
    wishful.rule("wishful thinking")(lambda s: ((claim(s, *corners), ()) for corners in s.figure.triangles))
    found = [line for seed in range(10) for line in check_figure(seed, theorems=[wishful]).false]
    assert any(line.startswith("wishful thinking") for line in found)


def test_a_rule_that_takes_a_premise_from_the_model_is_caught():
    looking = Theorem("looking", "Looking", "What looks concyclic is.", chases=True)
    looking.rule("by looking")(lambda s: ((concyclic(*on[:4]), ()) for on in s.figure.coincidences.circles))
    found = [line for seed in range(15) for line in check_construction(seed, theorems=[looking]).false]
    assert found and all("does not follow from its premises" in line for line in found)
    problem = {"constructions": "a b c = triangle a b c; d = foot d b a c; e = foot e c a b ? cyclic b c d e"}
    solution = solve(problem, theorems=[looking])
    assert "false of a figure that fits the lines that it cites" in check(solution, theorems=[looking]).why


def test_a_rule_that_never_fires_is_reported():
    idle = Theorem("idle", "Idle", "Says nothing.")
    idle.rule("never")(lambda s: iter(()))
    theorems = [idle, THEOREMS["area_equation"]]
    assert ("idle", "never") in silent_rules([check_figure(0, theorems=theorems)], theorems=theorems)


def test_a_parallelogram_is_not_given_one_height_for_both_pairs_of_sides():
    givens = ["Parallel(Line(A,B),Line(C,D))", "Parallel(Line(A,D),Line(B,C))", "Equals(AB,10)", "Equals(CD,10)"]
    givens += ["Equals(AD,6)", "Equals(AreaOf(Quadrilateral(A,B,C,D)),52)", "Find(LengthOf(Line(B,C)))"]
    assert solve({"literals": givens}, theorems=["area_equation"]).status == "unsolved"
    assert solve({"literals": givens}).value == 6


def test_a_point_near_the_middle_of_an_equilateral_triangle_is_not_taken_for_its_centre():
    points = {"A": [100, 0], "B": [0, 173.2], "C": [200, 173.2], "P": [110, 115.5]}
    literals = ["Equilateral(Triangle(A,B,C))", "Find(MeasureOf(Angle(B,P,C)))"]
    assert solve({"literals": literals, "points": points, "lines": ["PB", "PC"]}).status == "unsolved"


def test_an_angle_drawn_right_is_not_taken_for_obtuse():
    assert check_figure(5727).false == ()


def test_no_conclusion_is_false_without_coordinates():
    trials = [check_figure(seed, coordinates=False) for seed in range(30)]
    assert all(trial.conclusions and not trial.problem.points for trial in trials)
    assert [(trial.problem.id, trial.false[0]) for trial in trials if trial.false] == []


def test_a_false_theorem_is_caught_without_coordinates():
    wishful = Theorem("wishful", "Wishful", "All triangles are isosceles.")
    wishful.rule("wish")(lambda s: ((Equation(length(a, b), length(a, c)), ()) for a, b, c in s.figure.triangles))
    trials = [check_figure(seed, theorems=[wishful], coordinates=False) for seed in range(5)]
    assert any(line.startswith("wish") for trial in trials for line in trial.false)
