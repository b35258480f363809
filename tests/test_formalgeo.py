"""FormalGeo's language and files. Every problem here was written for these tests."""

import json
import math

import pytest

from geokit import Problem, ProblemError, check, limits, solve
from geokit.language.constants import constant_value
from geokit.parsing.formalgeo.predicates import QUANTITIES, STATEMENTS
from geokit.solver import prepare

TRIANGLE = "Shape(AB,BC,CA)"
FOUR = "Shape(AB,BC,CD,DA)"
CEVIAN = "Shape(AB,BD,DA) Shape(AD,DC,CA) Collinear(BDC)"
FAN = "Shape(AB,BP,PA) Shape(BC,CP,PB) Shape(CA,AP,PC)"
TWO_TRIANGLES = "Shape(AB,BC,CA) Shape(DE,EF,FD)"
TWO_FOURS = "Shape(AB,BC,CD,DA) Shape(EF,FG,GH,HE)"
SECTORS = "Shape(OA,OAB,BO) Shape(OB,OBA,AO) Cocircular(O,AB)"
CENTRED = "IsCentreOfCircle(O,O)"


def quantity(text):
    """AB is a length and ABC an angle."""
    if text.isalpha() and text.isupper():
        return {2: "LengthOfLine", 3: "MeasureOfAngle"}[len(text)] + f"({text})"
    return text


def cdl(figure, givens, goal):
    equations = [
        "Equal({},{})".format(*map(quantity, given.split("="))) if "=" in given else given for given in givens.split()
    ]
    return {"construction_cdl": figure.split(), "text_cdl": equations, "goal_cdl": f"Value({quantity(goal)})"}


