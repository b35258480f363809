"""A textbook figure. Everything is placed once, so nothing jumps as a proof goes from line to line."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple

from geokit import geometry
from geokit.display import marks, spots, svg
from geokit.display.labels import Space, Spot, afar, beside, half_size, leader, ring
from geokit.display.layout import lay_out
from geokit.display.marks import Note
from geokit.display.shapes import Part, Shapes, direction
from geokit.display.svg import Box, Picture
from geokit.display.theme import CONCLUSION, FOUND, INK, MUTED, PAPER, PREMISE, SHADE
from geokit.engine import Proof, Relation, State
from geokit.engine.figure import Figure
from geokit.engine.figure.circles import centre_of
from geokit.engine.proof.spelling import spellings
from geokit.engine.statements import Quantity, Statement

ROOM = complex(360, 270)
NAME_SIZE, VALUE_SIZE = 17, 15
LAST = 10**6  # a step after every other


class Layer(NamedTuple):
    """Markup that shows from one step until just before another."""

    markup: str
    since: int = 0
    until: int = LAST + 1


class Diagram:
    """The figure of a state. Step n adds what line n of a proof finds; with `found`, step 1 adds all that is known."""

    def __init__(
        self,
        state: State,
        proof: Proof | None = None,
        *,
        found: bool = False,
        room: complex = ROOM,
        literals: Iterable[str] = (),
    ) -> None:
        layout, drawing = lay_out(state), state.figure.drawing
        self.figure = Figure(drawing, drawing.lines())
        self.shapes = Shapes(self.figure, layout, room)
        self._spelling = spellings(literals, self.figure)
        self.at = self.shapes.at
        self.space = Space()
        self.under: list[Layer] = []  # highlights go between these two
        self.over: list[Layer] = []
        self._arcs: dict[Quantity, float] = {}  # the radius of each marked angle
        self._squares: dict[Quantity, int] = {}  # the step from which an angle is known to be right
        self._taken: list[complex] = []  # ticks and arrows
        self._dimensions: list[tuple[str, ...]] = []

        givens = marks.givens_of(state)
        lines = [(step, line.statement) for step, line in enumerate(proof or (), 1)]
        drawn = lines if proof else [(1, relation) for relation in state.related("segment")]
        notes = [note for statement in givens if (note := marks.note_for(statement))]
        notes += [note for step, statement in lines if (note := marks.note_for(statement, step))]
        notes += marks.found_in(state) if found else []
        self._goal = marks.goal_note(state.goal, notes)
        notes = self._one_each([self._goal, *notes] if self._goal else notes)
        self._shade(marks.shading(givens, state.goal))
        self._draw_lines([(step, s.parts) for step, s in drawn if isinstance(s, Relation) and s.kind == "segment"])
        self._mark_equalities(givens, notes)
        for note in notes:
            if not note.step or note is self._goal:
                self._mark_angle(note)
        # Every line that a value needs is drawn before any label, so that none is drawn through one.
        needed = [note for note in notes if note is self._goal or not (note.step or note.is_right_angle)]
        options = [self._spots(note) for note in needed]
        self._name_points()
        for note, (prefix, near, place) in zip(needed, options):
            half = half_size(prefix + note.words, VALUE_SIZE)
            self._write(note, prefix, *self._find(near, place, half))
        for note in notes:
            if note.step and note is not self._goal:
                self._write_if_there_is_room(note)
        self.box = self.space.extent
        if not layout.faithful:
            self.box = Box(self.box.low, self.box.high + 14j)
            place = complex(self.box.middle.real, self.box.high.imag - 11)
            self.over.append(Layer(svg.text(place, "not to scale", 11, MUTED)))

    def picture(
        self,
        step: int = LAST,
        highlight: Iterable[Part] = (),
        premises: Iterable[Part] = (),
        *,
        theme: str = "auto",
        extra: str = "",
    ) -> Picture:
        def shown(layers: list[Layer]) -> str:
            return "".join(layer.markup for layer in layers if layer.since <= step < layer.until)

        body = shown(self.under) + self.highlights(highlight, premises, step) + extra + shown(self.over)
        return Picture(body, self.box, f"Figure with points {', '.join(sorted(self.at))}", theme)

    def highlights(self, conclusion: Iterable[Part], premises: Iterable[Part] = (), step: int = LAST) -> str:
        """Premises are blue and thinner, so that colour is not all that tells them from the conclusion."""
        styles = dict.fromkeys(map(_frozen, premises), (PREMISE, 3.0))
        styles |= dict.fromkeys(map(_frozen, conclusion), (CONCLUSION, 4.2))
        markup = ""
        for (kind, names), (colour, width) in sorted(styles.items(), key=lambda item: item[1][1]):
            angle = Quantity("angle", names)
            square = self._squares.get(angle, LAST + 1) <= step
            markup += self.shapes.highlight((kind, names), colour, width, self._arcs.get(angle), square)
        return markup

    def _one_each(self, notes: list[Note]) -> list[Note]:
        """One note for each quantity, in the order in which they choose their places."""
        first: dict[Quantity, Note] = {}
        for note in notes:
            old = first.setdefault(note.quantity, note)
            if not note.step and old.words.isdigit() and note.quantity.kind == "angle" and old is not self._goal:
                first[note.quantity] = note  # a value outranks a number that only names the angle
        kept = [note for note in first.values() if self.shapes.shows(note.quantity.names)]
        kept = [n for n in kept if n.quantity.kind != "height" or self.shapes.height(n.quantity.names, "height")]
        return sorted(kept, key=lambda n: (0 if n is self._goal else n.step, self._breadth(n.quantity)))

    def _breadth(self, quantity: Quantity) -> float:
        """Narrow angles choose first, as they have least room; then short segments, so that dimension lines nest."""
        if quantity.kind == "angle":
            return abs(self.shapes.opening(*quantity.names)[1])
        return math.pi + abs(self.at[centre_of(quantity.names[0])] - self.at[centre_of(quantity.names[-1])])

    def _shade(self, regions: list[tuple[Quantity, bool]]) -> None:
        regions = [(quantity, adds) for quantity, adds in regions if self.shapes.shows(quantity.names)]
        mask = "".join(svg.fill(self.shapes.region(q), "white" if adds else "black") for q, adds in regions)
        if mask:
            name = "gk" + sha256(mask.encode()).hexdigest()[:8]
            paint = svg.rectangle(-5 - 5j, 2 * self.shapes.middle + 10 + 10j, SHADE, mask=f"url(#{name})")
            self.under.append(Layer(svg.element("mask", mask, id=name) + paint))

    def _draw_lines(self, auxiliary: Sequence[tuple[int, tuple[str, ...]]]) -> None:
        data = ""
        for line in self.figure.lines:
            data += svg.through(places := [self.at[point] for point in line])
            self.space.add_stroke(places)
        for name, radius in self.shapes.radii.items():
            data += svg.arc(self.at[centre_of(name)], radius, 0, math.tau)
            self.space.add_arc(self.at[centre_of(name)], radius)
        self.under.append(Layer(svg.stroke(data)))
        for step, ends in auxiliary:
            self.space.add_stroke(places := [self.at[point] for point in ends])
            self.under.append(Layer(svg.stroke(svg.through(places), MUTED, 1.4, stroke_dasharray="5 5"), step))

    def _mark_equalities(self, givens: list[Statement], notes: list[Note]) -> None:
        lengths = marks.equal_groups(givens, "length")
        ticked = [segment for group in lengths for segment in group]
        names = [segment.names for segment in ticked]

        def cross_line(ends: Sequence[str], count: int, shape: Sequence[complex], gap: float, share: float) -> None:
            points = [ends[0], *self.figure.between(ends[0], ends[-1]), ends[-1]]
            if not self.shapes.shows(points):
                return
            places = [self.at[point] for point in points]
            parts = [q for q in ticked if set(q.names) < set(points)] if len(points) > 2 and ends in names else []
            if len(parts) > 1 and spots.is_on_the_outside(self.shapes, places[0], places[-1]):
                places = list(self._dimension(tuple(ends)))  # else the whole's ticks could be taken for a part's
            middle = spots.on_a_line(places, self._taken, share)
            way = direction(self.at[ends[-1]] - self.at[ends[0]])
            way *= 1 if (way * cmath.rect(1, 1.2)).real > 0 else -1  # arrows on parallel lines point the same way
            self._taken.append(middle)
            for i in range(count):
                self.space.add_stroke(places := [middle + way * (gap * (i - (count - 1) / 2) + p) for p in shape])
                self.over.append(Layer(svg.stroke(svg.through(places), INK, 1.3)))

        for count, group in enumerate(lengths, 1):
            for segment in group:
                cross_line(segment.names, count, (-5j, 5j), 4, 0.5)
        for count, lines in enumerate(marks.parallel_groups(givens), 1):
            for line in lines:
                cross_line(line, count, (-4 - 4.5j, 3, -4 + 4.5j), 6, 0.27)
        right = {note.quantity for note in notes if note.is_right_angle and not note.step}
        groups = [group for group in marks.equal_groups(givens, "angle") if right.isdisjoint(group)]
        for count, group in enumerate(groups, 1):
            for angle in group:
                self.over.append(Layer(self._arc(angle, INK, count)))

    def _radius(self, angle: Quantity) -> float:
        """Arcs at one vertex get different radii, so that two angles never read as one."""
        if angle in self._arcs:
            return self._arcs[angle]
        sweep, ways = self.shapes.opening(*angle.names)[1], self._ways(angle)
        radius = min(14 + 9 / max(abs(sweep), 0.4), self.shapes.arm(*angle.names) / 2.4)
        used = [r for other, r in self._arcs.items() if other.names[1] == angle.names[1] and ways & self._ways(other)]
        while any(abs(radius - other) < 4 for other in used):
            radius += 2
        return radius

    def _arc(self, angle: Quantity, colour: str, count: int = 1, reflex: bool = False) -> str:
        if angle in self._arcs or not self.shapes.shows(angle.names):
            return ""
        vertex, (start, sweep) = self.at[angle.names[1]], self.shapes.opening(*angle.names, reflex=reflex)
        radii = [self._radius(angle) + 3.5 * i for i in range(count)]
        self._arcs[angle] = radii[-1]
        for each in radii:
            self.space.add_arc(vertex, each, start, sweep)
        return svg.stroke("".join(svg.arc(vertex, each, start, sweep) for each in radii), colour, 1.1)

    def _ways(self, angle: Quantity) -> set[int]:
        """The bearings that an angle covers, its sides included, in steps of 5°."""
        start, sweep = self.shapes.opening(*angle.names)
        return {round(math.degrees(start + sweep * i / 40) / 5) % 72 for i in range(41)}

    def _mark_angle(self, note: Note) -> None:
        is_goal = note is self._goal
        angle, colour = note.quantity, CONCLUSION if is_goal else FOUND if note.step else INK
        if angle.kind != "angle" or angle in self._squares:
            return
        if note.is_right_angle and not is_goal:
            if note.step and any(other.names[1] == angle.names[1] for other in self._squares):
                return
            self._squares[angle] = note.step
            self.space.add_stroke(corners := self.shapes.square(*angle.names))
            self.over.append(Layer(svg.stroke(svg.through(corners), colour, 1.1), note.step))
        else:
            self.over.append(Layer(self._arc(angle, colour, reflex=note.reflex), 0 if is_goal else note.step))

    def _name_points(self) -> None:
        for place in self.at.values():
            self.space.add_arc(place, 2.5)
        for name, place in sorted(self.at.items(), key=lambda item: -len(self.figure.rays.get(item[0], ()))):
            if name.startswith("point_"):  # Geometry3K's name for a point that its picture leaves unnamed
                continue
            words = name.replace("'", "′")
            half = half_size(words, NAME_SIZE)
            openings = [self.shapes.opening(*a.names) for a in [*self._arcs, *self._squares] if a.names[1] == name]
            busy = [cmath.rect(1, start + sweep / 2) for start, sweep in openings]
            spot, clear = self._find(spots.for_a_point(self.shapes, name, half, busy), place, half)
            self.space.take(spot, half)
            self.over.append(Layer(svg.dot(place, 2.4) + _label(spot, words, half, NAME_SIZE, INK, clear)))

    def _find(self, near: list[Spot], place: complex, half: complex) -> tuple[Spot, bool]:
        spot, clear = self.space.best(near, half)
        return (spot, True) if clear and spot.cost < spots.DOUBTFUL else self.space.best(near + afar(place, half), half)

    def _write(self, note: Note, prefix: str, spot: Spot, clear: bool) -> None:
        colour = CONCLUSION if note is self._goal else FOUND if note.step else INK
        half = half_size(prefix + note.words, VALUE_SIZE)
        self.space.take(spot, half)
        self.over.append(Layer(_label(spot, prefix + note.words, half, VALUE_SIZE, colour, clear), note.step))
        if note.before:
            self.over.append(Layer(_label(spot, prefix + note.before, half, VALUE_SIZE, colour, clear), 0, note.step))

    def _write_if_there_is_room(self, note: Note) -> None:
        """A value that was found is left out unless it has a clear and plain place: the proof has it anyway."""
        names, is_angle = note.quantity.names, note.quantity.kind == "angle"
        if note.is_right_angle:
            return None if self.space.hides(self.shapes.square(*names)) else self._mark_angle(note)
        if marks.is_divided(self.figure, note.quantity) or note.words == "180°":
            return None
        prefix, near, _ = self._spots(note)
        spot, clear = self.space.best(near, half_size(prefix + note.words, VALUE_SIZE))
        if is_angle:
            vertex, (start, sweep) = self.at[names[1]], self.shapes.opening(*names, reflex=note.reflex)
            arc = [vertex + cmath.rect(self._radius(note.quantity), start + sweep * i / 12) for i in range(13)]
            clear &= not self.space.hides(arc) and vertex == min(self.at.values(), key=lambda p: abs(p - spot.middle))
        if clear and spot.cost < 10:
            self._mark_angle(note)
            self._write(note, prefix, spot, True)

    def _spots(self, note: Note) -> tuple[str, list[Spot], complex]:
        """What must go before the value to make it plain, where it may be written, and what it is about."""
        kind, names, shapes = note.quantity.kind, note.quantity.names, self.shapes

        def half(prefix: str = "") -> complex:
            return half_size(prefix + note.words, VALUE_SIZE)

        if kind == "angle":
            vertex, (start, sweep) = self.at[names[1]], shapes.opening(*names, reflex=note.reflex)
            radius = self._radius(note.quantity)
            near = spots.in_an_angle(vertex, start, sweep, radius, shapes.arm(*names), half())
            return "", near, vertex + cmath.rect(0.8 * radius, start + sweep / 2)
        if kind in ("arc", "arc_length"):
            centre, radius, start, sweep = shapes.rim(*names, reflex=note.reflex)
            others = [p for p in self.figure.circle(names[0]).points if p not in names[1:]]
            divided = any(0 < shapes.opening(names[1], centre_of(names[0]), p)[1] / (sweep or 1) < 1 for p in others)
            prefix = f"arc {names[1]}{names[2]} = " * (divided and not note.reflex)
            near = spots.outside_an_arc(centre, radius, start, sweep, half(prefix))
            return prefix, near, centre + cmath.rect(radius, start + sweep / 2)
        if kind in ("radius", "diameter"):
            a, b = self._across(names[0], kind == "diameter")
            prefix = f"{kind[0]} = "
        elif kind in ("apothem", "height"):
            a, b = shapes.height(names, kind) or (0j, 0j)
            self.space.add_stroke((a, b))
            self.under.append(Layer(svg.stroke(svg.through((a, b)), MUTED, 1.1, stroke_dasharray="4 4")))
            prefix = f"{kind[0]} = "
        else:
            a, b = self.at[names[0]], self.at[names[1]]
            divided = bool(self.figure.between(*names))
            if divided and spots.is_on_the_outside(shapes, a, b):
                a, b = self._dimension(names)
                normal = spots.emptier_side(shapes, *(self.at[name] for name in names))
                places = [(a + (b - a) * (0.5 + shift), shift) for shift in (0, 0.15, -0.15, 0.3, -0.3)]
                return "", [Spot(beside(p, normal, 3, half()), abs(shift)) for p, shift in places], (a + b) / 2
            ends = [(line[0], line[-1]) for line in self.figure.lines if not set(names) & set(line)]
            crossed = any(geometry.crosses(a, b, self.at[p], self.at[q]) for p, q in ends)
            name = "".join(self._spelling.get(note.quantity, note.quantity).names)
            prefix = f"{name} = " * ((divided or crossed) and "point_" not in name)
        return prefix, spots.along_a_segment(shapes, a, b, half(prefix), bool(prefix)), (a + b) / 2

    def _across(self, circle: str, whole: bool) -> tuple[complex, complex]:
        """A radius or a diameter to write on: one that is drawn, or else a new one where there is most room."""
        centre, radius = self.at[centre_of(circle)], self.shapes.radii[circle]
        for point in self.figure.circle(circle).points:
            if self.figure.line(centre_of(circle), point):
                return self.at[point], 2 * centre - self.at[point] if whole else centre

        def room(way: complex) -> float:
            probes = [centre + radius * way * share for share in ((0.3, 0.6, -0.3, -0.6) if whole else (0.3, 0.6))]
            return min(40, *(abs(probe - sample) for probe in probes for sample in self.space.samples[::4]))

        step = radius * max(ring(12), key=lambda way: round(room(way)))
        ends = centre - step * whole, centre + step
        self.space.add_stroke(ends)
        self.under.append(Layer(svg.stroke(svg.through(ends), MUTED, 1.1)))
        return ends

    def _dimension(self, ends: tuple[str, ...]) -> tuple[complex, complex]:
        """A line with end stops, outside the figure, for a length that runs past other points."""
        a, b = self.at[ends[0]], self.at[ends[1]]
        normal, line = spots.emptier_side(self.shapes, a, b), self.figure.line(*ends)
        level = 36 + 24 * self._dimensions.count(line)
        self._dimensions.append(line)
        a, b = a + level * normal, b + level * normal
        strokes = [(a, b), *((end - 4 * normal, end + 4 * normal) for end in (a, b))]
        for places in strokes:
            self.space.add_stroke(places)
        self.under.append(Layer(svg.stroke("".join(map(svg.through, strokes)), MUTED, 1)))
        return a, b


def _label(spot: Spot, words: str, half: complex, size: float, colour: str, clear: bool) -> str:
    """A label that could not be kept off the lines gets a margin of paper, so that it can still be read."""
    halo = {} if clear else {"stroke": PAPER, "stroke_width": 4, "paint_order": "stroke"}
    pointer = "" if spot.pointer is None else svg.stroke(svg.through(leader(spot, half)), MUTED, 0.8)
    return pointer + svg.formula(spot.middle, words, size, colour, **halo)


def _frozen(part: Part) -> Part:
    """("segment", "AB") and ["segment", ["A", "B"]] are the same part."""
    return part[0], tuple(part[1])
