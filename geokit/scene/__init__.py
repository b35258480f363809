"""What a figure shows and where, as plain primitives. SVG, TikZ and Pillow only translate them.

`layout` places the points, a model's by way of `legible`, and `shapes` measures them in pixels.
`notes` picks what to say of the statements. `marks` and `labels` put that on a `sheet`, at the best of some `spots`.
"""

from geokit.scene.highlights import Part
from geokit.scene.scene import ROOM, Scene

__all__ = ["ROOM", "Part", "Scene"]
