"""The figure: what lies on what, and in which order. Coordinates give arrangement, never measure."""

from geokit.engine.figure.circles import Circle
from geokit.engine.figure.drawing import Drawing, Segment, Triple
from geokit.engine.figure.figure import Figure

__all__ = ["Circle", "Drawing", "Figure", "Segment", "Triple"]
