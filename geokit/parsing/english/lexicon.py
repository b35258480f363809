"""The vocabulary. Each table maps a meaning to its wordings; add a wording here and every rule learns it."""

from __future__ import annotations

import re
from fractions import Fraction

from geokit.language import predicates

Wordings = dict[tuple[str, ...], str]


def wordings(table: str) -> Wordings:
    """Read entries such as `trapezoid: trapezium; kite`. A meaning is its own first wording."""
    found: Wordings = {}
    for entry in filter(str.strip, table.split(";")):
        meaning, _, others = (part.strip() for part in entry.partition(":"))
        for wording in filter(str.strip, [meaning, *others.split(",")]):
            found[tuple(wording.split())] = meaning
    return found


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


SIDE_COUNTS = {name.lower(): count for name, count in predicates.SIDE_COUNTS.items()}

# Things that exist on their own.
SHAPES = wordings("""
    point; line: straight line, transversal; segment: line segment; ray: radial; angle; arc;
    circle: disc, disk; semicircle: semi circle, half circle, half a circle;
    quadrilateral: quadrangle; □; rhombus: diamond; trapezoid: trapezium; heptagon: septagon;
    polygon: polygon figure, gon;
    figure: shape, region, part, portion; sector: slice, fan shape, fan shaped;
    quadrant: quarter circle; circular segment; ring: annulus;
    border: path, pathway, walkway, sidewalk, footpath, verandah, frame, margin, deck
""")
SHAPES |= {(noun,): noun for noun in SIDE_COUNTS}

# Things that play a part in a shape: the midpoint *of* a segment.
ROLES = wordings("""
    center: centre, center point; radius; diameter; chord; tangent: tangent line, tangent segment;
    secant: secant line, secant segment; central angle: angle at the center, angle at the centre;
    inscribed angle: angle of circumference, circumferential angle, circumference angle, angle at the circumference;
    point of tangency: point of contact, points of tangency, points of contact, tangent point,
        tangency point, contact point;
    incircle; circumcircle; inradius; circumradius;
    side: edge, sidelength; diagonal: diagonal line; vertex: corner;
    apothem: side center distance, edge center distance; width: breadth; cevian; crease: fold line;
    base; leg: lateral side, cathetus, waist, right angled side, right angle side;
    hypotenuse; altitude: height, perpendicular height;
    median; midsegment: mid segment, midline, mid line, median line, middle line;
    bisector: angle bisector, angular bisector;
    perpendicular bisector: vertical bisector, mid perpendicular;
    perpendicular: perpendicular line, perpendicular segment;
    centroid: center of gravity; incenter: incentre, inner center, inner heart;
    circumcenter: circumcentre, outer center, outer heart; orthocenter: orthocentre;
    interior angle: internal angle, inner angle; exterior angle: external angle, outer angle;
    remote angle: remote interior angle, interior opposite angle, opposite interior angle,
        nonadjacent interior angle, non adjacent interior angle; base angle: bottom angle;
    vertex angle: apex angle, angle at the apex, top angle;
    end: endpoint, end point, extremity;
    midpoint: mid point, middle point, middle; trisection point: point of trisection, points of trisection;
    extension: prolongation, extended line, extension line;
    foot: bottom, foot of perpendicular, foot of the perpendicular, vertical foot, perpendicular foot;
    intersection: point of intersection, intersection point;
    complement; supplement; angle of rotation: rotation angle
""")

# Numbers that belong to a thing: the area *of* a shape.
MEASURES = wordings("""
    length; arc length; measure: measurement, size, degree measure, angle measure, magnitude, number of degrees, degree;
    value: numerical value; variable: unknown, pronumeral; area; perimeter: total trip, round trip;
    circumference;
    distance: perpendicular distance, shortest distance; dimension;
    scale factor: ratio of similarity, similarity ratio, ratio of similitude; number of sides;
    angle sum: interior angle sum;
    number of diagonals;
    sine; cosine
""")

# The things of word problems. See stories.py.
UPRIGHT = wordings("""
    wall; building; house; tower; chimney; pole: telephone pole, bamboo pole; flagpole: flag pole; post;
    lamppost: lamp post; mast; tree; cliff; lighthouse; statue; stick: rod, yardstick;
    person; man; woman; boy; girl; student; child
""")
SLANTED = wordings("ladder; wire: guy wire, cable, rope, string; ramp")
STRAIGHT = wordings(
    "river: stream, canal; road: street; bridge; lamp: street lamp; slope; water surface; board; pond: lake"
)
SCENERY = wordings("""
    ground: floor, horizontal, ground level, horizontal ground; shadow; sun; top; boat: ship; car; observer;
    angle of elevation: elevation angle, elevation, sun 's altitude, altitude of the sun;
    angle of depression: depression angle
""")

_IRREGULAR = {"radius": "radii", "vertex": "vertices", "foot": "feet", "trapezium": "trapezia", "rhombus": "rhombi"}
_IRREGULAR["cathetus"] = "catheti"


