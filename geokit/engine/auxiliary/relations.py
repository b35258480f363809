"""What would hold between a new point and the figure, if it were added: measured on the model, and so never a fact.

Every relation is about four segments, and says that first − second = third − fourth, but for a constant: of their
directions, or of the logarithms of their lengths. One about two segments repeats its second. The figure's own segments
are numbered as in `Coincidences.pairs`, and those from the new point follow, in the order of their other ends.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from geokit.engine.constructions.loci import Array
from geokit.engine.figure.coincidences import Coincidences
from geokit.engine.state import State

OF_DIRECTIONS = ("in line", "parallel", "perpendicular", "concyclic", "base angles", "similar angles")
OF_LENGTHS = ("equal", "double", "similar sides")
RELATIONS = (*OF_DIRECTIONS, *OF_LENGTHS)
SIGNS = np.array([1, -1, -1, 1])
WITHIN = 1e-8
RIDGE, UNFITTED = 1e-8, 1e-5  # the first settles the fingerprints that no relation fixes
OFFSET = 0.123456  # keeps round numbers away from where a remainder wraps


class Relations(NamedTuple):
    """All those of one kind, a row for each."""

    kind: str
    place: Array  # which of the new points
    segments: Array  # [row, 4]


def relations_at(seen: Coincidences, places: Array) -> list[Relations]:
    """For many new points at once, each on its own. There is an entry for each of `RELATIONS`."""
    a, b = seen.at[seen.pairs.T]
    # [place, segment]. A point of the figure has no segment to itself, and NaN is equal to nothing.
    steps = np.hstack([np.tile(b - a, (len(places), 1)), places[:, None] - seen.at])
    steps[steps == 0] = np.nan
    directions, lengths = np.angle(steps), np.log(abs(steps))
    with np.errstate(invalid="ignore"):
        found = [
            *_of_two_directions(seen, directions),
            *_of_two_lengths(seen, lengths),
            _concyclic(seen, directions),
            *_of_triangles(seen, directions, lengths),
        ]
    return sorted(found, key=lambda relations: RELATIONS.index(relations.kind))


def own_relations(seen: Coincidences) -> list[Relations]:
    """Those among the figure's own points, each of which is taken for the new point in turn."""
    count, numbers = len(seen.pairs), segment_numbers(seen)
    found = []
    for kind, place, segments in relations_at(seen, seen.at):
        segments = np.where(segments < count, segments, numbers[place[:, None], (segments - count).clip(0)])
        says_something = (segments[:, 0] != segments[:, 1]) & (segments[:, 0] != segments[:, 2])
        found.append(Relations(kind, place[says_something], segments[says_something]))
    return found


def fingerprints(state: State, kind: str) -> Array:
    """The chase's number for each of the figure's segments. A relation has been derived if it holds of these too."""
    seen = state.figure.coincidences
    fingerprint = state.chase.direction if kind in OF_DIRECTIONS else state.chase.span
    return np.array([fingerprint(seen.names[a], seen.names[b]) for a, b in seen.pairs.tolist()])


def is_open(state: State, own: Relations) -> Array:
    """For each of the figure's own relations, whether the chase has yet to derive it."""
    return abs(fingerprints(state, own.kind)[own.segments] @ SIGNS) > WITHIN


def bridges(state: State, found: list[Relations], places: int) -> list[Array]:
    """For each relation of a new point, whether with the point's others it says something new of the figure.

    They say nothing new just when the new segments can be given fingerprints that fit them all. Least squares looks
    for those, and the relations that it cannot fit are the bridges.
    """
    misses = []
    for kinds in (OF_DIRECTIONS, OF_LENGTHS):
        alike = [relations for relations in found if relations.kind in kinds]
        place = np.concatenate([relations.place for relations in alike])
        segments = np.vstack([relations.segments for relations in alike])
        miss = _misses(fingerprints(state, kinds[0]), place, segments, places, len(state.figure.at))
        misses += np.split(miss, np.cumsum([len(relations.place) for relations in alike[:-1]]))
    return [abs(miss) > UNFITTED for miss in misses]


def _misses(known: Array, place: Array, segments: Array, places: int, unknowns: int) -> Array:
    """By how much each relation fails, after a least-squares fit for each place."""
    size = unknowns + 1  # the last column is the constant, which the figure's own segments make up
    is_old = segments < len(known)
    columns = np.where(is_old, unknowns, segments - len(known))
    terms = SIGNS * np.append(known, np.ones(unknowns))[segments]
    cells = (place[:, None, None] * size + columns[:, :, None]) * size + columns[:, None, :]
    products = terms[:, :, None] * terms[:, None, :]
    normal = np.bincount(cells.ravel(), products.ravel(), places * size**2).reshape(places, size, size)
    fitted = np.linalg.solve(normal[:, :-1, :-1] + RIDGE * np.eye(unknowns), -normal[:, :-1, -1:])
    values = np.column_stack([fitted[:, :, 0], np.ones(places)])
    return (terms * values[place[:, None], columns]).sum(axis=1)


def segment_numbers(seen: Coincidences) -> Array:
    """[point, point]: the number of the segment between them."""
    numbers = np.zeros((len(seen.at), len(seen.at)), dtype=int)
    numbers[tuple(seen.pairs.T)] = np.arange(len(seen.pairs))
    return numbers + numbers.T


def _is_multiple(values: Array, period: float) -> Array:
    return abs(values - period * np.round(values / period)) < 10 * WITHIN


