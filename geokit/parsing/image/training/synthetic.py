"""Random figures with exact labels. They teach the detector other styles, and the arrows that Geometry3K leaves out."""

import math
from cmath import rect
from itertools import combinations, product
from random import Random

import numpy as np
from PIL import Image

from geokit.geometry import Point, along, bearing, crosses, meet, polar, sides, turn, unit
from geokit.parsing.image.canvas import BLACK, Canvas
from geokit.parsing.image.marks import Annotation, Points
from geokit.parsing.image.raster import arc, as_pairs, as_points, clockwise, cuts, in_frame, normal, sine, steps_to_edge
from geokit.parsing.image.training.looks import random_style, worn

STROKES = [1, 1, 1, 2, 2, 3]
Segment = tuple[Point, Point]


def random_figure(seed: int) -> tuple[Image.Image, Annotation]:
    rng = Random(seed)
    style = random_style(rng)
    canvas = Canvas(320, rng.randint(200, 320), style)
    if rng.random() < 0.07:
        shade = rng.randint(205, 240)
        canvas.grid(rng.uniform(14, 40), (shade, shade, shade))
    (layout,) = rng.choices(
        [_polygon, _circle, _transversal, _semicircle, _divided_segment, _fan], [9, 5, 3, 1, 0.4, 1.5]
    )
    segments = layout(canvas, rng)
    points = _points(canvas, segments)
    _mark(canvas, rng, segments)
    for point in points:
        canvas.point(point, style.dots, style.dot)
    if rng.random() < 0.8:
        letters = rng.choice(["ABCDEFO", "ABCDEFGHJKLMNOPQRSTUVWXYZ"])
        for point in canvas.truth.points:
            _write_near(canvas, rng, point, rng.choice(letters), rng.uniform(0, 0.45))
    if rng.random() < 0.7:
        for a, b in rng.sample(segments, min(len(segments), 3)):
            _label_segment(canvas, rng, a, b)
        for point in rng.sample(points, min(len(points), 2)):
            _write_near(canvas, rng, point, _value(rng), 0.8)
    return Image.fromarray(worn(np.asarray(canvas.image()), rng)), canvas.truth


def _direction(rng: Random) -> Point:
    return rect(1, rng.uniform(0, 7))


def _corners(rng: Random, count: int) -> Points:
    """Points around the unit circle, evenly spaced or not."""
    first = _direction(rng)
    wobble = rng.choice([0, 0.3, 0.3])
    steps = np.array([n + rng.uniform(-wobble, wobble) for n in range(count)])
    return first * np.exp(1j * math.tau * steps / count)


def _polygon(canvas: Canvas, rng: Random) -> list[Segment]:
    corners = _corners(rng, rng.choice([3, 3, 3, 4, 4, 4, 5, 6, 8]))
    if rng.random() < 0.5:  # a level base, as in most books
        corners = in_frame(corners, corners[0], corners[1])
        corners = rng.choice([corners.conjugate(), corners])
    if rng.random() < 0.2:
        corners = np.array([0, 1, 1 + 1j, 1j])[: rng.choice([3, 4])] * rng.choice([-1, 1])
    pairs = as_pairs(corners)
    centred = (pairs - pairs.min(axis=0)) / np.ptp(pairs, axis=0) - 0.5
    outline = as_points((centred * rng.uniform(0.55, 0.75) + 0.5) * canvas.size).tolist()
    if rng.random() < 0.3 or canvas.style.wedge:
        canvas.fill(outline, canvas.style.fill)
    segments = sides(outline)
    for a, b in segments:
        canvas.segment(a, b)
    for _ in range(rng.randint(0, 3)):
        (a, b), (c, d) = rng.sample(sides(outline), 2)
        share = ((a - c) / (d - c)).real  # at the foot of an altitude
        if not 0.15 < share < 0.85:
            share = rng.choice([0, 0.5, 0.35])
        end = along(c, d, share)
        start = a if rng.random() < 0.7 else (a + b) / 2
        if abs(end - start) > 40 and _is_new((start, end), segments):
            dashed = rng.random() < 0.25
            canvas.segment(start, end, dashed=dashed, colour=rng.choice([None, canvas.style.mark]))
            segments.append((start, end))
    return segments


