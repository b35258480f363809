"""Say what was read in the formal language, in the conventions of IMP-Geometry3K's labels."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, pairwise, product
from typing import Any

import numpy as np

from geokit.geometry import Box, Point, area, contains, distance_to_segment, sides
from geokit.language.predicates import POLYGON_NAMES
from geokit.language.terms import show
from geokit.parsing.image.arrows import Arrow
from geokit.parsing.image.attachment import NOTHING, Attached
from geokit.parsing.image.labels import Label, speaks_of_lines
from geokit.parsing.image.raster import clockwise, in_frame, sine
from geokit.parsing.image.regions import InkRegion, polygons
from geokit.parsing.image.shading import SignedRegions
from geokit.parsing.image.sketch import FittedCircle, FittedSketch, Indexes
from geokit.parsing.image.targets import Target
from geokit.units import size

MOST_NUMBERED_ANGLES = 24
MANY = 9  # of so many points in line, or equal parts, only enough is said for the rest to follow
POLYGON_MEASURES = {"A": "Area", "P": "Perimeter", "h": "Height"}
CIRCLE_MEASURES = {"A": "Area", "C": "Circumference", "r": "Radius", "d": "Diameter"}
Written = tuple[str, float, Box | None]  # a literal, its confidence, and its label or mark


@dataclass(frozen=True)
class LiteralWriter:
    sketch: FittedSketch
    names: list[str]
    em: float
    text: str
    unit: str = ""  # that all lengths are written in

    def incidences(self) -> Iterator[Written]:
        for line in self.sketch.lines:
            for a, between, b in combinations(line, 3):
                if len(line) < MANY or (a, b) == (line[0], line[-1]):
                    literal = f"PointLiesOnLine({self.names[between]}, {self._shape('Line', a, b)})"
                    yield literal, self._confidence(a, between, b), None
        for ring in self.sketch.rings:
            for n in ring.points:
                literal = f"PointLiesOnCircle({self.names[n]}, {self._circle(ring)})"
                yield literal, self._confidence(n), None

    def corners(self, straight: FittedSketch) -> Iterator[Written]:
        """Where this sketch bends a line of another. The engine takes no angle that is named for a straight line."""
        for line in straight.lines:
            if line not in self.sketch.lines:
                bend = self.sketch.line_through(*line[:2])[-1]
                yield self._shape("Angle", line[0], bend, line[-1]), 1.0, None

    def marks(self, attached: list[Attached]) -> Iterator[Written]:
        groups: dict[tuple[str, str, int], dict[str, Attached]] = defaultdict(dict)
        for one in attached:
            mark = one.item.symbol
            if mark.kind == "text" or one.target == NOTHING:
                continue
            if mark.kind == "right angle":
                a, vertex, b = one.target.points
                arms = ", ".join(self._shape("Line", end, vertex) for end in (a, b))
                yield f"Perpendicular({arms})", one.probability, mark.box
            else:
                groups[mark.kind, one.target.kind, mark.strokes][self._marked(one)] = one
        for (kind, _, _), members in groups.items():
            pairs = combinations(members, 2) if len(members) < MANY else pairwise(members)
            for pair in pairs:
                first, second = (members[part] for part in pair)
                confidence = min(first.probability, second.probability)
                box = second.item.symbol.box
                if kind != "parallel":
                    yield f"Equals({', '.join(pair)})", confidence, box
                elif sine(self._heading(first.target), self._heading(second.target)) < 0.2:
                    yield f"Parallel({', '.join(pair)})", confidence, box

    def values(self, attached: list[Attached]) -> Iterator[Written]:
        for one in attached:
            label = one.item.label
            if label is None or not label.value or one.target.kind == "point":
                continue
            measure = ""
            if label.subject:
                measure = self._subject(label)
            elif len(one.item.arrows) == 2 and not label.degrees:
                measure = self._spanned(*one.item.arrows)
            symbol = label.symbol
            label = replace(label, value=self._converted(label))
            if label.variable:
                yield f"Equals({label.variable}, {label.value})", symbol.confidence, symbol.box
            if measure:
                yield f"Equals({measure}, {label.value})", symbol.confidence * 0.9, symbol.box
            elif literal := self._value(label, one.target):
                yield literal, symbol.confidence * one.probability, symbol.box

    def shaded_area(self, terms: SignedRegions) -> str:
        added = [self._area(region) for sign, region in terms if sign > 0]
        removed = [self._area(region) for sign, region in terms if sign < 0]
        if removed:
            return f"Sub({_sum(added)}, {_sum(removed)})"
        return _sum(added)

    def coloured(self, hue: str, region: InkRegion) -> str:
        if region.ring:
            return f"{hue.title()}({self._circle(region.ring)})"
        return f"{hue.title()}({self._polygon(region)})"

    def _converted(self, label: Label) -> str:
        if not (label.unit and self.unit) or (factor := size(label.unit, self.unit)) == 1:
            return label.value
        if label.number is not None:
            return show(Fraction(label.value) * factor)
        return f"({show(factor)})*({label.value})"

    def _shape(self, head: str, *points: int) -> str:
        return f"{head}({', '.join(self.names[n] for n in points)})"

    def _circle(self, ring: FittedCircle) -> str:
        return f"Circle({self.names[ring.centre]}, radius_{self.sketch.rings.index(ring)}_0)"

    def _polygon(self, region: InkRegion) -> str:
        return self._shape(POLYGON_NAMES.get(len(region.points), "Polygon"), *region.points)

    def _whole_line(self, line: Indexes) -> str:
        return self._shape("Line", line[0], line[-1])

    def _length(self, *ends: int) -> str:
        return f"LengthOf({self._shape('Line', *ends)})"

    def _angle(self, target: Target) -> str:
        return f"MeasureOf({self._shape('Angle', *target.points)})"

    def _arc(self, target: Target, degrees: float | None = None) -> str:
        centre, start, *inner, end = target.points
        degrees = degrees or clockwise(*self.sketch.points[[start, centre, end]])
        if inner and degrees >= 175:
            return self._shape("Arc", start, inner[0], end)
        arc = self._shape("Arc", start, end)
        return f"Major({arc})" if degrees > 185 else arc

    def _area(self, region: InkRegion) -> str:
        if region.ring is None:
            return f"AreaOf({self._polygon(region)})"
        disc = f"AreaOf({self._circle(region.ring)})"
        if region.kind == "circle":
            return disc
        if region.kind == "half":
            return f"HalfOf({disc})"
        head = "Sector" if region.kind == "sector" else "CircularSegment"
        minor = f"AreaOf({self._shape(head, region.ring.centre, *region.points)})"
        if region.sweep < 180:
            return minor
        return f"Sub({disc}, {minor})"

    def _confidence(self, *points: int) -> float:
        return min(1.0, 0.5 + min(self.sketch.scores[n] for n in points))

    def _heading(self, segment: Target) -> Point:
        a, b = segment.points
        return self.sketch.points[b] - self.sketch.points[a]

    def _marked(self, one: Attached) -> str:
        target = one.target
        if one.item.symbol.kind == "parallel":
            return self._whole_line(self.sketch.line_through(*target.points))
        if target.kind == "angle":
            return self._angle(target)
        if target.kind == "arc":
            return f"LengthOf({self._arc(target)})"
        return self._length(*target.points)

    def _value(self, label: Label, target: Target) -> str:
        value = label.value
        if target == NOTHING:
            return self._line_name(label)
        if target.kind == "segment":
            return f"Equals({self._length(*target.points)}, {value})"
        if target.kind == "arc" and label.unit:
            return f"Equals(LengthOf({self._arc(target)}), {value})"
        if target.kind == "arc" and (other := self._rest_of_a_short_arc(target, label)):
            return f"Equals(Sub(360, MeasureOf({other})), {value})"
        if target.kind == "arc":
            return f"Equals(MeasureOf({self._arc(target, label.number)}), {value})"
        if target.kind == "reflex":
            return f"Equals(Sub(360, {self._angle(target)}), {value})"
        if not label.degrees and value.isdigit() and 0 < int(value) <= MOST_NUMBERED_ANGLES:
            value = f"MeasureOf(angle {value})"
        return f"Equals({self._angle(target)}, {value})"

    def _rest_of_a_short_arc(self, target: Target, label: Label) -> str:
        """An arc that is drawn short may be given over 180°. Its ends would then name the other, so go by that one."""
        centre, start, *inner, end = target.points
        is_short = clockwise(*self.sketch.points[[start, centre, end]]) < 175
        if inner or (label.number or 0) <= 185 or not is_short:
            return ""
        ring = next(ring for ring in self.sketch.rings if ring.centre == centre and start in ring.points)
        beyond = [n for n in ring.points if n not in (start, end)]
        return self._shape("Arc", start, beyond[0], end) if beyond else ""

    def _line_name(self, label: Label) -> str:
        """A letter at the end of a line names it, when the English speaks of such a line."""
        if not (speaks_of_lines(self.text) and re.fullmatch("[a-w]", label.value) and self.sketch.lines):
            return ""
        gaps = abs(self.sketch.points - label.symbol.centre)
        gap, line = min((min(gaps[line[0]], gaps[line[-1]]), line) for line in self.sketch.lines)
        if gap < 3 * self.em:
            return f"Equals(Line({label.value}), {self._whole_line(line)})"
        return ""

    def _subject(self, label: Label) -> str:
        """What a label says that it measures: "AB = 5", "m∠1 = 40", or "A = 50 cm²" by a shape."""
        subject = label.subject
        if "∠" in subject:
            name = subject.partition("∠")[2]
            if not name.isdigit():
                name = ", ".join(name)
            return f"MeasureOf(Angle({name}))"
        if len(subject) != 2:
            return self._shape_measure(subject[0], label.symbol.centre)
        if set(subject) <= set(self.names):
            return f"LengthOf(Line({subject[0]}, {subject[1]}))"
        return ""

    def _shape_measure(self, letter: str, at: Point) -> str:
        """The measure of the largest among the nearest shapes that have such a one."""
        ranks = {}  # by distance in whole ems, then by area
        if letter in POLYGON_MEASURES:
            for region in polygons(self.sketch):
                outline = region.outline.tolist()
                gap = 0.0
                if not contains(outline, at):
                    gap = min(distance_to_segment(at, *side) for side in sides(outline))
                measure = f"{POLYGON_MEASURES[letter]}Of({self._polygon(region)})"
                ranks[measure] = (round(gap / self.em), -area(outline))
        if letter in CIRCLE_MEASURES:
            for ring in self.sketch.rings:
                gap = max(abs(at - self.sketch.points[ring.centre]) - ring.radius, 0)
                measure = f"{CIRCLE_MEASURES[letter]}Of({self._circle(ring)})"
                ranks[measure] = (round(gap / self.em), -math.pi * ring.radius**2)
        return min(ranks, key=ranks.__getitem__, default="")

    def _spanned(self, first: Arrow, second: Arrow) -> str:
        """What a dimension line measures: the nearest segment that it spans, a diameter, or a height."""
        length = abs(second.tip - first.tip)
        slack = 0.5 * self.em
        local = in_frame(self.sketch.points, first.tip, second.tip)
        steps, offs = local.real, local.imag
        at_start = abs(steps) < slack
        at_end = abs(steps - length) < slack
        level: list[tuple[Any, Any]] = [
            (a, b)
            for a, b in product(np.flatnonzero(at_start), np.flatnonzero(at_end))
            if a != b and abs(offs[a] - offs[b]) < 0.03 * length + slack / 3
        ]
        level.sort(key=lambda ends: abs(offs[ends[0]]))
        for ends in level:
            if self.sketch.line_through(*ends):
                return self._length(*ends)
        for ring in self.sketch.rings:
            centre = steps[ring.centre]
            low, high = centre - ring.radius, centre + ring.radius
            spans = [(low, high, "Diameter"), (low, centre, "Radius"), (centre, high, "Radius")]
            for start, end, measure in spans:
                if abs(start) < slack and abs(end - length) < slack:
                    return f"{measure}Of({self._circle(ring)})"
        if level:
            return self._length(*level[0])
        for region in sorted(polygons(self.sketch), key=lambda region: -area(region.outline.tolist())):
            corners = list(region.points)
            near, far = at_start[corners].sum(), at_end[corners].sum()
            if near and far and near + far == len(corners) <= 4:
                return f"HeightOf({self._polygon(region)})"
        return ""


def _sum(terms: list[str]) -> str:
    if len(terms) == 1:
        return terms[0]
    return f"Add({', '.join(terms)})"