SOLVED = [
    (TRIANGLE, "RightTriangle(ABC) AB=20 BC=21", "AC", 29),
    (TRIANGLE, "RightTriangle(ABC) AB=15 BC=20", "HeightOfTriangle(BCA)", 12),
    (TRIANGLE, "IsoscelesTriangle(ABC) CAB=44", "ABC", 68),
    (TRIANGLE, "IsoscelesRightTriangle(ABC) BC=2*sqrt(2)", "AreaOfTriangle(ABC)", 2),
    (TRIANGLE, "EquilateralTriangle(ABC) AB=x**2 x=3", "PerimeterOfTriangle(ABC)", 27),
    (TRIANGLE, "PerpendicularBetweenLine(AB,CB) AB=7 BC=24", "Add(Sin(MeasureOfAngle(BCA)),1)", 1.28),
    (FOUR, "Kite(ABCD) AB=3 BC=8", "PerimeterOfQuadrilateral(ABCD)", 22),
    (FOUR, "Parallelogram(ABCD) ABC=71", "BCD", 109),
    (FOUR, "Rhombus(ABCD) AB=6 ABC=30", "AreaOfQuadrilateral(ABCD)", 18),
    (FOUR, "Rectangle(ABCD) AB=9 BC=40", "AC", 41),
    (FOUR, "Square(ABCD) AB=11", "AreaOfQuadrilateral(ABCD)", 121),
    (FOUR, "Trapezoid(ABCD) AD=3 BC=9 HeightOfQuadrilateral(ABCD)=5", "AreaOfQuadrilateral(ABCD)", 30),
    (FOUR, "IsoscelesTrapezoid(ABCD) ABC=64", "CDA", 116),
    (FOUR, "RightTrapezoid(ABCD) AD=2 BC=7 AB=12", "CD", 13),
    (CEVIAN, "IsMidpointOfLine(D,BC) BD=2*x+1 DC=9", "x", 4),
    (CEVIAN, "IsMedianOfTriangle(AD,ABC) BC=13", "BD", 6.5),
    (CEVIAN, "IsAltitudeOfTriangle(AD,ABC) AB=17 AC=10 AD=8", "BC", 21),
    (
        "Shape(AB,BC,CA) Shape(AC,CD,DA) Collinear(BCD)",
        "IsAltitudeOfTriangle(AD,ABC) AB=17 AC=10 AD=8",
        "BC",
        9,
    ),
    (CEVIAN, "IsPerpendicularBisectorOfLine(AD,BC) AB=19", "AC", 19),
    (CEVIAN, "IsBisectorOfAngle(AD,CAB) AB=6 AC=9 BD=4", "DC", 6),
    (
        "Shape(AM,MN,NA) Shape(MB,BC,CN,NM) Collinear(AMB) Collinear(ANC)",
        "IsMidsegmentOfTriangle(MN,ABC) BC=9",
        "MN",
        4.5,
    ),
    (FAN, "IsCircumcenterOfTriangle(P,ABC) CAB=52", "CPB", 104),
    (FAN, "IsIncenterOfTriangle(P,ABC) CAB=52", "CPB", 116),
    (f"{CEVIAN} Collinear(APD)", "IsCentroidOfTriangle(P,ABC) AD=21", "AP", 14),
    (f"{CEVIAN} Collinear(APD)", "IsOrthocenterOfTriangle(P,ABC) ABC=58", "DAB", 32),
    (TWO_TRIANGLES, "CongruentBetweenTriangle(ABC,DEF) AB=5 AC=7", "DE", 5),
    (TWO_TRIANGLES, "MirrorCongruentBetweenTriangle(ABC,DEF) AB=5 AC=7", "DE", 7),
    (TWO_TRIANGLES, "SimilarBetweenTriangle(ABC,DEF) AB=6 DE=4", "RatioOfSimilarTriangle(ABC,DEF)", 1.5),
    (TWO_TRIANGLES, "MirrorSimilarBetweenTriangle(ABC,DEF) AB=6 DF=3", "RatioOfMirrorSimilarTriangle(ABC,DEF)", 2),
    (TWO_FOURS, "CongruentBetweenQuadrilateral(ABCD,EFGH) AB=5 AD=7", "EF", 5),
    (TWO_FOURS, "MirrorCongruentBetweenQuadrilateral(ABCD,EFGH) AB=5 AD=7", "EF", 7),
    (TWO_FOURS, "SimilarBetweenQuadrilateral(ABCD,EFGH) AB=6 EF=4", "RatioOfSimilarQuadrilateral(ABCD,EFGH)", 1.5),
    (
        TWO_FOURS,
        "MirrorSimilarBetweenQuadrilateral(ABCD,EFGH) AB=6 EH=3",
        "RatioOfMirrorSimilarQuadrilateral(ABCD,EFGH)",
        2,
    ),
    (
        "Shape(AB,BF,FA) Shape(AF,FC,CD,DA) Collinear(BFC)",
        "Parallelogram(ABCD) IsAltitudeOfQuadrilateral(AF,ABCD) AF=4 BC=11",
        "AreaOfQuadrilateral(ABCD)",
        44,
    ),
    (
        "Shape(AM,MN,ND,DA) Shape(MB,BC,CN,NM) Collinear(AMB) Collinear(DNC)",
        "Trapezoid(ABCD) IsMidsegmentOfQuadrilateral(MN,ABCD) AD=5 BC=12",
        "MN",
        8.5,
    ),
    (FOUR, "IsCircumcenterOfQuadrilateral(P,ABCD) PA=6", "PC", 6),
    (FOUR, "IsIncenterOfQuadrilateral(P,ABCD) ABC=78", "ABP", 39),
    ("Shape(BA,AC) Shape(AC,CD)", "ParallelBetweenLine(AB,CD) BAC=113", "ACD", 67),
    ("Shape(AO,OB) Shape(BO,OA)", "AOB=230", "BOA", 130),
    ("Shape(AO,OB) Shape(BO,OA)", "AOB=230", "AOB", 230),
    (SECTORS, f"{CENTRED} AOB=210 OA=6", "AreaOfTriangle(OAB)", 9),
    (FOUR, "ABC=215 BCD=30 CDA=75", "DAB", 40),
    (SECTORS, f"{CENTRED} BOA=70", "MeasureOfArc(OAB)", 70),
    (SECTORS, f"{CENTRED} BOA=70", "MeasureOfArc(OBA)", 290),
    (SECTORS, f"{CENTRED} BOA=90 RadiusOfCircle(O)=2", "AreaOfSector(OBA)", 3 * math.pi),
    (SECTORS, f"{CENTRED} BOA=90 DiameterOfCircle(O)=4", "PerimeterOfSector(OAB)", math.pi + 4),
    (SECTORS, f"{CENTRED} BOA=60 PerimeterOfCircle(O)=42", "LengthOfArc(OAB)", 7),
    ("Shape(AB) Cocircular(K,AB)", "IsDiameterOfCircle(AB,K) AB=6", "AreaOfCircle(K)", 9 * math.pi),
    ("Cocircular(O,AMB)", "IsMidpointOfArc(M,OAB) MeasureOfArc(OAB)=250", "MeasureOfArc(OAM)", 125),
    ("Cocircular(O,ABCD)", "CongruentBetweenArc(OAB,OCD) MeasureOfArc(OAB)=37", "MeasureOfArc(OCD)", 37),
    ("Cocircular(O,ABCD)", "RatioOfSimilarArc(OAB,OCD)=2 MeasureOfArc(OAB)=70", "MeasureOfArc(OCD)", 35),
    ("Cocircular(O,AB) Cocircular(Q,CD)", "SimilarBetweenArc(OAB,QCD) RadiusOfCircle(O)=3", "RadiusOfCircle(Q)", 3),
    ("Shape(OP,PA,AO) Cocircular(K,A)", "IsCentreOfCircle(O,K) IsTangentOfCircle(PA,K) OA=9 PA=40", "OP", 41),
    # The order on the circle says which arc C is on.
    ("Shape(AB,BC,CA) Cocircular(O,ABC)", "MeasureOfArc(OAB)=96", "BCA", 48),
    ("Shape(AC,CB,BA) Cocircular(O,ACB)", "MeasureOfArc(OAB)=96", "ACB", 132),
    (
        "Collinear(OAB) Cocircular(J,A) Cocircular(K,B)",
        "IsCentreOfCircle(O,J) IsCentreOfCircle(O,K) RadiusOfCircle(J)=4 RadiusOfCircle(K)=11",
        "AB",
        7,
    ),
]