def _is_new(segment: Segment, others: list[Segment]) -> bool:
    """Whether it runs along none of the others' lines."""
    return all(abs(in_frame(np.array(segment), *other).imag).max() > 15 for other in others)


def _circle(canvas: Canvas, rng: Random) -> list[Segment]:
    style = canvas.style
    radius = min(canvas.size) * rng.uniform(0.25, 0.4)
    centre = as_points(canvas.size) / 2 - rng.uniform(0, 125 - radius)
    rim = [centre + radius * corner for corner in _corners(rng, rng.randint(3, 6))]
    layout = rng.choice(["inscribed", "inscribed", "chords", "chords", "tangent", "tangent", "around"])
    if layout == "inscribed":
        segments = sides(rim)
    elif layout == "chords":
        segments = rng.sample(list(combinations(rim, 2)), rng.randint(1, len(rim)))
        segments.append((rim[0], 2 * centre - rim[0]))  # a diameter
        segments = [one for n, one in enumerate(segments) if _is_new(one, segments[:n])]
    elif layout == "around":
        step = math.tau / len(rim)
        first = rng.choice([step / 2, rng.uniform(0, 7)])
        corners = [centre + rect(1.2 * radius, first + n * step) for n in range(len(rim))]
        segments = sides(corners)
        shrink = 1.2 * math.cos(step / 2)
        radius *= shrink
        rim = [along(centre, point, shrink) for point in rim]
        canvas.fill(corners, rng.choice([style.fill, style.paper]))
        canvas.fill(arc(centre, radius), style.paper)
    else:
        outside = complex(300, centre.imag)
        touch = centre + rect(radius, math.acos(radius / abs(outside - centre)))
        segments = [(outside, touch), (outside, centre + rect(radius, rng.uniform(3.1, 4.4)))]
        segments += rng.sample([(centre, touch), (touch, segments[1][1])], rng.randint(0, 2))
    if rng.random() < 0.2:
        canvas.fill(arc(centre, radius), style.fill)
        if layout == "inscribed":
            canvas.fill(rim, style.paper)
    canvas.circle(centre, radius)
    if rng.random() < 0.1:
        canvas.circle(centre + _direction(rng) * rng.choice([0, radius / 2]), radius / 2)
    radii = [(centre, end) for end in rim[: rng.randint(0, 2)]]
    segments += [spoke for spoke in radii if _is_new(spoke, segments)]
    for a, b in segments:
        canvas.segment(a, b)
    if rng.random() < 0.6:
        canvas.point(centre, 2, rng.choice([None, BLACK]))
    return segments


def _semicircle(canvas: Canvas, rng: Random) -> list[Segment]:
    radius = min(130, canvas.size[1] - 70) * rng.uniform(0.75, 1)
    centre = as_points(canvas.size) / 2 + 0.5j * radius
    canvas.curve(centre, radius, 180, 180)
    ends = [centre - radius, centre + radius]
    segments = [(ends[0], ends[1])]
    for _ in range(rng.randint(1, 2)):
        top = centre + rect(radius, -rng.uniform(0.4, 2.7))
        for other in rng.sample([*ends, centre], 2):
            if _is_new((top, other), segments):
                segments.append((top, other))
    for a, b in segments:
        canvas.segment(a, b)
    canvas.point(centre, 2)
    return segments


