"""Random exact figures, each with a random selection of the things that are true of it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from random import Random

from geokit import geometry
from geokit.datasets.generator import compose
from geokit.datasets.generator.construction import CONSTRUCTIONS, Points
from geokit.datasets.generator.phrases import POLYGONS, Phrase, phrase
from geokit.datasets.generator.sketch import EXACT, LETTERS, Sketch, line_through
from geokit.datasets.generator.writing import bare_figure
from geokit.problem import Problem

SPECIAL_ANGLES = (30, 45, 60, 90, 120)
OF_A_SHAPE = {"Trapezoid": ("HeightOf", "MedianOf"), "Regular": ("ApothemOf", "RadiusOf"), "Equilateral": ("HeightOf",)}


def random_figure(seed: int) -> tuple[Problem, Points]:
    """A problem whose goal is out of reach, so that the engine never stops early, and its exact points."""
    rng = Random(f"soundness {seed}")
    sketch = compose(seed, steps=2).sketch if seed % 10 == 9 else _one_construction(rng, seed - seed // 10)
    for _ in range(rng.choice((0, 0, 3, 6, 9))):
        sketch = _embellished(rng, sketch)
    sketch = sketch.moved(0, 0, geometry.polar(1, rng.uniform(0, 360)), mirror=rng.random() < 0.5)

    # Dropping the stated facts for some of their consequences is what exercises the converses.
    share = rng.choice((1, 1, 0.6, 0.6, 0, 0))
    stated = [literal for fact in sketch.facts if rng.random() < share for literal in fact.literals]
    coincidences, quantities = list(_coincidences(sketch)), _lengths(sketch) + _angles(sketch) + _areas(sketch)
    chosen = _some(rng, coincidences, rng.choice((0, 2, 4) if share else (2, 4, 8, 40)))
    numbers = _some(rng, quantities, rng.choice((0, 1, 2, 3, 4, 6)))
    if not share and rng.random() < 0.3:
        chosen, numbers = [], _some(rng, _lengths(sketch), 12)
    literals = [
        *_incidences(sketch),
        *stated,
        *(literal for fact in chosen for literal in fact.literals),
        *(f"Equals({quantity.literals[0]},{quantity.measure(sketch.points):.12f})" for quantity in numbers),
        *(f"Equals({measure},{name})" for name, measure in zip("uvw", _some(rng, _mentions(sketch, stated), 3))),
    ]
    problem = replace(bare_figure(sketch), id=f"figure-{seed}", literals=(*dict.fromkeys(literals), "Find(x)"))
    return problem, sketch.points


def _some(rng: Random, items: list, count: int) -> list:
    return rng.sample(items, min(count, len(items)))


def _one_construction(rng: Random, turn: int) -> Sketch:
    """Each construction in turn; half the time with one angle moved to a special value."""
    construction = CONSTRUCTIONS[turn % len(CONSTRUCTIONS)]
    while True:
        size, choices = rng.uniform(3, 40), [rng.random() for _ in range(construction.freedom)]
        sketch = Sketch.of(construction, construction.figure(size, choices))
        if rng.random() < 0.5 and (angles := _angles(sketch)):
            angle = rng.choice(angles)
            degrees = angle.measure(sketch.points)
            special = construction.fit({angle: min(SPECIAL_ANGLES, key=lambda a: abs(a - degrees))}, size, choices)
            sketch = Sketch.of(construction, special or sketch.points)
        if sketch.is_legible():
            return sketch


def _embellished(rng: Random, sketch: Sketch) -> Sketch:
    """With one more segment or point, if the figure stays legible."""
    z, new = sketch.points, next(name for name in LETTERS if name not in sketch.points)
    (a, b, *_), (c, d, *_), (p, q) = rng.choice(sketch.lines), rng.choice(sketch.lines), rng.sample(sorted(z), 2)
    options: list[tuple[complex | None, list[tuple[str, str]]]] = [
        (None, [(p, q)]),
        (None, [(p, q)]),
        ((z[a] + z[b]) / 2, [(p, new)]),
        (geometry.along(z[a], z[b], 1.35), [(a, new)]),
        (geometry.foot(z[p], z[a], z[b]), [(p, new), (a, new)]),
    ]
    if abs(geometry.cross(0, z[b] - z[a], z[d] - z[c])) > 1e-6:
        options += [(geometry.meet(z[a], z[b], z[c], z[d]), [(a, new), (c, new)])] * 2
    for centre in sketch.circles:
        options.append((z[centre] + geometry.polar(sketch.radius(centre), rng.uniform(0, 360)), [(p, new), (q, new)]))
    place, segments = rng.choice(options)
    if len(z) > 12 or (place is not None and any(abs(place - old) < 1e-6 for old in z.values())):
        return sketch
    points = z if place is None else {**z, new: place}
    circles = {
        centre: [name for name, at in points.items() if abs(abs(at - z[centre]) - sketch.radius(centre)) < EXACT]
        for centre in sketch.circles
    }
    lines = _maximal([*((line[0], line[1]) for line in sketch.lines), *segments], points)
    larger = replace(sketch, points=points, lines=lines, circles=circles)
    return larger if larger.is_legible() else sketch


def _maximal(segments: list[tuple[str, str]], z: Points) -> tuple[tuple[str, ...], ...]:
    """The segments, with those that touch and run in one line made one."""
    lines: list[tuple[str, ...]] = []
    for a, b in segments:
        line = line_through(a, b, z)
        for other in list(lines):
            if set(line) & set(other) and all(abs(z[p] - geometry.foot(z[p], z[a], z[b])) < EXACT for p in other):
                lines.remove(other)
                ends = max(combinations(line + other, 2), key=lambda pair: abs(z[pair[0]] - z[pair[1]]))
                line = line_through(*ends, z)
        lines.append(line)
    return tuple(lines)


def _incidences(sketch: Sketch) -> list[str]:
    facts = [phrase("on", p, a, b) for a, b, *between in sketch.lines for p in between]
    facts += [phrase("circle", centre, p) for centre, on in sketch.circles.items() for p in on]
    return [fact.literals[0] for fact in facts]


def _lengths(sketch: Sketch) -> list[Phrase]:
    return [phrase("", *ends) for line in sketch.lines for ends in combinations(line, 2)]


def _angles(sketch: Sketch) -> list[Phrase]:
    return [
        phrase("∠", a, vertex, b)
        for one, other in combinations(sketch.lines, 2)
        for vertex in one
        for a in one[:2]
        for b in other[:2]
        if vertex in other and a not in other and b not in one
    ]


def _triangles(sketch: Sketch) -> list[tuple[str, ...]]:
    triples, drawn = combinations(sketch.points, 3), sketch.in_line
    return [three for three in triples if all(drawn(*two) for two in combinations(three, 2)) and not drawn(*three)]


def _minor_arcs(sketch: Sketch) -> list[tuple[str, str, str]]:
    arcs = [(centre, a, b) for centre, on in sketch.circles.items() for a, b in combinations(dict.fromkeys(on), 2)]
    return [arc for arc in arcs if phrase("arc", *arc).measure(sketch.points) < 170 and len(sketch.circles) == 1]


def _areas(sketch: Sketch) -> list[Phrase]:
    """Areas, and the measures of circles."""
    found = [phrase("area triangle", *corners) for corners in _triangles(sketch)[:3]]
    found += [phrase("radius", centre, on[0]) for centre, on in sketch.circles.items()]
    return found + [phrase("arc", *arc) for arc in _minor_arcs(sketch)]


def _coincidences(sketch: Sketch) -> Iterator[Phrase]:
    """The equal lengths, equal angles, right angles and parallels that the coordinates show."""
    z, angles = sketch.points, _angles(sketch)
    right = [angle for angle in angles if math.isclose(angle.measure(z), 90)]
    yield from (phrase("right", *angle.points) for angle in right)
    for quantities in (_lengths(sketch), [angle for angle in angles if angle not in right]):
        for (one, x), (other, y) in combinations([(quantity, quantity.measure(z)) for quantity in quantities], 2):
            if math.isclose(x, y):
                yield phrase("equal", *one.points, *other.points)
    for (a, b, *_), (c, d, *_) in combinations(sketch.lines, 2):
        if abs(geometry.cross(0, z[b] - z[a], z[d] - z[c])) < EXACT < abs(z[c] - geometry.foot(z[c], z[a], z[b])):
            yield phrase("parallel", a, b, c, d)


def _mentions(sketch: Sketch, stated: list[str]) -> list[str]:
    """Measures to give a name to: some rules wait until their quantity has come up."""
    text = " ".join(stated)
    shapes = re.findall(rf"(?:{'|'.join(map(str.title, POLYGONS))})\([\w,]+\)", text)
    shapes += [f"Triangle({','.join(corners)})" for corners in _triangles(sketch)[:2]]
    found = [f"{measure}({shape})" for shape in dict.fromkeys(shapes) for measure in ("AreaOf", "PerimeterOf")]
    for kind, measures in OF_A_SHAPE.items():
        for shape in re.findall(rf"{kind}\((?:\w+\([\w,]+\)|[\w,]+)\)", text):
            found += [f"{measure}({shape})" for measure in measures]
    for centre in sketch.circles:
        found += [f"{measure}(Circle({centre}))" for measure in ("AreaOf", "CircumferenceOf", "DiameterOf")]
    for centre, a, b in _minor_arcs(sketch)[:1]:
        found += [f"LengthOf(Arc({a},{b}))", f"AreaOf(CircularSegment({centre},{a},{b}))"]
        if sketch.in_line(centre, a) and sketch.in_line(centre, b):  # naming a sector draws its radii
            found.append(f"AreaOf(Sector({centre},{a},{b}))")
    return found
