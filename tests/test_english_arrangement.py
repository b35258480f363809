"""Words that say where points lie."""

import pytest

import geokit
from geokit.parsing.english import parse_text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("P is on AB.", "PointLiesOnLine(P,Line(A,B))"),
        ("P is on line AB.", "Collinear(A,B,P)"),
        ("P is on the line containing BC. Q is on the line through A and B.", "Collinear(A,B,Q)"),
        ("P is on ray AB.", "PointLiesOnRay(P,Line(A,B))"),
        ("Extend AB beyond A to P.", "PointLiesOnLine(A,Line(B,P))"),
        ("Chords AB and CD, when produced, meet at P.", "PointLiesOnLine(D,Line(C,P))"),
        ("Chords AB and CD meet at P.", "PointLiesOnLine(P,Line(C,D))"),
        ("Two chords of circle O meet at P.", "PointLiesOnLine(P,Line(A,B))"),
        ("Lines AB and CD meet at P. PA = 3.", "Collinear(C,D,P)"),
        ("P, Q and R lie on the perpendicular bisector of AB.", "Collinear(P,Q,R)"),
        ("P and Q lie on arc AB of circle O in that order.", "InOrder(A,P,Q,B)"),
        ("In circle O, A, C, B, D lie on the circle (in that order).", "InOrder(A,C,B,D)"),
        ("In circle O, C is in the minor segment of chord AB.", "OppositeSides(C,O,Line(A,B))"),
        ("AB is a common internal tangent of circles O and P.", "OppositeSides(O,P,Line(A,B))"),
        ("From an external point P, a secant PAB is drawn to circle O.", "Outside(P,Circle(O))"),
        ("D is a point in triangle ABC.", "Inside(D,Triangle(A,B,C))"),
        ("Ray OC is between rays OA and OB.", "Inside(C,Angle(A,O,B))"),
        ("Outside square ABCD, construct equilateral triangle ABE.", "OppositeSides(E,C,Line(A,B))"),
        ("Triangle ABC is obtuse at C.", "Obtuse(Angle(B,C,A))"),
        ("ABCD is a non-convex quadrilateral.", "Concave(Quadrilateral(A,B,C,D))"),
        (r"0 < x \leq 5", "AtMost(x,5)"),
        ("AB = 5 <A = 30", "Equals(MeasureOf(Angle(A)),30)"),
        ("n is a positive integer.", "Whole(n)"),
    ],
)
def test_words_of_arrangement(text, expected):
    parse = parse_text(text)
    assert expected in [each.literal for each in parse.literals]
    assert parse.unread == ()


def test_in_that_order_may_only_mean_respectively():
    text = "D and E are the midpoints of AB and AC"
    ordered, plain = (parse_text(words).literals for words in (f"{text}, in that order.", text))
    assert [each.literal for each in ordered] == [each.literal for each in plain]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Lines AB and CD meet at O. ∠AOC = 40°. Find ∠BOD.", "Took O to lie between A and B."),
        ("The angles of triangle ABC are in the ratio 2:3:4. Find angle A.", "in the order A, B, C."),
        ("C is above D. Find CD.", 'Did not understand "C is above D".'),
    ],
)
def test_an_arrangement_that_is_assumed_or_not_read_is_announced(text, warning):
    assert warning in parse_text(text).warnings[0]


@pytest.mark.parametrize("goal", ["the altitude from B", "the distance from B to AC"])
@pytest.mark.parametrize("third", ["BC = 7", "angle A = 120"])
def test_an_altitude_falls_outside_an_obtuse_triangle(third, goal):
    assert geokit.solve(f"In triangle ABC, AB = 5, AC = 3 and {third}. Find {goal}.").exact == "5*sqrt(3)/2"
