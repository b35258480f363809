"""The reasons that a textbook problem's steps give, each with the engine's rules that say the same."""

GIVEN = "given"  # it restates a fact of the figure, and is no step

_SUM = "the angles of a triangle add up to 180°"
_BASE_ANGLES = "equal sides face equal angles"
_RADII = "all radii of a circle are equal"
_INSCRIBED = "an inscribed angle is half its arc"
_CENTRAL = "a central angle measures its arc"
_TANGENTS = "tangents from one point are equal"
_RECTANGLE_DIAGONALS = "a rectangle's diagonals are equal, and so are their halves"
_OPPOSITE_SIDES = "opposite sides of a parallelogram are equal"

RULES: dict[str, tuple[str, ...]] = {
    # These need no theorem.
    GIVEN: (),
    "definition": (),
    "addition": (),
    "straight line": (),
    "vertical angles": (),
    "substitution": (),
    # Triangles
    "angle sum": (_SUM,),
    "exterior angle": ("an exterior angle is the sum of the remote interior angles",),
    "base angles": (_BASE_ANGLES,),
    "apex angle": (_BASE_ANGLES, _SUM),
    "equal legs": ("equal angles face equal sides",),
    "axis": ("an isosceles triangle's altitude, median and angle bisector are one line",),
    "equilateral": ("an equilateral triangle has angles of 60°",),
    "pythagoras": ("Pythagoras' theorem",),
    "converse of pythagoras": ("converse of Pythagoras' theorem",),
    "altitude mean": ("the altitude to the hypotenuse is the geometric mean of its parts",),
    "leg mean": ("a leg is the geometric mean of the hypotenuse and its own part of it",),
    "bisector": ("angle bisector theorem",),
    "centroid": (
        "two medians meet in the centroid",
        "a line through a vertex and the centroid is a median, divided 2 : 1",
    ),
    "incentre": ("the incentre lies on every angle bisector, equally far from the sides",),
    "midsegment": ("a triangle's midsegment is parallel to the third side and half as long",),
    "median to hypotenuse": ("the median to the hypotenuse is half of it",),
    "sine or cosine": ("trigonometric ratio in a right triangle", "a right triangle's other angles are acute"),
    "law of cosines": ("law of cosines",),
    # Parallels
    "alternate angles": ("alternate interior angles of parallel lines",),
    "corresponding angles": ("corresponding angles of parallel lines",),
    "consecutive angles": ("consecutive interior angles of parallel lines",),
    "parallel by angles": ("converse of the parallel lines theorem",),
    "parallel to one line": ("lines parallel to the same line are parallel",),
    "side splitter": ("a parallel to one side of a triangle divides the other two in the same ratio",),
    # Congruence and similarity
    "SSS": ("SSS congruence",),
    "SAS": ("SAS congruence",),
    "ASA": ("ASA congruence",),
    "AAS": ("AAS congruence",),
    "HL": ("HL congruence",),
    "SSS with radii": ("SSS congruence", _RADII),
    "SAS with opposite sides": ("SAS congruence", _OPPOSITE_SIDES),
    "SAS with equilateral sides": ("SAS congruence", "an equilateral triangle has equal sides"),
    "HL with radii": ("HL congruence", _RADII),
    "congruent parts": ("corresponding parts of congruent figures",),
    "AA": ("AA similarity",),
    "similar parts": ("corresponding parts of similar triangles",),
    "similar areas": ("areas of similar figures scale as the squares of the sides",),
    # Polygons
    "polygon sum": ("the interior angles of an n-gon add up to (n − 2)·180°",),
    "regular angle": ("each angle of a regular n-gon is (n − 2)·180°/n",),
    "opposite sides": (_OPPOSITE_SIDES,),
    "opposite angles": ("opposite angles of a parallelogram are equal",),
    "diagonals bisect": ("a parallelogram's diagonals bisect each other",),
    "parallelogram test": ("test for a parallelogram",),
    "rectangle diagonals": (_RECTANGLE_DIAGONALS,),
    "rectangle base angles": (_RECTANGLE_DIAGONALS, _BASE_ANGLES),
    "rectangle apex angle": (_RECTANGLE_DIAGONALS, _BASE_ANGLES, _SUM),
    "rhombus diagonals": ("a rhombus's diagonals bisect each other at right angles",),
    "rhombus angles": ("a rhombus's diagonals bisect its angles",),
    "isosceles trapezoid": ("an isosceles trapezoid has equal legs, base angles and diagonals",),
    "overhang": ("an isosceles trapezoid's longer base juts out equally on both sides",),
    # Areas
    "triangle area": ("area of a triangle",),
    "rectangle area": ("area of a rectangle",),
    "parallelogram area": ("area of a parallelogram",),
    "trapezoid area": ("area of a trapezoid",),
    "rhombus area": ("perpendicular diagonals give half their product as the area",),
    "circle area": ("area of a circle", _RADII),
    "sector area": ("area of a sector", _RADII, _CENTRAL),
    "circumference": ("circumference of a circle", _RADII),
    "arc length": ("length of an arc", _RADII, _CENTRAL),
    # Circles
    "radii": (_RADII,),
    "base angles of radii": (_RADII, _BASE_ANGLES),
    "apex angle of radii": (_RADII, _BASE_ANGLES, _SUM),
    "angle at the centre": (_CENTRAL, _INSCRIBED),
    "same arc": ("inscribed angles on the same arc are equal",),
    "cyclic quadrilateral": ("opposite angles of a cyclic quadrilateral are supplementary",),
    "semicircle": ("an angle inscribed on a diameter is right",),
    "tangent and radius": ("a tangent is perpendicular to its radius",),
    "equal tangents": (_TANGENTS,),
    "base angles of tangents": (_TANGENTS, _BASE_ANGLES),
    "apex angle of tangents": (_TANGENTS, _BASE_ANGLES, _SUM),
    "alternate segment": ("the angle between a tangent and a chord is half its arc", _INSCRIBED),
    "bisected chord": ("a perpendicular from the centre bisects a chord and its arc",),
    "crossing chords": ("crossing chords have equal products",),
    "secants": ("secants from one point have equal products",),
    "tangent and secant": ("a tangent squared is the product of a secant's parts",),
}
