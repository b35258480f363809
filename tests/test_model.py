"""The numeric model: what it says about a figure that has no coordinates, and what it never says."""

import pytest
from shorthand import problem

import geokit
from geokit import limits
from geokit.engine.model.families import families
from geokit.problem import Problem

OBTUSE_OR_NOT = "Triangle(A,B,C) |AB|=15 |AC|=13 |AD|=12 IsAltitudeOf(Line(A,D),Triangle(A,B,C)) ?|BC|"
TRAPEZOID = "Trapezoid(A,B,C,D) Parallel(Line(A,B),Line(C,D))"


def solve(givens, **options):
    return geokit.solve(problem(givens), **options)


def values(solution):
    return [case.value for case in solution.answers or [solution]]


def test_every_model_obeys_the_givens():
    (family,) = families(Problem.from_dict(problem(OBTUSE_OR_NOT)))
    assert len(family) > 5
    for statement, _ in family.reading.givens:
        assert family.model.holds(statement).all()
    assert set(family.goals.round(6)) == {4, 14}


def test_the_models_are_seeded():
    first = solve(OBTUSE_OR_NOT)
    for length in range(3, 40):  # so that it is no longer in the cache
        solve(f"Triangle(A,B,C) |AB|={length} ?|AB|")
    assert solve(OBTUSE_OR_NOT).configuration == first.configuration


@pytest.mark.parametrize(
    ("givens", "answers"),
    [
        ("Triangle(A,B,C) SinOf(<BAC)=1/2 ?<BAC", [30, 150]),
        # Few well-proportioned starts lead to one of these values.
        ("Triangle(A,B,C) |AB|=8 |BC|=7 <BAC=60 ?|AC|", [3, 5]),
        (f"{TRAPEZOID} |AB|=10 |AD|=5 |BC|=5 HeightOf(Trapezoid(A,B,C,D))=4 ?|CD|", [4, 16]),
        ("Triangle(A,B,C) <ABC=<ACB |AB|=x^2 |AC|=100x-99 ?x", [1, 99]),
        ("Triangle(A,B,C) SinOf(<BAC)=3/5 ?CosOf(<BAC)", [-0.8, 0.8]),
        ("Triangle(A,B,C) SinOf(<BAC)=3/5 Obtuse(Angle(B,A,C)) ?CosOf(<BAC)", [-0.8]),
        ("IsCircumcenterOf(O,Triangle(A,B,C)) <BOC=100 ?<BAC", [50, 130]),
        ("IsOrthocenterOf(H,Triangle(A,B,C)) <BHC=50 ?<BAC", [50, 130]),
        ("IsOrthocenterOf(H,Triangle(A,B,C)) <BHC=110 ?<BAC", [70]),
        ("Quadrilateral(A,B,C,D) <A=40 <B=30 <C=50 ?<D", [240]),
        ("Quadrilateral(A,B,C,D) <A=40 <B=30 <C=50 ?<ADC", [120]),
        ("Quadrilateral(A,B,C,D) <A=100 <B=90 <C=50 ?<D", [120]),
        ("<ABC=200 ?<ABC", [200]),
        ("IsMidpointOf(M,Line(A,B)) |AM|=510x+1000 |MB|=500x+1020 ?x", [2]),
    ],
)
def test_each_arrangement_gives_its_answer(givens, answers):
    assert values(solve(givens)) == pytest.approx(answers)


@pytest.mark.parametrize(
    ("givens", "named"),
    [
        ("Triangle(A,B,C) <BAC=190 ?<BAC", "190°"),
        ("A@O B@O RadiusOf(Circle(O))=5 |AB|=11 ?<AOB", "AB = 11"),
        ("|AB|=3 |BC|=4 |AC|=8 ?<ABC", "AC = 8"),
        ("|AB|=(x^2-4)/(x-2) |AB|=4 ?x", "AB = 4"),
    ],
)
def test_impossible_givens_are_named(givens, named):
    solution = solve(givens)
    assert solution.status == "contradictory"
    assert named in solution.message


def test_a_conflict_about_a_straight_angle_names_it():
    solution = solve("PointLiesOnLine(B,Line(A,C)) <ABC=140 |AB|=3 ?|AB|")
    assert solution.status == "contradictory" and "Angle(A,B,C)" in solution.message


def test_a_missing_given_is_told_from_a_missing_theorem():
    missing = solve("Triangle(A,B,C) |AB|=3 |AC|=4 ?|BC|")
    assert (missing.status, missing.estimate) == ("unsolved", None)
    assert "a given is missing" in missing.message
    beyond = solve("Triangle(A,B,C) |AB|=3 |AC|=4 <BAC=90 ?|BC|", theorems=["thales"])
    assert (beyond.status, beyond.value, beyond.estimate) == ("unsolved", None, 5)
    assert "not proved" in beyond.message


def test_lengths_far_apart_in_size_raise_no_error():
    assert solve("Triangle(A,B,C) |AB|=1000000 |AC|=1 <BAC=90 ?<BAC").status != "invalid"


def test_too_many_points_are_refused():
    steps = " ".join(f"Equals(LengthOf(Line(P{n},P{n + 1})),1)" for n in range(limits.MODEL_POINTS))
    solution = geokit.solve({"literals": [*steps.split(), "Find(LengthOf(Line(P0,P2)))"]})
    assert solution.status == "invalid"
    assert f"limit of {limits.MODEL_POINTS}" in solution.message


def test_every_mix_of_independent_choices_is_found():
    """Each step from one angle to the next may turn either way."""
    text = "Angle AOB = 50, angle BOC = 21, angle COD = 13 and angle DOE = 5. Find angle AOE."
    values = [round(answer.value or answer.estimate) for answer in geokit.solve(text, seconds=60).answers]
    assert values == [11, 21, 37, 47, 53, 63, 79, 89]


def test_a_proof_is_shown_on_an_acute_triangle_if_it_may_be_one():
    solution = geokit.solve("In triangle ABC, BE and CF are altitudes. Prove that angle AEF = angle ABC.")
    assert "common angle" in str(solution) and "vertical angles" not in str(solution)


def test_an_inscribed_angle_is_tried_on_its_other_arc_though_that_stretches_the_figure():
    text = """Points A, B and C are on circle O. m∠AOB = 74°. DE is a chord of circle G, and F is the midpoint of DE.
    GF = 5, m∠ACB = x and the radius of circle G is x - 24. HD = HJ and HE is the bisector of angle DHJ.
    In triangle KEJ, L is on KE, M is on KJ and LM ∥ EJ. KL = 11 and LM = 16. Find KE."""
    solution = geokit.solve(text, seconds=60, polish=False)
    assert [round(answer.value, 1) for answer in solution.answers] == [16.5, 163.5]
    assert solution.answers[1].case
