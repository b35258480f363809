"""What each of FormalGeo's predicates says in our literals. Its letters stand for the points that it is given.

A lower-case o or p stands for a circle, and in an arc for its centre. [AB] is short for LengthOf(Line(A,B)), <ABC>
for MeasureOf(Angle(A,B,C)), and {oAB} for the arc that runs anticlockwise from A to B. Polygons and angles are always
named anticlockwise, so that goes without saying here.
"""

import re
from typing import NamedTuple

_SHORTHANDS = {
    r"\[(.)(.)\]": r"LengthOf(Line(\1,\2))",
    r"<(.)(.)(.)>": r"MeasureOf(Angle(\1,\2,\3))",
    r"\{(.)(.)(.)\}": r"Directed(Arc(\1,\2,\3))",
}


class Meaning(NamedTuple):
    arguments: list[str]  # the letters of each
    literals: list[str]
    anticlockwise: list[str]  # the polygons and the angles that it names


def _meanings(table: str) -> dict[str, Meaning]:
    """An entry reads: Predicate(letters) = literals | what goes round anticlockwise."""
    for short, full in _SHORTHANDS.items():
        table = re.sub(short, full, table)
    entries = re.findall(r"(\w+)\(([\w,]+)\) = ([^|]*)\|(.*)", table)
    return {name: Meaning(letters.split(","), said.split(), turns.split()) for name, letters, said, turns in entries}


STATEMENTS = _meanings("""
RightTriangle(ABC) = Triangle(A,B,C) Perpendicular(Line(A,B),Line(C,B)) | ABC
IsoscelesTriangle(ABC) = Triangle(A,B,C) Equals([AB],[AC]) | ABC
IsoscelesRightTriangle(ABC) = Triangle(A,B,C) Equals([AB],[AC]) Perpendicular(Line(C,A),Line(B,A)) | ABC
EquilateralTriangle(ABC) = Equilateral(Triangle(A,B,C)) | ABC
Kite(ABCD) = Kite(A,B,C,D) Equals([AB],[AD]) Equals([CB],[CD]) | ABCD
Parallelogram(ABCD) = Parallelogram(A,B,C,D) | ABC BCD CDA DAB
Rhombus(ABCD) = Rhombus(A,B,C,D) | ABC BCD CDA DAB
Rectangle(ABCD) = Rectangle(A,B,C,D) | ABC BCD CDA DAB
Square(ABCD) = Square(A,B,C,D) | ABC BCD CDA DAB
Trapezoid(ABCD) = Trapezoid(A,B,C,D) Parallel(Line(A,D),Line(B,C)) | ABC BCD CDA DAB
IsoscelesTrapezoid(ABCD) = Isosceles(Trapezoid(A,B,C,D)) Parallel(Line(A,D),Line(B,C)) | ABC BCD CDA DAB
RightTrapezoid(ABCD) = Trapezoid(A,B,C,D) Parallel(Line(A,D),Line(B,C))
    Perpendicular(Line(D,A),Line(B,A)) Perpendicular(Line(A,B),Line(C,B)) | ABC BCD CDA DAB

IsMidpointOfLine(M,AB) = IsMidpointOf(M,Line(A,B)) |
ParallelBetweenLine(AB,CD) = Parallel(Line(A,B),Line(C,D)) | ACD CBA
PerpendicularBetweenLine(AB,CD) = Perpendicular(Line(A,B),Line(C,D)) | ABC
IsPerpendicularBisectorOfLine(CM,AB) = IsMidpointOf(M,Line(A,B)) Perpendicular(Line(A,M),Line(C,M)) | AMC
IsBisectorOfAngle(VD,ABC) = BisectsAngle(Line(V,D),Angle(A,B,C)) | ABD DBC

IsMedianOfTriangle(VM,ABC) = Triangle(A,B,C) IsMidpointOf(M,Line(B,C)) Line(V,M) | ABC
IsAltitudeOfTriangle(VF,ABC) = Triangle(A,B,C) Collinear(B,F,C) Perpendicular(Line(V,F),Line(B,C)) | ABC
IsMidsegmentOfTriangle(MN,ABC) = Triangle(A,B,C) IsMidpointOf(M,Line(A,B)) IsMidpointOf(N,Line(A,C)) Line(M,N) | ABC
IsCircumcenterOfTriangle(P,ABC) = IsCircumcenterOf(P,Triangle(A,B,C)) | ABC
IsIncenterOfTriangle(P,ABC) = IsIncenterOf(P,Triangle(A,B,C)) | ABC
IsCentroidOfTriangle(P,ABC) = IsCentroidOf(P,Triangle(A,B,C)) | ABC
IsOrthocenterOfTriangle(P,ABC) = IsOrthocenterOf(P,Triangle(A,B,C)) | ABC
CongruentBetweenTriangle(ABC,DEF) = Congruent(Triangle(A,B,C),Triangle(D,E,F)) | ABC DEF
MirrorCongruentBetweenTriangle(ABC,DEF) = Congruent(Triangle(A,B,C),Triangle(D,F,E)) | ABC DEF
SimilarBetweenTriangle(ABC,DEF) = Similar(Triangle(A,B,C),Triangle(D,E,F)) | ABC DEF
MirrorSimilarBetweenTriangle(ABC,DEF) = Similar(Triangle(A,B,C),Triangle(D,F,E)) | ABC DEF

IsAltitudeOfQuadrilateral(EF,ABCD) = Quadrilateral(A,B,C,D) Collinear(A,E,D) Collinear(B,F,C)
    Perpendicular(Line(E,F),Line(A,D)) Perpendicular(Line(E,F),Line(B,C)) | ABCD
IsMidsegmentOfQuadrilateral(MN,ABCD) = Quadrilateral(A,B,C,D)
    IsMidpointOf(M,Line(A,B)) IsMidpointOf(N,Line(C,D)) Line(M,N) | ABCD
IsCircumcenterOfQuadrilateral(P,ABCD) = Quadrilateral(A,B,C,D)
    Equals([PA],[PB]) Equals([PB],[PC]) Equals([PC],[PD]) | ABC BCD CDA DAB
IsIncenterOfQuadrilateral(P,ABCD) = Quadrilateral(A,B,C,D)
    BisectsAngle(Line(A,P),Angle(D,A,B)) BisectsAngle(Line(B,P),Angle(A,B,C))
    BisectsAngle(Line(C,P),Angle(B,C,D)) BisectsAngle(Line(D,P),Angle(C,D,A)) | ABP BCP CDP DAP
CongruentBetweenQuadrilateral(ABCD,EFGH) = Congruent(Quadrilateral(A,B,C,D),Quadrilateral(E,F,G,H)) | ABCD EFGH
MirrorCongruentBetweenQuadrilateral(ABCD,EFGH) = Congruent(Quadrilateral(A,B,C,D),Quadrilateral(E,H,G,F)) | ABCD EFGH
SimilarBetweenQuadrilateral(ABCD,EFGH) = Similar(Quadrilateral(A,B,C,D),Quadrilateral(E,F,G,H)) | ABCD EFGH
MirrorSimilarBetweenQuadrilateral(ABCD,EFGH) = Similar(Quadrilateral(A,B,C,D),Quadrilateral(E,H,G,F)) | ABCD EFGH

IsMidpointOfArc(M,oAB) = PointLiesOnCircle(M,Circle(o)) Equals(MeasureOf({oAM}),MeasureOf({oMB})) | AMB
CongruentBetweenArc(oAB,pCD) = Equals(MeasureOf({oAB}),MeasureOf({pCD}))
    Equals(RadiusOf(Circle(o)),RadiusOf(Circle(p))) |
SimilarBetweenArc(oAB,pCD) = Equals(RadiusOf(Circle(o)),RadiusOf(Circle(p))) |
IsDiameterOfCircle(AB,o) = IsDiameterOf(Line(A,B),Circle(o)) |
IsTangentOfCircle(PA,o) = Tangent(Line(P,A),Circle(o)) PointLiesOnCircle(A,Circle(o)) |
IsCentreOfCircle(P,o) = Circle(o) |
""")

