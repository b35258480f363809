"""The types of node and edge, and the words that a node's attribute is made of."""

from geokit.engine.statements import OF_A_CIRCLE, OF_A_POLYGON, OF_AN_ARC
from geokit.language.predicates import PARALLELOGRAMS
from geokit.theorems import THEOREMS

# Table 5's primitives, after the token that stands for the whole graph.
NODE_TYPES = ("[GRAPH]", "Point", "Line", "Angle", "Arc", "Circle", "Triangle", "Polygon")

# Table 6, and two types for what it cannot say: TangentTo and CenterOfPolygon.
DIRECTED = (
    *("EndPointOf", "LiesOnLine", "VertexOfAngle", "SidePoint", "CenterOfArc", "EndPointOfArc", "CenterOf"),
    *("LiesOnCircle", "Vertex", "SideOfAngle", "SideOf", "RadiusOf", "InteriorAngleOf", "TangentTo", "CenterOfPolygon"),
)
# Eq. 6 has one edge for a pair of nodes, so two lines that are related in two ways get a joint type.
SYMMETRIC = ("Equal", "Parallel", "Perpendicular", "EqualParallel", "EqualPerpendicular", "Congruent", "Similar")
INVERSE = {name: f"{name}⁻¹" for name in DIRECTED} | {name: name for name in SYMMETRIC}
EDGE_TYPES = ("PartOfGraph", *DIRECTED, *INVERSE.values())

# A node's attribute is a few words. Only these angles keep their value; a replacement word stands for any other.
COMMON_ANGLES = (30, 45, 60, 90, 120, 180)
REPLACEMENTS = ("number", "expression", "related", "unknown")
GOAL_ROLES = ("goal", "decides goal", "linked to goal")
MEASURES = (*OF_A_POLYGON, *OF_A_CIRCLE, *OF_AN_ARC)
SHAPES = (*map(str.lower, PARALLELOGRAMS), "trapezoid", "isosceles trapezoid", "kite", "equilateral", "regular")
CENTRES = ("centre", "centroid", "incentre", "circumcentre", "orthocentre")
CLAIMS = ("equation", "parallel", "perpendicular", "similar", "congruent", "collinear", "concyclic", "other")
# Attention takes a mean, which hides whether a node has an edge of some type at all. For these, a word says so.
MARKED_EDGES = (*SYMMETRIC, "LiesOnLine", "LiesOnLine⁻¹", "LiesOnCircle", "CenterOf", "RadiusOf", "TangentTo")
WORDS = (
    *map(str, COMMON_ANGLES),
    *REPLACEMENTS,
    *GOAL_ROLES,
    *(f"{kind} {status}" for kind in MEASURES for status in ("known", "unknown")),
    *SHAPES,
    *CENTRES,
    *("midpoint", "bisected", "undrawn", "chord", "4 sides", "more sides"),
    *(f"{count} {parts} known" for parts in ("sides", "angles") for count in ("1", "2", "more")),
    *(f"has {name}" for name in MARKED_EDGES),
    *(f"find {kind}" for kind in ("length", "angle", "variable", "label", "region", *MEASURES, "ratio", "function")),
    *(f"prove {kind}" for kind in CLAIMS),
    "exact figure",  # which a chase needs
    *(f"used {name}" for name in THEOREMS),
    *(f"just used {name}" for name in THEOREMS),
)