def _with_plurals(nouns: Wordings) -> dict[tuple[str, ...], tuple[str, bool]]:
    """Each wording with its noun, and whether it is plural."""
    forms = {words: (noun, words[0] == "points") for words, noun in nouns.items()}
    for (*first, last), noun in nouns.items():
        ending = "es" if last.endswith("s") else "s"
        forms.setdefault((*first, last + ending), (noun, True))
        if last in _IRREGULAR:
            forms.setdefault((*first, _IRREGULAR[last]), (noun, True))
    return forms


NOUNS = _with_plurals(SHAPES | ROLES | MEASURES | UPRIGHT | SLANTED | STRAIGHT | SCENERY)

DETERMINERS = wordings("""
    the: this, that, these, those, his, her, said, such a, such an; its: it 's; their;
    a: an, any, some, one of the, one of its, either, a certain,
        a particular, one of these;
    each: every, all, both, each of the, each of its, all the, all its, all of the, all of its, both of the,
        each of these, each of those
""")

# Adjectives that say something about their noun.
QUALITIES = wordings("""
    regular; equilateral; equiangular; isosceles; right: right angled, right angle, rt; acute: acute angled;
    obtuse: obtuse angled; straight; reflex; cyclic; inscribed; circumscribed; concentric;
    minor: inferior; major: superior;
    convex; concave: nonconvex, non convex; positive: a positive number, a positive constant;
    negative: a negative number;
    diametrically opposite; concyclic;
    30-60-90: 30 - 60 - 90, 30 ° - 60 ° - 90 °; 45-45-90: 45 - 45 - 90, 45 ° - 45 ° - 90 °;
    similar; congruent: identical; equal; parallel; perpendicular; complementary; supplementary; collinear;
    tangent: mutually tangent;
    vertical: vertically opposite; opposite; adjacent: consecutive, neighboring, neighbouring; corresponding;
    alternate: alternate interior, alternate exterior; intersecting; external: outside; internal; common;
    nonparallel: non parallel; unequal: non congruent, noncongruent;
    co-interior: co interior, cointerior, same side interior, consecutive interior, allied;
    blue; red; green; yellow; orange; purple; shaded: gray, grey, colored, coloured; unshaded: white;
    total: combined; plain: given, exact, approximate, whole, entire, composite, compound, scalene, indicated, marked,
        following, above, distinct, irregular, labeled, labelled, respective, lettered, level, nearby, flat,
        bicycle, bike, ferris, baseball, wooden, metal, electric, radio, television, tv, measured, moving,
        nondegenerate, non degenerate, dotted, dashed, associated, unique, enclosed;
    new: resulting; original: old, initial; externally tangent: mutually externally tangent
""")

# Adjectives that pick some of the candidates.
SELECTORS = wordings("""
    other: another, remaining, missing, unknown, last; first; second; third; fourth; fifth; sixth;
    largest: longest, greatest, biggest; larger: longer, greater, bigger, large, long, big; outer; inner;
    smallest: shortest, least; smaller: shorter, small, short; included;
    second largest: second longest, second greatest, second biggest, next largest, next longest;
    second smallest: second shortest, next smallest, next shortest; middle: middle sized
""")
COLOURS = ("blue", "red", "green", "yellow", "orange", "purple")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")

