"""Random figures with exact labels. They teach the detector other styles, and the arrows that Geometry3K leaves out."""

from itertools import combinations
from random import Random

import numpy as np
from PIL import Image

from geokit.parsing.image.canvas import BLACK, Canvas, Style, arc
from geokit.parsing.image.marks import Annotation, Array, distance, normal, polar, unit

INKS = [(0, 110, 185), (0, 110, 185), (0, 90, 150), BLACK, BLACK, (200, 150, 60), (90, 140, 70), (120, 70, 140)]
FILLS = [(160, 198, 222), (255, 225, 170), (180, 212, 150), (200, 200, 200), (200, 175, 205)]
FONTS = ["", "", "DejaVuSans.ttf", "DejaVuSerif.ttf"] + [
    f"Liberation{face}.ttf" for face in ("Sans-Italic", "SansNarrow-Regular", "SansNarrow-Italic", "Serif-Italic")
]
Segment = tuple[Array, Array]


def random_figure(seed: int) -> tuple[Image.Image, Annotation]:
    rng = Random(seed)
    ink = rng.choice(INKS)
    mark = rng.choice([Style.mark, Style.mark, (220, 30, 30), ink])
    style = Style(
        ink, mark, rng.choice(FILLS), Style.paper, rng.uniform(1.2, 3), rng.randint(14, 27), rng.choice(FONTS)
    )
    canvas = Canvas(320, rng.randint(200, 320), style)
    segments = rng.choice([_polygon, _polygon, _circle, _circle, _transversal])(canvas, rng)
    points = _points(canvas, segments)
    for point in points:
        canvas.point(point, rng.choice([0, 0, 0, 1.6]))
    _mark(canvas, rng, segments)
    _label(canvas, rng, segments, points)
    return canvas.image(), canvas.truth


def _corners(rng: Random, count: int) -> Array:
    """Points around the unit circle, evenly spaced or not."""
    turn, wobble = rng.uniform(0, 7), rng.choice([0, 0.3, 0.3])
    return np.array([polar(turn + 2 * np.pi * (n + rng.uniform(-wobble, wobble)) / count) for n in range(count)])


def _sides(corners: Array) -> list[Segment]:
    return list(zip(corners, np.roll(corners, -1, axis=0), strict=True))


def _polygon(canvas: Canvas, rng: Random) -> list[Segment]:
    corners = _corners(rng, rng.choice([3, 3, 3, 4, 4, 4, 5, 6, 8]))
    if rng.random() < 0.5:  # a level base, as in most books
        along = unit(corners[1] - corners[0])
        corners = corners @ np.array([along, normal(along)]).T * [1, rng.choice([-1, 1])]
    if rng.random() < 0.2:
        corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])[: rng.choice([3, 4])] * rng.choice([-1.0, 1.0])
    corners = ((corners - corners.min(axis=0)) / np.ptp(corners, axis=0) - 0.5) * rng.uniform(0.55, 0.75)
    corners = (corners + 0.5) * canvas.size
    if rng.random() < 0.3:
        canvas.fill(corners, canvas.style.fill)
    segments = _sides(corners)
    for a, b in segments:
        canvas.segment(a, b)
    for _ in range(rng.randint(0, 2)):
        (a, b), (c, d) = rng.sample(_sides(corners), 2)
        foot = float((a - c) @ (d - c) / ((d - c) @ (d - c)))
        end = c + (d - c) * (foot if 0.15 < foot < 0.85 else rng.choice([0, 0.5, 0.35]))
        start = a if rng.random() < 0.7 else (a + b) / 2
        if distance(start, end) > 40 and all(_off_line(start, end, *other) for other in segments):
            canvas.segment(start, end, dashed=rng.random() < 0.4, colour=rng.choice([None, canvas.style.mark]))
            segments.append((start, end))
    return segments


def _off_line(a: Array, b: Array, c: Array, d: Array) -> bool:
    return max(abs(float((end - c) @ normal(d - c))) for end in (a, b)) > 15


def _circle(canvas: Canvas, rng: Random) -> list[Segment]:
    radius = min(canvas.size) * rng.uniform(0.25, 0.4)
    centre = canvas.size / 2 - [rng.uniform(0, 125 - radius), 0]
    rim = centre + radius * _corners(rng, rng.randint(3, 6))
    layout = rng.choice(["inscribed", "chords", "tangent", "around"])
    if layout == "inscribed":
        segments = _sides(rim)
    elif layout == "chords":
        segments = rng.sample(list(combinations(rim, 2)), rng.randint(1, 3))
    elif layout == "around":
        turn = rng.choice([np.pi / len(rim), rng.uniform(0, 7)])
        corners = centre + 1.2 * radius * np.array([polar(turn + 2 * np.pi * n / len(rim)) for n in range(len(rim))])
        segments, shrink = _sides(corners), 1.2 * np.cos(np.pi / len(rim))
        radius, rim = radius * shrink, centre + (rim - centre) * shrink
        canvas.fill(corners, rng.choice([canvas.style.fill, canvas.style.paper]))
        canvas.fill(arc(centre, radius, 0, 2 * np.pi), canvas.style.paper)
    else:
        outside = np.array([300, centre[1]])
        touch = centre + radius * polar(np.arccos(radius / distance(outside, centre)))
        segments = [(outside, touch), (outside, centre + radius * polar(rng.uniform(3.1, 4.4)))]
    if rng.random() < 0.4:
        canvas.fill(arc(centre, radius, 0, 2 * np.pi), canvas.style.fill)
        if layout == "inscribed":
            canvas.fill(rim, canvas.style.paper)
    canvas.circle(centre, radius)
    if rng.random() < 0.2:
        canvas.circle(centre + polar(rng.uniform(0, 7)) * rng.choice([0, radius / 2]), radius / 2)
    radii = [(centre, end) for end in rim[: rng.randint(0, 2)]]
    segments += [spoke for spoke in radii if all(_off_line(*spoke, *other) for other in segments)]
    for a, b in segments:
        canvas.segment(a, b)
    if rng.random() < 0.6:
        canvas.point(centre, 2, rng.choice([None, BLACK]))
    return segments


