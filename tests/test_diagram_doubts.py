"""What is stated beats what is drawn, and a misread label that the answer does not rest on is only a warning."""

import cmath
import math

import pytest
from shorthand import problem

import geokit


def polar(radius, degrees):
    place = cmath.rect(radius, math.radians(degrees))
    return place.real, place.imag


def side(a, b, degrees):
    return math.sqrt(a * a + b * b - 2 * a * b * math.cos(math.radians(degrees)))


def solve(givens, lines="", **points):
    solution = geokit.solve(problem(givens, lines, **points))
    if solution.status == "solved":
        assert geokit.check(solution)
    return solution


TANGENT = {"lines": "OT TP OP", "O": (0, 0), "T": (60, 0), "P": (60, 80)}
THALES = {"lines": "AB BC CA OA OB", "O": (0, 0), "A": polar(100, 179), "B": polar(100, 1), "C": polar(100, 250)}
BENT = {"lines": "AP PB PC", "P": (0, 0), "A": (-100, 0), "B": polar(100, -2), "C": polar(100, 60)}
NEAR = {"lines": "OA OP", "O": (0, 0), "A": (100, 0), "P": (0, 101)}
HEXAGON = {name: polar(100, 60 * n) for n, name in enumerate("ABCDEF")} | {"P": (3, 0), "lines": "PA PD PB"}
SSA = {"lines": "AB BC CA", "A": (0, 0), "B": (100, 0), "C": polar(120, 30)}


@pytest.mark.parametrize(
    ("givens", "figure", "key"),
    [
        ("T@O |OT|=6 |TP|=8 <OTP=86 ?|OP|", TANGENT, side(6, 8, 86)),
        ("T@O |OT|=6 |TP|=8 <OTP=91 ?|OP|", TANGENT, side(6, 8, 91)),
        ("T@O <TOP=50 <TPO=39 ?<OTP", TANGENT, 91),
        ("T@O |OT|=6 |TP|=8 |OP|=10.08 ?<OTP", TANGENT, math.degrees(math.acos((100 - 10.08**2) / 96))),
        ("A@O B@O C@O <OBA=1 ?<ACB", THALES, 89),
        ("A@O B@O C@O <CAB=50 <CBA=42 ?<OAB", THALES, 2),
        ("<APC=120 <CPB=61 |AP|=3 |PB|=4 ?<APB", BENT, 179),
        ("<APC=120 <CPB=63 |CP|=3 |PB|=4 ?|BC|", BENT, side(3, 4, 63)),
        ("A@O |OA|=40 |AP|=58 <AOP=90 ?|OP|", NEAR, 42),
        ("Regular(Hexagon(A,B,C,D,E,F)) A-P-D |AB|=10 |PA|=9 ?|PD|", HEXAGON, 11),
        ("|AB|=10 |BC|=6 <BAC=30 |AC|=5.343629 ?<ACB", SSA, 123.5573),
    ],
)
def test_an_appearance_gives_way_to_stated_measures(givens, figure, key):
    solution = solve(givens, **figure)
    assert solution.value == pytest.approx(key)


def test_an_overruled_appearance_is_named():
    solution = solve("T@O |OT|=6 |TP|=8 <OTP=86 ?|OP|", **TANGENT)
    assert "seems to show that PT is tangent to ⊙O at T, which the givens rule out" in solution.message


def test_an_appearance_that_the_givens_allow_is_kept():
    assert solve("T@O |OT|=6 |TP|=8 |OP|=10 ?<OTP", **TANGENT).value == 90
    assert solve("A@O B@O C@O <CAB=50 ?<CBA", **THALES).value == 40


def test_a_line_that_is_drawn_straight_may_bend_either_way():
    diameter = THALES | {"A": (-100, 0), "B": (100, 0)}
    assert solve("A@O B@O C@O <CAB=50 <CBA=45 ?<ACB", **diameter).value == 85
    assert [answer.value for answer in solve("A@O B@O C@O <OBA=10 ?<ACB", **diameter).answers] == [80, 100]


TRIANGLE = {"lines": "AB BC CA", "A": (40, -90), "B": (0, 0), "C": (100, 0)}