def _transversal(canvas: Canvas, rng: Random) -> list[Segment]:
    reach = 0.36 * min(canvas.size) * _direction(rng)
    families = [(reach, rng.randint(1, 3)), (reach * rect(1, rng.uniform(0.9, 2.2)), rng.randint(1, 2))]
    segments = []
    has_arrows = rng.random() < 0.4
    for half, count in families:
        for shift in np.arange(count) - (count - 1) / 2:
            middle = as_points(canvas.size) / 2 + 0.5j * half * shift
            canvas.segment(middle - half, middle + half)
            segments.append((middle - half, middle + half))
            for heading in (-half, half) if has_arrows else ():
                tip = middle + heading + 3 * unit(heading)
                canvas.arrowhead(tip, heading, canvas.style.ink, 5 * canvas.style.stroke)
                if canvas.style.dots:
                    canvas.point(middle + 0.78 * heading, canvas.style.dots, canvas.style.dot)
    return segments


def _fan(canvas: Canvas, rng: Random) -> list[Segment]:
    """Angles around a point. Their arcs may add up to a whole turn, and are no circle for all that."""
    centre = as_points(canvas.size) / 2
    ends = [centre + 0.42 * min(canvas.size) * corner for corner in _corners(rng, rng.randint(3, 5))]
    del ends[rng.randint(2, 5) :]
    for end in ends:
        canvas.segment(centre, end)
    radius = rng.uniform(0.7, 1.6)
    for a, b in zip(ends, ends[1:] + ends[:1]):
        if rng.random() < 0.8:
            _label_angle(canvas, rng, (a, centre, b), radius * rng.choice([1, 1, 0.8, 1.2]))
    return [(centre, end) for end in ends]


def _divided_segment(canvas: Canvas, rng: Random) -> list[Segment]:
    """Points in a row, each shown by a dot or by a stub on one side."""
    level = 0.5j * canvas.size[1]
    inner = rng.sample(range(65, 260, 38), rng.randint(1, 3))
    canvas.segment(25 + level, 295 + level)
    for x in (25, 295, *inner):
        if not canvas.style.dots:
            canvas.stroke([x + level, x + level - 0.3j * canvas.style.text_size], canvas.style.ink)
        if x in inner:
            canvas.point(x + level, canvas.style.dots, canvas.style.dot)
    return [(25 + level, 295 + level)]


def _points(canvas: Canvas, segments: list[Segment]) -> list[Point]:
    """Every end and crossing, once."""
    found = [end for segment in segments for end in segment]
    for (a, b), (c, d) in combinations(segments, 2):
        if sine(b - a, d - c) > 0.05 and crosses(a, b, c, d):
            found.append(meet(a, b, c, d))
    for (centre, radius), (a, b) in product(canvas.truth.circles, segments):
        if abs(in_frame(centre, a, b).imag) < radius + 0.5:
            for cut in cuts(a, b, centre, radius):
                if 0 < in_frame(cut, a, b).real < abs(b - a):
                    found.append(cut)
    return [p for n, p in enumerate(found) if all(abs(p - q) > 3 for q in [*canvas.truth.points, *found[:n]])]


def _mark(canvas: Canvas, rng: Random, segments: list[Segment]) -> None:
    ticked = rng.choice([0, 0.3, 0.6])
    arced = rng.choice([0.05, 0.2, 0.5])
    for a, b in segments:
        if rng.random() < ticked and abs(b - a) > 50:
            end = along(a, b, rng.uniform(0.5, 1))  # so that few marks fall where lines cross
            rng.choice([canvas.ticks, canvas.parallel])(a, end, rng.choice(STROKES))
    for (a, b), second in combinations(segments, 2):
        for vertex, end in (second, second[::-1]):
            if abs(vertex - a) + abs(b - vertex) > abs(b - a) + 0.01:
                continue
            far = max(a, b, key=lambda p: abs(p - vertex))
            cosine = abs(in_frame(unit(end - vertex), 0, far - vertex).real)
            if cosine < 0.04 and rng.random() < 0.6:
                canvas.right_angle(far, vertex, end, rng.uniform(0.35, 0.85))
            elif cosine < 0.93 and rng.random() < arced:
                arms = (far, vertex, end) if turn(far, vertex, end) > 0 else (end, vertex, far)
                room = 0.4 * min(abs(far - vertex), abs(end - vertex)) / canvas.style.text_size
                radius = min(rng.uniform(0.6, 2.4), max(room, 0.6))
                if rng.random() < 0.5:
                    canvas.angle_arcs(*arms, rng.choice(STROKES), radius)
                else:
                    _label_angle(canvas, rng, arms, radius)


