"""When a student meets each rule. A syllabus starts from a level, and the plainer proof has the lower ones."""

from enum import IntEnum


class Level(IntEnum):
    LOWER_SECONDARY = 1
    HIGH_SCHOOL = 2  # GCSE, or a US geometry course
    OLYMPIAD = 3

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


UNLISTED = Level.HIGH_SCHOOL  # a theorem of your own

# A rule is at the level of its theorem, unless it is listed by itself below.
_THEOREMS = {
    Level.LOWER_SECONDARY: """
        circle_definition parallel_lines triangle_angle_sum isosceles_angles isosceles_sides equilateral_triangle
        pythagoras congruence_apply congruence_prove similarity_apply polygon_similarity area_equation
        polygon_angle_sum connect_points parallelogram special_parallelograms trapezoid_kite regular_polygon arc_length
    """,
    Level.HIGH_SCHOOL: """
        thales inscribed_angle tangent_secant chords centroid angle_bisector law_of_sines law_of_cosines
        similarity_prove median_line trigonometric_ratios geometric_mean triangle_centres proportional_segments
        polygon_projection areas_in_proportion
    """,
    Level.OLYMPIAD: """
        menelaus ceva stewart ptolemy power_of_a_point converses four_centres triangulation
        collinear_points concyclic_points equidistant_points similar_triangles concurrence transversals
        angle_chasing ratio_chasing squared_lengths auxiliary_point
    """,
}
_RULES = {
    Level.LOWER_SECONDARY: [
        "AA similarity",
        "a point on the perpendicular bisector is equally far from the ends",
        "going round a polygon, the steps along a side's direction cancel, and so do those across it",
        "a right trapezoid's slanted leg spans its height and the difference of its bases",
        "a diagonal halves a parallelogram's area",
        "an inner point cuts a triangle into three",
        "triangles on one base and between the same parallels have equal areas",
    ],
    Level.HIGH_SCHOOL: [
        "height of an equilateral triangle",
        "altitudes, medians and bisectors of similar triangles scale as the sides do",
        "areas of similar figures scale as the squares of the sides",
        "a circular segment is a sector less a triangle",
        "triangles with the same height have areas in the ratio of their bases",
        "a polygon round a circle has half its perimeter times the radius as its area",
        "area of a regular polygon",
        "area of a triangle from two sides and the angle between them",
        "Heron's formula",
        "a polygon's area follows from all its sides and angles",
        "half a side of a regular n-gon faces 180°/n at the centre",
        "the centroid is two thirds of a median from its vertex",
        "the inradius is the area over half the perimeter",
        "the line from a vertex to the orthocentre is perpendicular to the opposite side",
    ],
    Level.OLYMPIAD: [
        "a side over the sine of the opposite angle is the circumscribed circle's diameter",
        "a side's angles at the orthocentre and at the opposite vertex are supplementary or equal",
        "diagonal of a regular polygon",
        "triangles with a common angle have areas in the ratio of the products of its sides",
        "triangles on a common base have areas in the ratio in which it cuts the line of their apexes",
        "a point's distances from the sides, times those sides, add up to twice a triangle's area",
        # A chase is a line of a proof that belongs to no theorem.
        "angle chasing",
        "ratio chasing",
        "adding squares",
    ],
}

THEOREM_LEVELS = {name: level for level, names in _THEOREMS.items() for name in names.split()}
RULE_LEVELS = {reason: level for level, reasons in _RULES.items() for reason in reasons}


def level_of(theorem: str | None, reason: str) -> Level:
    """The level of a fact, or of a proof's line, from what it cites. Givens, definitions and algebra are the lowest."""
    if reason in RULE_LEVELS:
        return RULE_LEVELS[reason]
    if theorem is None:
        return Level.LOWER_SECONDARY
    return THEOREM_LEVELS.get(theorem, UNLISTED)
