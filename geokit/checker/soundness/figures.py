"""Random exact figures, each with a random selection of the things that are true of it."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product
from random import Random

from geokit.datasets.generator import compose
from geokit.datasets.generator.construction import CONSTRUCTIONS, Points
from geokit.datasets.generator.phrases import FigurePhrase, phrase
from geokit.datasets.generator.sketch import CLEAR, LETTERS, Sketch, line_through
from geokit.datasets.generator.writing import bare_figure
from geokit.geometry import along, foot, meet, polar, sides, slant
from geokit.geometry.tolerances import EXACT
from geokit.language.predicates import SIDE_COUNTS
from geokit.problem import Problem

SPECIAL_ANGLES = (30, 45, 60, 90, 120)
MOST_POINTS = 12
WIDEST_ARC = 170  # degrees; a wider one is too like a semicircle to be named by its ends
OF_A_SHAPE = {
    "Trapezoid": ("HeightOf", "MedianOf"),
    "Regular": ("ApothemOf", "RadiusOf"),
    "Equilateral": ("HeightOf",),
}
POLYGON = re.compile(rf"(?:{'|'.join(SIDE_COUNTS)})\([\w,]+\)")
ARGUMENTS = r"\((?:\w+\([\w,]+\)|[\w,]+)\)"  # of a shape, or of a word that wraps one


def random_figure(seed: int) -> tuple[Problem, Points]:
    """A problem whose goal is out of reach, so that the engine never stops early, and its exact points."""
    rng = Random(f"soundness {seed}")
    sketch = _first_sketch(rng, seed)
    for _ in range(rng.choice((0, 0, 3, 6, 9))):
        sketch = _embellished(rng, sketch)
    sketch = sketch.moved(0, 0, polar(1, rng.uniform(0, 360)), mirror=rng.random() < 0.5)

    # Dropping the stated facts for some of their consequences is what exercises the converses.
    share = rng.choice((1, 1, 0.6, 0.6, 0, 0))
    stated = [literal for fact in sketch.facts if rng.random() < share for literal in fact.literals]
    counts = (0, 2, 4) if share else (2, 4, 8, 40)
    chosen = _some(rng, list(_coincidences(sketch)), rng.choice(counts))
    quantities = _lengths(sketch) + _angles(sketch) + _areas(sketch)
    numbers = _some(rng, quantities, rng.choice((0, 1, 2, 3, 4, 6)))
    if not share and rng.random() < 0.3:
        chosen = []
        numbers = _some(rng, _lengths(sketch), 12)
    mentions = _some(rng, _mentions(sketch, stated), 3)
    literals = [
        *_incidences(sketch),
        *stated,
        *(literal for fact in chosen for literal in fact.literals),
        *(f"Equals({quantity.literals[0]},{quantity.measure(sketch.points):.12f})" for quantity in numbers),
        *(f"Equals({measure},{name})" for name, measure in zip("uvw", mentions)),
    ]
    problem = replace(bare_figure(sketch), id=f"figure-{seed}", literals=(*dict.fromkeys(literals), "Find(x)"))
    return problem, sketch.points


def _some(rng: Random, items: list, count: int) -> list:
    return rng.sample(items, min(count, len(items)))


def _first_sketch(rng: Random, seed: int) -> Sketch:
    """Each construction in turn; half the time with one angle moved to a special value."""
    if seed % 10 == 9:  # but every tenth figure is a chain of two
        return compose(seed, steps=2).sketch
    turn = seed - seed // 10
    construction = CONSTRUCTIONS[turn % len(CONSTRUCTIONS)]
    while True:
        size = rng.uniform(3, 40)
        choices = construction.random_choices(rng)
        sketch = Sketch.of(construction, construction.figure(size, choices))
        angles = _angles(sketch)
        if rng.random() < 0.5 and angles:
            angle = rng.choice(angles)
            degrees = angle.measure(sketch.points)
            nearest = min(SPECIAL_ANGLES, key=lambda special: abs(special - degrees))
            special = construction.fit({angle: nearest}, size, choices)
            sketch = Sketch.of(construction, special or sketch.points)
        if sketch.is_legible():
            return sketch


def _in_line(z: Points, a: str, b: str, p: str) -> bool:
    return abs(z[p] - foot(z[p], z[a], z[b])) < EXACT


def _embellished(rng: Random, sketch: Sketch) -> Sketch:
    """With one more segment or point, if the figure stays legible."""
    z = sketch.points
    new = next(name for name in LETTERS if name not in z)
    a, b, *_ = rng.choice(sketch.lines)
    c, d, *_ = rng.choice(sketch.lines)
    p, q = rng.sample(sorted(z), 2)
    # Each option is the new point, if any, and the segments to draw. One that stands twice is twice as likely.
    options: list[tuple[Points, list[tuple[str, str]]]] = [
        ({}, [(p, q)]),
        ({}, [(p, q)]),
        ({new: (z[a] + z[b]) / 2}, [(p, new)]),
        ({new: along(z[a], z[b], 1.35)}, [(a, new)]),
        ({new: foot(z[p], z[a], z[b])}, [(p, new), (a, new)]),
    ]
    if slant(z[a], z[b], z[c], z[d]) > CLEAR:
        options += [({new: meet(z[a], z[b], z[c], z[d])}, [(a, new), (c, new)])] * 2
    for centre in sketch.circles:
        place = z[centre] + polar(sketch.radius(centre), rng.uniform(0, 360))
        options.append(({new: place}, [(p, new), (q, new)]))
    added, segments = rng.choice(options)
    taken = any(abs(place - old) < CLEAR for place, old in product(added.values(), z.values()))
    if taken or len(z) > MOST_POINTS:
        return sketch
    points = {**z, **added}
    circles = {}
    for centre in sketch.circles:
        radius = sketch.radius(centre)
        circles[centre] = [name for name in points if abs(abs(points[name] - z[centre]) - radius) < EXACT]
    lines = _maximal([*((line[0], line[1]) for line in sketch.lines), *segments], points)
    larger = replace(sketch, points=points, lines=lines, circles=circles)
    return larger if larger.is_legible() else sketch


def _maximal(segments: list[tuple[str, str]], z: Points) -> tuple[tuple[str, ...], ...]:
    """The segments, with those that touch and run in one line made one."""
    lines: list[tuple[str, ...]] = []
    for a, b in segments:
        line = line_through(a, b, z)
        for other in list(lines):
            if set(line) & set(other) and all(_in_line(z, a, b, p) for p in other):
                lines.remove(other)
                ends = max(combinations(line + other, 2), key=lambda pair: abs(z[pair[0]] - z[pair[1]]))
                line = line_through(*ends, z)
        lines.append(line)
    return tuple(lines)


def _incidences(sketch: Sketch) -> list[str]:
    facts = [phrase("on", p, a, b) for a, b, *between in sketch.lines for p in between]
    facts += [phrase("circle", centre, p) for centre, on in sketch.circles.items() for p in on]
    return [fact.literals[0] for fact in facts]


def _lengths(sketch: Sketch) -> list[FigurePhrase]:
    return [phrase("", *ends) for line in sketch.lines for ends in combinations(line, 2)]


def _angles(sketch: Sketch) -> list[FigurePhrase]:
    found = []
    for one, other in combinations(sketch.lines, 2):
        for vertex, a, b in product(one, one[:2], other[:2]):
            if vertex in other and a not in other and b not in one:
                found.append(phrase("∠", a, vertex, b))
    return found


def _triangles(sketch: Sketch) -> list[tuple[str, ...]]:
    triples = combinations(sketch.points, 3)
    joined = [triple for triple in triples if all(sketch.in_line(*side) for side in sides(triple))]
    return [triple for triple in joined if not sketch.in_line(*triple)]


def _minor_arcs(sketch: Sketch) -> list[tuple[str, str, str]]:
    if len(sketch.circles) != 1:
        return []
    [(centre, on)] = sketch.circles.items()
    arcs = [(centre, a, b) for a, b in combinations(dict.fromkeys(on), 2)]
    return [arc for arc in arcs if phrase("arc", *arc).measure(sketch.points) < WIDEST_ARC]


def _areas(sketch: Sketch) -> list[FigurePhrase]:
    """Areas, and the measures of circles."""
    found = [phrase("area triangle", *corners) for corners in _triangles(sketch)[:3]]
    found += [phrase("radius", centre, on[0]) for centre, on in sketch.circles.items()]
    return found + [phrase("arc", *arc) for arc in _minor_arcs(sketch)]


def _coincidences(sketch: Sketch) -> Iterator[FigurePhrase]:
    """The equal lengths, equal angles, right angles and parallels that the coordinates show."""
    z = sketch.points
    angles = _angles(sketch)
    right = [angle for angle in angles if math.isclose(angle.measure(z), 90)]
    yield from (phrase("right", *angle.points) for angle in right)
    for quantities in (_lengths(sketch), [angle for angle in angles if angle not in right]):
        measured = [(quantity, quantity.measure(z)) for quantity in quantities]
        for (one, x), (other, y) in combinations(measured, 2):
            if math.isclose(x, y):
                yield phrase("equal", *one.points, *other.points)
    for (a, b, *_), (c, d, *_) in combinations(sketch.lines, 2):
        if slant(z[a], z[b], z[c], z[d]) < EXACT and not _in_line(z, a, b, c):
            yield phrase("parallel", a, b, c, d)


def _mentions(sketch: Sketch, stated: list[str]) -> list[str]:
    """Measures to give a name to: some rules wait until their quantity has come up."""
    text = " ".join(stated)
    shapes = POLYGON.findall(text)
    shapes += [f"Triangle({','.join(corners)})" for corners in _triangles(sketch)[:2]]
    found = [f"{measure}({shape})" for shape in dict.fromkeys(shapes) for measure in ("AreaOf", "PerimeterOf")]
    for kind, measures in OF_A_SHAPE.items():
        for shape in re.findall(kind + ARGUMENTS, text):
            found += [f"{measure}({shape})" for measure in measures]
    for centre in sketch.circles:
        found += [f"{measure}(Circle({centre}))" for measure in ("AreaOf", "CircumferenceOf", "DiameterOf")]
    for centre, a, b in _minor_arcs(sketch)[:1]:
        found += [f"LengthOf(Arc({a},{b}))", f"AreaOf(CircularSegment({centre},{a},{b}))"]
        if sketch.in_line(centre, a) and sketch.in_line(centre, b):  # naming a sector draws its radii
            found.append(f"AreaOf(Sector({centre},{a},{b}))")
    for (_, a, b), (_, c, d) in combinations(_minor_arcs(sketch)[:2], 2):
        found.append(f"Div(LengthOf(Arc({a},{b})),LengthOf(Arc({c},{d})))")
    return found