def _transversal(canvas: Canvas, rng: Random) -> list[Segment]:
    turn, reach = rng.uniform(0, 7), 0.36 * min(canvas.size)
    segments = []
    for angle, count in ((turn, rng.randint(1, 3)), (turn + rng.uniform(0.9, 2.2), rng.randint(1, 2))):
        for shift in (np.arange(count) - (count - 1) / 2) * 0.5 * reach:
            middle = canvas.size / 2 + normal(polar(angle)) * shift
            a, b = middle - reach * polar(angle), middle + reach * polar(angle)
            canvas.segment(a, b)
            segments.append((a, b))
            for tip, heading in ((a, a - b), (b, b - a)):
                canvas.arrowhead(tip + unit(heading) * 3, heading, canvas.style.ink, 5 * canvas.style.stroke)
    return segments


def _points(canvas: Canvas, segments: list[Segment]) -> list[Array]:
    """Every end and crossing, once."""
    found = [end for segment in segments for end in segment]
    for (a, b), (c, d) in combinations(segments, 2):
        if abs(unit(b - a) @ normal(d - c)) > 0.05:
            s, t = np.linalg.solve(np.array([b - a, c - d]).T, c - a)
            found += [a + s * (b - a)] if 0 < s < 1 and 0 < t < 1 else []
    for centre, radius in canvas.truth.circles:
        for a, b in segments:
            along, off = (centre - a) @ unit(b - a), abs((centre - a) @ normal(b - a))
            half = np.sqrt(np.maximum(radius**2 - off**2, 0))
            steps = [along - half, along + half] if off < radius + 0.5 else []
            found += [a + unit(b - a) * step for step in steps if 0 < step < distance(a, b)]
    return [p for n, p in enumerate(found) if all(distance(p, q) > 3 for q in found[:n])]


def _mark(canvas: Canvas, rng: Random, segments: list[Segment]) -> None:
    for a, b in segments:
        if rng.random() < 0.3 and distance(a, b) > 50:
            rng.choice([canvas.ticks, canvas.ticks, canvas.parallel])(a, b, rng.choice([1, 1, 2, 2, 3]))
    for first, second in combinations(segments, 2):
        for vertex, end in (second, second[::-1]):
            far = max(first, key=lambda p: distance(p, vertex))
            cosine = unit(far - vertex) @ unit(end - vertex)
            if distance(first[0], vertex) + distance(vertex, first[1]) > distance(*first) + 0.01:
                continue
            if abs(cosine) < 0.04 and rng.random() < 0.6:
                canvas.right_angle(far, vertex, end)
            elif abs(cosine) < 0.93 and rng.random() < 0.13:
                canvas.angle_arcs(far, vertex, end, rng.choice([1, 1, 2, 2, 3]), rng.uniform(0.7, 1.3))


def _value(rng: Random) -> str:
    n, m, x = rng.randint(2, 9), rng.randint(1, 140), rng.choice("xxxyzabhw")
    plain = [f"{m}", f"{n}", "1", x, f"{m}°", f"{x}°", f"{m / 10}", f"{m} {rng.choice(['cm', 'ft', 'in.', 'm'])}"]
    return rng.choice([*plain, f"{n}{x} + {m}", f"({n}{x} - {m})°", rf"{n}\sqrt{{3}}", rf"\frac{{{m}}}{{{n}}}{x}"])


def _label(canvas: Canvas, rng: Random, segments: list[Segment], points: list[Array]) -> None:
    em = canvas.style.text_size

    def write_near(anchor: Array, text: str, reach: float) -> Array | None:
        for _ in range(6):
            heading = polar(rng.uniform(0, 7))
            edge = heading * reach
            at = anchor + edge + heading / max(abs(heading) / (canvas.text_size(text) / 2 + 2))
            if canvas.clearance(at, text) > 1.5:
                canvas.text(at, text)
                return anchor + edge
        return None

    for a, b in rng.sample(segments, min(len(segments), 4)):
        text, middle, choice = _value(rng), (a + b) / 2, rng.random()
        offset = (
            normal(b - a)
            * np.sign(float(normal(b - a) @ (middle - canvas.size / 2)) + 1e-6)
            * em
            * rng.uniform(0.7, 1.3)
        )
        if choice < 0.3 and distance(a, b) > canvas.text_size(text)[0] + 2 * em:
            if canvas.clearance(middle + offset, text) > 1:
                canvas.dimension(a, b, offset, text, rng.uniform(0.2, 0.6))
        elif choice < 0.65:
            tip = rng.choice([middle, a + unit(b - a) * em - offset * 0.3])
            if (tail := write_near(tip, text, rng.uniform(1, 2.8) * em)) is not None:
                canvas.leader(tail, tip, rng.choice([0, rng.uniform(-0.6, 0.6)]))
        else:
            write_near(middle, text, 0.3 * em)
    for point in points if rng.random() < 0.7 else []:
        write_near(point, rng.choice("ABCDEFGHJKLMNOPQRSTUVWXYZ"), 0.3 * em)
    for point in rng.sample(points, min(len(points), 2)):
        write_near(point, _value(rng), 0.8 * em)
