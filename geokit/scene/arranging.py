"""A fitted figure may lie any way up. Turn and place its pieces as a textbook would."""

from __future__ import annotations

from geokit import geometry
from geokit.engine.figure import Figure
from geokit.engine.figure.circles import centre_of
from geokit.geometry import Box, Point

Places = dict[str, Point]
NEAR = 0.01  # as a share of a length: what passes for level, upright or symmetric


def extent(at: Places, radii: dict[str, float]) -> Box:
    """Around some points, and the circles whose centres are among them."""
    places = list(at.values())
    for circle, radius in radii.items():
        if centre_of(circle) in at:
            places += Box.around([at[centre_of(circle)]], margin=radius)
    return Box.around(places)


def arranged(points: Places, radii: dict[str, float], figure: Figure, pieces: list[list[str]]) -> Places:
    """Each piece upright, two to a row."""
    upright = [_upright({name: points[name] for name in piece}, radii, figure) for piece in sorted(pieces)]
    gap = 0.3 * max((abs(extent(at, radii).size) for at in upright), default=0)
    placed: Places = {}
    for i, at in enumerate(upright):
        box = extent(at, radii)
        if i % 2 == 0:
            corner = complex(0, extent(placed, radii).high.imag + gap + box.size.imag)
        bottom_left = complex(box.low.real, box.high.imag)
        placed |= {name: corner + place - bottom_left for name, place in at.items()}
        corner += box.size.real + gap
    return placed


def _upright(at: Places, radii: dict[str, float], figure: Figure) -> Places:
    """The best of the turns and reflections that make some line level."""
    lines = [(line[0], line[-1]) for line in figure.lines if line[0] in at and at[line[0]] != at[line[-1]]]
    turns = [way * abs(at[b] - at[a]) / (at[b] - at[a]) for a, b in lines for way in (1, -1)]
    options = [{name: place * turn for name, place in at.items()} for turn in turns or [1]]
    if all(kind != "anticlockwise" for kind, _ in figure.drawing.arrangement):  # which a mirror would make false
        options += [{name: -place.conjugate() for name, place in option.items()} for option in options]
    return max(options, key=lambda option: _merit(option, radii, lines))


def _merit(at: Places, radii: dict[str, float], lines: list[tuple[str, str]]) -> float:
    """High if it is wide and symmetric, rests on a long side, and has its first letter bottom left."""
    box = extent(at, radii)
    size = abs(box.size) or 1
    score = box.size.real / size
    for a, b in lines:
        step = at[b] - at[a]
        if abs(step.real) < NEAR * abs(step):
            score += 0.5 * abs(step) / size
        if abs(step.imag) < NEAR * abs(step):
            is_base = box.high.imag - at[a].imag < NEAR * size
            score += (1.6 if is_base else 1) * abs(step) / size
            if at[a].imag > box.middle.imag:
                score += 0.1

    mirrored = [2 * box.middle.real - place.conjugate() for place in at.values()]
    if all(min(abs(image - place) for place in at.values()) < NEAR * size for image in mirrored):
        score += 0.9
    first, *rest = at.values()
    lean = first - geometry.middle(rest or [0])
    if lean.real < 0:
        score += 0.02
    if lean.imag > 0:
        score += 0.01
    return round(score, 4)
