"""A rough drawing for the fit to start from. It decides which way shapes fold, which the fit seldom changes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from geokit import geometry
from geokit.engine.figure import Figure

Places = dict[str, complex]


def first_guess(
    figure: Figure, points: Sequence[str], fixed: Places, chance: np.random.Generator, noise: float
) -> Places:
    """Polygons start regular, circles round and lines evenly divided, each attached to what is there already."""
    templates = []
    for circle in figure.circles:
        bearings = circle.bearings
        if chance.random() < 2 * noise - 0.2:  # the same order, with other gaps
            bearings = dict(zip(circle.points, sorted(chance.uniform(0, 360, len(circle.points)))))
        templates.append({circle.centre: 0j} | _on_a_circle(circle.points, bearings))
    polygons = sorted([*figure.drawing.polygons, *figure.triangles[:30]], key=len, reverse=True)
    templates += [_on_a_circle(polygon, {}) for polygon in polygons]
    templates += [{point: complex(i) for i, point in enumerate(line)} for line in figure.lines if len(line) > 2]
    at = dict(fixed)
    while templates := [template for template in templates if not at.keys() >= template.keys()]:
        template = max(templates, key=lambda template: min(2, len(template.keys() & at.keys())))
        at = _attached(template, at, chance, noise) | at
        for line in figure.lines:
            if line[0] in at and line[-1] in at:
                step = (at[line[-1]] - at[line[0]]) / (len(line) - 1)
                at = {point: at[line[0]] + i * step for i, point in enumerate(line)} | at
    guess = {}
    for point in points:
        spread = noise if point in at else 1
        guess[point] = at.get(point, 0) + complex(*chance.normal(0, spread, 2))
    return guess | fixed


def _on_a_circle(loop: Sequence[str], bearings: dict[str, float]) -> Places:
    """Evenly spaced, but for those that have a bearing."""
    step = 360 / max(len(loop), 1)
    return {point: geometry.polar(1, bearings.get(point, i * step)) for i, point in enumerate(loop)}


def _attached(template: Places, at: Places, chance: np.random.Generator, noise: float) -> Places:
    """The template moved onto the points that it shares with the drawing, and facing away from the rest."""
    shared = [point for point in template if point in at]
    if not shared:
        return template
    a, b = shared[0], shared[-1]
    options = []
    for shape in (template, {point: place.conjugate() for point, place in template.items()}):
        if abs(shape[b] - shape[a]) > 0.01 and at[a] != at[b]:
            turns = [(at[b] - at[a]) / (shape[b] - shape[a])]
        else:
            turns = [geometry.polar(1, bearing) for bearing in chance.uniform(0, 360, 4)]
        for turn in turns:
            options.append({point: at[a] + (place - shape[a]) * turn for point, place in shape.items()})

    def room(option: Places) -> float:
        middle = geometry.middle(list(option.values()))
        return -sum(1 / (0.3 + abs(middle - place)) for place in at.values()) + chance.normal(0, noise)

    return max(options, key=room)