@pytest.mark.parametrize(("figure", "givens", "goal", "value"), SOLVED)
def test_each_predicate_means_what_it_says(figure, givens, goal, value):
    solution = solve(cdl(figure, givens, goal))
    assert solution.value == pytest.approx(value), solution.message
    assert "set aside" not in solution.message
    assert "clockwise" not in solution.message


def test_those_problems_use_every_predicate():
    text = json.dumps([cdl(*problem[:3]) for problem in SOLVED])
    assert [name for name in [*STATEMENTS, *QUANTITIES] if f"{name}(" not in text] == []


def test_a_point_that_shares_a_circles_name_is_not_its_centre():
    figure = "Shape(OA,AB,BO) Cocircular(O,AB)"
    assert solve(cdl(figure, f"{CENTRED} OA=5", "OB")).value == 5
    assert solve(cdl(figure, "OA=5", "OB")).status == "unsolved"


@pytest.mark.parametrize("central", [28, 34, 40])
def test_a_face_with_a_dent_is_found(central):
    solution = solve(cdl("Shape(KM,MO,ON,NK) Cocircular(O,MNK)", f"{CENTRED} NOM={central}", "NKM"))
    assert (solution.value, solution.message) == (central / 2, "")


def test_a_sum_is_found_though_its_terms_are_free():
    figure = "Shape(PE,EG,GP) Shape(EQ,QF,FE) Shape(GE,EF,FR,RG) Collinear(PGR) Collinear(QFR) Collinear(PEQ)"
    solution = solve(cdl(figure, "Square(GEFR) GE=4", "Add(Div(1,LengthOfLine(RP)),Div(1,LengthOfLine(RQ)))"))
    assert solution.exact == "1/4"
    assert solution.tried < 1000