@pytest.mark.parametrize(
    ("givens", "figure", "key"),
    [
        ("B-D-C |BC|=10 |CD|=3 ?|BD|", TRIANGLE | {"D": (150, 0)}, 7),
        ("B-C-D |BC|=10 |CD|=3 ?|BD|", TRIANGLE | {"D": (70, 0)}, 13),
        ("B-D-C <ABC=60 <BAD=20 ?<ADC", TRIANGLE | {"D": (-30, -60)}, 80),
        ("IsMedianOf(Line(A,D),Triangle(A,B,C)) |BC|=10 ?|BD|", TRIANGLE | {"D": (150, 0), "lines": "BD"}, 5),
        ("Inside(D,Angle(A,B,C)) <ABC=60 <DBC=20 ?<ABD", TRIANGLE | {"D": (80, 40)}, 40),
    ],
)
def test_a_point_is_placed_as_stated(givens, figure, key):
    solution = solve(givens, **figure)
    assert solution.value == pytest.approx(key)
    assert "is placed as stated" in solution.message


BOX = {"A": (0, 0), "B": (80, 0), "C": (100, 50), "D": (20, 50)}
MISREAD = "Parallelogram(A,B,C,D) |AB|=6 |AB|=60 |AD|=4 <DAB=70"


def test_a_conflict_that_the_answer_does_not_rest_on_is_a_warning():
    solution = solve(f"{MISREAD} ?<ABC", **BOX)
    assert solution.value == 110
    assert "these givens conflict: AB = 6, AB = 60" in solution.message


def test_a_conflict_that_the_answer_rests_on_is_contradictory():
    assert solve(f"{MISREAD} ?|CD|", **BOX).status == "contradictory"


def test_a_typed_problem_has_no_misread_labels():
    assert solve(f"{MISREAD} ?<ABC").status == "contradictory"


def ask(text, givens, lines, **points):
    solution = geokit.solve(problem(givens, lines, **points) | {"text": text})
    if solution.status == "solved":
        assert geokit.check(solution)
    return solution


QUADRILATERAL = {"lines": "AB BC CD DA", "A": (0, 0), "B": (100, 0), "C": (80, 70), "D": (10, 50)}
DOUBLED = "<DAB=x <ABC=x+20 <BCD=2x <BCD=x-10"


def test_a_stray_label_belongs_to_the_one_bare_corner():
    solution = ask("Find angle ABC.", DOUBLED, **QUADRILATERAL)
    assert solution.value == 90
    assert "the one corner with none" in solution.message


@pytest.mark.parametrize(
    ("text", "givens", "lines"),
    [
        ("Find angle BCD.", DOUBLED, "AB BC CD DA"),  # either label may be its own
        ("Find angle ABC.", DOUBLED, "AB BC CD DA AC"),  # the diagonal makes more angles for it to be from
        ("Find angle ABC.", "<ABC=x+20 <BCD=2x <BCD=x-10", "AB BC CD DA"),
    ],
)
def test_a_stray_label_is_not_placed_by_guessing(text, givens, lines):
    assert ask(text, givens, **QUADRILATERAL | {"lines": lines}).status == "unsolved"


HEIGHT = TRIANGLE | {"D": (40, 0), "lines": "AB BC CA AD"}


def test_a_size_on_a_numbered_angle_is_a_neighbours():
    solution = ask("Find angle 1.", "<ABC=<1 <ABC=50 <BCA=60", **TRIANGLE)
    assert solution.status == "unsolved"
    assert "labelled with a number" in solution.message
    assert ask("Find angle 1.", "<ABC=<1 <BAC=50 <BCA=60", **TRIANGLE).value == 70


def test_the_text_says_which_part_a_repeated_label_belongs_to():
    solution = ask("BD = 7. Find BC.", "B-D-C |BC|=7 |DC|=4", **HEIGHT)
    assert solution.value == 11
    assert "these givens conflict" in solution.message and "gives that number to another part" in solution.message
    assert ask("BD = 8. Find BC.", "B-D-C |BC|=7 |DC|=4", **HEIGHT).status == "contradictory"
    assert ask("BD = 7. Find BC.", "B-D-C |DC|=7", **HEIGHT).value == 14