QUANTITIES = _meanings("""
LengthOfLine(AB) = [AB] |
MeasureOfAngle(ABC) = <ABC> | ABC
PerimeterOfTriangle(ABC) = PerimeterOf(Triangle(A,B,C)) | ABC
AreaOfTriangle(ABC) = AreaOf(Triangle(A,B,C)) | ABC
HeightOfTriangle(ABC) = Div(2*AreaOf(Triangle(A,B,C)),[BC]) | ABC
RatioOfSimilarTriangle(ABC,DEF) = ScaleFactorOf(Triangle(A,B,C),Triangle(D,E,F)) | ABC DEF
RatioOfMirrorSimilarTriangle(ABC,DEF) = ScaleFactorOf(Triangle(A,B,C),Triangle(D,F,E)) | ABC DEF
PerimeterOfQuadrilateral(ABCD) = PerimeterOf(Quadrilateral(A,B,C,D)) | ABCD
AreaOfQuadrilateral(ABCD) = AreaOf(Quadrilateral(A,B,C,D)) | ABCD
HeightOfQuadrilateral(ABCD) = Div(2*AreaOf(Quadrilateral(A,B,C,D)),[AD]+[BC]) | ABCD
RatioOfSimilarQuadrilateral(ABCD,EFGH) = ScaleFactorOf(Quadrilateral(A,B,C,D),Quadrilateral(E,F,G,H)) | ABCD EFGH
RatioOfMirrorSimilarQuadrilateral(ABCD,EFGH) = ScaleFactorOf(Quadrilateral(A,B,C,D),Quadrilateral(E,H,G,F)) | ABCD EFGH
LengthOfArc(oAB) = LengthOf({oAB}) |
MeasureOfArc(oAB) = MeasureOf({oAB}) |
RatioOfSimilarArc(oAB,pCD) = Div(LengthOf({oAB}),LengthOf({pCD})) |
RadiusOfCircle(o) = RadiusOf(Circle(o)) |
DiameterOfCircle(o) = DiameterOf(Circle(o)) |
PerimeterOfCircle(o) = CircumferenceOf(Circle(o)) |
AreaOfCircle(o) = AreaOf(Circle(o)) |
PerimeterOfSector(oAB) = PerimeterOf(Directed(Sector(o,A,B))) |
AreaOfSector(oAB) = AreaOf(Directed(Sector(o,A,B))) |
""")

ARITHMETIC = {name: name for name in ("Add", "Sub", "Mul", "Div", "Pow")}
ARITHMETIC |= {name: f"{name}Of" for name in ("Sqrt", "Sin", "Cos", "Tan")}
