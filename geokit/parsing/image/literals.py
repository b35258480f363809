"""Say what was read in the formal language, in the conventions of IMP-Geometry3K's labels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

import cv2
import numpy as np

from geokit.parsing.image.arrows import Arrow
from geokit.parsing.image.attachment import NOTHING, Item
from geokit.parsing.image.labels import Label, speaks_of_lines
from geokit.parsing.image.marks import bearing, distance, normal, unit
from geokit.parsing.image.result import ReadLiteral
from geokit.parsing.image.shading import Region, polygons
from geokit.parsing.image.sketch import Ring, Sketch
from geokit.parsing.image.targets import Target

POLYGONS = {3: "Triangle", 4: "Quadrilateral", 5: "Pentagon", 6: "Hexagon", 7: "Heptagon", 8: "Octagon"}
MOST_NUMBERED_ANGLES = 24


@dataclass(frozen=True)
class Attached:
    """A label or mark, and the part of the figure that it was given to."""

    item: Item
    target: Target
    probability: float
    arrows: tuple[Arrow, ...] = ()


class Writer:
    def __init__(self, sketch: Sketch, names: list[str], em: float, text: str) -> None:
        self.sketch, self.names, self.em, self.text = sketch, names, em, text
        self.at = sketch.points

    def shape(self, head: str, *points: int) -> str:
        return f"{head}({', '.join(self.names[n] for n in points)})"

    def circle(self, ring: Ring) -> str:
        return f"Circle({self.names[ring.centre]}, radius_{self.sketch.rings.index(ring)}_0)"

    def polygon(self, corners: tuple[int, ...]) -> str:
        return self.shape(POLYGONS.get(len(corners), "Polygon"), *corners)

    def incidences(self) -> Iterator[ReadLiteral]:
        def sure(*points: int) -> float:
            return min(1.0, 0.5 + min(self.sketch.scores[n] for n in points))

        for line in self.sketch.lines:
            for a, between, b in combinations(line, 3):
                if len(line) < 9 or (a, b) == (line[0], line[-1]):  # the rest follow, and would run to hundreds
                    yield ReadLiteral(
                        f"PointLiesOnLine({self.names[between]}, {self.shape('Line', a, b)})", sure(a, between, b)
                    )
        for ring in self.sketch.rings:
            for n in ring.points:
                yield ReadLiteral(f"PointLiesOnCircle({self.names[n]}, {self.circle(ring)})", sure(n))

    def values(self, attached: list[Attached]) -> Iterator[ReadLiteral]:
        for one in attached:
            label = one.item.label
            if label is None or not label.value or one.target.kind == "point":
                continue
            spanned = self._spanned(*one.arrows) if len(one.arrows) == 2 and not label.degrees else ""
            stated = self._stated(label) if label.subject else spanned and f"Equals({spanned}, {label.value})"
            literal = stated or self._line_name(label, one.target) or self._value(label, one.target)
            if literal:
                yield ReadLiteral(
                    literal, label.symbol.confidence * (0.9 if stated else one.probability), label.symbol.box
                )

    def _value(self, label: Label, target: Target) -> str:
        if target == NOTHING:
            return ""
        if target.kind == "segment":
            return f"Equals(LengthOf({self.shape('Line', *target.points)}), {label.value})"
        if target.kind == "arc":
            return (
                f"Equals({'LengthOf' if label.unit else 'MeasureOf'}({self._arc(target, label.number)}), {label.value})"
            )
        numbered = not label.degrees and label.value.isdigit() and 0 < int(label.value) <= MOST_NUMBERED_ANGLES
        value = f"MeasureOf(angle {label.value})" if numbered else label.value
        return f"Equals(MeasureOf({self.shape('Angle', *target.points)}), {value})"

    def _arc(self, target: Target, degrees: float | None = None) -> str:
        centre, start, *inner, end = target.points
        sweep = np.degrees(bearing(self.at[end] - self.at[centre]) - bearing(self.at[start] - self.at[centre])) % 360
        if (degrees or sweep) < 175:
            return self.shape("Arc", start, end)
        if inner:
            return self.shape("Arc", start, inner[0], end)
        return f"Major({self.shape('Arc', start, end)})" if (degrees or sweep) > 185 else self.shape("Arc", start, end)

    def _line_name(self, label: Label, target: Target) -> str:
        """A letter at the end of a line names it, when the English speaks of such a line."""
        spoken = speaks_of_lines(self.text)
        if target != NOTHING or not spoken or not re.fullmatch("[a-w]", label.value) or not self.sketch.lines:
            return ""
        gap, line = min(
            (distance(self.at[line[k]], label.symbol.centre), line) for line in self.sketch.lines for k in (0, -1)
        )
        return f"Equals(Line({label.value}), {self.shape('Line', line[0], line[-1])})" if gap < 3 * self.em else ""

    def _stated(self, label: Label) -> str:
        """A label that says what it measures: "AB = 5", "m∠1 = 40", or "A = 50 cm²" by a shape."""
        subject, centre = label.subject, label.symbol.centre
        if "∠" in subject:
            angle = subject.partition("∠")[2]
            return f"Equals(MeasureOf(Angle({angle if angle.isdigit() else ', '.join(angle)})), {label.value})"
        if len(subject) == 2:
            return (
                f"Equals(LengthOf(Line({subject[0]}, {subject[1]})), {label.value})"
                if set(subject) <= set(self.names)
                else ""
            )
        shapes = [(self.polygon(r.points), r.outline) for r in polygons(self.sketch)] if subject[0] in "APh" else []
        depths = {
            name: (
                round(min(cv2.pointPolygonTest(outline.astype(np.float32), centre.tolist(), True), 0) / self.em),
                cv2.contourArea(outline.astype(np.float32)),
            )
            for name, outline in shapes
        }
        for ring in self.sketch.rings if subject[0] in "ACrd" else ():
            depth = ring.radius - distance(centre, self.at[ring.centre])
            depths[self.circle(ring)] = (round(min(depth, 0) / self.em), np.pi * ring.radius**2)
        measure = {"A": "Area", "P": "Perimeter", "C": "Circumference", "r": "Radius", "d": "Diameter", "h": "Height"}
        return (
            f"Equals({measure[subject[0]]}Of({max(depths, key=depths.__getitem__)}), {label.value})" if depths else ""
        )

    def _spanned(self, first: Arrow, second: Arrow) -> str:
        """What a dimension line measures: the nearest segment that it spans, a diameter, or a height."""
        along, length, slack = unit(second.tip - first.tip), distance(first.tip, second.tip), 0.5 * self.em
        steps, offs = (self.at - first.tip) @ along, (self.at - first.tip) @ normal(along)
        pairs = [
            (a, b)
            for a in np.flatnonzero(abs(steps) < slack).tolist()
            for b in np.flatnonzero(abs(steps - length) < slack).tolist()
            if a != b
        ]
        level = [
            (not self.sketch.line_through(a, b), abs(offs[a]), a, b)
            for a, b in pairs
            if abs(offs[a] - offs[b]) < 0.03 * length + slack / 3
        ]
        if level and not min(level)[0]:
            return f"LengthOf({self.shape('Line', *min(level)[2:])})"
        for ring in self.sketch.rings:
            low, centre, high = steps[ring.centre] + np.array([-1, 0, 1]) * ring.radius
            for start, end, measure in ((low, high, "Diameter"), (low, centre, "Radius"), (centre, high, "Radius")):
                if abs(start) < slack and abs(end - length) < slack:
                    return f"{measure}Of({self.circle(ring)})"
        if level:
            return f"LengthOf({self.shape('Line', *min(level)[2:])})"
        for region in sorted(polygons(self.sketch), key=lambda r: -cv2.contourArea(r.outline.astype(np.float32))):
            near, far = (sum(abs(steps[n] - end) < slack for n in region.points) for end in (0, length))
            if near and far and near + far == len(region.points) <= 4:
                return f"HeightOf({self.polygon(region.points)})"
        return ""

    def marks(self, attached: list[Attached]) -> Iterator[ReadLiteral]:
        groups: dict[tuple[str, str, int], dict[str, Attached]] = {}
        for one in attached:
            mark, points = one.item.symbol, one.target.points
            if mark.kind == "text" or one.target == NOTHING:
                continue
            if mark.kind == "right angle":
                sides = (self.shape("Line", end, points[1]) for end in points[::2])
                yield ReadLiteral(f"Perpendicular({', '.join(sides)})", one.probability, mark.box)
            else:
                groups.setdefault((mark.kind, one.target.kind, mark.strokes), {})[self._marked(one)] = one
        for (kind, _, _), members in groups.items():
            for a, b in combinations(members, 2) if len(members) < 9 else pairwise(members):
                if kind == "parallel" and not self._run_together(members[a].target, members[b].target):
                    continue
                confidence = min(members[a].probability, members[b].probability)
                yield ReadLiteral(
                    f"{'Parallel' if kind == 'parallel' else 'Equals'}({a}, {b})",
                    confidence,
                    members[b].item.symbol.box,
                )

    def _marked(self, one: Attached) -> str:
        points = one.target.points
        if one.item.symbol.kind == "parallel":
            line = self.sketch.line_through(*points)
            return self.shape("Line", line[0], line[-1])
        if one.target.kind == "angle":
            return f"MeasureOf({self.shape('Angle', *points)})"
        return f"LengthOf({self._arc(one.target) if one.target.kind == 'arc' else self.shape('Line', *points)})"

    def _run_together(self, first: Target, second: Target) -> bool:
        u, v = (unit(self.at[target.points[1]] - self.at[target.points[0]]) for target in (first, second))
        return bool(abs(u @ normal(v)) < 0.2)

    def area(self, terms: list[tuple[int, Region]]) -> str:
        """The sum of the regions' signed areas."""
        added, removed = ([self._area(region) for sign, region in terms if sign == wanted] for wanted in (1, -1))
        plus, minus = (parts[0] if len(parts) == 1 else f"Add({', '.join(parts)})" for parts in (added, removed))
        return f"Sub({plus}, {minus})" if removed else plus

    def _area(self, region: Region) -> str:
        if region.ring is None:
            return f"AreaOf({self.polygon(region.points)})"
        disc = f"AreaOf({self.circle(region.ring)})"
        if region.kind == "circle":
            return disc
        if region.kind == "half":
            return f"HalfOf({disc})"
        part = self.shape(
            "Sector" if region.kind == "sector" else "CircularSegment", region.ring.centre, *region.points
        )
        return f"AreaOf({part})" if region.sweep < np.pi else f"Sub({disc}, AreaOf({part}))"