CORNER = {"lines": "AB BC CA", "A": (0, 0), "B": (80, 0), "C": (0, 60)}
SQUARE_AT_A = "Perpendicular(Line(A,B),Line(A,C))"


@pytest.mark.parametrize(
    ("givens", "value", "words"),
    [
        ("<BAC=37 |AB|=4 |AC|=3", 5, "set aside"),
        ("<BAC=45 |AB|=4", 4 * math.sqrt(2), "to be for"),  # though the legs are drawn unequal
        ("<BAC=37 |AB|=4", None, "set aside"),  # though B is drawn at 37°
    ],
)
def test_a_size_on_a_marked_right_angle_is_another_angles(givens, value, words):
    solution = ask("Find BC.", f"{SQUARE_AT_A} {givens}", **CORNER)
    assert solution.value == pytest.approx(value)
    assert words in solution.message


def test_a_size_on_a_right_angle_is_a_conflict_among_crowded_labels():
    figure = CORNER | {"lines": "AB BC CA CD", "D": (40, 0)}
    assert ask("Find BC.", f"{SQUARE_AT_A} A-D-B <BAC=37 <BCD=20 |AB|=4 |AC|=3", **figure).status == "contradictory"


SPOKES = {"lines": "OA OB OC", "O": (0, 0), "A": polar(90, 0), "B": polar(90, 100), "C": polar(90, 230)}
ON_THE_RIM = " ".join(f"PointLiesOnCircle({point},Circle(O))" for point in "ABC")


@pytest.mark.parametrize(("others", "value"), [("<AOB=110 <BOC=x", 130), ("<BOC=x", None)])
def test_an_arc_to_the_centre_is_the_one_at_its_end_with_no_size(others, value):
    assert ask("Find x.", f"{ON_THE_RIM} {others} Equals(MeasureOf(Arc(A,O)),120)", **SPOKES).value == value


LADDER = {"lines": "AB CD EF GH", "G": (45, -30), "H": (75, 150), "P": (50, 0), "Q": (60, 60), "R": (70, 120)}
LADDER |= {"A": (0, 0), "B": (150, 0), "C": (0, 60), "D": (150, 60), "E": (0, 120), "F": (150, 120)}
RUNGS = "A-P-B C-Q-D E-R-F G-P-H G-Q-H G-R-H |PQ|=|QR|"


@pytest.mark.parametrize(
    ("text", "givens", "value"),
    [
        ("Find x.", "|AP|=2x+1 |CQ|=9", 4),
        ("Find PR.", "|CQ|=9", None),  # either piece may be its own
        ("Find AP.", "|AP|=7", 7),  # the English shows that the stub is meant
        ("Find x.", "|AP|=x |CQ|=9 |AP|=|ER| |ER|=5", 5),  # and so do ticks
    ],
)
def test_a_length_on_a_stub_is_for_the_piece_of_the_transversal_that_is_left(text, givens, value):
    assert ask(text, f"{RUNGS} {givens}", **LADDER).value == value


@pytest.mark.parametrize(("filled", "area"), [("A,B,C", 10), ("A,C,D", 16), ("B,C,D", 6)])
def test_the_triangle_is_the_shaded_one(filled, area):
    literals = (
        "PointLiesOnLine(B,Line(A,D))",
        "Equals(LengthOf(Line(A,B)),5)",
        "Equals(LengthOf(Line(B,D)),3)",
        "Equals(LengthOf(Line(C,D)),4)",
        "Perpendicular(Line(C,D),Line(A,D))",
        f"Equals(AreaOf(Shaded(Shape($))),AreaOf(Triangle({filled})))",
    )
    points = {"A": (0, 100), "B": (100, 100), "C": (160, 20), "D": (160, 100)}
    drawn = {"points": points, "lines": ["AD", "AC", "BC", "CD"], "literals": literals}
    assert geokit.solve(drawn | {"text": "Find the area of the triangle."}).value == area