# What a subject does, or is, to its objects. Forms of "be" in front are the grammar's business.
RELATIONS = wordings("""
    parallel: parallel to, parallel with, ∥, ∥ to;
    perpendicular: perpendicular to, ⊥, ⊥ to, at right angles, at right angles to, normal to, meet at right angles,
        intersect at right angles, form a right angle;
    congruent: congruent to, congruent with, ≅; similar: similar to, ∼;
    equal: equal to, equals, the same as, the same, equal in length, equal in measure, the same length,
        the same length as, as long as; measures: measure, measuring;
    tangent: tangent to, touches, touch, touching, tangential to;
    externally tangent: externally tangent to; internally tangent: internally tangent to;
    greater than: more than, larger than, longer than, bigger than, exceeds; less than: smaller than, shorter than;
    at least: no less than, not less than, greater than or equal to;
    at most: no more than, not more than, no greater than, not greater than, less than or equal to;
    unequal: not equal to, not equal, different from, does not equal;
    whole: an integer, a whole number, integers, whole numbers;
    counting: a positive integer, a natural number, positive integers, natural numbers;
    not between: does not lie between; obtuse-angled at: obtuse angled at, obtuse at;
    inscribed in: inscribed into, inscribed inside, inscribed within, fits exactly inside, fits exactly in,
        just fits inside, fits snugly inside, fits perfectly inside;
    circumscribed about: circumscribed to, circumscribed around, circumscribes, circumscribing,
        passes through the vertices of, passes through all the vertices of, passes through each vertex of;
    complementary: complementary to; supplementary: supplementary to;
    linear pair: form a linear pair, forming a linear pair, forms a linear pair with,
        a linear pair, angles on a straight line;
    collinear: on a line, on a straight line, on the same line, lie on a line, lie on a straight line,
        in a straight line, lie on the same line, on one line, lie on one line, on the same straight line,
        lie on the same straight line, on one straight line, in line;
    concyclic: lie on one circle, lie on the same circle, on the same circle, lie on a common circle;
    equally spaced: equally spaced around, equally spaced on, equally spaced along, evenly spaced around,
        evenly spaced on, evenly spaced along;
    opposite rays; diametrically opposite: diametrically opposite to; equidistant: equidistant from;
    bisects: bisect, bisecting; bisected by; trisects: trisect; trisected by;
        perpendicularly bisects: perpendicular bisects,
        vertically bisects;
    meets: meet, meeting, intersects, intersect, intersecting, intersects with, crosses, cross, cuts, cut, cutting,
        cut by, intersected by, crossed by, intercepted by, intersect with, concurrent, hits, hit;
    on: lies on, lie on, lying on, along, belongs to, belong to;
    between: lies between, lie between, lying between;
    inside: lies inside, lie inside, inside of, within, lies within, lies in, interior to, in the interior of,
        lies in the interior of, on the inside of;
    outside: lies outside, lie outside, outside of, lies outside of, exterior to, external to, in the exterior of,
        lies in the exterior of, on the outside of;
    lands: falls on, falls at, falls to, fall on, fall at, lands on, lands at, land on, coincides with,
        coincide with, coincide, mapped to, maps to, folded onto;
    outward: outwards, outwardly, externally; inward: inwards, inwardly, internally;
    passes through: pass through, passing through, goes through, go through, contains, containing;
    joins: join, joining, connects, connect, connecting, runs from, stretches from, stretched from, extends from;
    divides: divide, dividing, splits;
    extended: produced, prolonged; subtends: subtend, subtending, intercepts, intercepting, cuts off;
    centered at: centred at, centered on, centred on;
    right-angled at: right angled at, right at, right angled in, right in, rectangular at, rectangular in;
    corresponds to: correspond to, corresponding to;
    sum to: add up to, add to, adds up to, total, have a sum of, together measure;
    differ by: differs by;
    leans against: lean against, leaning against, rests against, resting against, placed against, leaned against,
        propped against, leans on, reaches;
    stands on: standing on, stands vertically on, rests on, stands, stands vertically, stand, stand vertically;
    casts: cast, casting;
    joined: connected; drawn: shown, given, constructed, pictured, dropped, known, made; attached to: adjacent to
""")

PREPOSITIONS = wordings("""
    of; in; to: onto, upon; from; at; on; through: passing through, passing; between; by; beyond: past;
    opposite: opposite to, across from; corresponding to: relative to, for
""")

UNITS = wordings("""
    mm: millimeter, millimeters, millimetre, millimetres; cm: centimeter, centimeters, centimetre, centimetres;
    dm: decimeter, decimeters, decimetre, decimetres; meter: meters, metre, metres;
    km: kilometer, kilometers, kilometre, kilometres; inch: inches, in, "; ft: foot, feet; yd: yard, yards, yds;
    mile: miles, mi; unit: units, coordinate units
""")

_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS: dict[tuple[str, ...], int] = {(word,): n for n, word in enumerate(f"{_SMALL} eighteen nineteen".split(), 1)}
for _n, _tens in enumerate(_TENS.split(), 2):
    NUMBERS[_tens,] = 10 * _n
    NUMBERS |= {(_tens, word): 10 * _n + n for n, word in enumerate(_SMALL.split()[:9], 1)}

PARTS = {"half": 2, "quarter": 4, "twelfth": 12}
PARTS |= {word: n for n, word in enumerate([*ORDINALS[2:], "seventh", "eighth", "ninth", "tenth"], 3)}
MULTIPLES = {"twice": Fraction(2), "double": Fraction(2), "thrice": Fraction(3), "triple": Fraction(3)}
GREEK = dict(zip(["alpha", "beta", "gamma", "delta", "theta", "phi"], "αβγδθφ", strict=True))

# A sentence with none of these words, and no name or number, says nothing of a figure.
MEANINGFUL = {words[0] for table in (NOUNS, QUALITIES, UNITS, NUMBERS) for words in table if len(words) == 1}
MEANINGFUL = (MEANINGFUL | {*PARTS, *MULTIPLES}) - {"in", "a", "student", "boy", "girl", "man", "woman", "child"}

# In a passage that was not understood, these words may change what the question asks about.
UNSETTLING = re.compile(
    r"\b(not|no|never|neither|nor|or|unless|except|false|wrong\w*|cannot|\w+n't|instead|new|now|after|remain\w*|left|rest"
    r"|(doubl|tripl|halv|increas|decreas|reduc|enlarg|remov|chang|dilat|scal|rotat|translat|mov|replac)(e|es|ed|ing)"
    r"|(fold|extend|stretch|shorten|lengthen|add|reflect|subtract)(s|ed|ing)?|cut|bent|grows?|shrinks?|slips?|slides?"
    r"|becomes?|reflex|concave|correspond\w*"
    r"|multiplied|terms|percent\w*|volume|surface|prism|pyramid|cylinder|cone|sphere|cube|answer|express)\b|[%≠]",
    re.IGNORECASE,
)