def test_a_name_that_goes_against_the_figure_is_pointed_out():
    solution = solve(cdl(TRIANGLE, "CBA=50 BCA=60", "CAB"))
    assert solution.value == 70
    assert "CBA is named anticlockwise" in solution.message


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("Paralelogram(ABCD)", "did you mean Parallelogram?"),
        ("Equal(LengthOfLine(ABC),3)", "LengthOfLine(AB)"),
        ("Equal(LengthOfLine(ab),3)", "capital letters"),
        ("Equal(x)", "2 arguments"),
        ("Equal(x,__import__('os'))", "set aside"),
        ("Equal(x,9**9**9)", "exponent"),
        ("AB is 3", "not a predicate"),
        ("Equal(x," + "Add(1," * 60 + "1" + ")" * 61, "limit"),
    ],
)
def test_a_malformed_given_is_set_aside_and_named(given, cause):
    problem = cdl(TRIANGLE, "ABC=50 BCA=60", "CAB")
    solution = solve(problem | {"image_cdl": [given]})
    assert solution.value == 70
    assert f"set aside {given[:20]}" in solution.message
    assert cause in solution.message


@pytest.mark.parametrize("goal", ["Value(x,y)", "Value(LenghtOfLine(AB))", "Relation(ABC)", "Equal(x)", "x"])
def test_a_malformed_goal_is_invalid(goal):
    solution = solve(cdl(TRIANGLE, "AB=3", "AB") | {"goal_cdl": goal})
    assert solution.status == "invalid"
    assert goal in solution.message


@pytest.mark.parametrize(
    ("figure", "givens", "goal", "status"),
    [
        (TRIANGLE, "IsoscelesTriangle(ABC)", "Equal(MeasureOfAngle(ABC),MeasureOfAngle(BCA))", "proved"),
        (TRIANGLE, "IsoscelesTriangle(ABC)", "Equal(LengthOfLine(AB),LengthOfLine(BC))", "refuted"),
        (TRIANGLE, "CAB=37 BCA=53", "Relation(RightTriangle(ABC))", "proved"),
        (TRIANGLE, "CAB=37 BCA=53", "Relation(RightTriangle(BCA))", "refuted"),
        (FOUR, "DAB=112 ABC=68", "Relation(ParallelBetweenLine(AD,BC))", "proved"),
        (FOUR, "AB=CD BC=DA", "Relation(Parallelogram(ABCD))", "proved"),
        (CEVIAN, "AB=AC BD=DC", "Relation(IsAltitudeOfTriangle(AD,ABC))", "proved"),
        (CEVIAN, "AB=AC BD=DC", "Relation(MirrorCongruentBetweenTriangle(ABD,ADC))", "proved"),
    ],
)
def test_a_goal_may_be_a_statement(figure, givens, goal, status):
    solution = solve(cdl(figure, givens, "x") | {"goal_cdl": goal})
    assert solution.status == status, solution.message
    assert status == "refuted" or check(solution)


def test_the_fields_have_limits():
    with pytest.raises(ProblemError, match="text_cdl"):
        Problem.from_dict({"text_cdl": ["Equal(x,1)"] * (limits.LITERALS + 1)})
    with pytest.raises(ProblemError, match="goal_cdl"):
        Problem.from_dict({"goal_cdl": "x" * (limits.LITERAL_LENGTH + 1)})


def own_file(number):
    notes = {"annotation": "", "source": "Own-1", "problem_text_en": "Find y.", "theorem_seqs": [], "problem_level": 1}
    problem = cdl(TRIANGLE, "RightTriangle(ABC) AB=2 BC=2", "AC")
    return {"problem_id": number, "problem_answer": "2*sqrt(2)", **notes, **problem}


def test_its_own_file_is_read_without_its_notes():
    problem = Problem.from_dict(own_file(7))
    assert (problem.id, problem.text, problem.warnings) == ("7", "", ())
    assert problem.answer == pytest.approx(math.sqrt(8))
    assert Problem.from_dict(problem.to_dict()) == problem


def test_preparing_keeps_the_fields_and_may_be_repeated():
    prepared, _ = prepare(Problem.from_dict(own_file(7)))
    assert prepared.construction_cdl == (TRIANGLE,)
    assert prepare(prepared)[0] == prepared


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("180*acos(-1/2)/pi", 120),
        ("1/(4*sin(pi/6)**2)", 1),
        ("16**(1/4)*(1-(-2))", 6),
        ("sqrt(-1)", None),
        ("1/0", None),
        ("('A','B')", None),
        ("exit()", None),
    ],
)
def test_a_key_is_a_constant_in_radians(text, value):
    assert constant_value(text) == pytest.approx(value)
