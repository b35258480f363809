"""The figure: what lies on what, and in which order. Coordinates give arrangement, never measure."""

from geokit.engine.figure.circles import Circle, centre_of
from geokit.engine.figure.drawing import Drawing, Segment, Triple
from geokit.engine.figure.figure import Figure, corner_at

__all__ = ["Circle", "Drawing", "Figure", "Segment", "Triple", "centre_of", "corner_at"]