def _equal_keys(old: Array, new: Array) -> tuple[Array, Array, Array]:
    """(place, one, other) wherever a place's key is equal to an old key, or to another of its own.

    Keys are numbered with the old ones first. They are sorted, since there are too many pairs to compare.
    """
    order = np.argsort(old)[: np.isfinite(old).sum()]
    table = np.append(old[order], np.inf)
    first = np.searchsorted(table[:-1], new - WITHIN)
    place, one = np.nonzero(table[first] < new + WITHIN)
    first = first[place, one]
    counts = np.searchsorted(table, new[place, one] + WITHIN) - first
    others = order[np.arange(counts.sum()) + np.repeat(first - (counts.cumsum() - counts), counts)]

    own_order = np.argsort(new, axis=1)
    own_place, rank = np.nonzero(np.diff(np.take_along_axis(new, own_order, axis=1)) < WITHIN)
    return (
        np.concatenate([np.repeat(place, counts), own_place]),
        np.concatenate([np.repeat(one, counts), own_order[own_place, rank]]) + len(old),
        np.concatenate([others, own_order[own_place, rank + 1] + len(old)]),
    )


def _equal_but_for(period: float, values: Array, count: int) -> tuple[Array, Array, Array]:
    """(place, segments, difference) for the segments whose values differ by a multiple of the period."""
    place, one, other = _equal_keys((values[0, :count] + OFFSET) % period, (values[:, count:] + OFFSET) % period)
    return place, np.stack([one, other, other, other], axis=1), values[place, one] - values[place, other]


def _of_two_directions(seen: Coincidences, directions: Array) -> Iterator[Relations]:
    count = len(seen.pairs)
    place, segments, turn = _equal_but_for(np.pi / 2, directions, count)
    parallel = _is_multiple(turn, np.pi)
    ends = np.vstack([seen.pairs, np.arange(len(seen.at)).repeat(2).reshape(-1, 2)])[segments[:, 1]]
    in_line = parallel & _is_multiple(np.subtract(*directions[place, ends.T + count]), np.pi)
    for kind, rows in (("in line", in_line), ("parallel", parallel & ~in_line), ("perpendicular", ~parallel)):
        yield Relations(kind, place[rows], segments[rows])


def _of_two_lengths(seen: Coincidences, lengths: Array) -> Iterator[Relations]:
    place, segments, difference = _equal_but_for(np.log(2), lengths, len(seen.pairs))
    doublings = np.round(abs(difference) / np.log(2))
    for kind, rows in (("equal", doublings == 0), ("double", doublings == 1)):
        yield Relations(kind, place[rows], segments[rows])


def _concyclic(seen: Coincidences, directions: Array) -> Relations:
    """The new point sees a segment at the same directed angle as one of the figure's points does."""
    count = len(seen.pairs)
    numbers = segment_numbers(seen)

    def keys(directions: Array, arms: Array, chords: Array) -> Array:
        angles = (directions[..., arms[:, 0]] - directions[..., arms[:, 1]] + OFFSET) % np.pi
        return angles + 4 * chords  # 4 is over π, which keeps the chords apart

    a, b, vertex = np.vstack([seen.triangles[:, order] for order in ([0, 1, 2], [0, 2, 1], [1, 2, 0])]).T
    old = np.column_stack([numbers[vertex, a], numbers[vertex, b]])
    new = seen.pairs + count
    place, one, other = _equal_keys(keys(directions[0], old, numbers[a, b]), keys(directions, new, np.arange(count)))
    arms = np.vstack([old, new])
    return Relations("concyclic", place, np.hstack([arms[one], arms[other]]))


def _of_triangles(seen: Coincidences, directions: Array, lengths: Array) -> Iterator[Relations]:
    """A triangle with the new point as a vertex is isosceles, or is similar to another."""
    count = len(seen.pairs)
    old = segment_numbers(seen)[seen.triangles, np.roll(seen.triangles, 1, axis=1)]
    new = np.column_stack([np.arange(count), seen.pairs + count])
    sides = np.vstack([old, new])
    apex_angle = directions[:, new[:, 1]] - directions[:, new[:, 2]]
    is_flat = _is_multiple(apex_angle, np.pi) | np.isnan(apex_angle)

    found = []
    for turn in range(3):
        base, leg, other_leg = np.roll(new, turn, axis=1).T
        place, triangle = np.nonzero((abs(lengths[:, leg] - lengths[:, other_leg]) < WITHIN) & ~is_flat)
        found.append(np.column_stack([place, leg[triangle], base[triangle], base[triangle], other_leg[triangle]]))
    rows = np.vstack(found)
    yield Relations("base angles", rows[:, 0], rows[:, 1:])

    keys = np.where(is_flat, np.nan, _shape(*(lengths[:, side] for side in new.T)))
    place, *pair = _equal_keys(_shape(*lengths[0, old.T]), keys)
    at = place[:, None]
    first, second = (np.take_along_axis(sides[one], np.argsort(lengths[at, sides[one]]), axis=1) for one in pair)
    segments = np.vstack([np.hstack([first[:, two], second[:, two]]) for two in ([0, 1], [1, 2])])
    place = np.tile(place, 2)
    holds = abs(lengths[place[:, None], segments] @ SIGNS) < 10 * WITHIN  # else the keys were equal by chance
    place, segments = place[holds], segments[holds]
    yield Relations("similar sides", place, segments)
    is_direct = _is_multiple(directions[place[:, None], segments] @ SIGNS, np.pi)
    yield Relations("similar angles", place, np.where(is_direct[:, None], segments, segments[:, [0, 1, 3, 2]]))


def _shape(a: Array, b: Array, c: Array) -> Array:
    """From the logarithms of a triangle's sides, a number that it shares with those that are similar to it."""
    shortest, longest = np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)
    middle = a + b + c - shortest - longest
    return shortest - longest + 0.618 * (middle - longest)
