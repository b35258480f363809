"""Reconcile the text with a diagram in which one letter was misread."""

from __future__ import annotations

from itertools import pairwise

from geokit.parsing.english.meaning.arrangement import Arrangement
from geokit.parsing.english.meaning.discourse import Discourse
from geokit.parsing.english.tokens import END, Token


def relabel(discourse: Discourse, tokens: list[Token]) -> list[Token]:
    """If the text names one point that the figure lacks, and just one other point fits all its uses, use that one."""
    tokens = _with_rival_letters(discourse, tokens)
    uses = [(before.word, token.points) for before, token in pairwise([END, *tokens]) if token.is_name]
    named = {name for _, names in uses for name in names}
    missing = named - discourse.drawn_points
    if len(missing) != 1 or not discourse.diagram.points:
        return tokens
    (name,) = missing
    uses = [(noun, names) for noun, names in uses if name in names]
    if any(len(names) == 1 and noun not in ("circle", "angle") for noun, names in uses):
        return tokens  # the text introduces the point itself
    if len({names for _, names in uses}) == 1 and len(uses[0][1]) == 2:
        return tokens  # one segment is too little to go by

    def swapped(names: tuple[str, ...], other: str) -> tuple[str, ...]:
        return tuple(other if each == name else each for each in names)

    def fits(other: str) -> bool:
        return all(_is_drawn(discourse.figure, noun, swapped(names, other)) for noun, names in uses)

    fitting = list(filter(fits, discourse.drawn_points - named))
    if len(fitting) != 1:
        return tokens
    (meant,) = fitting
    discourse.memory.notes.append(f"The figure has no point {name}: took it to be {meant}.")
    return [token if token.word else token._replace(points=swapped(token.points, meant)) for token in tokens]


def _with_rival_letters(discourse: Discourse, tokens: list[Token]) -> list[Token]:
    """The picture may have a letter of the text in the wrong place, and no name of the text in the right one."""
    if not discourse.diagram.points:
        return tokens
    figure = discourse.figure
    named = {name for token in tokens if token.is_name for name in token.points}
    centres = {token.points for before, token in pairwise(tokens) if before.word == "circle" and token.is_name}
    meant = {}
    if len(centres) == len(figure.circles) == 1:
        (name, *more), (centre,) = centres.pop(), figure.circles
        if not more and name in figure.circles[centre] and centre not in named:  # a centre is not on its circle
            meant[name] = centre
    for name in named & discourse.drawn_points:
        twin = f"{name}'"  # the letter was read twice, and the c at the end of line c looks like a C
        is_a_line = any(token.word == name.lower() and not token.points for token in tokens)
        if is_a_line and twin in discourse.drawn_points - named and sum(name in each for each in figure.lines) == 1:
            meant[name] = twin
    discourse.memory.notes += [f"Took the text's {name} to be the figure's {meant[name]}." for name in sorted(meant)]
    return [
        token._replace(points=tuple(meant.get(name, name) for name in token.points)) if token.is_name else token
        for token in tokens
    ]


def _is_drawn(figure: Arrangement, noun: str, names: tuple[str, ...]) -> bool:
    if noun == "circle":
        return names[0] in figure.circles
    if noun == "arc":
        return bool(figure.rims_through(names))
    if len(names) == 1:
        return len(figure.neighbours(names[0])) > 1
    path = list(names)
    if len(names) > 2 and noun != "angle":
        path.append(names[0])
    is_straight = any(c in figure.through(a, b) for a, b, c in zip(path, path[1:], path[2:]))
    return not is_straight and all(figure.through(a, b) for a, b in pairwise(path))
