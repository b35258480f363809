"""Reconcile the text with a diagram in which one letter was misread."""

from __future__ import annotations

from itertools import pairwise

from geokit.parsing.english.meaning.scene import Scene
from geokit.parsing.english.tokens import END, Token


def relabel(scene: Scene, tokens: list[Token]) -> list[Token]:
    """If the text names one point that the figure lacks, and just one other point fits all its uses, use that one."""
    uses = [
        (before.word, token.points) for before, token in pairwise([END, *tokens]) if token.points and not token.word
    ]
    named = {name for _, names in uses for name in names}
    missing = named - scene.drawn_points
    if len(missing) != 1 or not scene.diagram.points:
        return tokens
    (name,) = missing
    uses = [(noun, names) for noun, names in uses if name in names]
    if any(len(names) == 1 and noun not in ("circle", "angle") for noun, names in uses):
        return tokens  # the text introduces the point itself
    if len({names for _, names in uses}) == 1 and len(uses[0][1]) == 2:
        return tokens  # one segment is too little to go by

    def swapped(names: tuple[str, ...], other: str) -> tuple[str, ...]:
        return tuple(other if each == name else each for each in names)

    unnamed = sorted(scene.drawn_points - named)
    fitting = [other for other in unnamed if all(_is_drawn(scene, noun, swapped(names, other)) for noun, names in uses)]
    if len(fitting) != 1:
        return tokens
    scene.memory.notes.append(f"The figure has no point {name}: took it to be {fitting[0]}.")
    return [token if token.word else token._replace(points=swapped(token.points, fitting[0])) for token in tokens]


def _is_drawn(scene: Scene, noun: str, names: tuple[str, ...]) -> bool:
    layout = scene.layout
    if noun == "circle":
        return names[0] in layout.circles
    if noun == "arc":
        return any(set(names) <= set(rim) for rim in layout.circles.values())
    if len(names) == 1:
        return len(layout.neighbours(names[0])) > 1
    path = [*names, names[0]] if len(names) > 2 and noun != "angle" else list(names)
    straight = len(names) > 2 and any(c in layout.through(a, b) for a, b, c in zip(path, path[1:], path[2:]))
    return not straight and all(layout.through(a, b) for a, b in pairwise(path))