def _label_angle(canvas: Canvas, rng: Random, arms: tuple[Point, Point, Point], radius: float) -> None:
    """An arc that only points at the angle, with its size or its number beyond."""
    a, vertex, b = arms
    canvas.angle_arcs(a, vertex, b, 1, radius)
    text = rng.choice([f"{rng.randint(15, 150)}°", f"{rng.choice('xyab')}°", str(rng.randint(1, 4)), "x", "?"])
    inward = polar(1, bearing(vertex, a) + clockwise(a, vertex, b) / 2)
    for ems in np.arange(radius + 0.4, 4.5, 0.25):
        at = vertex + inward * ems * canvas.style.text_size
        if canvas.clearance(at, text) > 0.5:
            canvas.text(at, text)
            return


def _value(rng: Random) -> str:
    n = rng.randint(2, 9)
    m = rng.randint(1, 140)
    x = rng.choice("xxxyzabhw")
    plain = [f"{m}", f"{n}", "1", x, f"{m}°", f"{x}°", f"{m / 10}", f"{m} {rng.choice(['cm', 'ft', 'in.', 'm'])}"]
    return rng.choice([*plain, f"{n}{x} + {m}", f"({n}{x} - {m})°", rf"{n}\sqrt{{3}}", rf"\frac{{{m}}}{{{n}}}{x}"])


def _label_segment(canvas: Canvas, rng: Random, a: Point, b: Point) -> None:
    """With a dimension line, with a pointer, or just beside it."""
    em = canvas.style.text_size
    text = _value(rng)
    choice = rng.random()
    middle = (a + b) / 2
    offset = normal(b - a) * em * rng.uniform(0.7, 1.3)
    if in_frame(as_points(canvas.size) / 2, a, b).imag > 1e-6:  # it should lead outward
        offset = -offset
    if choice < 0.2 and abs(b - a) > canvas.text_size(text)[0] + 2 * em:
        if canvas.clearance(middle + offset, text) > 1:
            canvas.dimension(a, b, offset, text, rng.uniform(0.2, 0.6))
    elif choice > 0.85 and "\\" not in text and abs(b - a) > canvas.text_size(text)[0] + 2 * em:
        if canvas.clearance(middle + 0.8 * em * unit(offset), "x") > 0:
            canvas.sloped_text(middle + 0.8 * em * unit(offset), text, (b - a) * math.copysign(1, (b - a).real))
    elif choice < 0.45:
        tip = rng.choice([middle, a + unit(b - a) * em - offset * 0.3])
        tail = _write_near(canvas, rng, tip, text, rng.uniform(1, 2.8))
        if tail is not None:
            canvas.leader(tail, tip, rng.choice([0, rng.uniform(-0.6, 0.6)]))
    else:
        _write_near(canvas, rng, middle, text, 0.3)


def _write_near(canvas: Canvas, rng: Random, anchor: Point, text: str, ems: float) -> Point | None:
    """Write the text so far from the anchor, if there is room, and return the point where it begins."""
    size = as_points(canvas.text_size(text) + 4)
    for _ in range(12):
        heading = _direction(rng)
        edge = anchor + heading * ems * canvas.style.text_size
        at = edge + heading * steps_to_edge(size, heading)
        if canvas.clearance(at, text) > rng.uniform(-1, 1.5):  # some touch a line
            canvas.text(at, text)
            return edge
    return None
